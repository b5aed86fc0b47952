#include "scene_picking.h"

#include "2d/colliders/collider.h"
#include "2d/rigidbody/rigidbody_state.h"
#include "core/pulling.h"

ObjectId object_of_collider_user(const Scene *scene, uint64_t user) {
  const ColliderComponent *collider = collider_of_user(scene, user);
  return collider ? collider->base.object->id : NO_OBJECT;
}

ObjectId object_pick(const Scene *scene, Vec2 point, double reach) {
  uint64_t user;
  return physics_world_pick(world_of(scene), point, reach, &user) ? object_of_collider_user(scene, user) : NO_OBJECT;
}

ObjectId object_drag_handle(const Scene *scene, ObjectId id) {
  const Rigidbody *rigidbody = transform_of(object_at(scene, id))->attached_body;
  return rigidbody ? rigidbody->base.object->id : id;
}

// None if it has no running body of its own that is dynamic.
static BodyId dynamic_body(const Scene *scene, ObjectId id) {
  const Rigidbody *rigidbody = transform_of(object_at(scene, id))->rigidbody;
  return rigidbody && rigidbody->type == BODY_DYNAMIC ? rigidbody_body(scene, rigidbody->base.id) : (BodyId){0};
}

void object_place(Scene *scene, ObjectId id, Vec2 anchor, Vec2 target) {
  Vec2 position_delta = vec2_sub(target, object_to_world(scene, id, anchor));
  Value position = {.vector = vec2_add(object_world_pose(scene, id).position, position_delta)};
  Problem beyond_limits;
  if (!object_set(scene, id, property_find(object_properties, "worldPosition"), position, &beyond_limits)) return;
  BodyId body = dynamic_body(scene, id);
  if (id_is_none(body)) return;
  physics_body_set_velocity(world_of(scene), body, (Vec2){0, 0});
  physics_body_set_angular_velocity(world_of(scene), body, 0);
}

static Vec2 swing_velocity(Vec2 arm, double spin) { return vec2_scale(vec2_left(arm), spin); }

// The angular velocity after an impulse at `arm` has changed that point's velocity by `change`. A small body would
// swing under its own weight too fast for the tick rate, so it is damped more.
static double spin_after_pull(BodyMass mass, Vec2 arm, double spin, Vec2 change, Vec2 gravity, double dt) {
  double inertia = mass.inertia / mass.mass + vec2_dot(arm, arm); // about that point, for each kilogram
  double damping = PULL_SPIN_DAMPING + vec2_length(gravity) * vec2_length(arm) / inertia * dt;
  spin = (spin + vec2_cross(arm, change) / inertia) / (1 + damping * dt);
  return CLAMP(spin, -PULL_MAX_TURN / dt, PULL_MAX_TURN / dt);
}

static void pull_body(PhysicsWorld *world, BodyId body, Vec2 point, Vec2 target, double dt) {
  BodySettings settings = physics_body_settings(world, body);
  BodyMass mass = physics_body_mass(world, body);
  Vec2 gravity = vec2_scale(physics_world_settings(world).gravity, settings.gravity_scale);
  Vec2 arm = vec2_sub(point, mass.world_center);
  Vec2 wanted = vec2_scale(vec2_sub(target, point), MIN(PULL_RATE, PULL_MAX_FRACTION / dt));
  Vec2 velocity_error = vec2_sub(wanted, vec2_add(physics_body_velocity(world, body), vec2_scale(gravity, dt)));

  double old_spin = physics_body_angular_velocity(world, body);
  Vec2 change = vec2_sub(velocity_error, swing_velocity(arm, old_spin));
  double spin = settings.freeze_rotation ? 0 : spin_after_pull(mass, arm, old_spin, change, gravity, dt);
  Vec2 acceleration = vec2_scale(vec2_sub(velocity_error, swing_velocity(arm, spin)), 1 / dt);
  double limit = PULL_ACCELERATION + vec2_length(gravity), fraction = limit / MAX(vec2_length(acceleration), limit);
  physics_body_add_force(world, body, vec2_scale(acceleration, fraction), FORCE_ACCELERATION);
  physics_body_add_torque(world, body, (spin - old_spin) * fraction / dt, FORCE_ACCELERATION);
}

void object_pull(Scene *scene, ObjectId id, Vec2 anchor, Vec2 target) {
  BodyId body = dynamic_body(scene, id);
  SceneTime time = scene_time(scene);
  if (id_is_none(body) || time.paused)
    object_place(scene, id, anchor, target);
  else if (vec2_length(target) <= PHYSICS_MAX_POSITION)
    pull_body(world_of(scene), body, object_to_world(scene, id, anchor), target, time.dt);
}
