#include "sorter.h"

enum { RADIX_BITS = 8, RADIX = 1 << RADIX_BITS, INSERTION_MAX = 48 };

static void insertion_sort(Keyed *entries, int count) {
  for (int sorted = 1; sorted < count; sorted++) {
    Keyed entry = entries[sorted];
    int place = sorted;
    for (; place > 0 && entries[place - 1].key > entry.key; place--) entries[place] = entries[place - 1];
    entries[place] = entry;
  }
}

static void radix_pass(Sorter *sorter, int shift) {
  int starts[RADIX + 1] = {0};
  array_each (entry, sorter->entries) starts[(entry->key >> shift) % RADIX + 1]++;
  for (int digit = 1; digit < RADIX; digit++) starts[digit] += starts[digit - 1];
  array_each (entry, sorter->entries) sorter->spare.items[starts[(entry->key >> shift) % RADIX]++] = *entry;
  *sorter = (Sorter){.entries = sorter->spare, .spare = sorter->entries};
}

void sorter_sort(Sorter *sorter) {
  if (sorter->entries.count <= INSERTION_MAX) {
    insertion_sort(sorter->entries.items, sorter->entries.count);
    return;
  }
  array_resize(HEAP, sorter->spare, sorter->entries.count);
  uint64_t differing = 0;
  array_each (entry, sorter->entries) differing |= entry->key ^ sorter->entries.items[0].key;
  while (differing) {
    int shift = __builtin_ctzll(differing);
    radix_pass(sorter, shift);
    differing &= ~((uint64_t)(RADIX - 1) << shift);
  }
}

void sorter_tally(ScratchTally *tally, Sorter *sorter) {
  array_tally(tally, sorter->entries);
  array_tally(tally, sorter->spare);
}

void sorter_free(Sorter *sorter) { sorter_tally(&(ScratchTally){.frees = true}, sorter); }
