// Colliders: an outline with a material, fixed to a body. Static scenery goes on a static body.
#pragma once

#include "physics_body.h"

enum { PHYSICS_MAX_LAYERS = 64, PHYSICS_MAX_POINTS = 10000 };

// A zeroed id names nothing.
typedef struct ColliderId {
  int index;
  uint32_t generation;
} ColliderId;

typedef enum OutlineKind { OUTLINE_BOX, OUTLINE_CIRCLE, OUTLINE_POLYGON, OUTLINE_CAPSULE, OUTLINE_EDGE } OutlineKind;

// A shape as it was authored, centred on its own origin. The points are only borrowed.
typedef struct Outline {
  OutlineKind kind;
  Vec2 size;          // box
  double radius;      // circle and capsule
  double height;      // capsule: upright, with its caps; below twice the radius it is a circle
  const Vec2 *points; // polygon: simple, of either winding; edge: a path, solid from both sides
  int point_count;
  bool loop; // edge: its last point joins its first
  // polygon: NULL, or the points are those of several, this many each, which were checked one by one
  const int *island_sizes;
} Outline;

static inline int outline_island_size(const Outline *outline, int island) {
  return outline->island_sizes ? outline->island_sizes[island] : outline->point_count;
}

// Returns NULL, or why the points cannot be used, as a phrase such as "the outline crosses itself".
const char *physics_outline_check(const Outline *outline);

// Which events a collider wants. A pair is reported if either side asks. For the last, see physics_pre_solve.h.
enum { REPORT_ENTER = 1, REPORT_STAY = 2, REPORT_EXIT = 4, REPORT_PRE_SOLVE = 8 };

typedef struct ColliderSettings {
  double density, friction, restitution;
  double surface_speed;    // metres per second, clockwise: a top surface carries things to the right
  uint64_t ignored_layers; // a bit for each
  int layer;               // below PHYSICS_MAX_LAYERS
  bool is_trigger;         // it has no mass and pushes nothing, and only reports overlaps
  bool one_way;            // solid only from the side of its outline's own +y
  // A contact resists rolling with a torque of up to this, times its normal force, times the radius of its smaller
  // round shape. It takes the larger of its colliders' values.
  double rolling_resistance;
} ColliderSettings;

ColliderSettings physics_collider_defaults(void);

// `placement` takes the outline into the body's frame, and may stretch, shear or mirror it. The outline must have
// passed physics_outline_check. `user` comes back in events, also after the collider is destroyed.
ColliderId physics_collider_create(PhysicsWorld *world, BodyId body, const ColliderSettings *settings,
                                   const Outline *outline, Affine placement, uint64_t user);
void physics_collider_destroy(PhysicsWorld *world, ColliderId id);
bool physics_collider_valid(const PhysicsWorld *world, ColliderId id);

ColliderSettings physics_collider_settings(const PhysicsWorld *world, ColliderId id);
void physics_collider_configure(PhysicsWorld *world, ColliderId id, const ColliderSettings *settings);

// Gives it another outline, placement or body. A touch that survives the change sends no exit and no new enter.
void physics_collider_reshape(PhysicsWorld *world, ColliderId id, BodyId body, const Outline *outline,
                              Affine placement);

// These edit a collider one convex piece at a time, at a cost that does not depend on how many it has. It must have
// been made from a polygon outline with no points. A piece has from 3 to 32 points, anticlockwise, and its number is
// good until it is removed or the collider is reshaped.
int physics_collider_add_piece(PhysicsWorld *world, ColliderId id, const Vec2 *points, int count, Affine placement);
void physics_collider_remove_piece(PhysicsWorld *world, ColliderId id, int piece);

// A collider on a static body that has never moved is scenery, and a trigger that is scenery too does not see it. This
// exempts one collider from that, for the rest of its life.
void physics_collider_mark_movable(PhysicsWorld *world, ColliderId id);

// REPORT_ flags; none at first. This wakes nothing and does not affect the simulation.
void physics_collider_set_reports(PhysicsWorld *world, ColliderId id, int reports);

Bounds physics_collider_bounds(const PhysicsWorld *world, ColliderId id);

// Exempts one pair from collisions and trigger events, or ends that. It lasts until either is destroyed.
void physics_collider_ignore(PhysicsWorld *world, ColliderId a, ColliderId b, bool ignored);
