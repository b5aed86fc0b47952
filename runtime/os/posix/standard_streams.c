#include "standard_streams.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

void standard_streams_prepare(void) { setvbuf(stdout, NULL, _IOLBF, 0); }

// O_NONBLOCK would be simpler, but the shell shares that flag. A process that reads its terminal from the background is
// stopped, so a terminal counts as ready only in the foreground.
static bool input_is_ready(void) {
  struct pollfd request = {.fd = STDIN_FILENO, .events = POLLIN};
  if (poll(&request, 1, 0) <= 0) return false;
  pid_t foreground = tcgetpgrp(STDIN_FILENO);
  return foreground < 0 || foreground == getpgrp();
}

size_t standard_input_read(char *bytes, size_t capacity, bool *ended) {
  if (!input_is_ready()) return 0;
  ssize_t count = read(STDIN_FILENO, bytes, capacity);
  if (count > 0) return (size_t)count;
  if (count == 0 || (errno != EINTR && errno != EAGAIN)) *ended = true;
  return 0;
}

bool standard_input_is_terminal(void) { return isatty(STDIN_FILENO); }

static atomic_bool is_silenced;

bool standard_error_is_silenced(void) { return is_silenced; }

bool standard_error_silence(bool (*function)(void *context), void *context) {
  int saved = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY);
  bool silenced = saved >= 0 && nowhere >= 0 && dup2(nowhere, STDERR_FILENO) >= 0;
  is_silenced = true;
  bool result = function(context);
  fflush(stderr);
  is_silenced = false;
  if (silenced) dup2(saved, STDERR_FILENO);
  if (saved >= 0) close(saved);
  if (nowhere >= 0) close(nowhere);
  return result;
}
