// Effectors act on the bodies that are in their object's triggers. Each kind says what it does to one body.
#pragma once

#include "2d/world/world_state.h"
#include "core/fields.h"

#define EFFECTOR_MAX_DRAG 1e9
#define EFFECTOR_MAX_FLOW 1e4

// A dynamic body or a particle in an effector's zone, as a step begins.
typedef struct AffectedBody {
  PhysicsWorld *world; // the scene's, or a prediction's copy
  const Zone *zone;
  BodyId body; // none for a particle
  // A particle has the mass that a force is shared over; see verlet_pushed_mass.
  BodyMass mass;
  Vec2 velocity;
  Pose source; // the world pose of the effector's object
  double dt;
  struct {
    double share; // of it that is in the zone
    double radius, density, gravity_scale;
  } particle;
} AffectedBody;

// The start of every effector's struct.
typedef struct Effector Effector;
struct Effector {
  Component base;
  double drag, angular_drag;

  LINK(Effector) running; // in the family's list
  bool listed;
  BodyIds bodies;     // those that were in its zone in the last step
  uint64_t zone_hash; // as of that step
  bool edited;        // since that step
};

// A type's `hooks` points to the first member.
typedef struct EffectorHooks {
  ComponentHooks base;
  Influence (*influence)(const Effector *effector, const AffectedBody *affected);
} EffectorHooks;

extern const ComponentType effector_base_type, area_effector_type, point_effector_type, buoyancy_effector_type;

// For a prediction: gives the bodies of its copy their influences, and adds them to a list on the heap.
void effectors_influence_copy(const Scene *scene, PhysicsWorld *copy, double dt, BodyIds *influenced);

void effector_sync(Scene *scene, Component *component);
void effector_mark_edited(Scene *scene, void *effector);

#define EFFECTOR_HOOKS(type, function)                                                                                 \
  &(const EffectorHooks){{.size = sizeof(type), .sync = effector_sync}, function}.base
#define EFFECTOR_FIELD(type, name) .field = offsetof(type, name), .apply = effector_mark_edited

// clang-format off
#define EFFECTOR_PROPERTIES(initial_drag)                                                                              \
  ENABLED_PROPERTY,                                                                                                    \
  {"drag", PROPERTY_NUMBER, .initial = {.number = (initial_drag)}, .min = 0, .max = EFFECTOR_MAX_DRAG,                 \
   EFFECTOR_FIELD(Effector, drag)},                                                                                    \
  {"angularDrag", PROPERTY_NUMBER, .initial = {.number = (initial_drag)}, .min = 0, .max = EFFECTOR_MAX_DRAG,          \
   EFFECTOR_FIELD(Effector, angular_drag)}

#define EFFECTOR_FLOW_PROPERTY(type)                                                                                   \
  {"flow", PROPERTY_VECTOR, PROPERTY_HANDED, .initial = {.vector = {0, 0}}, .min = -EFFECTOR_MAX_FLOW,                 \
   .max = EFFECTOR_MAX_FLOW, EFFECTOR_FIELD(type, flow)}
// clang-format on
