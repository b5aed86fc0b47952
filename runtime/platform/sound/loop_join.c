#include "loop_join.h"

#include <math.h>

enum { REPLACED_FRAMES = 24, SLOPE_FRAMES = 8 }; // on each side

// The largest second difference from `first` up to `end`.
static float sharpest_bend(const FloatFrame *first, const FloatFrame *end, int side) {
  float sharpest = 0;
  for (const FloatFrame *at = first; at + 2 < end; at++)
    sharpest = fmaxf(sharpest, fabsf(at[0].sides[side] - 2 * at[1].sides[side] + at[2].sides[side]));
  return sharpest;
}

// A cubic Hermite curve between two frames, which meets the slopes outside them.
static void bridge(FloatFrame *from, const FloatFrame *to, int side) {
  float length = (float)(to - from), start = from->sides[side], rise = to->sides[side] - start;
  float slope_in = (start - from[-SLOPE_FRAMES].sides[side]) * length / SLOPE_FRAMES;
  float slope_out = (to[SLOPE_FRAMES].sides[side] - to->sides[side]) * length / SLOPE_FRAMES;
  for (int i = 1; from + i < to; i++) {
    float t = (float)i / length;
    from[i].sides[side] = start + rise * t * t * (3 - 2 * t) + t * (1 - t) * (slope_in * (1 - t) - slope_out * t);
  }
}

void loop_join_smooth(FloatFrame *join) {
  FloatFrame *from = join - REPLACED_FRAMES, *to = join + REPLACED_FRAMES;
  for (int side = 0; side < 2; side++) {
    float usual = fmaxf(sharpest_bend(join - JOIN_FRAMES, from, side), sharpest_bend(to, join + JOIN_FRAMES, side));
    if (sharpest_bend(from, to, side) > 2 * usual) bridge(from, to, side);
  }
}
