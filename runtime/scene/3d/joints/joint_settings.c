// Converts a 3D joint's properties, which are relative to objects, to physics settings, which are relative to bodies.
#include "joint_state.h"

// A target joint is a stiff spring that does not overshoot.
#define TARGET_FREQUENCY 10.0
#define TARGET_DAMPING 1.0

static double given_or(double number, double fallback) { return isnan(number) ? fallback : number; }

static Vec3 connected_anchor_or(const Joint3Component *joint, Vec3 measured) {
  if (joint3_kind(joint) == JOINT3_TARGET && !isnan(joint->target.x)) return joint->target;
  return isnan(joint->settings->connected_anchor.x) ? measured : joint->settings->connected_anchor;
}

Vec3 joint3_connected_anchor(const Joint3Component *joint) {
  return connected_anchor_or(joint, joint->rest.connected_anchor);
}
double joint3_length(const Joint3Component *joint) { return given_or(joint->settings->length, joint->rest.length); }

JointRest3 joint3_rest_at(const Joint3Component *joint, Pose3 own, Pose3 connected) {
  Pose3 anchor = {transform3_point_out(joint->base.object, own, joint->settings->anchor), own.rotation};
  Pose3 seen = transform3_pose_in(joint->other, connected, anchor);
  if (joint3_kind(joint) != JOINT3_DISTANCE && joint3_kind(joint) != JOINT3_SPRING)
    return (JointRest3){seen.position, seen.rotation, 0};
  Vec3 far_end = transform3_point_out(joint->other, connected, connected_anchor_or(joint, (Vec3){0}));
  return (JointRest3){{0, 0, 0}, seen.rotation, vec3_distance(anchor.position, far_end)};
}

JointRest3 joint3_rest_now(const Scene *scene, const Joint3Component *joint) {
  return joint3_rest_at(joint, transform3_world_pose(scene, joint->base.object),
                        transform3_world_pose(scene, joint->other));
}

static Vec3 stretched_direction(const Joint3Component *joint, Vec3 direction) {
  return vec3_normalized(mat3_vector(transform3_of(joint->other)->relative.stretch, vec3_direction(direction)));
}

// In the other object's space. A wheel's axle is made square to its suspension.
static Quat frame_of(const Joint3Component *joint) {
  JointKind3 kind = joint3_kind(joint);
  if (vec3_is_zero(joint->settings->axis)) return QUAT_IDENTITY;
  Vec3 axis = stretched_direction(joint, joint->settings->axis), across = vec3_perpendicular(axis);
  if (kind == JOINT3_WHEEL) {
    Vec3 axle = vec3_across(stretched_direction(joint, joint->settings->axle), axis);
    if (vec3_length(axle) > 1e-6) across = vec3_normalized(axle);
  }
  bool slides = kind == JOINT3_SLIDER || kind == JOINT3_WHEEL;
  Vec3 x = slides ? across : axis, y = slides ? axis : across;
  return quat_from_axes((Mat3){x, y, vec3_cross(x, y)});
}

// In the frame of the object's body, or of the world if it has none.
static Pose3 on_body(const Object *object, Vec3 point, Quat rotation) {
  return pose3_within_limits(
      transform3_pose_out(object, transform3_of(object)->relative.pose, (Pose3){point, rotation}));
}

JointSettings3 joint3_settings(const Joint3Component *joint) {
  const Joint3Properties *given = joint->settings;
  JointKind3 kind = joint3_kind(joint);
  Quat frame = frame_of(joint);
  Pose3 own = on_body(joint->base.object, given->anchor, quat_compose(quat_inverse(joint->rest.rotation), frame));
  Pose3 other = on_body(joint->other, joint3_connected_anchor(joint), frame);
  JointSettings3 settings = physics3_joint_defaults();
  settings.anchor = own.position, settings.frame = own.rotation;
  settings.connected_anchor = other.position, settings.connected_frame = other.rotation;
  bool has_coordinate = kind == JOINT3_BALL || kind == JOINT3_HINGE || kind == JOINT3_SLIDER;
  if ((has_coordinate || kind == JOINT3_WHEEL) && !isnan(given->limits.x))
    settings.lower = given->limits.x, settings.upper = given->limits.y;
  if (kind == JOINT3_BALL) {
    settings.cone = given_or(given->cone, INFINITY);
    settings.servo_rotation = quat_compose(quat_inverse(frame), quat_compose(joint->servo_rotation, frame));
  }
  if (kind == JOINT3_HINGE || kind == JOINT3_SLIDER) settings.servo_target = joint->servo_target;
  if (kind == JOINT3_WHEEL) settings.steering = joint->steering;
  settings.has_servo = has_coordinate && !isnan(given->frequency);
  settings.motor_speed = joint->motor_speed;
  settings.max_motor = given_or(given->max_motor, PHYSICS_MAX_FORCE);
  settings.frequency = kind == JOINT3_TARGET ? TARGET_FREQUENCY : given_or(given->frequency, 0);
  settings.damping = kind == JOINT3_TARGET ? TARGET_DAMPING : given->damping;
  settings.length = joint3_length(joint);
  settings.break_force = given_or(given->break_force, INFINITY);
  settings.slack = given->slack;
  settings.collide_connected = given->collide_connected;
  return settings;
}
