// What each kind of joint is made of. Parts are solved in order, so the ones that must hold come last.
#include "2d/world/world.h"

static float limited(double value) { return (float)CLAMP(value, -UNLIMITED, UNLIMITED); }

static JointPart angle(void) { return (JointPart){.is_angular = 1, .max_force = UNLIMITED}; }
static JointPart along(Vec2 axis) {
  return (JointPart){.axis_x = (float)axis.x, .axis_y = (float)axis.y, .max_force = UNLIMITED};
}
static JointPart point(double max_force) { return (JointPart){.is_point = true, .max_force = limited(max_force)}; }

static JointPart within(JointPart part, double lower, double upper) {
  part.lower = limited(lower);
  part.upper = limited(upper);
  return part;
}

static JointPart distance(double lower, double upper) {
  return within((JointPart){.is_radial = 1, .max_force = UNLIMITED}, lower, upper);
}

static JointPart sprung(JointPart part, const JointSettings *settings) {
  part.frequency = (float)settings->frequency;
  part.damping = (float)settings->damping;
  return part;
}

// A motor knows the limits, so that it stops at them however strong it is.
static JointPart motor(JointPart part, const JointSettings *settings, bool is_limited) {
  part = is_limited ? within(part, settings->lower, settings->upper) : within(part, -UNLIMITED, UNLIMITED);
  part.is_motor = 1;
  part.speed = (float)settings->motor_speed;
  part.max_force = limited(settings->max_motor);
  return part;
}

// A part with no force to give is left out.
static JointPart limit(JointPart part, const JointSettings *settings) {
  if (isinf(settings->lower) && isinf(settings->upper)) part.max_force = 0;
  return within(part, settings->lower, settings->upper);
}

// A rigid servo would fight a limit that its target lies beyond, so it stops there.
static JointPart servo(JointPart part, const JointSettings *settings) {
  double target = settings->servo_target;
  if (settings->frequency == 0) target = CLAMP(target, settings->lower, settings->upper);
  if (!settings->has_servo) part.max_force = 0;
  part.is_servo = true;
  return sprung(within(part, target, target), settings);
}

static JointPart coupling(void) { return (JointPart){.is_coupling = true, .max_force = UNLIMITED}; }

unsigned joint_design_parts(const Joint *joint, JointPart parts[JOINT_PARTS]) {
  const JointSettings *s = &joint->settings;
  JointPart travel = along(s->axis), track = along(vec2_left(s->axis));
  const JointPart designs[][JOINT_PARTS] = {
      [JOINT_HINGE] = {motor(angle(), s, true), servo(angle(), s), limit(angle(), s), point(UNLIMITED)},
      [JOINT_FIXED] = {sprung(angle(), s), sprung(point(UNLIMITED), s)},
      [JOINT_SLIDER] = {motor(travel, s, true), servo(travel, s), limit(travel, s), angle(), track},
      [JOINT_WHEEL] = {motor(angle(), s, false), sprung(travel, s), limit(travel, s), track},
      [JOINT_DISTANCE] = {distance(s->slack ? -UNLIMITED : s->length, s->length)},
      [JOINT_SPRING] = {sprung(distance(s->length, s->length), s)},
      [JOINT_TARGET] = {sprung(point(s->max_motor), s)},
      [JOINT_GEAR] = {coupling()},
      [JOINT_PULLEY] = {coupling()},
  };
  unsigned present = 0;
  for (int i = 0; i < JOINT_PARTS; i++) {
    JointPart *part = &parts[i];
    *part = designs[joint->kind][i];
    part->anchor[0] = s->connected_anchor;
    part->anchor[1] = s->anchor;
    part->reference_angle = s->reference_angle;
    part->body[0] = joint->body[0];
    part->body[1] = joint->body[1];
    if (part->max_force > 0 && !joint->broken) present |= 1U << i;
  }
  return present;
}

// A hinge's pin takes up part of a torque. With K for the pin's inverse effective mass, and c for the speed that a unit
// torque gives the pin, what is left is the Schur complement: the sum of the inverse inertias, less cᵀ K⁻¹ c.
double joint_servo_mass(const PhysicsWorld *world, const Joint *joint) {
  double linear = 0, angular = 0, xx = 0, xy = 0, yy = 0;
  Vec2 c = {0, 0};
  for (int side = joint->body[0] == NONE; side < 2; side++) {
    const Body *body = &world->bodies.items[joint->body[side]];
    if (body->type != BODY_DYNAMIC) continue;
    Vec2 anchor = side ? joint->settings.anchor : joint->settings.connected_anchor;
    Vec2 swing = vec2_left(vec2_rotated_by(vec2_sub(anchor, body->local_center), body->rotation));
    linear += body->inverse_mass;
    angular += body->inverse_inertia;
    c = vec2_add(c, vec2_scale(swing, body->inverse_inertia));
    xx += body->inverse_inertia * swing.x * swing.x;
    xy += body->inverse_inertia * swing.x * swing.y;
    yy += body->inverse_inertia * swing.y * swing.y;
  }
  if (linear == 0 || joint->kind == JOINT_SLIDER) return linear > 0 ? 1 / linear : 0;
  xx += linear;
  yy += linear;
  double inverse = angular - (yy * c.x * c.x - 2 * xy * c.x * c.y + xx * c.y * c.y) / (xx * yy - xy * xy);
  return inverse > 0 ? MIN(1 / inverse, PHYSICS_MAX_FORCE) : 0;
}
