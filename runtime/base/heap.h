// Memory that is not simulation state. These never fail, and free() releases what they return.
#pragma once

#include <stdarg.h>
#include <stddef.h>

// The bytes are zero.
void *heap_alloc(size_t size);
__attribute__((format(printf, 1, 2))) char *heap_format(const char *format, ...);
__attribute__((format(printf, 1, 0))) char *heap_format_list(const char *format, va_list arguments);
void *heap_copy(const void *bytes, size_t size);
