// Growable arrays. Simulation state passes its arena; scratch passes HEAP. A zeroed array is empty.
// The macros evaluate their arguments more than once, and growing moves the items.
#pragma once

#include <string.h>

#include "arena.h"
#include "common.h"

#define HEAP ((Arena *)NULL)

#define ARRAY(type)                                                                                                    \
  struct {                                                                                                             \
    type *items;                                                                                                       \
    int count, capacity;                                                                                               \
  }

typedef ARRAY(int) IntArray;

#define array_item_size(array) sizeof(__typeof__(*(array).items))

#define array_bytes(array) ((size_t)(array).capacity * array_item_size(array))

#define array_reserve(arena, array, wanted)                                                                            \
  ((wanted) > (array).capacity                                                                                         \
       ? (void)((array).items = array_grow(arena, (array).items, &(array).capacity, wanted, array_item_size(array)))   \
       : (void)0)

// Items that were in use before keep what they held; others are zero.
#define array_resize(arena, array, wanted) (array_reserve(arena, array, wanted), (void)((array).count = (wanted)))

#define array_fill_zeros(arena, array, wanted)                                                                         \
  (array_resize(arena, array, wanted),                                                                                 \
   (array).count ? (void)memset((array).items, 0, (size_t)(array).count * array_item_size(array)) : (void)0)

// Appends an item for the caller to fill, and gives its address.
#define array_add(arena, array) (array_reserve(arena, array, (array).count + 1), &(array).items[(array).count++])

#define array_push(arena, array, ...)                                                                                  \
  do {                                                                                                                 \
    __typeof__(*(array).items) pushed_ = __VA_ARGS__;                                                                  \
    *array_add(arena, array) = pushed_;                                                                                \
  } while (0)

#define array_pop(array) ((array).items[--(array).count])
#define array_last(array) ((array).items[(array).count - 1])

#define array_free(arena, array)                                                                                       \
  (array_release(arena, (array).items, array_bytes(array)), (array).items = NULL,                                      \
   (void)((array).count = (array).capacity = 0))

// For an array whose struct was copied: gives it a copy of the items too, on the heap.
#define array_detach(array)                                                                                            \
  do {                                                                                                                 \
    const void *shared_ = (array).items;                                                                               \
    (array).items = NULL, (array).capacity = 0;                                                                        \
    array_reserve(HEAP, array, (array).count);                                                                         \
    if ((array).count) memcpy((array).items, shared_, (size_t)(array).count *array_item_size(array));                  \
  } while (0)

// Declares `item` as a pointer to each item in turn. The array must not grow meanwhile.
#define array_each(item, array)                                                                                        \
  for (__typeof__(*(array).items) *item = (array).items; item && item < (array).items + (array).count; item++)

// Lets one list of an owner's scratch arrays serve both to count their bytes and to free them.
typedef struct ScratchTally {
  size_t bytes;
  bool frees;
} ScratchTally;

#define array_tally(tally, array)                                                                                      \
  ((tally)->bytes += array_bytes(array), (tally)->frees ? array_free(HEAP, array) : (void)0)

void *array_grow(Arena *arena, void *items, int *capacity, int wanted, size_t item_size);
void array_release(Arena *arena, void *items, size_t bytes);
