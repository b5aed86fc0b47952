// Converts a joint's properties, which are relative to objects, to physics settings, which are relative to bodies.
#include "2d/transform/transform.h"
#include "hash.h"
#include "joint_state.h"

// A target joint is a stiff spring that does not overshoot.
#define TARGET_FREQUENCY 10.0
#define TARGET_DAMPING 1.0

static double given_or(double number, double fallback) { return isnan(number) ? fallback : number; }

static Vec2 connected_anchor_or(const JointComponent *joint, Vec2 measured) {
  if (joint_kind(joint) == JOINT_TARGET && !isnan(joint->target.x)) return joint->target;
  return isnan(joint->settings->connected_anchor.x) ? measured : joint->settings->connected_anchor;
}

Vec2 joint_connected_anchor(const JointComponent *joint) {
  return connected_anchor_or(joint, joint->rest.connected_anchor);
}
double joint_length(const JointComponent *joint) { return given_or(joint->settings->length, joint->rest.length); }

JointRest joint_rest_at(const JointComponent *joint, Pose own, Pose connected) {
  JointRest rest = {.angle = own.rotation - connected.rotation};
  Pose anchor = transform_pose_out(joint->base.object, own, (Pose){joint->settings->anchor, 0});
  if (joint_has_separate_anchors(joint)) {
    Pose far_end = transform_pose_out(joint->other, connected, (Pose){connected_anchor_or(joint, (Vec2){0, 0}), 0});
    const JointProperties *settings = joint->settings;
    rest.length = joint_kind(joint) == JOINT_PULLEY
                      ? vec2_distance(anchor.position, settings->pulley) +
                            settings->ratio * vec2_distance(far_end.position, settings->connected_pulley)
                      : vec2_distance(anchor.position, far_end.position);
  } else {
    rest.connected_anchor = transform_pose_in(joint->other, connected, anchor).position;
  }
  return rest;
}

JointRest joint_rest_now(const Scene *scene, const JointComponent *joint) {
  return joint_rest_at(joint, transform_world_pose(scene, joint->base.object),
                       transform_world_pose(scene, joint->other));
}

double joint_angle(const Scene *scene, const JointComponent *joint) {
  return joint->has_been_in_world ? joint_rest_now(scene, joint).angle - joint->rest.angle : 0;
}

// Dividing first keeps the length of a tiny vector from rounding to zero.
static Vec2 direction_under(Affine transform, Vec2 direction) {
  double size = MAX(fabs(direction.x), fabs(direction.y));
  return affine_vector(transform, (Vec2){direction.x / size, direction.y / size});
}

double joint_translation(const Scene *scene, const JointComponent *joint) {
  Affine other = transform_to_world(scene, joint->other);
  Vec2 anchor = affine_point(transform_to_world(scene, joint->base.object), joint->settings->anchor);
  return vec2_dot(vec2_sub(anchor, affine_point(other, joint_connected_anchor(joint))),
                  vec2_normalized(direction_under(other, joint->settings->axis)));
}

const JointComponent *joint_geared_on(const Object *object) {
  list_each (component, object->components, sibling) {
    const JointComponent *joint = (const JointComponent *)component;
    if (is_joint(component) && joint_has_coordinate(joint) && joint_in_world(joint)) return joint;
  }
  return NULL;
}

static JointId handle_of(const JointComponent *joint) { return joint ? joint->handle : (JointId){0}; }

// In the frame of the object's body, or of the world if it has none.
static Vec2 point_on_body(const Object *object, Vec2 point) {
  return pose_within_limits(transform_pose_out(object, transform_of(object)->relative->offset, (Pose){point, 0}))
      .position;
}

static Vec2 direction_on_body(const Object *object, Vec2 direction) {
  Vec2 scaled = direction_under(transform_of(object)->relative->scale, direction);
  return vec2_normalized(rotated(scaled, transform_of(object)->relative->offset.rotation));
}

JointSettings joint_settings(const JointComponent *joint) {
  const Object *own = joint->base.object, *other = joint->other;
  JointKind kind = joint_kind(joint);
  bool slides = kind == JOINT_SLIDER || kind == JOINT_WHEEL;
  JointSettings settings = physics_joint_defaults();
  settings.anchor = point_on_body(own, joint->settings->anchor);
  settings.connected_anchor = point_on_body(other, joint_connected_anchor(joint));
  settings.reference_angle =
      joint->rest.angle - transform_of(own)->relative->offset.rotation + transform_of(other)->relative->offset.rotation;
  if (slides) settings.axis = direction_on_body(other, joint->settings->axis);
  if ((slides || kind == JOINT_HINGE) && !isnan(joint->settings->limits.x)) {
    settings.lower = joint->settings->limits.x;
    settings.upper = joint->settings->limits.y;
  }
  settings.motor_speed = joint->settings->motor_speed;
  settings.max_motor = given_or(joint->settings->max_motor, PHYSICS_MAX_FORCE);
  settings.frequency = kind == JOINT_TARGET ? TARGET_FREQUENCY : given_or(joint->settings->frequency, 0);
  settings.damping = kind == JOINT_TARGET ? TARGET_DAMPING : joint->settings->damping;
  settings.length = joint_length(joint);
  settings.break_force = given_or(joint->settings->break_force, INFINITY);
  settings.slack = joint->settings->slack;
  settings.collide_connected = joint->settings->collide_connected;
  settings.has_servo = (kind == JOINT_HINGE || kind == JOINT_SLIDER) && !isnan(joint->settings->frequency);
  if (settings.has_servo) settings.servo_target = joint->servo_target;
  settings.ratio = joint->settings->ratio;
  settings.pulley = joint->settings->pulley;
  settings.connected_pulley = joint->settings->connected_pulley;
  if (kind == JOINT_GEAR) {
    settings.geared = handle_of(joint_geared_on(own));
    settings.connected_geared = handle_of(joint_geared_on(other));
  }
  return settings;
}

static uint64_t hash_joint(const JointComponent *joint, uint64_t hash) {
  JointSettings settings = joint_settings(joint);
  hash = hash_u64(hash_u64(hash, (uint64_t)joint->base.object->serial), (uint64_t)joint->other->serial);
  hash = hash_u64(hash_u64(hash, joint_kind(joint)), joint_in_world(joint));
  hash = hash_u64(hash_u64(hash, settings.slack), settings.collide_connected);
  JointKind kind = joint_kind(joint);
  if (settings.has_servo || kind == JOINT_GEAR || kind == JOINT_PULLEY)
    hash = hash_bytes(hash, &settings.servo_target, sizeof settings - offsetof(JointSettings, servo_target));
  // A damping that nothing uses stays out, so that recordings from before servos keep their hashes.
  if (!settings.has_servo && (kind == JOINT_HINGE || kind == JOINT_SLIDER)) settings.damping = 0;
  return hash_bytes(hash, &settings, offsetof(JointSettings, slack)); // its numbers, without the padding after them
}

uint64_t joints_hash(const Scene *scene, uint64_t hash) {
  list_each (component, scene->components, created) {
    if (is_joint(component)) hash = hash_joint((const JointComponent *)component, hash);
  }
  return hash;
}
