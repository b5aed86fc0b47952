#include "protocol_streams.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "standard_streams.h"
#include "thread.h"

// The program has this long to notice by itself that its input has ended. A script in an endless loop never would.
enum { HANG_UP_GRACE_MS = 3000 };

static struct {
  int input, output;
  pid_t owner;
  StreamReceiver *receive;
  void *context;
  FILE *own_stdout, *own_stderr;
  Thread *hang_up_thread;
  int closing[2]; // a pipe, whose closing ends that thread
} streams;

// A forked copy of the process must not write to the protocol.
static ssize_t pass_on(void *is_error, const char *bytes, size_t size) {
  bool is_discarded = getpid() != streams.owner || (is_error && standard_error_is_silenced());
  if (!is_discarded) streams.receive(streams.context, is_error != NULL, bytes, size);
  return (ssize_t)size;
}

#if defined(__GLIBC__)
static FILE *open_passing_stream(void *cookie) {
  return fopencookie(cookie, "w", (cookie_io_functions_t){.write = pass_on});
}
#elif defined(__APPLE__)
static int pass_on_int(void *is_error, const char *bytes, int size) {
  return (int)pass_on(is_error, bytes, (size_t)size);
}
static FILE *open_passing_stream(void *cookie) { return fwopen(cookie, pass_on_int); }
#else
static FILE *open_passing_stream(void *cookie) {
  (void)cookie, (void)pass_on;
  return NULL;
}
#endif

// Other C libraries do not let these be replaced.
static void use_streams(FILE *output, FILE *error) {
#if defined(__GLIBC__) || defined(__APPLE__)
  stdout = output;
  stderr = error;
#else
  (void)output, (void)error;
#endif
}

static bool replace_streams(void) {
  FILE *output = open_passing_stream(NULL), *error = open_passing_stream(&streams);
  if (!output || !error) return false;
  setvbuf(output, NULL, _IOLBF, BUFSIZ);
  setvbuf(error, NULL, _IOLBF, BUFSIZ);
  streams.own_stdout = stdout;
  streams.own_stderr = stderr;
  use_streams(output, error);
  return true;
}

// poll reports a hang-up even when no event is asked for.
static void interrupt_after_hang_up(void *context) {
  (void)context;
  struct pollfd watched[] = {{streams.closing[0], POLLIN, 0}, {streams.input, 0, 0}};
  if (poll(watched, 2, -1) > 0 && poll(watched, 1, HANG_UP_GRACE_MS) == 0) kill(getpid(), SIGTERM);
}

bool protocol_streams_open(StreamReceiver *receive, void *context) {
  streams.input = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  streams.output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  streams.owner = getpid();
  streams.receive = receive;
  streams.context = context;
  int nowhere = open("/dev/null", O_RDWR);
  if (streams.input < 0 || streams.output < 0 || nowhere < 0 || pipe(streams.closing) != 0) return false;
  dup2(nowhere, STDIN_FILENO);
  if (dup2(STDERR_FILENO, STDOUT_FILENO) < 0) dup2(nowhere, STDOUT_FILENO);
  close(nowhere);
  sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
  if (!replace_streams()) return false;
  streams.hang_up_thread = thread_start(interrupt_after_hang_up, NULL);
  return true;
}

void protocol_streams_flush(void) {
  fflush(stdout);
  fflush(stderr);
}

void protocol_streams_close(void) {
  FILE *output = stdout, *error = stderr;
  use_streams(streams.own_stdout, streams.own_stderr);
  fclose(output);
  fclose(error);
  close(streams.closing[1]);
  if (streams.hang_up_thread) thread_join(streams.hang_up_thread);
}

size_t protocol_streams_read(char *bytes, size_t capacity, double wait_ms, bool *ended) {
  if (poll(&(struct pollfd){streams.input, POLLIN, 0}, 1, (int)ceil(wait_ms)) <= 0) return 0;
  ssize_t count = read(streams.input, bytes, capacity);
  if (count > 0) return (size_t)count;
  if (count == 0 || (errno != EINTR && errno != EAGAIN)) *ended = true;
  return 0;
}

bool protocol_streams_write(const char *bytes, size_t size) {
  while (size > 0) {
    ssize_t count = write(streams.output, bytes, size);
    if (count < 0 && errno == EAGAIN) poll(&(struct pollfd){streams.output, POLLOUT, 0}, 1, -1);
    if (count < 0 && errno != EAGAIN && errno != EINTR) return false;
    if (count < 0) continue;
    bytes += count;
    size -= (size_t)count;
  }
  return true;
}
