#include "character.h"
#include "component.h"
#include "joint.h"
#include "tile_renderer.h"
#include "verlet_body.h"

// A new built-in type is a file in components/ and an entry here.
const ComponentType *const builtin_types[] = {
    &rigidbody_type,
    &collider_family,
    &box_collider_type,
    &circle_collider_type,
    &capsule_collider_type,
    &polygon_collider_type,
    &edge_collider_type,
    &sprite_collider_type,
    &character_type,
    &joint_family,
    &hinge_joint_type,
    &fixed_joint_type,
    &slider_joint_type,
    &wheel_joint_type,
    &distance_joint_type,
    &spring_joint_type,
    &target_joint_type,
    &verlet_body_type,
    &rope_type,
    &cloth_type,
    &soft_body_type,
    &particles_type,
    &effector_family,
    &area_effector_type,
    &point_effector_type,
    &buoyancy_effector_type,
    &shape_renderer_type,
    &sprite_renderer_type,
    &tile_renderer_type,
    &camera_type,
    &physics_system_type,
    &time_type,
    &scene_settings_type,
    NULL,
};
