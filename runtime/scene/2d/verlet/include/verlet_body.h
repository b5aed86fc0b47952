// VerletBody2D and the types that build on it. Particles and links count from 0 here, and positions are in the world.
#pragma once

#include "component.h"
#include "physics_verlet.h"
#include "scene_query.h"

// The first is the base type of the others.
extern const ComponentType verlet_body_type, rope_type, cloth_type, soft_body_type, particles_type, fluid_type;

#define VERLET_MIN_STIFFNESS 1e-6 // newtons per metre

typedef struct VerletComponent VerletComponent;

// The data of a particle that physics does not need.
typedef struct ParticleAttributes {
  Color color;
  double lifetime; // seconds left; infinite for one that stays
} ParticleAttributes;

typedef struct NewParticle {
  Particle particle;
  ParticleAttributes traits;
} NewParticle;

// The pointer is valid until the end of the tick that destroys the component.
VerletComponent *verlet_at(const Scene *scene, ComponentId id);
VerletParts verlet_parts(const Scene *scene, const VerletComponent *verlet);
ParticleAttributes *verlet_attributes(const VerletComponent *verlet, int particle);
// Whether it can take one more particle and one more link.
bool verlet_has_room(const Scene *scene, const VerletComponent *verlet);

// These two fill in what the component's properties say; a link is as long as its particles are now apart.
NewParticle verlet_new_particle(const VerletComponent *verlet, Vec2 position);
ParticleLink verlet_new_link(const Scene *scene, const VerletComponent *verlet, int a, int b, ParticleLinkKind kind);
// The next that a Particles2D or a Fluid2D would emit.
NewParticle particles_next(const Scene *scene, const VerletComponent *verlet);
// Returns its index, or -1 if the emitter is full.
int particles_emit(Scene *scene, VerletComponent *verlet, NewParticle emitted);

// Returns its index.
int verlet_add_particle(Scene *scene, VerletComponent *verlet, NewParticle added);
void verlet_replace_particle(Scene *scene, VerletComponent *verlet, int particle, NewParticle replacement);
void verlet_add_link(Scene *scene, VerletComponent *verlet, ParticleLink link);
// Removes a particle with its links and pins. The last particle takes its index.
void verlet_remove_particle(Scene *scene, VerletComponent *verlet, int particle);
// These two return how many links they removed.
int verlet_unlink(Scene *scene, VerletComponent *verlet, int a, int b);
int verlet_cut(Scene *scene, VerletComponent *verlet, Vec2 from, Vec2 to);

// Holds a particle at a point in an object's space, or the world's for NO_OBJECT, in place of any pin that it had.
void verlet_pin(Scene *scene, VerletComponent *verlet, int particle, ObjectId object, Vec2 anchor);
void verlet_unpin(VerletComponent *verlet, int particle);
// Makes the next step pull a particle towards a point, unless it is pinned.
void verlet_drag(Scene *scene, VerletComponent *verlet, int particle, Vec2 target);

// Where a particle is in an object's space.
Vec2 verlet_position_on(const Scene *scene, const VerletComponent *verlet, int particle, ObjectId object);
// The particle whose centre is nearest and no farther than `reach`, or -1.
int verlet_nearest(const Scene *scene, const VerletComponent *verlet, Vec2 point, double reach);

// As scene_explode, for the particles of every Verlet component.
void verlets_explode(Scene *scene, Vec2 center, double radius, double impulse, const SceneFilter *filter);
