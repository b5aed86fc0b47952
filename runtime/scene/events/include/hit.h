// The collision and trigger events that scripts receive.
#pragma once

#include "geometry3.h"
#include "physics_events.h"
#include "scene_ids.h"

// A collision or trigger event, as one of its two sides sees it. Every id in it exists, though it may be destroyed.
typedef struct Hit {
  TouchPhase phase;
  bool is_trigger; // if so, only the ids are valid
  bool is_3d;      // if not, every z is 0
  ObjectId other;
  ComponentId collider, body; // the other side's; a collider with no Rigidbody2D has no body
  ComponentId own_collider;
  Vec3 point;
  Vec3 normal;            // from the other side towards this one
  Vec3 relative_velocity; // the other side's, relative to this one, before the impact
  double speed, impulse;
} Hit;

// What one script has decided about a collision that is about to begin. NaN leaves a value as it is.
typedef struct HitRule {
  bool passes;
  double friction, restitution, surface_speed; // the last is for the script's own side
} HitRule;

typedef void HitVisitor(void *context, const Hit *hit);

// Sets which collision and trigger callbacks a script has, as REPORT_ flags (physics_collider.h). It starts with none.
void script_listen(Scene *scene, ComponentId id, int collisions, int triggers);
