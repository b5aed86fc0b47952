// The few things that every layer uses.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Compare and select, which gives the same bits on every processor; fmin and fmax do not for signed zeros.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define PI 3.14159265358979323846

enum { CACHE_LINE = 64 };

// Prints the message and exits with status 1. For a system that has nothing left to give, never for bad input.
_Noreturn void fatal(const char *message);

// For a hot function that takes or returns structs. A call passes those through memory, where reading them back stalls.
#define ALWAYS_INLINE __attribute__((always_inline)) static inline

// Starts fetching a record that will be needed soon.
#define PREFETCH(record) prefetch_bytes(record, sizeof *(record))

// GCC deletes the calls of a function that only prefetches, as having no effect. The empty assembly counts as one.
ALWAYS_INLINE void prefetch_line(const void *address) {
  __builtin_prefetch(address);
  __asm__ volatile("");
}

ALWAYS_INLINE void prefetch_bytes(const void *first, size_t size) {
  for (size_t offset = 0; offset < size; offset += CACHE_LINE) prefetch_line((const char *)first + offset);
  if (size % CACHE_LINE) prefetch_line((const char *)first + size - 1);
}
