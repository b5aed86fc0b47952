// How the two pieces of a pair move in a step, and how much nearer that can bring them. Pieces are placed relative to
// where the second body's centre of mass is as the step begins, which keeps their coordinates small.
#pragma once

#include "3d/collision/proximity.h"

// In contact margins: the gap at which a sweep ends.
#define ARRIVED_GAP 0.02

// The smaller piece's motion as the larger sees it.
typedef struct RelativeMotion {
  Vec3 closing; // how far the first moves towards the second, at the smaller's centre
  Vec3 turn;
  Vec3 larger_turn;
  double reach; // of the smaller's core
  double bend;  // a bound on all that is not linear
} RelativeMotion;

static inline bool is_larger(const Collider3 *a, const Collider3 *b) {
  return a->core_reach >= b->core_reach || a->is_mesh;
}

ALWAYS_INLINE RelativeMotion relative_motion_of(const Collider3 *a, const Collider3 *b, const ColliderMotion *first,
                                                const ColliderMotion *second) {
  bool first_is_larger = is_larger(a, b);
  Vec3 turns[2] = {vec3_load(first->turn), vec3_load(second->turn)}, between = vec3_sub(b->center, a->center);
  RelativeMotion motion = {vec3_sub(vec3_load(first->shift), vec3_load(second->shift)), vec3_sub(turns[0], turns[1]),
                           turns[!first_is_larger], first_is_larger ? b->core_reach : a->core_reach,
                           first->bend + second->bend};
  if (vec3_is_zero(motion.larger_turn)) return motion;
  Vec3 swing = vec3_cross(motion.larger_turn, between);
  motion.closing = vec3_add(motion.closing, swing);
  motion.bend += vec3_length(motion.larger_turn) *
                 (vec3_length(motion.closing) + vec3_length(swing) / 2 + vec3_length(motion.turn) * motion.reach);
  return motion;
}

// The most by which their gap along an axis, from the first to the second, can shrink. The axis turns with the larger.
static inline double motion_closing(const RelativeMotion *motion, Vec3 axis) {
  return vec3_dot(motion->closing, axis) + vec3_length(vec3_cross(motion->turn, axis)) * motion->reach + motion->bend;
}

static inline double motion_travel(const RelativeMotion *motion) {
  return vec3_length(motion->closing) + vec3_length(motion->turn) * motion->reach + motion->bend;
}

// A pair's two pieces, and the paths along which they can be moved.
typedef struct PairPaths {
  Piece pieces[2];
  Pose3 starts[2];
  Vec3 centers[2]; // of their bodies' mass
  Displacement paths[2];
  double margin;
  int smaller; // which of the two
} PairPaths;

// The pieces are left where they are now, and are not packed.
void pair_paths_begin(PairPaths *paths, const World3 *world, const Pair3 *pair);
// `time` is a fraction of their paths.
void pair_paths_move(PairPaths *paths, double time);

// Moves the pieces on to where they first come within `arrived` of each other, by conservative advancement, and updates
// their proximity. Returns that time, or a negative number if they never do.
double time_of_impact3(const Kernels3 *kernels, PairPaths *paths, const RelativeMotion *motion, double arrived,
                       Proximity *proximity);
