// The collider types, and the collision and trigger events that scripts receive.
#pragma once

#include "component.h"
#include "physics_events.h"

extern const ComponentType collider_base_type, box_collider_type, circle_collider_type, capsule_collider_type,
    polygon_collider_type, edge_collider_type;

// A collision or trigger event, as one of its two sides sees it. Every id in it exists, though it may be destroyed.
typedef struct Hit {
  TouchPhase phase;
  bool is_trigger; // if so, only the ids are valid
  ObjectId other;
  ComponentId collider, body; // the other side's; a collider with no Rigidbody2D has no body
  ComponentId own_collider;
  Vec2 point;
  Vec2 normal;            // from the other side towards this one
  Vec2 relative_velocity; // the other side's, relative to this one, before the impact
  double speed, impulse;
} Hit;

// What one script has decided about a collision that is about to begin. NaN leaves a value as it is.
typedef struct HitRule {
  bool passes;
  double friction, restitution, surface_speed; // the last is for the script's own side
} HitRule;

// Visits a Rigidbody2D's current collisions, except those with the world's walls. The visitor must not edit the scene.
typedef void HitVisitor(void *context, const Hit *hit);
void rigidbody_visit_hits(const Scene *scene, ComponentId id, HitVisitor *visit, void *context);

// Sets which collision and trigger callbacks a script has, as REPORT_ flags (physics_collider.h). It starts with none.
void script_listen(Scene *scene, ComponentId id, int collisions, int triggers);
