// Describes each kind of joint to the solver, as coordinates that are locked and rows that act on the others.
#include "3d/world/world.h"

// Radians per second at which a wheel turns towards its steering angle.
#define STEERING_SPEED 6.0
// Stands for an infinite limit, and leaves room to be divided by a substep.
#define NO_LIMIT 1e18

Pose3 joint3_frame(const World3 *world, const Joint3 *joint, int side) {
  const JointSettings3 *settings = &joint->settings;
  Pose3 local = side ? (Pose3){settings->anchor, settings->frame}
                     : (Pose3){settings->connected_anchor, settings->connected_frame};
  return joint->body[side] == NONE ? local : pose3_compose(world->bodies.items[joint->body[side]].pose, local);
}

// The bodies' last turns say which of the angles a whole turn apart it is.
static double angle_between(const World3 *world, const Joint3 *joint, const Pose3 frames[2]) {
  Quat relative = quat_compose(quat_inverse(frames[0].rotation), frames[1].rotation);
  Vec3 turn = world->bodies.items[joint->body[1]].moved.turn;
  if (joint->body[0] != NONE) turn = vec3_sub(turn, world->bodies.items[joint->body[0]].moved.turn);
  double expected = joint->kind == JOINT3_HINGE ? joint->angle + quat_unrotate(frames[0].rotation, turn).x : 0;
  // Limits that are less than a turn apart are a surer guide, after a violent blow.
  double range = joint->settings.upper - joint->settings.lower, middle = joint->settings.lower + range / 2;
  if (joint->kind == JOINT3_HINGE && range < 1.5 * PI && fabs(joint->angle - middle) < PI) expected = middle;
  double angle = 2 * portable_atan2(relative.x, relative.w);
  return angle + 2 * PI * floor((expected - angle) / (2 * PI) + 0.5);
}

double joint3_angle(const World3 *world, const Joint3 *joint) {
  return angle_between(world, joint, (const Pose3[]){joint3_frame(world, joint, 0), joint3_frame(world, joint, 1)});
}

static void quat_store(float *numbers, Quat q) {
  vec3_store(numbers, quat_vector(q));
  numbers[3] = (float)q.w;
}

static void set_softness(JointInput *input, double cycles, double damping, double h) {
  Softness soft = softness((float)MAX(cycles, 1e-9), (float)damping, (float)(1 / h));
  input->rate = soft.rate;
  input->fraction = 1 / (1 + soft.compliance);
}

static void add_spring(JointInput *input, const JointSettings3 *settings, float on, double target) {
  input->spring_on = on;
  input->spring_target = (float)CLAMP(target, -NO_LIMIT, NO_LIMIT);
  input->spring_frequency = (float)(2 * PI * settings->frequency);
  input->spring_damping = (float)settings->damping;
}

static void add_limit(JointInput *input, float on, double lower, double upper) {
  if (isinf(lower) && isinf(upper)) return;
  input->limit_on = on;
  input->lower = (float)MAX(lower, -NO_LIMIT);
  input->upper = (float)MIN(upper, NO_LIMIT);
}

static void add_motor(JointInput *input, const JointSettings3 *settings, float on, double h) {
  input->motor_on = settings->max_motor > 0 ? on : ON_NOTHING;
  input->motor_speed = (float)settings->motor_speed;
  input->max_motor_impulse = (float)(settings->max_motor * h);
}

// A servo with no frequency holds its target rigidly, which is a limit with no room.
static void free_one_coordinate(JointInput *input, const JointSettings3 *settings, float on, double zero, double h) {
  double held = CLAMP(settings->servo_target, settings->lower, settings->upper) - zero;
  if (settings->has_servo && settings->frequency == 0) {
    add_limit(input, on, held, held);
    return;
  }
  if (settings->has_servo) add_spring(input, settings, on, settings->servo_target - zero);
  add_limit(input, on, settings->lower - zero, settings->upper - zero);
  add_motor(input, settings, on, h);
}

static void lock(float *locks, int axes) { vec3_store(locks, without_axes((Vec3){1, 1, 1}, ALL_AXES - axes)); }

static void describe_ball(JointInput *input, const JointSettings3 *settings) {
  lock(input->locks_travel, ALL_AXES);
  add_limit(input, ON_TWIST, settings->lower, settings->upper);
  if (settings->cone < PI) input->cone = (float)settings->cone;
  if (settings->has_servo) add_spring(input, settings, ON_ROTATION, 0);
  if (settings->has_servo && settings->frequency == 0)
    input->spring_frequency = (float)(2 * PI * PHYSICS_MAX_FREQUENCY);
}

static void describe_distance(JointInput *input, const Joint3 *joint) {
  const JointSettings3 *settings = &joint->settings;
  input->is_distance = 1;
  if (joint->kind == JOINT3_SPRING && settings->frequency > 0) {
    add_spring(input, settings, ON_TRAVEL, settings->length);
  } else if (settings->slack) {
    add_limit(input, ON_TRAVEL, -INFINITY, settings->length);
  } else if (settings->length == 0) { // which has no direction
    input->is_distance = 0;
    lock(input->locks_travel, ALL_AXES);
  } else {
    lock(input->locks_travel, AXIS_Y);
    input->length = (float)settings->length;
  }
}

static void describe_wheel(JointInput *input, const JointSettings3 *settings, double h) {
  lock(input->locks_travel, settings->frequency > 0 ? AXIS_X | AXIS_Z : ALL_AXES);
  lock(input->locks_turn, AXIS_Y | AXIS_Z);
  add_motor(input, settings, ON_TWIST, h);
  if (settings->frequency == 0) return;
  add_spring(input, settings, ON_TRAVEL, 0);
  add_limit(input, ON_TRAVEL, settings->lower, settings->upper);
}

static void describe(const Joint3 *joint, double h, JointInput *input) {
  const JointSettings3 *settings = &joint->settings;
  switch (joint->kind) {
  case JOINT3_BALL: describe_ball(input, settings); break;
  case JOINT3_HINGE:
    lock(input->locks_travel, ALL_AXES);
    lock(input->locks_turn, AXIS_Y | AXIS_Z);
    free_one_coordinate(input, settings, ON_TWIST, joint->angle, h);
    break;
  case JOINT3_SLIDER:
    lock(input->locks_travel, AXIS_X | AXIS_Z);
    lock(input->locks_turn, ALL_AXES);
    free_one_coordinate(input, settings, ON_TRAVEL, 0, h);
    break;
  case JOINT3_WHEEL: describe_wheel(input, settings, h); break;
  case JOINT3_DISTANCE:
  case JOINT3_SPRING: describe_distance(input, joint); break;
  default:
    lock(input->locks_travel, ALL_AXES);
    lock(input->locks_turn, joint->kind == JOINT3_FIXED ? ALL_AXES : 0);
    if (joint->kind == JOINT3_TARGET) input->max_impulse = (float)MIN(settings->max_motor * h, NO_LIMIT);
    if (settings->frequency == 0) break;
    set_softness(input, settings->frequency * h, settings->damping, h);
    input->is_rigid = 0;
  }
}

static void describe_bodies(const World3 *world, const Joint3 *joint, const Pose3 frames[2], JointInput *input) {
  double reach = INFINITY;
  for (int side = joint->body[0] == NONE; side < 2; side++) {
    const Body3 *body = &world->bodies.items[joint->body[side]];
    vec3_store(side ? input->second_arm : input->first_arm, vec3_sub(frames[side].position, body->center));
    reach = joint_reach_with(reach, body);
  }
  input->reach = (float)MIN(reach, 0.5);
  input->per_margin = (float)(1 / joint_margin(reach));
}

void joint3_prepare(const World3 *world, Joint3 *joint, StepTuning tuning, JointInput *input) {
  Pose3 frames[2] = {joint3_frame(world, joint, 0), joint3_frame(world, joint, 1)};
  double steering = 0;
  // A hinge's first frame is turned to its present angle, so that the kernel's angle stays small.
  if (joint->kind == JOINT3_HINGE) {
    joint->angle = angle_between(world, joint, frames);
    frames[0].rotation = quat_compose(frames[0].rotation, quat_around((Vec3){1, 0, 0}, joint->angle));
  } else if (joint->kind == JOINT3_WHEEL) {
    frames[0].rotation = quat_compose(frames[0].rotation, quat_around((Vec3){0, 1, 0}, joint->steered));
    steering =
        CLAMP(joint->settings.steering - joint->steered, -STEERING_SPEED * tuning.dt, STEERING_SPEED * tuning.dt);
    joint->steered += steering;
  }
  *input = (JointInput){.steering_speed = steering != 0 ? (float)(steering / tuning.dt) : 0,
                        .is_rigid = 1,
                        .max_impulse = (float)NO_LIMIT,
                        .cone = -1};
  set_softness(input, JOINT_CYCLES * tuning.frequency_scale, JOINT_DAMPING, tuning.h);
  vec3_store(input->gap, vec3_sub(frames[1].position, frames[0].position));
  for (int side = 0; side < 2; side++) quat_store(input->frames[side], frames[side].rotation);
  quat_store(input->spring_rotation, joint->settings.servo_rotation);
  describe_bodies(world, joint, frames, input);
  describe(joint, tuning.h, input);
}

static Quat quat_load(const float *numbers) { return (Quat){numbers[0], numbers[1], numbers[2], numbers[3]}; }

double joint3_error(const World3 *world, const Joint3 *joint) {
  Joint3 copy = *joint;
  JointInput input;
  joint3_prepare(world, &copy, (StepTuning){0, 1, 1}, &input);
  Vec3 gap = vec3_load(input.gap);
  gap = input.is_distance ? (Vec3){0, vec3_length(gap), 0} : quat_unrotate(quat_load(input.frames[0]), gap);
  double metres = vec3_length(vec3_times((Vec3){gap.x, gap.y - input.length, gap.z}, vec3_load(input.locks_travel))),
         angle = 0;
  if (input.limit_on == ON_TRAVEL) metres = MAX(metres, MAX(input.lower - gap.y, gap.y - input.upper));
  if (input.locks_turn[1] || input.cone >= 0 || input.limit_on == ON_TWIST) {
    Quat q = quat_compose(quat_inverse(quat_load(input.frames[0])), quat_load(input.frames[1]));
    double twist = 2 * portable_atan2(q.w < 0 ? -q.x : q.x, fabs(q.w));
    double swing = 2 * portable_atan2(sqrt(q.y * q.y + q.z * q.z), sqrt(q.x * q.x + q.w * q.w));
    angle = MAX(fabs(twist) * input.locks_turn[0], swing * input.locks_turn[1]);
    if (input.cone >= 0) angle = MAX(angle, swing - input.cone);
    if (input.limit_on == ON_TWIST) angle = MAX(angle, MAX(input.lower - twist, twist - input.upper));
  }
  return MAX(metres, angle * input.reach) * input.per_margin * input.is_rigid;
}
