// Poses the shapes of awake bodies for a step, and notes which have left their fat AABBs.
#include <stdlib.h>

#include "2d/kernels/declarations.h"
#include "2d/stepper/stepper.h"
#include "2d/world/contact_recycling.h"
#include "2d/world/world.h"

// A fat AABB leaves room for this fraction of the shape's size, and for this many steps of slow travel. The second
// equals Box2D 2.4's AABB multiplier.
#define SLACK_OF_SIZE 0.125F
#define SLACK_STEPS 4

enum { LOOK_AHEAD = 6 };

// What the loop reads for each body, copied so that the compiler knows that no store changes it.
typedef struct Posing {
  const Shape *shapes;
  ShapePose *poses;
  Aabb *fat_aabbs;
  const uint8_t *changes;
  Vec2 gravity;
  double dt;
  ThreadScratch *scratch;
  bool *moved_shapes; // NULL on all threads but the first, which would otherwise fight over its cache lines
} Posing;

static inline Aabb fattened(Aabb aabb, const Hull *hull, float travel_x, float travel_y) {
  float size = hull->reach + hull->radius, slack = MIN(size * SLACK_OF_SIZE, 0.1F);
  aabb = aabb_swept(aabb, CLAMP(travel_x * SLACK_STEPS, -size, size), CLAMP(travel_y * SLACK_STEPS, -size, size));
  return (Aabb){aabb.min_x - slack, aabb.min_y - slack, aabb.max_x + slack, aabb.max_y + slack};
}

SIMD_INLINE void note_moved(bool *flags, IntArray *list, int index) {
  if (flags) {
    flags[index] = true;
  } else {
    array_push(HEAP, *list, index);
  }
}

SIMD_INLINE void pose_shape(const Posing *posing, const Body *body, ExpectedMotion motion, int index, bool has_moved) {
  const Shape *shape = &posing->shapes[index];
  ShapePose *pose = &posing->poses[index];
  shape_pose_moving(pose, shape, body, motion, posing->dt);
  if (has_moved) note_moved(posing->moved_shapes, &posing->scratch->moved_shapes, index);
  float travel_x = pose->velocity_x * (float)posing->dt, travel_y = pose->velocity_y * (float)posing->dt;
  Aabb needed = aabb_swept(pose->aabb, travel_x, travel_y);
  if (!posing->changes[index] && aabb_contains(posing->fat_aabbs[index], needed)) return;
  Aabb fat = posing->fat_aabbs[index] = fattened(needed, &shape->hull, travel_x, travel_y);
  *array_add(HEAP, posing->scratch->escapes) = (Escape){fat, shape->slot};
}

SIMD_INLINE void prefetch_shape(const Posing *posing, int index) {
  PREFETCH(&posing->shapes[index]);
  PREFETCH(&posing->poses[index]);
  prefetch_line(&posing->fat_aabbs[index]);
}

void KERNEL(pose_shapes)(void *context, const int *positions, int count, int thread) {
  PhysicsStepper *stepper = context;
  PhysicsWorld *world = stepper->world;
  const Posing posing = {world->shapes.items,
                         world->poses.items,
                         world->broad_phase.fat_aabbs.items,
                         world->broad_phase.changes.items,
                         world->settings.gravity,
                         stepper->dt,
                         &stepper->scratch[thread],
                         thread == 0 ? stepper->moved_shapes.items : NULL};
  bool *moved_bodies = thread == 0 ? stepper->moved_bodies.items : NULL;
  const int *awake = world->graph.awake_bodies.items;
  Body *bodies = world->bodies.items;
  // The processor prefetches a run of bodies by itself.
  bool is_scattered = abs(awake[positions[count - 1]] - awake[positions[0]]) != count - 1;
  for (int i = 0; i < count; i++) {
    // Each body is fetched first, and its shape some iterations later, when the body is in the cache.
    if (is_scattered && i + 2 * LOOK_AHEAD < count) {
      PREFETCH(&bodies[awake[positions[i + 2 * LOOK_AHEAD]]]);
      prefetch_shape(&posing, MAX(bodies[awake[positions[i + LOOK_AHEAD]]].first_shape, 0));
    }
    int index = awake[positions[i]];
    Body *body = &bodies[index];
    if (body->is_forced) force_history_update(body, &world->force_histories.items[index], world->step, world->last_dt);
    ExpectedMotion motion = body_expected_motion(body, posing.gravity, posing.dt);
    bool has_moved = body_needs_collision(body, motion, posing.dt);
    if (has_moved) note_moved(moved_bodies, &posing.scratch->moved_bodies, index);
    if (body->is_compound) {
      EACH_BODY_SHAPE(world, index, shape) pose_shape(&posing, body, motion, shape, has_moved);
    } else if (body->first_shape != NONE) {
      pose_shape(&posing, body, motion, body->first_shape, has_moved);
    }
  }
}
