#include "heap.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common.h"

void *heap_alloc(size_t size) {
  void *block = calloc(1, MAX(size, 1));
  if (!block) fatal("out of memory");
  return block;
}

char *heap_format_list(const char *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  int length = vsnprintf(NULL, 0, format, copy);
  va_end(copy);
  size_t size = (size_t)MAX(length, 0) + 1;
  char *text = heap_alloc(size);
  vsnprintf(text, size, format, arguments);
  return text;
}

char *heap_format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = heap_format_list(format, arguments);
  va_end(arguments);
  return text;
}

void *heap_copy(const void *bytes, size_t size) { return size ? memcpy(heap_alloc(size), bytes, size) : NULL; }
