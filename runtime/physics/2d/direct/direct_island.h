// The state that the direct solver's files share. It works on copies of the bodies, so that it can give up at any
// point.
#pragma once

#include "2d/stepper/pair_input.h"
#include "2d/world/body.h"
#include "2d/world/coupling.h"
#include "core/lcp.h"
#include "key_map.h"

// The island's own bodies, called members, come first. The rest are obstacles, which stay on the paths that they have.
typedef struct DirectBody {
  Body body; // at the island's time, with no acceleration
  int index; // in the world
  Vec2 acceleration;
  double angular_acceleration;
  Vec2 position_delta; // of its centre of mass, since the step began
  double angle_delta;
  double safe_detour; // how far a substep may take it off the path along which it was swept
  bool is_held;       // a constraint gave it an impulse in this step
  bool is_supported;  // and in the last substep
} DirectBody;

typedef struct DirectShape {
  int index, body;  // in the world, and in the island
  Aabb searched;    // a member's: the pairs of all that lies in here are listed
  Aabb visited;     // a member's: all that it has covered in this step
  ShapePose before; // the world's pose of it, which the solver borrows
} DirectShape;

// What a row has done, which outlasts the row.
typedef struct RowHistory {
  double force; // over the last substep
  Vec2 impulse; // on the second body, over the step so far; as a JointPart has its mean force
} RowHistory;

// Two shapes that may meet. While they are near, their manifold is in a contact of the world's.
typedef struct DirectPair {
  int shape[2], body[2];
  int contact; // or NONE
  bool is_near;
  RowHistory history[4]; // of its two points, of friction and of rolling resistance
  double total_impulse, greatest_impulse;
  double first_time;  // of any impulse
  Vec2 point, normal; // at its greatest impulse
  Vec2 approach;      // the second body's velocity as the first saw it, before the first impulse
  Contact before;     // as the soft step left it
} DirectPair;

static inline void pair_forget_forces(DirectPair *pair) {
  for (size_t row = 0; row < COUNT_OF(pair->history); row++) pair->history[row].force = 0;
}

typedef struct DirectJoint {
  int part;
  int body[COUPLING_SIDES]; // NONE for the world; only a coupling uses more than two
  RowHistory history[2];    // of a point's two directions, or of an axis's two limits
  CouplingRow coupling;     // a coupling's Jacobian
} DirectJoint;

typedef enum RowKind { ROW_ONE_SIDED, ROW_EQUALITY, ROW_FRICTION, ROW_MOTOR, ROW_SPRING } RowKind;

// One row of the Jacobian at the present poses: J = [-direction, -lever[0], direction, lever[1]].
typedef struct ConstraintRow {
  RowKind kind;
  int body[2];
  Vec2 direction;
  double lever[2];
  double arm[2];           // a joint's: how fast each lever can change, per radian that its body turns
  double curvature;        // a rod's: how fast its direction changes, per metre that its ends move
  double inverse_mass;     // J M⁻¹ Jᵀ
  double error, tolerance; // in metres or radians; a one-sided row's error is its gap, and negative in an overlap
  double speed, max_force; // that a motor or a conveyor's friction drives it at, and with
  double stiffness, damping;
  double friction, restitution;
  bool has_play; // a joint's that may still stretch a little under a great force
  RowHistory *history;
  DirectPair *pair;           // NULL for a joint's row
  const DirectJoint *coupled; // NULL, or the coupling whose Jacobian replaces `direction` and `lever`
  int lcp_row;                // in the current problem, or NONE
  int impacts;                // in the current impact
} ConstraintRow;

typedef struct DirectIsland {
  PhysicsWorld *world;
  PhysicsStepper *stepper;
  ARRAY(DirectBody) bodies;
  ARRAY(DirectShape) shapes;
  ARRAY(DirectPair) pairs;
  ARRAY(DirectJoint) joints;
  ARRAY(ConstraintRow) rows;
  int member_count, member_shape_count, contact_row_count;
  IntArray body_slots, shape_slots; // by index in the world: the position here, from 1
  KeyMap listed_pairs;
  IntArray seeds;     // the bodies that the island is gathered from
  IntArray newcomers; // other dynamic bodies that the members ran into
  double total_mass;
  double size;               // metres across the members and their joints
  double time, last_substep; // seconds into the step, and the length of the substep before
  bool touched_obstacle;
  Lcp lcp;              // its `work` counts from the start of the step
  int64_t largest_work; // that any one island has taken in this step
} DirectIsland;

static inline bool is_member(const DirectIsland *island, int slot) {
  return slot != NONE && slot < island->member_count;
}

// direct_solver.c
// Each use of the stepper's island lies between these two.
DirectIsland *direct_begin(PhysicsStepper *stepper);
void direct_clear(DirectIsland *island);

// members.c
// Adds a body and all that contacts and joints tie it to, as they were when the step began. Returns false if there
// would be too many.
bool members_add(DirectIsland *island, int body);
// Lists the members' shapes and joints, once they are all added.
void members_list_parts(DirectIsland *island);
// These give the position in the island, and add an obstacle if it is not there yet.
int island_body(DirectIsland *island, int body);
int island_shape(DirectIsland *island, int shape);
void member_displace(DirectBody *member, Vec2 position_delta, double angle_delta);
// Sets the time, and moves the obstacles to it.
void island_set_time(DirectIsland *island, double time);

// collision.c
// Brings the pairs' manifolds up to date, sweeping `h` seconds ahead. Returns how many of those seconds were checked.
// Dynamic bodies that are in the way go to `newcomers`.
double island_collide(DirectIsland *island, double h);

// contact_rows.c and joint_rows.c
// Replaces all the rows with those of the pairs that may touch within `h` seconds. Each has one or two normal rows,
// then its friction row, and then perhaps one for rolling resistance.
void rows_from_contacts(DirectIsland *island, double h);
// Replaces the joints' rows. Their Jacobians are those of `lead` seconds ahead.
void rows_from_joints(DirectIsland *island, double lead);
// The longest substep in which the joints' geometry changes little, at these velocities of the members.
double joints_longest_substep(const DirectIsland *island, const BodyVector *velocities);

// coupling_rows.c
// Appends the row of a gear or a pulley, for `lead` seconds ahead.
void coupling_add_row(DirectIsland *island, DirectJoint *joint, double lead);
// Radians per second at which a pulley's ropes turn, and at which they make their loads vibrate.
void coupling_rates(const DirectIsland *island, const DirectJoint *joint, const BodyVector *velocities, double *turning,
                    double *vibration);

// problem.c
// Appends a row, and fills in its inverse mass.
ConstraintRow *row_add(DirectIsland *island, RowKind kind, const int bodies[2], Vec2 direction, const double lever[2]);
// J v: how fast the gap or error grows.
double row_speed(const DirectIsland *island, const ConstraintRow *row);
// How many of the normal rows that belong with a friction row are in the current problem.
int row_normal_count(const DirectIsland *island, const ConstraintRow *friction);
// Starts an LCP with no rows, from the members' velocities.
void problem_begin(DirectIsland *island);
// Makes J v = `target` a rigid row of it. A friction row's bounds widen with the impulses of its normal rows.
LcpRow *problem_add(DirectIsland *island, ConstraintRow *row, double target, double lower, double upper);
// The same for a motor that acts for `h` seconds.
LcpRow *problem_add_motor(DirectIsland *island, ConstraintRow *row, double h, double lower, double upper);
double problem_impulse(const DirectIsland *island, const ConstraintRow *row);
// Gives the members the solution's velocities, and records `scale` times its impulses.
void problem_apply(DirectIsland *island, double scale);

// impacts.c
// Whether the row closes fast enough to bounce, at that speed.
bool row_bounces(const DirectIsland *island, const ConstraintRow *row, double closing_speed);
// Makes the velocities obey the joints and all that touches.
void resolve_velocities(DirectIsland *island);

// projection.c
// Moves the members out of overlaps and closes their joints, without changing their velocities.
void project_positions(DirectIsland *island);

// substep.c
// Returns whether it got to the end of the step. It stops early if it runs out of work, or if there are newcomers.
bool island_simulate(DirectIsland *island);
