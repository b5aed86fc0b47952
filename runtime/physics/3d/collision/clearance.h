// A pair with no contact remembers an axis that separates it. While that lasts, the pair needs no search for another.
#pragma once

#include "3d/collision/pair_motion.h"

// In contact margins. Pieces nearer than this are touching, so their contact is not swept.
#define TOUCHING_GAP (2 * ARRIVED_GAP)

enum { PAIRS_PER_BLOCK = 128 };

// Pairs that need a closer look.
typedef struct NearPairs {
  int touching[PAIRS_PER_BLOCK], apart[2 * PAIRS_PER_BLOCK]; // with a contact, and without
  int touching_count, apart_count;
} NearPairs;

// Sorts active pairs, from place `at` in a list or else in the world's pool, until it has enough. Returns where it
// stopped. Most are settled by a bound on how far their gap can have shrunk.
int pairs_find_near(const World3 *world, const int *list, int at, int end, NearPairs *near);
// Measures the pair's gap along its axis, and returns whether that gap outlasts the step. It follows each corner, so it
// is far tighter than motion_closing for something that turns.
bool pair_clears_along_axis(const World3 *world, Pair3 *pair, const RelativeMotion *motion);
// Of a list of pairs with no contact, keeps those that may need one, and returns how many they are.
int pairs_keep_close(const World3 *world, int *pairs, int count);
