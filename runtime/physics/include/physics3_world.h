// A world of 3D rigid bodies. Where nothing else is said, a name means what it does in 2D, and has the same limits.
#pragma once

#include "geometry3.h"
#include "physics_world.h"

typedef struct World3 World3;

typedef struct WorldSettings3 {
  Vec3 gravity;
  int substeps, verlet_substeps;
  bool sleep, has_bounds;
  Bounds3 bounds;
} WorldSettings3;

WorldSettings3 physics3_world_defaults(void);
World3 *physics3_world_create(Arena *arena, const WorldSettings3 *settings);
void physics3_world_destroy(World3 *world);
void physics3_world_reserve(World3 *world, int bodies, int colliders, int joints);
WorldSettings3 physics3_world_settings(const World3 *world);
void physics3_world_configure(World3 *world, const WorldSettings3 *settings);
void physics3_world_set_time_scale(World3 *world, double scale);
uint64_t physics3_world_hash(const World3 *world, uint64_t hash);
WorldCounts physics3_world_counts(const World3 *world);
const char *physics3_world_validate(const World3 *world);

// The time of each phase is added to what the stepper's last 2D step took.
bool physics3_world_step(World3 *world, PhysicsStepper *stepper, double dt);
