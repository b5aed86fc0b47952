#pragma once

#include "core/constraint_graph.h"
#include "physics_body.h"

// How a body began its last step, so that the step can be checked or taken again. Vectors are x, y and angular.
typedef struct StepRecord {
  float velocity[3], acceleration[3]; // the second is from forces, without gravity
  float still_time;
} StepRecord;

// What every step reads of a body.
typedef struct Body {
  Vec2 position, rotation; // of the origin; `rotation` is the cosine and sine of the angle
  Vec2 velocity, local_center;
  double angle, angular_velocity;
  Vec2 acceleration; // from the forces added since the last step
  double angular_acceleration;
  double inverse_mass; // 0 unless dynamic
  float inverse_inertia;
  float gravity_scale, linear_damping, angular_damping;
  float max_extent;                     // from the centre of mass to the farthest point
  float core_extent;                    // the same for the cores of its shapes, so 0 for a centred circle
  float min_extent;                     // the radius of a circle that fits inside its thinnest shape
  float position_delta[2], angle_delta; // of its centre of mass, over the last step
  float drift[3];                       // the same since its pairs were last collided
  float recycle_distance;               // how far it may drift before they are again; see contact_recycling.h
  int first_shape;                      // or NONE
  float still_time;                     // seconds for which it has been slow enough to sleep
  float constraint_error;               // see adaptive_substeps.h
  StepRecord last_step;

  int awake_index;          // in the graph's awake_bodies, or NONE
  uint32_t generation;      // odd while the body lives
  uint16_t stiffness_scale; // that its constraints had in the last step, rounded up
  uint8_t type;
  uint8_t direct_delay[2]; // by DirectPriority: steps until the direct solver tries it again
  bool is_forced;          // a force was added since the last step; see force_history.h
  bool can_sleep : 1, continuous : 1;
  bool mass_stale : 1;
  bool has_joints : 1;
  bool is_compound : 1; // it has more than one shape
  bool constrained : 1; // in the last step; if not, it is falling freely

  bool dirty : 1;           // its pairs are to be collided in the next step, however little it moves
  bool had_impact : 1;      // in this step, after the solver
  bool solved_directly : 1; // in this step
  bool ended_free : 1;      // no constraint pushed it in this step's last substep
  uint8_t alarm : 3;        // the Alarm that its constraints raised in this step
  uint8_t settling : 2;     // its stage in this step, or 0; see core/settling.h
} Body;

// The rest of it.
typedef struct BodyRecord {
  const BodySettings *settings; // shared; NULL while the record is vacant
  double mass, inertia;
  int first_collider;
  int first_joint; // as an end; see joint.h
  int move;        // its position in the world's moves, from 1
  bool has_ignored_pairs;
  bool has_moved; // it is not static, or an edit has moved it
} BodyRecord;

static inline Vec2 vec2_rotated_by(Vec2 v, Vec2 angle_delta) {
  return (Vec2){angle_delta.x * v.x - angle_delta.y * v.y, angle_delta.y * v.x + angle_delta.x * v.y};
}

// Most bodies have their shape and their centre of mass at their origin, and this test for that is very cheap.
static inline bool vec2_bits_are_zero(Vec2 v) {
  uint64_t bits[2];
  memcpy(bits, &v, sizeof bits);
  return (bits[0] | bits[1]) << 1 == 0;
}

static inline Vec2 body_center(const Body *body) {
  return vec2_add(body->position, vec2_rotated_by(body->local_center, body->rotation));
}

// Of the contact margin. Both shapes of a pair may drift this far and back, which must leave most of the margin.
#define RECYCLE_FRACTION 0.1F

// The least contact margin of its shapes.
static inline float body_margin(const Body *body) {
  return MIN(body->recycle_distance / RECYCLE_FRACTION, body->max_extent);
}

static inline bool body_moves(const Body *body) {
  return body->velocity.x != 0 || body->velocity.y != 0 || body->angular_velocity != 0;
}

static inline void body_record_motion(Body *body, Vec2 position_delta, double angle_delta) {
  body->position_delta[0] = (float)position_delta.x;
  body->position_delta[1] = (float)position_delta.y;
  body->angle_delta = (float)angle_delta;
  body->drift[0] += body->position_delta[0];
  body->drift[1] += body->position_delta[1];
  body->drift[2] += body->angle_delta;
}

// For a body that will take no more steps for now.
static inline void body_forget_step(Body *body) {
  body->last_step = (StepRecord){0};
  body->had_impact = body->solved_directly = body->is_forced = false;
  body->direct_delay[0] = body->direct_delay[1] = 0;
}

// Stops the program if the id is stale.
int body_index(const PhysicsWorld *world, BodyId id);

// Marks the mass for working out when it is next needed, so that adding many colliders costs no more than adding each.
void body_invalidate_mass(PhysicsWorld *world, int index);
// Works it out afresh without keeping it.
BodyMass body_compute_mass(const PhysicsWorld *world, int index);
void body_update_mass(PhysicsWorld *world, int index);
