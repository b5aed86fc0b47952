// A pair is two colliders whose fat AABBs overlap, or a collider and one triangle of a mesh. It has a contact while the
// two touch, nearly touch, or will touch within the step. If only one of its bodies is dynamic, that is the second.
#pragma once

#include "3d/world/collider.h"
#include "core/constraint_graph.h"
#include "key_map.h"
#include "physics3_events.h"

typedef struct Pair3 {
  int collider[2];
  int triangle; // of the first collider, if that is a mesh
  int contact;  // or NONE
  // They are at least `gap` apart along `axis`, which leads from the first to the second.
  float axis[3], gap;
  uint32_t measured_step; // the serial of the part of a step in which that was last brought up to date
  int active_index;       // in the world's active pairs, or NONE while neither body is awake
  int touch;              // in the touch table, or NONE
  int next[2], previous[2];
  bool is_trigger;
  bool is_edited;    // if it gains a contact in its next step, that wakes its bodies
  bool is_beside;    // they are near along the axis, but do not face each other
  bool overlaps : 1; // for a trigger
  bool is_reported : 1;
} Pair3;

_Static_assert(sizeof(Pair3) == CACHE_LINE, "each step reads every active pair");

// What gave two polyhedra their separating axis: a face of the first, a face of the second, or an edge of each.
typedef struct AxisFeatures {
  enum { ON_NO_FEATURE, ON_FIRST_FACE, ON_SECOND_FACE, ON_EDGES } kind;
  uint16_t numbers[2];
  float gap; // when all axes were last tried
} AxisFeatures;

// The separation of a point that does not exist: so far that it never pushes.
#define NO_CONTACT_POINT 1e15F

// The kernels read and write the first part four floats at a time. Vectors are in the world.
typedef struct Contact3 {
  _Alignas(16) float normal[3];
  float margin;
  float offset[3], friction; // from the first body's centre of mass to the second's
  float surface_velocity[3], restitution;
  float arm_x[4], arm_y[4], arm_z[4]; // from the second body's centre of mass to each point of its surface
  float gap[4];                       // at the moment when the points were found
  float separation[4];                // at the start of the step, as the solver sees it
  float force[4];
  float friction_force[3], twist_torque;
  float rolling_torque[3], rolling_arm; // the torque is at most the arm times the normal force
  float impulse, end_separation, unused[2];

  int pair, count;
  int edge; // in the graph, or NONE
  int rule; // in the world's rules, or NONE
  AxisFeatures features;
  uint16_t edge_flags;     // a copy of its edge's
  float earlier_impulse;   // of the parts of this step before the last
  float steady_force;      // see dynamics/partial_steps.c
  uint8_t immovable_sides; // a bit for each; see collision/supports.h
  bool can_be_recycled;
  bool is_fresh;     // its points have been found since its seams were looked at
  bool is_on_edge;   // the first body is immovable, and the normal is that of none of its piece's faces
  bool is_hidden;    // it is with a seam; see collision/seams.h
  bool passes;       // through a one-way collider
  float time;        // the fraction of the step at which the points were found
  float shift[3];    // how far the second body had moved by then, relative to the first
  float approach[3]; // the second body's velocity relative to the first, before the step
  float drift;       // how far the two have moved relative to each other since then
  // As they were when the points were last placed.
  float rotations[2][4];
  Vec3 first_offset;
} Contact3;

#define EACH_PAIR_END(world, collider, end)                                                                            \
  for (int end = (world)->colliders.items[collider].first_pair; (end) != NONE;                                         \
       (end) = (world)->pairs.items[(end) / 2].next[(end) % 2])

static inline Vec3 contact3_arm(const Contact3 *contact, int point) {
  return (Vec3){contact->arm_x[point], contact->arm_y[point], contact->arm_z[point]};
}

static inline float contact3_load(const Contact3 *contact) {
  return contact->force[0] + contact->force[1] + contact->force[2] + contact->force[3];
}

static inline uint64_t pair3_key(int a, int b, int triangle) {
  return triangle == NONE ? key_of_pair(a, b)
                          : hash_u64(hash_u64(0, key_of_pair(a, b)), (uint64_t)triangle) | UINT64_C(1) << 63;
}

// Makes room for that many more, unless that would exhaust the arena.
void pairs3_reserve(World3 *world, int more);
bool pair3_is_allowed(const World3 *world, int a, int b);
// The colliders may be in either order.
void pair3_create(World3 *world, int a, int b, int triangle);
void pair3_destroy(World3 *world, int index);
void pair3_activate(World3 *world, int index);
void pair3_deactivate(World3 *world, int index);
// Forgets its gap, and has its contact found afresh.
void pair3_invalidate(World3 *world, int index);
// Adds to the number of reasons why two bodies do not collide.
void bodies3_count_ignored(World3 *world, BodyId a, BodyId b, int change);

// contact.c. These two take the pair's index.
void contact3_create(World3 *world, int index, const Contact3 *contents);
void contact3_destroy(World3 *world, int index);
// Whether a one-way collider or a script lets the two through each other.
bool contact3_passes(const World3 *world, const Contact3 *contact);
// Whether the solver is to have it while its bodies are awake.
bool contact3_pushes(const World3 *world, const Contact3 *contact);
// Gives it the materials of its colliders, or of its rule, which may be NONE.
void contact3_mix(const World3 *world, const Pair3 *pair, Contact3 *contact);
// Adds, changes or removes its edge in the graph, to agree with it and its bodies.
void contact3_sync(World3 *world, int index);
// Whether contact3_sync would change nothing.
bool contact3_is_synced(const World3 *world, const Contact3 *contact);
