// Keeps a Rigidbody3D's body in the physics world in agreement with the component, and implements its methods.
#include "rigidbody_state.h"

static bool has_body(const Rigidbody3 *rigidbody) { return !id_is_none(rigidbody->body); }

// A kinematic body turns about its origin, like a door or a windmill.
static BodySettings3 body_settings(const Rigidbody3 *rigidbody) {
  const Rigidbody3Properties *own = rigidbody->settings;
  bool has_center = !isnan(own->local_center.x);
  return (BodySettings3){
      .mass = isnan(own->mass) ? 0 : own->mass,
      .gravity_scale = own->gravity_scale,
      .linear_damping = own->linear_damping,
      .angular_damping = own->angular_damping,
      .local_center = has_center
                          ? mat3_vector(transform3_of(rigidbody->base.object)->relative.stretch, own->local_center)
                          : (Vec3){0},
      .type = (BodyType)rigidbody->type,
      .frozen_position = (uint8_t)own->frozen_position,
      .frozen_rotation = (uint8_t)own->frozen_rotation,
      .has_local_center = has_center || rigidbody->type == BODY_KINEMATIC,
      .can_sleep = own->can_sleep,
      .continuous = !own->is_discrete};
}

void rigidbody3_configure(Scene *scene, Rigidbody3 *rigidbody) {
  if (!has_body(rigidbody)) return;
  BodySettings3 settings = body_settings(rigidbody);
  physics3_body_configure(world3_of(scene), rigidbody->body, &settings);
}

static Pose3 pose_in_hierarchy(const Scene *scene, const Rigidbody3 *rigidbody) {
  const Object *object = rigidbody->base.object;
  return pose3_within_limits(transform3_pose_out(object->parent, transform3_world_pose(scene, object->parent),
                                                 transform3_of(object)->local.pose));
}

void rigidbody3_place(Scene *scene, Rigidbody3 *rigidbody) {
  rigidbody->placed = pose_in_hierarchy(scene, rigidbody);
  if (!pose3_equal(rigidbody->placed, physics3_body_pose(world3_of(scene), rigidbody->body)))
    physics3_body_set_pose(world3_of(scene), rigidbody->body, rigidbody->placed);
}

static void create_body(Scene *scene, Rigidbody3 *rigidbody) {
  BodySettings3 settings = body_settings(rigidbody);
  rigidbody->placed = pose_in_hierarchy(scene, rigidbody);
  rigidbody->body = physics3_body_create(world3_of(scene), &settings, rigidbody->placed);
  physics3_body_set_angular_velocity(world3_of(scene), rigidbody->body, rigidbody->angular_velocity);
  physics3_body_set_velocity(world3_of(scene), rigidbody->body, rigidbody->velocity);
}

static void retire_body(Scene *scene, Rigidbody3 *rigidbody) {
  World3 *world = world3_of(scene);
  if (!rigidbody->last_mass) rigidbody->last_mass = arena_alloc(scene->arena, sizeof *rigidbody->last_mass);
  *rigidbody->last_mass = physics3_body_mass(world, rigidbody->body);
  rigidbody->velocity = physics3_body_velocity(world, rigidbody->body);
  rigidbody->angular_velocity = physics3_body_angular_velocity(world, rigidbody->body);
  rigidbody->sleeping = physics3_body_sleeping(world, rigidbody->body);
  world3_retire_body(scene, rigidbody->body);
  rigidbody->body = (BodyId){0};
}

void rigidbody3_sync(Scene *scene, Rigidbody3 *rigidbody, bool moves) {
  const Object *object = rigidbody->base.object;
  bool runs = transform3_of(object)->attached_body == rigidbody, follows = rigidbody->type != BODY_DYNAMIC;
  if (runs && has_body(rigidbody)) {
    if (!isnan(rigidbody->settings->local_center.x))
      rigidbody3_configure(scene, rigidbody); // the scale may have moved it
    if (moves || follows) rigidbody3_place(scene, rigidbody);
  } else if (runs) {
    create_body(scene, rigidbody);
  } else if (has_body(rigidbody)) {
    retire_body(scene, rigidbody);
  }
  follower_set(scene, rigidbody, runs && follows && transform3_of(object->parent)->movable);
}

BodyMass3 rigidbody3_mass(Scene *scene, const Rigidbody3 *rigidbody) {
  if (has_body(rigidbody)) return physics3_body_mass(world3_of(scene), rigidbody->body);
  BodyMass3 mass = rigidbody->last_mass ? *rigidbody->last_mass : (BodyMass3){.mass = 1, .principal = QUAT_IDENTITY};
  BodySettings3 settings = body_settings(rigidbody);
  if (settings.mass > 0) mass.mass = settings.mass;
  if (settings.has_local_center) mass.local_center = settings.local_center;
  mass.world_center = pose3_point(transform3_world_pose(scene, rigidbody->base.object), mass.local_center);
  return mass;
}

static Rigidbody3 *rigidbody_at(const Scene *scene, ComponentId id) {
  Component *component = component_at(scene, id);
  if (component->type != &rigidbody3_type) fatal("internal error: a component was taken for a Rigidbody3D");
  return (Rigidbody3 *)component;
}

BodyId rigidbody3_body(const Scene *scene, ComponentId id) { return rigidbody_at(scene, id)->body; }
bool rigidbody3_is_static(const Scene *scene, ComponentId id) { return rigidbody_at(scene, id)->type == BODY_STATIC; }
Vec3 rigidbody3_position(const Scene *scene, ComponentId id) {
  return transform3_world_pose(scene, rigidbody_at(scene, id)->base.object).position;
}

Vec3 rigidbody3_velocity(const Scene *scene, ComponentId id) {
  const Rigidbody3 *rigidbody = rigidbody_at(scene, id);
  return has_body(rigidbody) ? physics3_body_velocity(world3_of(scene), rigidbody->body) : rigidbody->velocity;
}

void rigidbody3_set_velocity(Scene *scene, ComponentId id, Vec3 velocity) {
  Rigidbody3 *rigidbody = rigidbody_at(scene, id);
  rigidbody->velocity = velocity;
  if (has_body(rigidbody)) physics3_body_set_velocity(world3_of(scene), rigidbody->body, velocity);
}

BodyId object3_body(const Scene *scene, ObjectId id) {
  const Rigidbody3 *rigidbody = transform3_of(object_at(scene, id))->attached_body;
  return rigidbody ? rigidbody->body : (BodyId){0};
}

Pose3 object3_pose_on(const Scene *scene, ObjectId id, Pose3 body) {
  return transform3_pose_on(object_at(scene, id), body);
}

void rigidbody3_move_with(Scene *scene, ObjectId object, ObjectId leader) {
  World3 *world = world3_of(scene);
  const Rigidbody3 *rigidbody = transform3_of(object_at(scene, object))->rigidbody;
  if (rigidbody->type != BODY_DYNAMIC) return;
  Vec3 velocity = {0}, spin = {0};
  if (!id_is_none(leader)) {
    BodyId lead = object3_body(scene, leader);
    Vec3 arm =
        vec3_sub(physics3_body_mass(world, rigidbody->body).world_center, physics3_body_mass(world, lead).world_center);
    spin = physics3_body_angular_velocity(world, lead);
    velocity = vec3_add(physics3_body_velocity(world, lead), vec3_cross(spin, arm));
  }
  physics3_body_set_angular_velocity(world, rigidbody->body, spin);
  physics3_body_set_velocity(world, rigidbody->body, velocity);
}

bool rigidbody3_move_to(Scene *scene, ComponentId id, Vec3 position, const Quat *rotation, Problem *problem) {
  Rigidbody3 *rigidbody = rigidbody_at(scene, id);
  Pose3 pose = transform3_world_pose(scene, rigidbody->base.object);
  if (!has_body(rigidbody) || rigidbody->type == BODY_STATIC) {
    const char *reason = transform3_place(scene, rigidbody->base.object,
                                          (Pose3){position, rotation ? *rotation : pose.rotation}, MOVE3_TOP_BODY);
    return !reason || refuse(problem, "%s", reason);
  }
  double dt = scene_time(scene).step_dt;
  if (vec3_distance(pose.position, position) > PHYSICS_MAX_SPEED * dt)
    return refuse(problem, "getting there in one step would take more than %g m/s; use teleport", PHYSICS_MAX_SPEED);
  Quat turn = quat_from_vector(vec3_scale(physics3_body_angular_velocity(world3_of(scene), rigidbody->body), dt));
  physics3_body_move_to(world3_of(scene), rigidbody->body,
                        (Pose3){position, rotation ? *rotation : quat_normalized(quat_compose(turn, pose.rotation))});
  return true;
}
