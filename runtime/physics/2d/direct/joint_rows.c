// A joint's Jacobian rows in the direct solver. Most joints are solved by the soft step instead, whose Jacobians are in
// kernels/point_kernel.c (hinges and welds) and kernels/axis_kernel.c.
//
// With arms r from the centres of mass to the anchors, and d from the first anchor to the second, the
// anchors part along a direction u that turns with the first body at
//   J v = u · (v₂ - v₁) + (r₂ × u) ω₂ - ((r₁ + d) × u) ω₁,
// and the angle between the bodies changes at ω₂ - ω₁. A point constraint is two rows of the first form.
// The rows have the form given in Catto, "Iterative Dynamics with Temporal Coherence" (2005).
#include "2d/direct/direct_island.h"
#include "2d/stepper/stepper.h"
#include "2d/world/integration.h"
#include "2d/world/world.h"

// An error below these is left alone: radians, a fraction of the smaller body's extent, and metres.
#define ANGLE_TOLERANCE 1e-3
#define EXTENT_TOLERANCE 4e-3
#define MAX_TOLERANCE 1e-3
// The fraction of its tolerance within which a joint has play.
#define PLAY_FRACTION 0.7
// Radians by which an arm or a rod may turn, and a spring oscillate, in one substep.
#define MAX_TURN 0.1
#define MAX_SPRING_PHASE 1.0
// The energy lost in a swing grows with the cube of the rotation per substep. It is noticeable when nothing else
// dissipates energy, so the limit is then tighter.
#define MAX_FREE_TURN 0.03
// Tension makes a link vibrate sideways, and the substep must be short enough for this many radians of that.
#define MAX_VIBRATION_PHASE 1.5
// Hertz above which a spring is taken as rigid, since no substep would be short enough to follow it.
#define RIGID_FREQUENCY 200

typedef struct JointGeometry {
  Vec2 arms[2], gap;
  Vec2 rotation; // of the first body
  double angle;
  double tolerance;
} JointGeometry;

static JointGeometry measure(const DirectIsland *island, const DirectJoint *joint, const JointPart *part, double lead) {
  JointGeometry geometry = {.rotation = {1, 0}, .angle = -part->reference_angle, .tolerance = MAX_TOLERANCE};
  Vec2 anchors[2] = {part->anchor[0]};
  for (int side = joint->body[0] == NONE; side < 2; side++) {
    const Body *body = &island->bodies.items[joint->body[side]].body;
    Vec2 rotation = rotation_advanced(body->rotation, body->angular_velocity * lead);
    geometry.arms[side] = vec2_rotated_by(vec2_sub(part->anchor[side], body->local_center), rotation);
    anchors[side] = vec2_add(vec2_add(body_center(body), vec2_scale(body->velocity, lead)), geometry.arms[side]);
    geometry.angle += (side ? 1 : -1) * (body->angle + body->angular_velocity * lead);
    if (side == 0) geometry.rotation = rotation;
    if (body->type == BODY_DYNAMIC) geometry.tolerance = MIN(geometry.tolerance, EXTENT_TOLERANCE * body->max_extent);
  }
  geometry.gap = vec2_sub(anchors[1], anchors[0]);
  return geometry;
}

static bool is_spring(const JointPart *part) { return part->frequency > 0 && part->frequency <= RIGID_FREQUENCY; }

static void make_spring(ConstraintRow *row, double mass, double frequency, double damping) {
  double angular_frequency = 2 * PI * frequency;
  row->kind = ROW_SPRING;
  row->stiffness = mass * angular_frequency * angular_frequency;
  row->damping = 2 * mass * damping * angular_frequency;
}

// A direction in which a push at the anchors moves them straight along it: an eigenvector of J M⁻¹ Jᵀ.
static Vec2 principal_direction(const DirectIsland *island, const DirectJoint *joint, const JointGeometry *geometry) {
  Vec2 doubled = {0, 0}; // each arm at twice its angle
  for (int side = joint->body[0] == NONE; side < 2; side++) {
    Vec2 arm = geometry->arms[side];
    doubled = vec2_add(
        doubled, vec2_scale(vec2_rotated_by(arm, arm), island->bodies.items[joint->body[side]].body.inverse_inertia));
  }
  Vec2 halved = vec2_add(vec2_normalized(doubled), (Vec2){1, 0});
  return vec2_length(halved) > 1e-6 ? vec2_normalized(halved) : (Vec2){0, 1};
}

// A force's limit is a circle, but two rows can only bound a box. So the box is fitted to the direction of the force.
static void share_max_force(const DirectIsland *island, ConstraintRow rows[2], double max_force) {
  double wanted[2];
  for (int i = 0; i < 2; i++)
    wanted[i] = fabs(rows[i].stiffness * rows[i].error + rows[i].damping * row_speed(island, &rows[i]));
  double size = vec2_length((Vec2){wanted[0], wanted[1]});
  double spare = MAX(max_force - size, 0) * sqrt(0.5);
  for (int i = 0; i < 2; i++) rows[i].max_force = (size > max_force ? wanted[i] * max_force / size : wanted[i]) + spare;
}

static void add_point_rows(DirectIsland *island, DirectJoint *joint, const JointPart *part,
                           const JointGeometry *geometry) {
  bool is_soft = is_spring(part) || part->max_force < UNLIMITED;
  Vec2 direction = is_soft ? principal_direction(island, joint, geometry) : (Vec2){1, 0};
  // A rigid joint acts on both bodies at one point, which keeps angular momentum whatever its error.
  Vec2 arms[2] = {geometry->arms[0], geometry->arms[1]};
  if (!is_soft && is_member(island, joint->body[0]) && is_member(island, joint->body[1])) {
    arms[0] = vec2_add(arms[0], vec2_scale(geometry->gap, 0.5));
    arms[1] = vec2_sub(arms[1], vec2_scale(geometry->gap, 0.5));
  }
  for (int i = 0; i < 2; i++, direction = vec2_left(direction)) {
    ConstraintRow *row = row_add(island, ROW_EQUALITY, joint->body, direction,
                                 (double[2]){vec2_cross(arms[0], direction), vec2_cross(arms[1], direction)});
    row->error = vec2_dot(geometry->gap, direction);
    row->tolerance = geometry->tolerance;
    row->history = &joint->history[i];
    row->has_play = vec2_length(geometry->gap) < PLAY_FRACTION * row->tolerance;
    row->arm[0] = vec2_length(arms[0]);
    row->arm[1] = vec2_length(arms[1]);
    if (is_spring(part)) {
      make_spring(row, 1 / row->inverse_mass, part->frequency, part->damping);
    } else if (is_soft) {
      make_spring(row, 1 / row->inverse_mass,
                  JOINT_CYCLES * island->world->settings.substeps * island->world->time_scale / island->stepper->dt,
                  JOINT_DAMPING);
    }
  }
  if (part->max_force < UNLIMITED) share_max_force(island, &array_last(island->rows) - 1, part->max_force);
}

static Vec2 axis_direction(const JointPart *part, const JointGeometry *geometry) {
  if (!part->is_radial) return vec2_rotated_by((Vec2){part->axis_x, part->axis_y}, geometry->rotation);
  return vec2_length(geometry->gap) > 1e-9 ? vec2_normalized(geometry->gap) : (Vec2){1, 0};
}

// `sign` is -1 for the row of an upper limit, which pushes the other way.
static ConstraintRow *add_axis_row(DirectIsland *island, DirectJoint *joint, const JointPart *part,
                                   const JointGeometry *geometry, RowKind kind, int sign) {
  Vec2 direction = vec2_scale(axis_direction(part, geometry), sign);
  double turning = sign * (double)part->is_angular;
  ConstraintRow *row = row_add(island, kind, joint->body, direction,
                               (double[2]){vec2_cross(vec2_add(geometry->arms[0], geometry->gap), direction) + turning,
                                           vec2_cross(geometry->arms[1], direction) + turning});
  row->error = vec2_dot(geometry->gap, direction) + turning * geometry->angle;
  row->tolerance = part->is_angular ? ANGLE_TOLERANCE : geometry->tolerance;
  row->history = &joint->history[sign < 0];
  if (part->is_angular) return row;
  double gap = vec2_length(geometry->gap);
  row->arm[0] = vec2_length(geometry->arms[0]) + (part->is_radial ? 0 : gap);
  row->arm[1] = vec2_length(geometry->arms[1]);
  if (part->is_radial && gap > geometry->tolerance) row->curvature = 1 / gap;
  return row;
}

static void add_axis_rows(DirectIsland *island, DirectJoint *joint, const JointPart *part,
                          const JointGeometry *geometry) {
  if (part->is_motor) {
    ConstraintRow *row = add_axis_row(island, joint, part, geometry, ROW_MOTOR, 1);
    bool is_at_limit =
        part->speed > 0 ? row->error > part->upper - row->tolerance : row->error < part->lower + row->tolerance;
    row->speed = is_at_limit ? 0 : part->speed;
    row->max_force = part->max_force;
  } else if (part->lower == part->upper) {
    ConstraintRow *row = add_axis_row(island, joint, part, geometry, ROW_EQUALITY, 1);
    row->error -= part->lower;
    if (is_spring(part) && row->inverse_mass > 0)
      make_spring(row, part->spring_mass > 0 ? part->spring_mass : 1 / row->inverse_mass, part->frequency,
                  part->damping);
  } else {
    if (part->lower > -UNLIMITED) add_axis_row(island, joint, part, geometry, ROW_ONE_SIDED, 1)->error -= part->lower;
    if (part->upper < UNLIMITED) add_axis_row(island, joint, part, geometry, ROW_ONE_SIDED, -1)->error += part->upper;
  }
}

void rows_from_joints(DirectIsland *island, double lead) {
  island->rows.count = island->contact_row_count;
  array_each (joint, island->joints) {
    const JointPart *part = &island->world->joints.parts.items[joint->part];
    if (part->is_coupling) {
      coupling_add_row(island, joint, lead);
      continue;
    }
    JointGeometry geometry = measure(island, joint, part, lead);
    int first = island->rows.count;
    (part->is_point ? add_point_rows : add_axis_rows)(island, joint, part, &geometry);
    for (ConstraintRow *row = island->rows.items + first;
         part->is_radial && row < island->rows.items + island->rows.count; row++)
      row->has_play = (row->kind == ROW_EQUALITY ? fabs(row->error) : -row->error) < PLAY_FRACTION * row->tolerance;
  }
  for (int index = island->contact_row_count; lead > 0 && index < island->rows.count; index++)
    island->rows.items[index].error -= lead * row_speed(island, &island->rows.items[index]);
  island->lcp.work += 4 * island->joints.count;
}

// Radians per second at which the joint's Jacobian turns or a link vibrates, each over the most that a substep may
// hold.
static double substep_rate(const DirectIsland *island, const DirectJoint *joint, const BodyVector *velocities,
                           double max_turn) {
  const JointPart *part = &island->world->joints.parts.items[joint->part];
  double rate = is_spring(part) ? 2 * PI * part->frequency / MAX_SPRING_PHASE : 0;
  if (part->is_angular) return rate;
  if (part->is_coupling) {
    double turning, vibration;
    coupling_rates(island, joint, velocities, &turning, &vibration);
    return MAX(turning / max_turn, vibration / MAX_VIBRATION_PHASE);
  }
  JointGeometry geometry = measure(island, joint, part, 0);
  double force = fabs(joint->history[0].force) + fabs(joint->history[1].force), gap = vec2_length(geometry.gap);
  Vec2 parting = {0, 0};
  for (int side = joint->body[0] == NONE; side < 2; side++) {
    const Body *body = &island->bodies.items[joint->body[side]].body;
    BodyVector velocity = joint->body[side] < island->member_count
                              ? velocities[joint->body[side]]
                              : (BodyVector){{body->velocity.x, body->velocity.y, body->angular_velocity}};
    Vec2 arm = geometry.arms[side];
    parting =
        vec2_sub(vec2_add((Vec2){velocity.at[0], velocity.at[1]}, vec2_scale(vec2_left(arm), velocity.at[2])), parting);
    bool carries_axis = side == 0 && !part->is_point && !part->is_radial;
    double length = vec2_length(arm) + (carries_axis ? gap : 0);
    if (length > geometry.tolerance || carries_axis) rate = MAX(rate, fabs(velocity.at[2]) / max_turn);
    double stiffness = 2 * force * length * body->inverse_inertia;
    if (part->is_radial && gap > geometry.tolerance) stiffness += 4 * force / gap * body->inverse_mass;
    rate = MAX(rate, sqrt(stiffness) / MAX_VIBRATION_PHASE);
  }
  if (part->is_radial && gap > geometry.tolerance && (force > 0 || part->lower == part->upper))
    rate = MAX(rate, vec2_length(parting) / gap / max_turn);
  return rate;
}

double joints_longest_substep(const DirectIsland *island, const BodyVector *velocities) {
  double rate = 0, max_turn = MAX_FREE_TURN;
  for (int row = 0; row < island->contact_row_count; row++)
    if (island->rows.items[row].history->force != 0) max_turn = MAX_TURN;
  array_each (joint, island->joints) {
    double own = substep_rate(island, joint, velocities, max_turn);
    rate = MAX(rate, own);
  }
  return rate > 0 ? 1 / rate : INFINITY;
}
