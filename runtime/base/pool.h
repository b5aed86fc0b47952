// An array whose items keep their index for life; the indices of released items are used again.
#pragma once

#include "array.h"

#define POOL(type)                                                                                                     \
  struct {                                                                                                             \
    type *items;                                                                                                       \
    int count, capacity;                                                                                               \
    IntArray vacant;                                                                                                   \
  }

// The index of an item that holds what its last user left there, or zeros.
#define pool_acquire(arena, pool)                                                                                      \
  ((pool).vacant.count ? array_pop((pool).vacant) : (array_reserve(arena, pool, (pool).count + 1), (pool).count++))

#define pool_release(arena, pool, index) array_push(arena, (pool).vacant, index)
#define pool_size(pool) ((pool).count - (pool).vacant.count)
#define pool_free(arena, pool) (array_free(arena, (pool).vacant), array_free(arena, pool))
