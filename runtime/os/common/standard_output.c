#include <stdarg.h>
#include <stdio.h>

#include "standard_streams.h"

static OsError first_output_error;

static void note_output_error(void) {
  if (!first_output_error && ferror(stdout)) first_output_error = os_last_error();
}

void standard_output_write(const char *bytes, size_t size) {
  if (size > 0) fwrite(bytes, 1, size, stdout);
  note_output_error();
}

void standard_output_print(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
  note_output_error();
}

OsError standard_output_flush(void) {
  fflush(stdout);
  note_output_error();
  return first_output_error;
}
