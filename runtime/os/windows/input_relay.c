#include "input_relay.h"

enum { MAX_CONSOLE_LINE = 1024, CHUNK_BYTES = 3 * MAX_CONSOLE_LINE, PIPE_BYTES = 1 << 20 };

// Only the wide function gives every letter of a console's line. Returns 0 at the end.
static size_t read_chunk(HANDLE source, char bytes[CHUNK_BYTES]) {
  wchar_t wide[MAX_CONSOLE_LINE];
  DWORD count;
  if (!GetConsoleMode(source, &(DWORD){0})) return ReadFile(source, bytes, CHUNK_BYTES, &count, NULL) ? count : 0;
  if (!ReadConsoleW(source, wide, MAX_CONSOLE_LINE, &count, NULL)) return 0;
  return (size_t)WideCharToMultiByte(CP_UTF8, 0, wide, (int)count, bytes, CHUNK_BYTES, NULL, NULL);
}

static DWORD WINAPI copy_input(void *context) {
  const InputRelay *relay = context;
  char bytes[CHUNK_BYTES];
  for (size_t count; (count = read_chunk(relay->source, bytes)) > 0;) handle_write_all(relay->writer, bytes, count);
  CloseHandle(relay->writer);
  return 0;
}

bool input_relay_start(InputRelay *relay, HANDLE source) {
  *relay = (InputRelay){.source = source};
  if (CreatePipe(&relay->reader, &relay->writer, NULL, PIPE_BYTES))
    relay->thread = CreateThread(NULL, 0, copy_input, relay, 0, NULL);
  return relay->thread != NULL;
}

size_t input_relay_read(InputRelay *relay, char *bytes, size_t capacity, bool *ended) {
  DWORD ready = 0, count = 0;
  bool is_open = relay->thread && PeekNamedPipe(relay->reader, NULL, 0, NULL, &ready, NULL);
  if (!is_open || (ready > 0 && !ReadFile(relay->reader, bytes, (DWORD)min(ready, capacity), &count, NULL)))
    *ended = true;
  return count;
}
