// Everything that a world holds. Records refer to each other by index.
#pragma once

#include "2d/world/body.h"
#include "2d/world/broad_phase.h"
#include "2d/world/collider.h"
#include "2d/world/contact.h"
#include "2d/world/drop_through.h"
#include "2d/world/force_history.h"
#include "2d/world/ignored_pairs.h"
#include "2d/world/joint.h"
#include "2d/world/loads.h"
#include "2d/world/moves.h"
#include "2d/world/rollback.h"
#include "2d/world/shape.h"
#include "2d/world/touch_rules.h"
#include "2d/world/touches.h"
#include "2d/world/verlet.h"
#include "core/dissection.h"
#include "intern_table.h"
#include "key_map.h"
#include "physics.h"
#include "pool.h"

// A step can deflect a shape out of its fat AABB. Queries index those shapes in a tree of their own, so that they never
// change the simulation's AABBs. An entry that an edit has outdated only costs a wasted test.
typedef struct OverflowTree {
  Tree tree;
  bool current; // every step clears this
} OverflowTree;

struct PhysicsWorld {
  Arena *arena;
  WorldSettings settings;
  uint32_t step;      // how many it has taken
  double last_dt;     // of the last
  double time_scale;  // see physics_world_set_time_scale
  int substep_factor; // time_scale rounded up: each substep is cut into this many, so that none is longer than usual
  ConstraintGraph graph;
  Dissection dissection;
  InternTable shared; // corners, and the settings of bodies and colliders

  POOL(Body) bodies;
  ARRAY(BodyRecord) body_records;      // beside `bodies`
  ARRAY(ForceHistory) force_histories; // beside `bodies`, as far as any has had a force
  IntArray stale_mass_bodies;          // those that may have a stale mass
  IntArray forced_sleepers;            // put to sleep by an edit since the last step
  int sleeping_count;                  // of dynamic bodies
  MoveArray moves;
  BodyId walls;

  POOL(Collider) colliders;
  POOL(Shape) shapes;

  ARRAY(ShapePose) poses;   // beside `shapes`
  IntArray previous_pieces; // beside `shapes`, for those that can be removed one by one: the reverse of `next`
  BroadPhase broad_phase;
  IgnoredPairs ignored_pairs;
  int trigger_shapes;
  OverflowTree overflow;

  POOL(Contact) contacts;
  ARRAY(Rolling) rolling; // beside `contacts`, as far as any has rolled
  KeyMap contact_of_pair;
  EdgeArray awake_sensors; // the overlaps of triggers that may have ended

  Joints joints;
  VerletBodies verlet;
  ARRAY(Load) loads;

  Touches touches;
  TouchRules touch_rules;
  Rollback *rollback; // NULL between steps
  ARRAY(Drop) drops;
};

// Frees all that it points to.
void world_free_contents(PhysicsWorld *world);

// NONE if it has none.
static inline int body_first_shape(const PhysicsWorld *world, int body) {
  EACH_BODY_SHAPE(world, body, shape) return shape;
  return NONE;
}

static inline bool pair_may_collide(const PhysicsWorld *world, const Shape *a, const Shape *b) {
  return shapes_may_collide(a, b) && !((a->has_ignored_pairs || b->has_ignored_pairs) && pair_is_ignored(world, a, b));
}

static inline bool pair_has_contact(const PhysicsWorld *world, int a, int b) {
  return (world->shapes.items[a].first_contact | world->shapes.items[b].first_contact) >= 0 &&
         key_map_get(&world->contact_of_pair, key_of_pair(a, b)) != KEY_MAP_ABSENT;
}

static inline bool pair_is_candidate(const PhysicsWorld *world, int a, int b) {
  return pair_may_collide(world, &world->shapes.items[a], &world->shapes.items[b]) && !pair_has_contact(world, a, b);
}

static inline bool body_has_joints(const PhysicsWorld *world, int body) { return world->bodies.items[body].has_joints; }

// Whether the layer of either is one that the other ignores.
static inline bool verlet_ignores_shape(const VerletSettings *settings, const Shape *shape) {
  return (settings->ignored_layers >> shape->layer | shape->ignored_layers >> settings->layer) & 1;
}
