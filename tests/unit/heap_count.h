// Counts the C heap's allocations, the C library's own among them, by standing in for its functions. Include it in one
// file of a program. That works only with glibc and without sanitizers; elsewhere the count stays 0.
#pragma once

#include <stdatomic.h>
#include <stdlib.h>

static atomic_int heap_allocations;

#if defined(__GLIBC__) && !defined(PERIGEE_SANITIZED)
#define HEAP_IS_COUNTED true
#define COUNTED(name, original, parameters, arguments)                                                                 \
  void *uncounted_##name parameters __asm__(original);                                                                 \
  void *name parameters {                                                                                              \
    heap_allocations++;                                                                                                \
    return uncounted_##name arguments;                                                                                 \
  }

COUNTED(malloc, "__libc_malloc", (size_t size), (size))
COUNTED(calloc, "__libc_calloc", (size_t nmemb, size_t size), (nmemb, size))
COUNTED(realloc, "__libc_realloc", (void *ptr, size_t size), (ptr, size))
COUNTED(aligned_alloc, "__libc_memalign", (size_t alignment, size_t size), (alignment, size))
#else
#define HEAP_IS_COUNTED false
#define uncounted_malloc malloc
#define uncounted_calloc calloc
#define uncounted_realloc realloc
#endif
