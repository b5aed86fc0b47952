// The position, rotation and scale of a GameObject3D.
#pragma once

#include "object.h"

// As object_properties, and also the read-only forward, right and up.
extern const PropertyTable object3_properties;

Pose3 object3_world_pose(const Scene *scene, ObjectId id);
// Converts a pose in the object's space to the world, as if the object stood at `pose`.
Pose3 object3_pose_out(const Scene *scene, ObjectId id, Pose3 pose, Pose3 local);
Vec3 object3_to_world(const Scene *scene, ObjectId id, Vec3 local_point);
Vec3 object3_to_local(const Scene *scene, ObjectId id, Vec3 world_point);
// Sets the world pose with no interpolation on screen. Unlike other moves, it takes dynamic descendants along.
bool object3_teleport(Scene *scene, ObjectId id, Pose3 pose, Problem *problem);
