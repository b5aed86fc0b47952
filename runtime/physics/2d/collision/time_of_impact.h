// Sweeps one body through the world, to find its time of impact and the triggers that it crosses. Each pair of shapes
// is swept by conservative advancement (Mirtich, "Impulse-based Dynamic Simulation of Rigid Body Systems", 1996), which
// repeats t += gap / closing speed until the gap is closed; see collide_pairs.
#pragma once

#include "2d/stepper/stepper.h"
#include "2d/world/integration.h"

// A body that moves less than this fraction of its thickness in a step cannot pass through anything.
#define SAFE_TRAVEL 0.5F

static inline bool body_is_fast(const Body *body) {
  float travel =
      fabsf(body->position_delta[0]) + fabsf(body->position_delta[1]) + fabsf(body->angle_delta) * body->core_extent;
  return body->continuous && travel > SAFE_TRAVEL * body->min_extent;
}

// Before its step ends. Others may have been swept in the belief that it would get out of their way.
static inline bool body_was_expected_fast(const Body *body, Vec2 gravity, double dt) {
  Vec2 velocity = body_expected_velocity(body, gravity, dt);
  return body->continuous && (fabs(velocity.x) + fabs(velocity.y)) * dt > SAFE_TRAVEL * body->min_extent;
}

// It turns so often in a step that the narrow phase's sweep may have given up.
static inline bool body_spins_fast(const Body *body) {
  return fabsf(body->angle_delta) * body->core_extent > 8 * body->min_extent && body->continuous &&
         body->type == BODY_DYNAMIC;
}

// An overlap or a deviation below this fraction of a body's thickness is left to the next step's contacts.
#define HARMLESS_FRACTION 0.25F

// A time interval in which a body moves at constant velocity. `body` is a copy as it is when the sweep begins.
typedef struct BodySweep {
  Body body;
  int index;
  double time, duration;
} BodySweep;

typedef struct Impact {
  ManifoldResult result;
  int shape[2];
  double time;    // into the sweep
  bool is_unsure; // the search gave up at that time, and has to go on from there
} Impact;

typedef enum SweepTargets { TARGET_TRIGGERS, TARGET_IMMOVABLE, TARGET_ALL } SweepTargets;

typedef struct SweepContext {
  PhysicsWorld *world;
  PhysicsStepper *stepper;
  int64_t sweeps;        // how many times a pair of shapes has been swept
  ARRAY(Impact) crossed; // the triggers on the current sweep; on the heap
} SweepContext;

static inline Body body_advanced(Body body, double time) {
  body_displace(&body, vec2_scale(body.velocity, time), body.angular_velocity * time);
  return body;
}

static inline ShapePose sweep_pose(const Shape *shape, const Body *body, double duration) {
  ShapePose pose = shape_pose(shape, body, (Vec2){0, 0}, duration);
  pose.sweeps = 1;
  return pose;
}

// An impact between two bodies alone would move such a body away from its joints.
static inline bool body_is_jointed(const PhysicsWorld *world, int body) {
  return world->bodies.items[body].type == BODY_DYNAMIC && body_has_joints(world, body);
}

// Returns the earliest impact, whose time is infinite if there is none. The triggers that the body crosses before then
// are added to the stepper's `crossings`.
Impact sweep_first_impact(SweepContext *context, const BodySweep *sweep, SweepTargets targets);

// Whether a short search shows that it hits nothing and crosses no trigger. It changes nothing, so threads may call it.
bool sweep_is_clear(PhysicsStepper *stepper, const BodySweep *sweep, SweepTargets targets);

// Whether a static or kinematic shape may come into the AABB in this step. Threads may call it.
bool scenery_is_within(const PhysicsStepper *stepper, Aabb aabb);

// Lists the triggers that a body passes through in `duration` seconds from `time` into the step. `body` is a copy of it
// as it is at that time.
void sweep_find_triggers(PhysicsStepper *stepper, int index, const Body *body, double time, double duration);
