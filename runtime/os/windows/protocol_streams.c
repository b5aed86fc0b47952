// The C library's streams cannot be replaced here. So they write to two temporary files, which never make a writer
// wait, and those are read back at each flush or read.
#include "protocol_streams.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>

#include "clock.h"
#include "input_relay.h"
#include "thread.h"

// The program has this long to notice by itself that its input has ended. A script in an endless loop never would.
enum { HANG_UP_GRACE_MS = 3000, CHUNK_BYTES = 1 << 16 };

typedef struct Capture {
  FILE *stream;
  HANDLE reader;
} Capture;

static struct {
  InputRelay input;
  HANDLE output, closing;
  StreamReceiver *receive;
  void *context;
  Capture captures[2];
  Thread *hang_up_thread;
} streams;

static HANDLE duplicate(DWORD which) {
  HANDLE process = GetCurrentProcess(), copy = NULL;
  DuplicateHandle(process, GetStdHandle(which), process, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
  return copy;
}

static bool capture(Capture *captured, FILE *stream) {
  const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  wchar_t folder[MAX_PATH], path[MAX_PATH];
  if (!GetTempPathW(MAX_PATH, folder) || !GetTempFileNameW(folder, L"pge", 0, path)) return false;
  HANDLE writer = CreateFileW(path, GENERIC_WRITE, sharing, NULL, OPEN_EXISTING,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
  *captured = (Capture){stream, CreateFileW(path, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL)};
  if (writer == INVALID_HANDLE_VALUE || captured->reader == INVALID_HANDLE_VALUE) return false;
  int descriptor = _open_osfhandle((intptr_t)writer, _O_WRONLY | _O_BINARY);
  bool is_captured = descriptor >= 0 && _dup2(descriptor, _fileno(stream)) == 0;
  _close(descriptor);
  return is_captured;
}

void protocol_streams_flush(void) {
  static char bytes[CHUNK_BYTES];
  if (!streams.receive) return;
  for (const Capture *captured = streams.captures; captured < streams.captures + 2; captured++) {
    fflush(captured->stream);
    for (DWORD count; ReadFile(captured->reader, bytes, sizeof bytes, &count, NULL) && count > 0;) {
      // A line that was cut by the size of the buffer is read again, so that no letter is split.
      DWORD whole = count;
      while (count == sizeof bytes && whole > 0 && bytes[whole - 1] != '\n') whole--;
      if (whole > 0) SetFilePointer(captured->reader, (LONG)whole - (LONG)count, NULL, FILE_CURRENT);
      streams.receive(streams.context, captured->stream == stderr, bytes, whole > 0 ? whole : count);
    }
  }
}

static void interrupt_after_hang_up(void *context) {
  (void)context;
  WaitForMultipleObjects(2, (HANDLE[]){streams.input.thread, streams.closing}, FALSE, INFINITE);
  if (WaitForSingleObject(streams.closing, HANG_UP_GRACE_MS) == WAIT_TIMEOUT) interrupt_and_wait();
}

bool protocol_streams_open(StreamReceiver *receive, void *context) {
  HANDLE input = duplicate(STD_INPUT_HANDLE);
  streams.output = duplicate(STD_OUTPUT_HANDLE);
  streams.closing = CreateEventW(NULL, TRUE, FALSE, NULL);
  if (!input || !streams.output || !streams.closing || !freopen("NUL", "rb", stdin)) return false;
  if (!input_relay_start(&streams.input, input)) return false;
  if (!capture(&streams.captures[0], stdout) || !capture(&streams.captures[1], stderr)) return false;
  streams.receive = receive;
  streams.context = context;
  streams.hang_up_thread = thread_start(interrupt_after_hang_up, NULL);
  return true;
}

void protocol_streams_close(void) {
  protocol_streams_flush();
  streams.receive = NULL;
  SetEvent(streams.closing);
  if (streams.hang_up_thread) thread_join(streams.hang_up_thread);
}

size_t protocol_streams_read(char *bytes, size_t capacity, double wait_ms, bool *ended) {
  protocol_streams_flush();
  for (double until_ms = clock_ms() + wait_ms;; thread_sleep(1)) {
    size_t count = input_relay_read(&streams.input, bytes, capacity, ended);
    if (count > 0 || *ended || clock_ms() >= until_ms) return count;
  }
}

bool protocol_streams_write(const char *bytes, size_t size) {
  return handle_write_all(streams.output, bytes, size) == OS_OK;
}
