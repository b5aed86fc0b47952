// Verlet bodies: particles, and links between them. They collide with each other and with colliders, and push and pull
// on rigid bodies as much as they are pushed and pulled. They never sleep, send no events, and no query finds them.
#pragma once

#include "physics_body.h"

enum { PHYSICS_MAX_PARTICLES = 1000000 }; // in one body; also bounds its links and pins

// A zeroed id names nothing.
typedef struct VerletId {
  int index;
  uint32_t generation;
} VerletId;

typedef struct VerletSettings {
  double friction; // combines with another's by geometric mean
  double damping;  // per second
  double gravity_scale;
  Vec2 acceleration; // such as wind, on top of gravity
  int layer;         // as for colliders
  uint64_t ignored_layers;
  bool self_collision; // its particles hit each other, but for consecutive ones if it has links
  bool solid_links;    // its links, as thick as their particles, hit colliders and other bodies' particles
  bool disabled;       // a step leaves it out
  int ring;            // its first so many particles, anticlockwise, enclose `area`; 0 for none
  double area;
  // Above 0, and with `self_collision`, it is a fluid whose particles each fill a square of this side. Fluids of one
  // spacing press on each other as liquids do, and on anything else as discs do.
  double fluid_spacing;
  double viscosity; // of a fluid, in square metres per second
} VerletSettings;

typedef struct Particle {
  Vec2 position, velocity; // in the world
  float radius, mass;
  Vec2 home; // written by the step, and may start anywhere: where the grid lists it
  float influence_x, influence_y, influence_drag; // for the next step only; see physics_particle_influence
  float pressure;                                 // of a fluid, over its density: written by the step, and 0 at first
} Particle;

typedef enum ParticleLinkKind {
  PARTICLE_CHAIN,  // no farther apart than `length`
  PARTICLE_SPRING, // pulled and pushed towards `length`
  PARTICLE_OFFSET, // the second stays at `offset` from the first
} ParticleLinkKind;

typedef struct ParticleLink {
  int a, b; // different particles of the body
  ParticleLinkKind kind;
  float length;
  float offset_x, offset_y;
  float stiffness;   // newtons per metre; infinite for a rigid link
  float damping;     // newtons per metre per second, along a link that is not rigid
  float break_force; // infinite for none; a link whose mean force over a step is greater is removed
  float force;       // written by the step: that mean
  float reeled;      // metres by which `length` was just shortened: the next step takes them up evenly, and zeroes this
  float offset_z;    // only in 3D
  float creep;       // only in 3D, and written by the step: metres by which a rigid link has yielded to a lasting force
} ParticleLink;

// Holds a particle at a point of a rigid body, or of the world if the id is zeroed. If that point is moved between
// steps, the particle gets there over the next. A pin whose body is destroyed is removed by the next step.
typedef struct ParticlePin {
  int particle;
  BodyId body;
  Vec2 anchor;  // in the body's frame, or the world
  double force; // written by the step: its recent size, on a dynamic body
} ParticlePin;

// A body's contents. Their values may be edited in place, within the limits in physics_world.h. The pointers are good
// until something is added to it or the world is stepped.
typedef struct VerletParts {
  Particle *particles;
  ParticleLink *links;
  ParticlePin *pins;
  int particle_count, link_count, pin_count;
} VerletParts;

VerletSettings physics_verlet_defaults(void);
VerletId physics_verlet_create(PhysicsWorld *world, const VerletSettings *settings);
void physics_verlet_destroy(PhysicsWorld *world, VerletId id);
bool physics_verlet_valid(const PhysicsWorld *world, VerletId id);
void physics_verlet_configure(PhysicsWorld *world, VerletId id, const VerletSettings *settings);
VerletParts physics_verlet_parts(const PhysicsWorld *world, VerletId id);

// Each goes last.
void physics_verlet_add_particle(PhysicsWorld *world, VerletId id, Particle particle);
void physics_verlet_add_link(PhysicsWorld *world, VerletId id, ParticleLink link);
void physics_verlet_add_pin(PhysicsWorld *world, VerletId id, ParticlePin pin);

// The last one takes its index. A particle's links and pins go with it.
void physics_verlet_remove_particle(PhysicsWorld *world, VerletId id, int index);
void physics_verlet_remove_link(PhysicsWorld *world, VerletId id, int index);
void physics_verlet_remove_pin(PhysicsWorld *world, VerletId id, int index);
