#include "standard_streams.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "input_relay.h"

static UINT first_code_page;

static void restore_code_page(void) { SetConsoleOutputCP(first_code_page); }

// Windows' C library has no buffering by lines. Whoever prints flushes, at the latest when a tick ends.
void standard_streams_prepare(void) {
  // A game that is started without a console has nowhere to print, which is no failure.
  if (_fileno(stdout) < 0) freopen("NUL", "wb", stdout);
  if (_fileno(stderr) < 0) freopen("NUL", "wb", stderr);
  setvbuf(stderr, NULL, _IONBF, 0);
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  first_code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8)) atexit(restore_code_page);
}

bool standard_input_is_terminal(void) { return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &(DWORD){0}); }

size_t standard_input_read(char *bytes, size_t capacity, bool *ended) {
  static InputRelay relay;
  if (!relay.reader) input_relay_start(&relay, GetStdHandle(STD_INPUT_HANDLE));
  return input_relay_read(&relay, bytes, capacity, ended);
}

static atomic_bool is_silenced;

bool standard_error_is_silenced(void) { return is_silenced; }

bool standard_error_silence(bool (*function)(void *context), void *context) {
  fflush(stderr);
  int error = _fileno(stderr), saved = error < 0 ? -1 : _dup(error), nowhere = _open("NUL", _O_WRONLY | _O_BINARY);
  bool silenced = saved >= 0 && nowhere >= 0 && _dup2(nowhere, error) == 0;
  is_silenced = true;
  bool result = function(context);
  fflush(stderr);
  is_silenced = false;
  if (silenced) _dup2(saved, error);
  if (saved >= 0) _close(saved);
  if (nowhere >= 0) _close(nowhere);
  return result;
}
