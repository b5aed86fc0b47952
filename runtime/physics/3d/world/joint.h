// A 3D joint, and what the solver needs to know of it for one step.
#pragma once

#include "3d/geometry/shape.h"
#include "3d/world/body.h"
#include "core/soft_step.h"
#include "physics3_joint.h"

// Besides the coordinates that it locks, a joint has up to this many constraints, each with one row.
enum { ROW_SPRING, ROW_SPRING_Y, ROW_SPRING_Z, ROW_MOTOR, ROW_CONE, ROW_LIMIT, JOINT_ROWS };

// What the solver hands on from one step to the next. The kernel reads and writes it four floats at a time.
typedef struct JointForces {
  _Alignas(16) float force[3]; // of the locked coordinates, in the world
  float spring_mass;           // from which the spring gets its stiffness; 0 until it is measured
  float torque[3], padding;
  float rows[8];
  // See share_to_allow in the kernels. They are in the first frame, but in the world for a point joint.
  float allowed_gap[3], stiffness, allowed_turn[3], unused;
  float mean_force[4], mean_torque[4]; // of everything, over the last step
} JointForces;

typedef struct Joint3 {
  JointForces forces;
  int body[2]; // the connected body or NONE, and its own
  JointSettings3 settings;
  JointKind3 kind;
  int next[2], previous[2];
  int edge;            // in the graph, or NONE
  uint32_t generation; // 0 while the slot is vacant
  bool is_broken;
  float error;        // after its last step; see joint3_error
  float steady_force; // this and the next are for dynamics/partial_steps.c
  Vec3 earlier_means[2];
  double angle, steered; // as the last step began
  uint64_t user;
} Joint3;

#define EACH_JOINT3_END(world, body, end)                                                                              \
  for (int end = (world)->bodies.items[body].first_joint; (end) != NONE;                                               \
       (end) = (world)->joints.items[(end) / 2].next[(end) % 2])

// What a spring, motor or limit acts on. They are floats, because the kernel compares them.
#define ON_NOTHING 0.0F
#define ON_TRAVEL 1.0F
#define ON_TWIST 2.0F
#define ON_ROTATION 3.0F

// The kernel reads it four floats at a time. Vectors and frames are in the world, as the step begins. Travel is
// measured from the first anchor to the second, and twist from the first frame to the second.
typedef struct JointInput {
  _Alignas(16) float first_arm[3];
  float is_distance;           // 1 if travel is the length of the gap, and 0 if it is along the first frame's y
  float second_arm[3], length; // the travel at which that coordinate is locked
  float gap[3], per_margin;
  float frames[2][4], spring_rotation[4];
  float locks_travel[3], reach;        // 1 for each locked coordinate. `reach` turns an angle's error into metres.
  float locks_turn[3], steering_speed; // at which the first frame turns about its y, in radians per second
  float rate, fraction, is_rigid, max_impulse;                      // of the locked coordinates
  float spring_on, spring_target, spring_frequency, spring_damping; // the frequency is in radians per second
  float limit_on, lower, upper, cone;
  float motor_on, motor_speed, max_motor_impulse, unused;
} JointInput;

// The stretch of time that constraints are tuned for.
typedef struct StepTuning {
  double dt, h;
  float frequency_scale;
} StepTuning;

// The smaller body sets the size of an error that matters. `reach` is infinite at first.
static inline double joint_reach_with(double reach, const Body3 *body) {
  return body3_is_dynamic(body) && body->reach > 0 ? MIN(reach, body->reach) : reach;
}
static inline double joint_margin(double reach) { return MIN(MAX_CONTACT_MARGIN, reach / 8); }

// Also advances the joint's angle and steering.
void joint3_prepare(const World3 *world, Joint3 *joint, StepTuning tuning, JointInput *input);
// How far its rigid coordinates and its limits are off, in contact margins.
double joint3_error(const World3 *world, const Joint3 *joint);
// The frame of one side, in the world.
Pose3 joint3_frame(const World3 *world, const Joint3 *joint, int side);
double joint3_angle(const World3 *world, const Joint3 *joint);

void joint3_sync(World3 *world, int index);
void joint3_destroy(World3 *world, int index);
// Breaks those that the last step overloaded.
void joints3_break(World3 *world, Sorter *sorter);
