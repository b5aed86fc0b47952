#pragma once

#include "array.h"
#include "heap.h"

typedef ARRAY(uint8_t) ByteArray;

static inline void byte_array_append(ByteArray *array, const void *bytes, size_t size) {
  int start = array->count;
  array_resize(HEAP, *array, start + (int)size);
  if (size > 0) memcpy(array->items + start, bytes, size);
}
