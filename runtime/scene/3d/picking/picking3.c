#include "3d/colliders/collider.h"
#include "3d/rigidbody/rigidbody_state.h"
#include "core/pulling.h"
#include "scene_picking3.h"

static const Object *first_hit(const Scene *scene, Ray3 ray, bool triggers, Vec3 *point) {
  Cast3 cast = {{{.kind = SOLID_SPHERE}, {ray.origin, QUAT_IDENTITY}}, ray.direction, PHYSICS_MAX_POSITION};
  QueryHit3 hit;
  if (!physics3_cast(world3_of(scene), &cast, &(QueryFilter3){.triggers = triggers}, &hit)) return NULL;
  *point = hit.point;
  return collider3_of_user(scene, hit.user)->base.object;
}

ObjectId object3_pick(const Scene *scene, Ray3 ray, Vec3 *point) {
  if (!world3_of(scene) || vec3_largest(ray.origin) > PHYSICS_MAX_POSITION) return NO_OBJECT;
  const Object *object = first_hit(scene, ray, false, point);
  if (!object || !transform3_of(object)->movable) object = first_hit(scene, ray, true, point);
  return object ? object->id : NO_OBJECT;
}

ObjectId object3_drag_handle(const Scene *scene, ObjectId id) {
  const Rigidbody3 *rigidbody = transform3_of(object_at(scene, id))->attached_body;
  return rigidbody ? rigidbody->base.object->id : id;
}

// NULL if it has no running body of its own that is dynamic.
static const Rigidbody3 *dynamic_body(const Scene *scene, ObjectId id) {
  const Rigidbody3 *rigidbody = transform3_of(object_at(scene, id))->rigidbody;
  return rigidbody && rigidbody->type == BODY_DYNAMIC && !id_is_none(rigidbody->body) ? rigidbody : NULL;
}

void object3_place(Scene *scene, ObjectId id, Vec3 anchor, Vec3 target) {
  Vec3 move = vec3_sub(target, object3_to_world(scene, id, anchor));
  Value position = {.vector3 = vec3_add(object3_world_pose(scene, id).position, move)};
  Problem beyond_limits;
  if (!object_set(scene, id, property_find(object3_properties, "worldPosition"), position, &beyond_limits)) return;
  const Rigidbody3 *rigidbody = dynamic_body(scene, id);
  if (!rigidbody) return;
  physics3_body_set_velocity(world3_of(scene), rigidbody->body, (Vec3){0, 0, 0});
  physics3_body_set_angular_velocity(world3_of(scene), rigidbody->body, (Vec3){0, 0, 0});
}

// The angular velocity after an impulse at `arm` has changed that point's velocity by `change`. The inertia is about
// that point, for each kilogram, by the parallel axis theorem.
static Vec3 spin_after_pull(BodyMass3 mass, Quat rotation, Vec3 arm, Vec3 spin, Vec3 change, double gravity,
                            double dt) {
  Vec3 moments = vec3_scale(mass.moments, 1 / mass.mass);
  double reach = vec3_dot(arm, arm), least = vec3_smallest(moments);
  if (!(least > 0)) return spin;
  Mat3 outer = {vec3_scale(arm, -arm.x), vec3_scale(arm, -arm.y), vec3_scale(arm, -arm.z)};
  Mat3 inertia = mat3_add(mat3_turned(mat3_diagonal(moments), quat_compose(rotation, mass.principal)),
                          mat3_add(mat3_scale(MAT3_IDENTITY, reach), outer));
  double damping = PULL_SPIN_DAMPING + gravity * sqrt(reach) / (least + reach) * dt;
  Vec3 pulled = vec3_add(spin, mat3_vector(mat3_inverse(inertia), vec3_cross(arm, change)));
  double speed = vec3_length(pulled);
  return isfinite(speed) ? vec3_scale(vec3_normalized(pulled), MIN(speed / (1 + damping * dt), PULL_MAX_TURN / dt))
                         : spin;
}

static void pull_body(World3 *world, const Rigidbody3 *rigidbody, Vec3 point, Vec3 target, double dt) {
  BodyId body = rigidbody->body;
  BodyMass3 mass = physics3_body_mass(world, body);
  Vec3 gravity = vec3_scale(physics3_world_settings(world).gravity, rigidbody->settings->gravity_scale);
  Vec3 arm = vec3_sub(point, mass.world_center), old_spin = physics3_body_angular_velocity(world, body),
       spin = old_spin;
  Vec3 wanted = vec3_scale(vec3_sub(target, point), MIN(PULL_RATE, PULL_MAX_FRACTION / dt));
  Vec3 velocity_error = vec3_sub(wanted, vec3_along(physics3_body_velocity(world, body), gravity, dt));
  if (!rigidbody->settings->frozen_rotation)
    spin = spin_after_pull(mass, physics3_body_pose(world, body).rotation, arm, old_spin,
                           vec3_sub(velocity_error, vec3_cross(old_spin, arm)), vec3_length(gravity), dt);
  Vec3 acceleration = vec3_scale(vec3_sub(velocity_error, vec3_cross(spin, arm)), 1 / dt);
  double limit = PULL_ACCELERATION + vec3_length(gravity), fraction = limit / MAX(vec3_length(acceleration), limit);
  physics3_body_add_force(world, body, vec3_scale(acceleration, fraction), FORCE_ACCELERATION);
  physics3_body_add_torque(world, body, vec3_scale(vec3_sub(spin, old_spin), fraction / dt), FORCE_ACCELERATION);
}

void object3_pull(Scene *scene, ObjectId id, Vec3 anchor, Vec3 target) {
  const Rigidbody3 *rigidbody = dynamic_body(scene, id);
  SceneTime time = scene_time(scene);
  Vec3 point = object3_to_world(scene, id, anchor);
  if (!rigidbody || time.paused)
    object3_place(scene, id, anchor, target);
  else if (vec3_length(target) + vec3_length(point) <= 2 * PHYSICS_MAX_POSITION)
    pull_body(world3_of(scene), rigidbody, point, target, time.dt);
}
