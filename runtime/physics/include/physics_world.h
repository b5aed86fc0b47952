// A world of rigid bodies, and the step that moves it.
#pragma once

#include "arena.h"
#include "geometry.h"

// The largest magnitudes that callers may pass. Within them no intermediate value overflows.
#define PHYSICS_MAX_POSITION 1e9 // metres from the origin
#define PHYSICS_MAX_SIZE 1e6     // metres across a collider, and from its body's origin
#define PHYSICS_MIN_SIZE 1e-4
#define PHYSICS_MAX_SPEED 1e7 // metres or radians per second
#define PHYSICS_MIN_MASS 1e-9
#define PHYSICS_MAX_MASS 1e15  // also bounds density
#define PHYSICS_MAX_FORCE 1e20 // also bounds torque and impulse
enum { PHYSICS_MAX_SUBSTEPS = 64, PHYSICS_MAX_THREADS = 64 };

// All of a world's state is in its arena, so a snapshot of the arena holds it.
typedef struct PhysicsWorld PhysicsWorld;

typedef struct WorldSettings {
  Vec2 gravity;
  int substeps;
  int verlet_substeps;
  bool sleep;
  bool has_bounds;
  Bounds bounds; // walls, at most PHYSICS_MAX_SIZE apart, that no layer ignores; their colliders' `user` is 0
} WorldSettings;

WorldSettings physics_world_defaults(void);
PhysicsWorld *physics_world_create(Arena *arena, const WorldSettings *settings);
void physics_world_destroy(PhysicsWorld *world);
// Makes room for this many in all, which spares the memory that growing by steps would leave behind.
void physics_world_reserve(PhysicsWorld *world, int bodies, int colliders);
void physics_world_reserve_joints(PhysicsWorld *world, int joints);
WorldSettings physics_world_settings(const PhysicsWorld *world);
void physics_world_configure(PhysicsWorld *world, const WorldSettings *settings);
uint64_t physics_world_hash(PhysicsWorld *world, uint64_t hash);

typedef struct WorldCounts {
  int bodies, awake_bodies, colliders, contacts, touching_contacts;
} WorldCounts;

WorldCounts physics_world_counts(const PhysicsWorld *world);

// Checks every internal invariant, slowly. Returns NULL, or a description of the first that is broken.
const char *physics_world_validate(PhysicsWorld *world);

typedef enum SimdLevel {
  SIMD_SCALAR,
  SIMD_SSE2,
  SIMD_AVX2,
  SIMD_AVX512,
  SIMD_NEON,
  SIMD_WASM,
  SIMD_LEVEL_COUNT
} SimdLevel;

const char *physics_simd_name(SimdLevel level);
bool physics_simd_supported(SimdLevel level);
SimdLevel physics_simd_best(void);

// What a step needs that is not state: worker threads, kernels and scratch memory. It lives outside the arena, may
// serve one world after another, and has no effect on results.
typedef struct PhysicsStepper PhysicsStepper;

// `threads` counts the caller's own. The level must be supported.
PhysicsStepper *physics_stepper_create(int threads, SimdLevel level);
void physics_stepper_destroy(PhysicsStepper *stepper);
// The most that it has held.
size_t physics_stepper_scratch_bytes(PhysicsStepper *stepper);

typedef enum StepPhase { PHASE_PAIRS, PHASE_COLLIDE, PHASE_SOLVE, PHASE_VERLET, PHASE_FINISH, PHASE_COUNT } StepPhase;

const char *physics_phase_name(StepPhase phase);
// Milliseconds that the last step spent in a phase.
double physics_stepper_phase_ms(const PhysicsStepper *stepper, StepPhase phase);

// Says that the coming steps are `scale` times their usual length, for slow or fast motion. A constraint's stiffness
// otherwise follows the length of the step, and a stack whose contacts were suddenly stiffened would jump. The scale is
// from 0.001 to 100, and at first 1.
void physics_world_set_time_scale(PhysicsWorld *world, double scale);

// Returns false if the arena's limit was reached, in which case some new contacts were left out of this step.
bool physics_world_step(PhysicsWorld *world, PhysicsStepper *stepper, double dt);
