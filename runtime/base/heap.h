// Memory that is not simulation state. These never fail, and free() releases what they return.
#pragma once

#include <stddef.h>

// The bytes are zero.
void *heap_alloc(size_t size);
__attribute__((format(printf, 1, 2))) char *heap_format(const char *format, ...);
void *heap_copy(const void *bytes, size_t size);
