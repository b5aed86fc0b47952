#include "standard_input.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum { BYTES_PER_POLL = 4096 };

bool standard_input_is_terminal(void) { return isatty(STDIN_FILENO); }

// O_NONBLOCK would do, but the shell shares that flag. Reading a terminal from the background stops the process.
static bool is_ready(void) {
  struct pollfd request = {.fd = STDIN_FILENO, .events = POLLIN};
  if (poll(&request, 1, 0) <= 0) return false;
  pid_t foreground = tcgetpgrp(STDIN_FILENO);
  return foreground < 0 || foreground == getpgrp();
}

static void end_line(StandardInput *input, LineReceiver *receive, void *context) {
  if (input->partial.count > 0 && array_last(input->partial) == '\r') input->partial.count--;
  array_push(HEAP, input->partial, '\0');
  receive(context, input->overlong ? NULL : input->partial.items);
  input->partial.count = 0;
  input->overlong = false;
}

static void add_byte(StandardInput *input, char byte) {
  if (input->partial.count == INPUT_LINE_MAX) {
    input->overlong = true;
  } else if (byte != '\0') {
    array_push(HEAP, input->partial, byte);
  }
}

void standard_input_poll(StandardInput *input, LineReceiver *receive, void *context) {
  if (input->ended || !is_ready()) return;
  char bytes[BYTES_PER_POLL];
  ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
  for (ssize_t i = 0; i < count; i++) bytes[i] == '\n' ? end_line(input, receive, context) : add_byte(input, bytes[i]);
  input->ended = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
  if (input->ended && input->partial.count > 0) end_line(input, receive, context);
}

void standard_input_free(StandardInput *input) { array_free(HEAP, input->partial); }
