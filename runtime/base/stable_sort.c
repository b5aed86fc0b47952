#include "stable_sort.h"

#include <stdlib.h>
#include <string.h>

#include "heap.h"

enum { STACK_BYTES = 2048 };

// `spare` has room for the first half.
static void merge_sort(char *items, size_t count, size_t size, int (*compare)(const void *, const void *),
                       char *spare) {
  if (count < 2) return;
  char *right = items + count / 2 * size, *end = items + count * size;
  merge_sort(items, count / 2, size, compare, spare);
  merge_sort(right, count - count / 2, size, compare, spare);
  if (compare(right - size, right) <= 0) return;
  char *left = memcpy(spare, items, count / 2 * size), *left_end = spare + count / 2 * size;
  for (; left < left_end; items += size) {
    char **next = right < end && compare(left, right) > 0 ? &right : &left;
    memcpy(items, *next, size);
    *next += size;
  }
}

void stable_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
  _Alignas(max_align_t) char small[STACK_BYTES];
  char *spare = count / 2 * size <= sizeof small ? small : heap_alloc(count / 2 * size);
  merge_sort(items, count, size, compare, spare);
  if (spare != small) free(spare);
}
