// Every joint is made of up to five parts of three kinds, which are all that the solver knows. A point constraint holds
// two anchors together. An axis constraint keeps one coordinate (an angle, a distance, or travel along an axis) within
// a range, or drives it at a speed. Their Jacobians are in kernels/point_kernel.c and kernels/axis_kernel.c. A coupling
// ties two such coordinates together; see coupling.h.
#pragma once

#include "core/constraint_graph.h"
#include "physics_joint.h"
#include "pool.h"
#include "sorter.h"

// Stands for no limit; it can be squared in a float.
#define UNLIMITED 1e15F

enum { JOINT_PARTS = 5 };

// The kernels read it four floats at a time. Side 0 is the connected body, or NONE for the world.
typedef struct JointPart {
  float axis_x, axis_y; // in the first body's frame
  float is_angular, is_radial;
  float lower, upper, speed, max_force;
  float frequency, damping; // a frequency of 0 is rigid
  float is_motor;
  float spring_mass;       // the effective mass for which `frequency` holds, or 0 until a step measures it
  float force[2];          // at the end of the last step, to start the next from
  float mean_force[2];     // on the second body over that step, in the world; an angle or a coupling has one number
  float deferred_error[4]; // error that is being worked off slowly; two are used
  Vec2 anchor[2];
  double reference_angle;
  int body[2];
  int joint;
  int awake_index; // in its kind's awake edges, or NONE
  bool is_point, is_coupling, is_servo;
} JointPart;

static inline ConstraintKind part_kind(const JointPart *part) {
  return part->is_point ? KIND_POINT : part->is_coupling ? KIND_COUPLING : KIND_AXIS;
}

typedef struct Joint {
  JointSettings settings;
  JointKind kind;
  uint64_t user;
  Vec2 breaking_force;
  double phase; // of a gear; NaN until a step has measured it
  int body[2];
  int previous[2], next[2];       // in each body's list, whose members are ends: twice the joint's index, plus the side
  int parts[JOINT_PARTS];         // NONE where it has none
  uint32_t generation;            // odd while the joint lives
  bool broken, ignores_collision; // `ignores_collision`: it keeps its bodies from colliding
} Joint;

typedef struct Joints {
  POOL(Joint) joints;
  POOL(JointPart) parts;
  ARRAY(uint64_t) broken; // their users, until they are taken
  int broken_taken;
  int gear_count;
} Joints;

#define EACH_BODY_JOINT(world, body, end)                                                                              \
  for (int end = (world)->body_records.items[body].first_joint; (end) != NONE;                                         \
       (end) = (world)->joints.joints.items[(end) / 2].next[(end) % 2])

// Writes what the joint's settings call for, and returns a bit for each part that it has.
unsigned joint_design_parts(const Joint *joint, JointPart parts[JOINT_PARTS]);

// The mass or inertia that a servo moves, with the rest of its joint holding.
double joint_servo_mass(const PhysicsWorld *world, const Joint *joint);

// The body at the other end, or NONE for the world or a broken joint.
int joint_partner(const PhysicsWorld *world, int end);
// After one of its bodies woke, slept or changed type.
void joint_update_edges(PhysicsWorld *world, int index);
// After the mass of one of its bodies changed.
void joint_forget_mass(PhysicsWorld *world, int index);
// After the body was teleported, or one of its joints was given other anchors: its gears mesh anew where they are.
void joints_forget_phases(PhysicsWorld *world, int body);
// Puts it at the front of the list of joints of the body on that side.
void joint_link(PhysicsWorld *world, int index, int side);
void joint_destroy(PhysicsWorld *world, int index);
// Breaks those that the step overloaded.
void joints_break(PhysicsWorld *world, Sorter *sorter);
void joints_free(Arena *arena, Joints *joints);
