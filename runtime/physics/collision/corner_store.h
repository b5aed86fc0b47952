// Shapes that are alike share their corners, which then take less memory and stay in the cache.
#pragma once

#include "collision/hull.h"
#include "key_map.h"
#include "pool.h"

typedef struct SharedCorners {
  Corner *corners;
  int count, users;
} SharedCorners;

typedef struct CornerStore {
  POOL(SharedCorners) entries;
  KeyMap entry_of_hash;
} CornerStore;

// Points the hull at a stored copy of its corners.
void corner_store_adopt(Arena *arena, CornerStore *store, Hull *hull);
void corner_store_release(Arena *arena, CornerStore *store, const Hull *hull);
void corner_store_free(Arena *arena, CornerStore *store);
