// A 3D collider, and its place in the broad phase.
#pragma once

#include <stdatomic.h>

#include "3d/geometry/shape.h"
#include "3d/world/body.h"
#include "3d/world/trajectory.h"

// How a collider's centre moves in a step and how it turns, leaving out any turn that changes nothing about its
// surface.
typedef struct ColliderMotion {
  float turn[3];
  float bend; // how far its centre's path may leave the straight line
  float shift[3];
  float swing; // the bend, plus how far the turn can move a point of its core
} ColliderMotion;

// Most pairs read only what comes before `body`.
typedef struct Collider3 {
  ColliderMotion expected, moved; // as for its body
  Aabb3 fat;                      // as in its tree
  float margin;                   // its shape's
  bool fat_changed;               // its pairs are to be found again
  bool is_awake;                  // its body is
  bool is_mesh, has_trajectory;
  float core_reach; // its shape's
  int body;
  Trajectory trajectory;
  Vec3 center; // of its shape, in the world
  const Shape3 *shape;
  Pose3 pose; // in the world
  Bounds3 bounds;
  int next;         // on its body
  bool is_centered; // its frame is its body's, and its shape's centre is at the origin of that
  bool is_crowded;  // its fat AABB overlapped many others, when it last looked for pairs
  bool in_moving_tree, is_movable;
  atomic_bool has_new_seams; // one of its immovable contacts has new points or a rule

  int first_pair;         // an end: twice the pair's index, plus its side
  int static_pairs;       // how many it has in which a static collider is the first
  int immovable_contacts; // how many contacts it has with bodies that are not dynamic
  int smoothed_contacts;  // how many of those it had when its seams were last looked at, or 0
  int previous;           // on its body
  int slot;               // in its tree
  bool is_wall;
  uint8_t reports;
  uint32_t pressed_step; // the last that it began deep in something static, counted from 1
  uint32_t generation;   // 0 while the slot is vacant
  Pose3 placement;
  ColliderSettings settings;
  uint64_t user;
} Collider3;

#define EACH_BODY3_COLLIDER(world, body, index)                                                                        \
  for (int index = (world)->bodies.items[body].first_collider; (index) != NONE;                                        \
       (index) = (world)->colliders.items[index].next)

static inline Vec3 vec3_load(const float *numbers) { return (Vec3){numbers[0], numbers[1], numbers[2]}; }

static inline void vec3_store(float *numbers, Vec3 v) {
  numbers[0] = (float)v.x, numbers[1] = (float)v.y, numbers[2] = (float)v.z;
}

// From its centre: how far it can have a contact.
static inline double collider3_reach(const Collider3 *collider) {
  return collider->core_reach + collider->shape->convex.radius + collider->margin;
}

// For a point that is `arm` away from the collider's centre, and moves by `shift` as the collider turns.
ALWAYS_INLINE void collider3_set_motion(const Collider3 *collider, ColliderMotion *motion, Vec3 arm, Vec3 shift,
                                        Vec3 turn) {
  const Convex *convex = &collider->shape->convex;
  double squared = vec3_dot(turn, turn), angle = sqrt(squared);
  motion->bend = 0;
  if (!vec3_is_zero(arm)) {
    motion->bend = (float)(MIN(squared / 2, 2 + angle) * vec3_length(arm));
    shift = vec3_add(shift, vec3_cross(turn, arm));
  }
  if (convex_is_sphere(convex) && !collider->is_mesh) {
    turn = (Vec3){0}, angle = 0;
  } else if (!convex->polyhedron && !collider->is_mesh) {
    turn = vec3_across(turn, quat_rotate(collider->pose.rotation, (Vec3){0, 1, 0})), angle = vec3_length(turn);
  }
  vec3_store(motion->shift, shift);
  vec3_store(motion->turn, turn);
  motion->swing = (float)(MIN(angle, 2) * collider->core_reach) + motion->bend;
}

int collider3_index(const World3 *world, ColliderId id);
// Brings its pose and bounds up to date with its body's.
void collider3_follow(Collider3 *collider, const Body3 *body);
// After its body was moved by an edit, or its material changed: forgets what is known of its gaps, and wakes what it
// touches.
void collider3_disturb(World3 *world, int index);
// After anything that decides which pairs it can have has changed.
void collider3_refilter(World3 *world, int index);

// broad_phase.c
// One tree holds the colliders of static bodies, and one the rest.
typedef struct BroadPhase3 {
  Tree trees[2];
  IntArray changed; // the colliders with `fat_changed`, and perhaps destroyed ones
} BroadPhase3;

void broad_phase3_insert(World3 *world, int index);
void broad_phase3_remove(World3 *world, int index);
// Gives it a new fat AABB round these bounds, and no trajectory.
void broad_phase3_move(World3 *world, int index, Bounds3 bounds);
// Gives it one that goes on as it is expected to move, for that many steps.
void broad_phase3_set_trajectory(Collider3 *collider, float steps);
void broad_phase3_mark(World3 *world, int collider);
// Refits or sorts the trees if edits have made them slow. It changes no result.
void broad_phase3_tidy(World3 *world, Sorter *sorter);
