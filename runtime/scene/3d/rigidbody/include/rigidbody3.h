// The methods of a Rigidbody3D; see rigidbody.h.
#pragma once

#include "component.h"
#include "physics3_body.h"

extern const ComponentType rigidbody3_type;

bool rigidbody3_is_static(const Scene *scene, ComponentId id);
Vec3 rigidbody3_position(const Scene *scene, ComponentId id);
Vec3 rigidbody3_velocity(const Scene *scene, ComponentId id);
void rigidbody3_set_velocity(Scene *scene, ComponentId id, Vec3 velocity);
void rigidbody3_move_with(Scene *scene, ObjectId object, ObjectId leader);
// With no rotation, the body keeps its angular velocity.
bool rigidbody3_move_to(Scene *scene, ComponentId id, Vec3 position, const Quat *rotation, Problem *problem);
BodyId rigidbody3_body(const Scene *scene, ComponentId id);

// The running body that the object belongs to, or a zeroed id.
BodyId object3_body(const Scene *scene, ObjectId id);
// The object's world pose if that body stood at `body`.
Pose3 object3_pose_on(const Scene *scene, ObjectId id, Pose3 body);
