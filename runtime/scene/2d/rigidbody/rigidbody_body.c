// Keeps a Rigidbody2D's body in the physics world in agreement with the component, and implements its methods.
#include "2d/transform/transform.h"
#include "core/fields.h"
#include "rigidbody_state.h"

static bool has_body(const Rigidbody *rigidbody) { return !id_is_none(rigidbody->body); }

static BodySettings body_settings(const Rigidbody *rigidbody) {
  BodySettings settings = physics_body_defaults();
  settings.type = (BodyType)rigidbody->type;
  settings.mass = isnan(rigidbody->settings->mass) ? 0 : rigidbody->settings->mass;
  settings.gravity_scale = rigidbody->settings->gravity_scale;
  settings.linear_damping = rigidbody->settings->linear_damping;
  settings.angular_damping = rigidbody->settings->angular_damping;
  settings.freeze_rotation = rigidbody->settings->freeze_rotation;
  settings.can_sleep = rigidbody->settings->can_sleep;
  settings.continuous = rigidbody->settings->collision_detection == DETECTION_CONTINUOUS;
  settings.has_local_center = !isnan(rigidbody->settings->local_center.x);
  if (settings.has_local_center) {
    settings.local_center =
        affine_vector(transform_of(rigidbody->base.object)->relative->scale, rigidbody->settings->local_center);
  } else if (rigidbody->type == BODY_KINEMATIC) {
    settings.has_local_center = true; // so that a flipper or a windmill turns about its origin
    settings.local_center = (Vec2){0, 0};
  }
  return settings;
}

void rigidbody_configure(Scene *scene, Rigidbody *rigidbody) {
  if (!has_body(rigidbody)) return;
  BodySettings settings = body_settings(rigidbody);
  physics_body_configure(world_of(scene), rigidbody->body, &settings);
}

static Pose pose_in_hierarchy(const Scene *scene, const Rigidbody *rigidbody) {
  const Object *object = rigidbody->base.object, *parent = object->parent;
  return pose_within_limits(
      transform_pose_out(parent, transform_world_pose(scene, parent), transform_of(object)->local.pose));
}

KinematicState *rigidbody_kinematic_state(Scene *scene, Rigidbody *rigidbody) {
  if (!rigidbody->kinematic) rigidbody->kinematic = arena_alloc(scene->arena, sizeof *rigidbody->kinematic);
  return rigidbody->kinematic;
}

static void record_placed_pose(Scene *scene, Rigidbody *rigidbody) {
  if (rigidbody->follows_parent)
    rigidbody_kinematic_state(scene, rigidbody)->placed = physics_body_pose(world_of(scene), rigidbody->body);
}

void rigidbody_place(Scene *scene, Rigidbody *rigidbody) {
  Pose pose = pose_in_hierarchy(scene, rigidbody);
  if (!pose_equal(pose, physics_body_pose(world_of(scene), rigidbody->body))) {
    physics_body_set_pose(world_of(scene), rigidbody->body, pose);
  }
  record_placed_pose(scene, rigidbody);
}

static void create_body(Scene *scene, Rigidbody *rigidbody) {
  BodySettings settings = body_settings(rigidbody);
  rigidbody->body = physics_body_create(world_of(scene), &settings, pose_in_hierarchy(scene, rigidbody));
  record_placed_pose(scene, rigidbody);
  physics_body_set_velocity(world_of(scene), rigidbody->body, rigidbody->velocity);
  physics_body_set_angular_velocity(world_of(scene), rigidbody->body, rigidbody->angular_velocity);
}

static void retire_body(Scene *scene, Rigidbody *rigidbody) {
  rigidbody->velocity = physics_body_velocity(world_of(scene), rigidbody->body);
  rigidbody->angular_velocity = physics_body_angular_velocity(world_of(scene), rigidbody->body);
  rigidbody->sleeping = physics_body_sleeping(world_of(scene), rigidbody->body);
  if (!rigidbody->last_mass) rigidbody->last_mass = arena_alloc(scene->arena, sizeof *rigidbody->last_mass);
  *rigidbody->last_mass = physics_body_mass(world_of(scene), rigidbody->body);
  world_retire_body(scene, rigidbody->body);
  rigidbody->body = (BodyId){0};
  if (rigidbody->kinematic) rigidbody->kinematic->goal_step = 0;
}

void rigidbody_sync(Scene *scene, Rigidbody *rigidbody, bool moves) {
  const Object *object = rigidbody->base.object;
  bool runs = transform_of(object)->attached_body == rigidbody;
  rigidbody->follows_parent = rigidbody->type != BODY_DYNAMIC;
  if (runs && has_body(rigidbody)) {
    if (!isnan(rigidbody->settings->local_center.x))
      rigidbody_configure(scene, rigidbody); // the scale may have moved it
    if (moves || rigidbody->follows_parent) rigidbody_place(scene, rigidbody);
  } else if (runs) {
    create_body(scene, rigidbody);
  } else if (has_body(rigidbody)) {
    retire_body(scene, rigidbody);
  }
  const Object *parent = object->parent;
  child_bodies_set_parent(
      scene, rigidbody,
      runs && rigidbody->follows_parent && transform_of(parent)->movable ? transform_of(parent)->attached_body : NULL);
}

BodyMass rigidbody_mass(Scene *scene, const Rigidbody *rigidbody) {
  if (has_body(rigidbody)) return physics_body_mass(world_of(scene), rigidbody->body);
  BodyMass mass = rigidbody->last_mass ? *rigidbody->last_mass : (BodyMass){0};
  BodySettings settings = body_settings(rigidbody);
  if (settings.mass > 0) mass.mass = settings.mass;
  if (mass.mass == 0) mass.mass = 1;
  if (settings.has_local_center) mass.local_center = settings.local_center;
  Pose pose = transform_world_pose(scene, rigidbody->base.object);
  mass.world_center = vec2_add(pose.position, rotated(mass.local_center, pose.rotation));
  return mass;
}

static Rigidbody *rigidbody_at(const Scene *scene, ComponentId id) {
  Component *component = component_at(scene, id);
  if (component->type != &rigidbody_type) fatal("internal error: a component was taken for a Rigidbody2D");
  return (Rigidbody *)component;
}

BodyId rigidbody_body(const Scene *scene, ComponentId id) { return rigidbody_at(scene, id)->body; }

Vec2 rigidbody_position(const Scene *scene, ComponentId id) {
  const Rigidbody *rigidbody = rigidbody_at(scene, id);
  if (has_body(rigidbody)) return physics_body_position(world_of(scene), rigidbody->body);
  return transform_world_pose(scene, rigidbody->base.object).position;
}

Vec2 rigidbody_velocity(const Scene *scene, ComponentId id) {
  const Rigidbody *rigidbody = rigidbody_at(scene, id);
  return has_body(rigidbody) ? physics_body_velocity(world_of(scene), rigidbody->body) : rigidbody->velocity;
}

bool rigidbody_is_static(const Scene *scene, ComponentId id) { return rigidbody_at(scene, id)->type == BODY_STATIC; }

void rigidbody_set_velocity(Scene *scene, ComponentId id, Vec2 velocity) {
  Rigidbody *rigidbody = rigidbody_at(scene, id);
  rigidbody->velocity = velocity;
  if (has_body(rigidbody)) physics_body_set_velocity(world_of(scene), rigidbody->body, velocity);
}

void rigidbody_move_with(Scene *scene, ObjectId object, ObjectId leader) {
  const Rigidbody *rigidbody = transform_of(object_at(scene, object))->rigidbody;
  if (rigidbody->type != BODY_DYNAMIC) return;
  Vec2 velocity = {0, 0};
  double spin = 0;
  if (!id_is_none(leader)) {
    const Rigidbody *lead = transform_of(object_at(scene, leader))->rigidbody;
    Vec2 arm = vec2_sub(rigidbody_mass(scene, rigidbody).world_center, rigidbody_mass(scene, lead).world_center);
    spin = physics_body_angular_velocity(world_of(scene), lead->body);
    velocity = vec2_add(physics_body_velocity(world_of(scene), lead->body), vec2_scale(vec2_left(arm), spin));
  }
  physics_body_set_velocity(world_of(scene), rigidbody->body, velocity);
  physics_body_set_angular_velocity(world_of(scene), rigidbody->body, spin);
}

void rigidbody_set_goal(Scene *scene, Rigidbody *rigidbody, Pose goal) {
  KinematicState *kinematic = rigidbody_kinematic_state(scene, rigidbody);
  kinematic->goal = goal;
  kinematic->goal_step = scene->clock.finished_steps + 1;
  physics_body_move_to(world_of(scene), rigidbody->body, goal);
}

static bool put_at(Scene *scene, Object *object, Pose goal, Problem *problem) {
  LocalTransform edited = transform_local(scene, object);
  Pose local = transform_pose_in(object->parent, transform_world_pose(scene, object->parent), goal);
  edited.pose.position = local.position;
  if (!isnan(goal.rotation)) edited.pose.rotation = local.rotation;
  const char *reason = transform_edit(scene, object, edited, MOVE_TOP_BODY);
  return !reason || refuse(problem, "%s", reason);
}

bool rigidbody_move_to(Scene *scene, ComponentId id, Pose goal, Problem *problem) {
  Rigidbody *rigidbody = rigidbody_at(scene, id);
  if (!has_body(rigidbody) || rigidbody->type == BODY_STATIC)
    return put_at(scene, rigidbody->base.object, goal, problem);
  Pose pose = physics_body_pose(world_of(scene), rigidbody->body);
  double dt = scene_time(scene).step_dt;
  if (vec2_distance(pose.position, goal.position) > PHYSICS_MAX_SPEED * dt) {
    return refuse(problem, "getting there in one step would take more than %g m/s; use teleport", PHYSICS_MAX_SPEED);
  }
  if (isnan(goal.rotation)) {
    goal.rotation = pose.rotation + physics_body_angular_velocity(world_of(scene), rigidbody->body) * dt;
  } else if (fabs(goal.rotation - pose.rotation) > PI) {
    goal.rotation = pose.rotation + remainder(goal.rotation - pose.rotation, 2 * PI);
  }
  rigidbody_set_goal(scene, rigidbody, goal);
  return true;
}
