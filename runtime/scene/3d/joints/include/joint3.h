// What the bindings and the tools need of 3D joint components; see joint.h.
#pragma once

#include "component.h"

extern const ComponentType joint3_base_type;

typedef struct JointEnd3 {
  ObjectId object, mover;
  Vec3 anchor;
} JointEnd3;

typedef struct JointEnds3 {
  JointEnd3 own, connected;
  bool holds;
} JointEnds3;

JointEnds3 joint3_ends(const Scene *scene, ComponentId id);
ComponentId joint3_connected_to(const Scene *scene, ObjectId object);
void joint3_measure_at(Scene *scene, ComponentId id, Pose3 own, Pose3 connected);
