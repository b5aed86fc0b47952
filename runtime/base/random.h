// Pseudo-random numbers that are the same on every system: a counter, scrambled. Not for secrets.
#pragma once

#include "hash.h"

typedef struct Random {
  uint64_t counter;
} Random;

static inline Random random_seeded(uint64_t seed) { return (Random){hash_u64(0, seed)}; }

static inline uint64_t random_bits(Random *random) {
  // An odd step visits every value before it repeats.
  random->counter += UINT64_C(0x9e3779b97f4a7c15);
  return hash_u64(random->counter, random->counter >> 31);
}

// From 0 up to, but not including, 1.
static inline double random_fraction(Random *random) { return (double)(random_bits(random) >> 11) * 0x1p-53; }

// From 0 to `most` inclusive, each equally likely.
static inline uint64_t random_up_to(Random *random, uint64_t most) {
  uint64_t mask = most ? UINT64_MAX >> __builtin_clzll(most) : 0, value;
  do {
    value = random_bits(random) & mask;
  } while (value > most);
  return value;
}
