// A stable sort of ints by 64-bit keys, with buffers that are kept for the next use. A zeroed sorter is empty.
#pragma once

#include "array.h"

typedef struct Keyed {
  uint64_t key;
  int value;
} Keyed;

typedef ARRAY(Keyed) KeyedArray;

typedef struct Sorter {
  KeyedArray entries, spare;
} Sorter;

static inline void sorter_clear(Sorter *sorter) { sorter->entries.count = 0; }

static inline void sorter_add(Sorter *sorter, uint64_t key, int value) {
  *array_add(HEAP, sorter->entries) = (Keyed){key, value};
}

void sorter_sort(Sorter *sorter);
void sorter_tally(ScratchTally *tally, Sorter *sorter);
void sorter_free(Sorter *sorter);
