// Zones: the space that some triggers cover, what is in it, and pushes that are as steady as gravity.
#pragma once

#include "array.h"
#include "physics_collider.h"
#include "physics_verlet.h"

// The triggers as they were when they were added. It is on the HEAP, and good until the world is edited or stepped.
typedef struct Zone Zone;

typedef ARRAY(BodyId) BodyIds;

Zone *physics_zone_create(PhysicsWorld *world);
void physics_zone_destroy(Zone *zone);
void physics_zone_add(Zone *zone, ColliderId trigger);
// Changes with where its triggers are, and with which layers they see.
uint64_t physics_zone_hash(const Zone *zone);

// Replaces `bodies`, which is in `arena`, with each dynamic body that has a solid collider in the zone, once. Layers
// and exemptions count as they do for trigger events.
void physics_zone_bodies(const Zone *zone, Arena *arena, BodyIds *bodies);

// The part of a body that is in a zone. Moments are about its centre of mass.
typedef struct Immersion {
  double area;
  Vec2 centroid;
  double second_moment;
} Immersion;

// As if the body had moved by `position_delta`. Where triggers overlap they count once; where the body's colliders do
// they count twice, as they do in its mass.
Immersion physics_zone_immersion(const Zone *zone, BodyId body, Vec2 position_delta);

// Visits each particle that is in the zone, with the share of its diameter that is, from 0 to 1. Layers count.
typedef void ParticleVisitor(void *context, int particle, double share);
void physics_zone_particles(const Zone *zone, VerletId id, ParticleVisitor *visit, void *context);

// Influences add up. Drag towards a flow is `drag`, with an acceleration of `drag` times the flow.
typedef struct Influence {
  Vec2 acceleration;
  double angular_acceleration;
  double drag, angular_drag; // per second, added to the body's damping
} Influence;

// Acts on a dynamic body through the next step. Unlike a force, it neither wakes it nor keeps it awake.
void physics_body_influence(PhysicsWorld *world, BodyId id, const Influence *influence);
// The same for a particle, which does not turn. The step ends it.
void physics_particle_influence(PhysicsWorld *world, VerletId id, int particle, const Influence *influence);
// Call it after that step.
void physics_body_end_influence(PhysicsWorld *world, BodyId id);
