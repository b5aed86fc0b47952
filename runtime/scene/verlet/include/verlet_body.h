// Verlet bodies and the types that build on them. Particles and links count from 0 here, and positions are in the
// world. In 2D, every z is 0.
#pragma once

#include "component.h"
#include "physics3_verlet.h"
#include "scene_layers.h"

// In each line, the first is the base type of the others.
extern const ComponentType verlet_body_type, rope_type, cloth_type, soft_body_type, particles_type, fluid_type;
extern const ComponentType verlet_body3_type, rope3_type, cloth3_type, particles3_type;

#define VERLET_MIN_STIFFNESS 1e-6 // newtons per metre

typedef struct VerletComponent VerletComponent;

// The data of a particle that physics does not need.
typedef struct ParticleAttributes {
  Color color;
  double lifetime; // seconds left; infinite for one that stays
} ParticleAttributes;

typedef struct NewParticle {
  Particle3 particle;
  ParticleAttributes traits;
} NewParticle;

// What physics holds of it, for as long as a VerletParts lasts. Only one of the two kinds of particles and of pins is
// set.
typedef struct VerletContents {
  Particle *particles2;
  Particle3 *particles3;
  ParticleLink *links;
  ParticlePin *pins2;
  ParticlePin3 *pins3;
  int particle_count, link_count, pin_count;
} VerletContents;

static inline Particle3 particle_at(const VerletContents *contents, int index) {
  if (contents->particles3) return contents->particles3[index];
  const Particle *flat = &contents->particles2[index];
  return (Particle3){vec3_in_plane(flat->position), vec3_in_plane(flat->velocity), flat->radius, flat->mass};
}

static inline void particle_set(const VerletContents *contents, int index, Particle3 particle) {
  if (contents->particles3) {
    contents->particles3[index] = particle;
    return;
  }
  Particle *flat = &contents->particles2[index];
  flat->position = vec3_xy(particle.position), flat->velocity = vec3_xy(particle.velocity);
  flat->radius = particle.radius, flat->mass = particle.mass;
}

// The pointer is valid until the end of the tick that destroys the component.
VerletComponent *verlet_at(const Scene *scene, ComponentId id);
VerletContents verlet_contents(const Scene *scene, const VerletComponent *verlet);
// For a 2D one.
VerletParts verlet_parts(const Scene *scene, const VerletComponent *verlet);
ParticleAttributes *verlet_attributes(const VerletComponent *verlet, int particle);
// Whether it can take one more particle and one more link.
bool verlet_has_room(const Scene *scene, const VerletComponent *verlet);

// These two fill in what the component's properties say; a link is as long as its particles are now apart.
NewParticle verlet_new_particle(const VerletComponent *verlet, Vec3 position);
ParticleLink verlet_new_link(const Scene *scene, const VerletComponent *verlet, int a, int b, ParticleLinkKind kind);
// The next that an emitter would emit.
NewParticle particles_next(const Scene *scene, const VerletComponent *verlet);
// Returns its index, or -1 if the emitter is full.
int particles_emit(Scene *scene, VerletComponent *verlet, NewParticle emitted);

// Returns its index.
int verlet_add_particle(Scene *scene, VerletComponent *verlet, NewParticle added);
void verlet_replace_particle(Scene *scene, VerletComponent *verlet, int particle, NewParticle replacement);
void verlet_add_link(Scene *scene, VerletComponent *verlet, ParticleLink link);
// Removes a particle with its links and pins. The last particle takes its index.
void verlet_remove_particle(Scene *scene, VerletComponent *verlet, int particle);
// These three return how many links they removed.
int verlet_unlink(Scene *scene, VerletComponent *verlet, int a, int b);
int verlet_cut(Scene *scene, VerletComponent *verlet, Vec2 from, Vec2 to); // in 2D, along a segment
int verlet3_cut(Scene *scene, VerletComponent *verlet, const Vec3 triangle[3]);

// Holds a particle at a point in an object's space, or the world's for NO_OBJECT, in place of any pin that it had.
void verlet_pin(Scene *scene, VerletComponent *verlet, int particle, ObjectId object, Vec3 anchor);
void verlet_unpin(VerletComponent *verlet, int particle);
// Makes the next step pull a particle towards a point, unless it is pinned.
void verlet_drag(Scene *scene, VerletComponent *verlet, int particle, Vec3 target);

// Where a particle is in an object's space.
Vec3 verlet_position_on(const Scene *scene, const VerletComponent *verlet, int particle, ObjectId object);
// The particle whose centre is nearest and no farther than `reach`, or -1.
int verlet_nearest(const Scene *scene, const VerletComponent *verlet, Vec3 point, double reach);

// As scene_explode, for the particles of every Verlet component in 2D or in 3D.
void verlets_explode(Scene *scene, bool is_3d, Vec3 center, double radius, double impulse, const SceneFilter *filter);
