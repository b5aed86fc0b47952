#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "desktop.h"
#include "heap.h"

void report(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *message = heap_format_list(format, arguments);
  va_end(arguments);
  fprintf(stderr, "perigee: %s\n", message);
  desktop_show_failure(message);
  free(message);
}
