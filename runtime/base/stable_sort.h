// A sort that keeps equal items in their order. The C library's qsort orders them differently on each system, so
// nothing that reaches the simulation may use that.
#pragma once

#include <stddef.h>

void stable_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
