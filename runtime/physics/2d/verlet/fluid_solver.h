// The part of the particle step that gives fluids their pressure and viscosity. Its state lasts for one step.
#pragma once

#include "2d/stepper/liquid.h"
#include "2d/verlet/particle_solver.h"

// A surface near a fluid particle, which stands in for the neighbours that the particle would have beyond it.
typedef struct WallContact {
  int particle, proxy;
  const Liquid *liquid;
  int place;        // the particle's, in the liquid's arrays
  Vec2 normal, arm; // the arm is from the proxy's centre to the surface
  Vec2 velocity;    // of the particle as the surface sees it
  double slope;     // the density that the particle gains for each spacing that it comes nearer

  // Along the normal and to its left: the impulse on the particle if the body does not give way, and how much less that
  // is for each metre per second that it does.
  double impulses[2], masses[2];
} WallContact;

// The particles in the corner between one side of a body and what it lies on.
typedef struct Crevice {
  int count;
  double pressure;                 // their sum
  const WallContact *side, *floor; // of one of them
} Crevice;

// What the wall contacts do to one body in a substep.
typedef struct WallResponse {
  double impulse[3], mass[3][3]; // x, y and angular
  Vec2 velocity_before;          // what its proxy's changes would be if its velocity stayed the same
  double angular_velocity_before;
  Crevice crevices[2]; // on its right and left
} WallResponse;

typedef struct FluidSolver {
  ARRAY(Liquid) liquids; // those beyond `liquid_count` are kept for their memory
  int liquid_count;
  IntArray places; // for each solver particle: its place in its liquid
  ARRAY(WallContact) walls;
  ARRAY(WallResponse) responses; // beside the proxies
  IntArray buried;               // the particles that are inside a shape which cannot give way, in order
} FluidSolver;

// Sorts the fluid groups into liquids, and sets `has_discs`. Returns how many coarse substeps the step needs, if discs
// need `substeps`.
int fluids_prepare(PhysicsStepper *stepper, int substeps);
// Changes the velocities of fluid particles, and of the bodies that they press on, for one coarse substep.
void fluids_solve(PhysicsStepper *stepper, int substep);
// Call it once the particles are stored.
void fluids_finish(PhysicsStepper *stepper);
void fluid_solver_tally(ScratchTally *tally, FluidSolver *fluids);

// fluid_neighbours.c
// As neighbour_grid_add, for a step in which the liquid is alone. If one list lasts that step, it needs no other sort.
void fluid_grid_add(ParticleSolver *solver, const Liquid *liquid, const ParticleGroup *group);
void fluid_list_neighbours(PhysicsStepper *stepper, Liquid *liquid);
// NULL if it has too few particles for threads to pay.
Workers *fluid_workers(const PhysicsStepper *stepper, const Liquid *liquid);

// fluid_walls.c
void fluid_walls_add_densities(PhysicsStepper *stepper);
void fluid_walls_push(PhysicsStepper *stepper);

// fluid_burial.c
// Call it after the last substep, and before the particles are stored.
void fluid_free_buried(PhysicsStepper *stepper);

// fluid_seepage.c
// Takes the two contacts of one particle.
void fluid_note_crevice(PhysicsStepper *stepper, const WallContact *side, const WallContact *floor);
// `index` is a proxy's.
void fluid_seep_under(PhysicsStepper *stepper, int index);

// The low 32 bits of a count of FLUID_UNIT, plus `offset`.
static inline float fluid_coordinate(double units, uint32_t offset) {
  double rounded = units + 0x1.8p52; // this leaves the integer in the lowest bits
  uint64_t bits;
  memcpy(&bits, &rounded, sizeof bits);
  uint32_t low = (uint32_t)bits + offset;
  float coordinate;
  memcpy(&coordinate, &low, sizeof coordinate);
  return coordinate;
}

// A fluid particle's speed comes from pressure, so the limit that keeps overlapping discs calm starts from it.
static inline void fluid_particle_accelerate(SolverParticle *particle, Vec2 velocity_delta) {
  double x = particle->velocity.x + velocity_delta.x, y = particle->velocity.y + velocity_delta.y;
  particle->previous.x = particle->velocity.x = x;
  particle->previous.y = particle->velocity.y = y;
  particle->max_speed_squared = (float)(x * x + y * y);
}

// The particle's viscosity times its mass.
static inline double fluid_viscosity(const ParticleSolver *solver, const Liquid *liquid,
                                     const SolverParticle *particle) {
  if (particle->inverse_mass == 0) return 0;
  double own = solver->groups.items[particle->group].body->settings.viscosity;
  return MIN(own, liquid->max_viscosity) / particle->inverse_mass;
}
