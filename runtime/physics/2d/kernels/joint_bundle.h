// What the kernels of point and axis constraints share.
#pragma once

#include "2d/kernels/constraint.h"
#include "2d/world/world.h"

// Per second, at which error from before a joint was stiffened is worked off.
#define DEFERRED_ERROR_RATE 4.0F

// A joint's error is measured in contact margins, or in this fraction of a small body's extent.
#define MARGIN_OF_EXTENT 0.1F

typedef struct JointBundle {
  BodyPair pair;
  Wide2 start_arms[2], arms[2]; // from each centre of mass to its anchor
  Wide2 start_gap;              // from the first anchor to the second
  // impulse = fraction * impulse - mass * (fraction * velocity + gain * error)
  Wide fraction, gain;
  Wide is_rigid; // 1 or 0; a spring is not relaxed
  Wide max_impulse;
  Wide per_margin; // 1 / the length in which its error is measured
  Wide2 total_impulse;
} JointBundle;

// At the start of the step, by lane.
typedef struct JointStart {
  void *parts[LANES];
  Wide2 rotation;       // of the first body
  Wide angle;           // of the second, relative to that
  Wide stiffness_scale; // in the last step
  JointPart spare;      // for idle lanes
} JointStart;

// An anchor that cannot move needs no arm, however far it is from its body.
SIMD_INLINE Vec2 place_anchor(const Body *body, Vec2 anchor, Vec2 *arm) {
  *arm =
      body->type == BODY_STATIC ? (Vec2){0, 0} : vec2_rotated_by(vec2_sub(anchor, body->local_center), body->rotation);
  return vec2_add(body->position, vec2_rotated_by(anchor, body->rotation));
}

SIMD_INLINE float joint_margin(const Body *body) {
  return body->type == BODY_DYNAMIC ? MIN(CONTACT_MARGIN, body->max_extent * MARGIN_OF_EXTENT) : CONTACT_MARGIN;
}

SIMD_INLINE void load_anchors(JointBundle *bundle, JointStart *start, const PhysicsWorld *world) {
  static const Body world_body = {.rotation = {1, 0}, .type = BODY_STATIC};
  Float4 arms[LANES], gaps[LANES], angles[LANES];
  for (int lane = 0; lane < LANES; lane++) {
    const JointPart *part = start->parts[lane];
    const Body *a = part->body[0] == NONE ? &world_body : &world->bodies.items[part->body[0]];
    const Body *b = part->body[1] == NONE ? &world_body : &world->bodies.items[part->body[1]];
    Vec2 arm_a, arm_b,
        gap = vec2_sub(place_anchor(b, part->anchor[1], &arm_b), place_anchor(a, part->anchor[0], &arm_a));
    arms[lane] = (Float4){(float)arm_a.x, (float)arm_a.y, (float)arm_b.x, (float)arm_b.y};
    gaps[lane] = (Float4){(float)gap.x, (float)gap.y, (float)a->rotation.x, (float)a->rotation.y};
    angles[lane] =
        (Float4){(float)(b->angle - a->angle - part->reference_angle),
                 (float)MAX(a->stiffness_scale, b->stiffness_scale), MIN(joint_margin(a), joint_margin(b)), 0};
  }
  Quad arm = quad_from_rows(arms), gap = quad_from_rows(gaps), angle = quad_from_rows(angles);
  bundle->start_arms[0] = bundle->arms[0] = (Wide2){arm.x, arm.y};
  bundle->start_arms[1] = bundle->arms[1] = (Wide2){arm.z, arm.w};
  bundle->start_gap = (Wide2){gap.x, gap.y};
  start->rotation = (Wide2){gap.z, gap.w};
  start->angle = angle.x;
  bundle->per_margin = 1.0F / angle.z;
  start->stiffness_scale = wide_max(angle.y, wide(1));
}

// `angle` is the angular frequency times the substep, and `damping` a ratio. A slow spring's stiffness is taken
// explicitly, which keeps its energy; a fast one's implicitly, which is stable.
SIMD_INLINE void set_softness(JointBundle *bundle, Mask lanes, Wide angle, Wide damping, float per_h) {
  Wide drag = angle * (2.0F * damping + angle * wide_min(angle * angle, wide(1)));
  bundle->fraction = wide_select(lanes, drag / (1.0F + drag), bundle->fraction);
  bundle->gain = wide_select(lanes, angle * angle * per_h / (1.0F + drag), bundle->gain);
}

SIMD_INLINE void load_spring(JointBundle *bundle, const JointStart *start, const SolverContext *solver) {
  Quad spring = quad_load((const void *const *)start->parts, offsetof(JointPart, frequency));
  Mask is_spring = wide_is_positive(spring.x);
  Wide cycles = wide_select(is_spring, spring.x * solver->h, wide(JOINT_CYCLES * solver->scaling.frequency_scale));
  // A motor has no spring.
  bundle->fraction = wide(1);
  bundle->gain = wide(0);
  set_softness(bundle, wide_less(spring.z, wide(1)), (float)(2 * PI) * cycles,
               wide_select(is_spring, spring.y, wide(JOINT_DAMPING)), solver->per_h);
  bundle->is_rigid = wide_select(is_spring, wide(0), wide(1));
}

SIMD_INLINE void joint_prepare(JointBundle *bundle, JointStart *start, const SolverContext *solver, const Batch *batch,
                               int index) {
  start->spare = (JointPart){.body = {NONE, NONE}};
  bundle_records(batch, index, solver->world->joints.parts.items, sizeof(JointPart), &start->spare, start->parts);
  body_pair_prepare(&bundle->pair, solver, batch, index);
  load_anchors(bundle, start, solver->world);
  load_spring(bundle, start, solver);
  bundle->max_impulse = quad_load((const void *const *)start->parts, offsetof(JointPart, lower)).w * solver->h;
  bundle->total_impulse = (Wide2){wide(0), wide(0)};
}

// Stiffening a stretched spring would add energy, and an island that changed its substeps in time with its own swing
// would shake for ever. So the force is kept as it was: this returns the part of the error to defer in this step.
SIMD_INLINE Wide2 joint_defer_error(const JointBundle *bundle, const JointStart *start, const SolverContext *solver,
                                    Wide2 error) {
  if (solver->scaling.stiffness_scale <= 1) return (Wide2){wide(0), wide(0)};
  Quad before = quad_load((const void *const *)start->parts, offsetof(JointPart, deferred_error));
  Wide2 kept = wide2_scale((Wide2){before.x, before.y}, wide(1 / (1 + DEFERRED_ERROR_RATE / solver->per_step)));
  Wide fraction = bundle->is_rigid * wide_positive(1.0F - start->stiffness_scale / solver->scaling.stiffness_scale);
  Wide2 deferred_error = wide2_along(kept, wide2_sub(error, kept), wide_if(wide_is_positive(bundle->gain), fraction));
  // More than a margin comes from an edit rather than a load.
  deferred_error.x = wide_clamp(deferred_error.x, wide(-CONTACT_MARGIN), wide(CONTACT_MARGIN));
  deferred_error.y = wide_clamp(deferred_error.y, wide(-CONTACT_MARGIN), wide(CONTACT_MARGIN));
  quad_store(start->parts, offsetof(JointPart, deferred_error),
             (Quad){wide_snap(deferred_error.x), wide_snap(deferred_error.y), wide(0), wide(0)});
  return deferred_error;
}

// Turns the arms by the bodies' position deltas, and returns the gap between the anchors.
SIMD_INLINE Wide2 joint_measure(JointBundle *bundle, PairState position_delta, Wide2 first_rotation) {
  bundle->arms[0] = wide2_rotated_by(bundle->start_arms[0], first_rotation);
  bundle->arms[1] = wide2_rotated_by(bundle->start_arms[1], wide2_from_angle(position_delta.b.z));
  Wide2 swing =
      wide2_sub(wide2_sub(bundle->arms[1], bundle->start_arms[1]), wide2_sub(bundle->arms[0], bundle->start_arms[0]));
  return wide2_add(
      bundle->start_gap,
      wide2_add((Wide2){position_delta.b.x - position_delta.a.x, position_delta.b.y - position_delta.a.y}, swing));
}

SIMD_INLINE Wide correction(const JointBundle *bundle, Wide error) {
  Wide limit = wide_select(wide_is_positive(bundle->is_rigid), wide(MAX_CORRECTION_SPEED), wide(UNLIMITED));
  return wide_clamp(bundle->gain * error, -limit, limit);
}

// `error` is in margins, and `impulse` is the last substep's.
SIMD_INLINE void joint_store(const JointBundle *bundle, const SolverContext *solver, const Batch *batch, int index,
                             Wide2 impulse, Wide error) {
  JointPart spare;
  void *parts[LANES];
  bundle_records(batch, index, solver->world->joints.parts.items, sizeof(JointPart), &spare, parts);
  Wide2 mean = wide2_scale(bundle->total_impulse, wide(solver->per_step));
  quad_store(parts, offsetof(JointPart, force),
             (Quad){wide_snap(impulse.x * solver->per_h), wide_snap(impulse.y * solver->per_h), wide_snap(mean.x),
                    wide_snap(mean.y)});
  const Wide *inverse = bundle->pair.inverse_mass;
  Wide ratio = wide_max(inverse[0], inverse[1]) * wide_inverse_or_zero(wide_min(inverse[0], inverse[1]));
  Wide from_mass_ratio =
      wide_if(wide_less(wide(HIGH_MASS_RATIO), ratio), ratio * (ERROR_PER_RATIO / solver->scaling.stiffness_scale));
  record_constraint_error(solver, &bundle->pair, bundle->is_rigid * wide_max(error, from_mass_ratio));
  record_alarm(solver, &bundle->pair, wide_less(wide(MAX_JOINT_ERROR), bundle->is_rigid * error), ALARM_INEXACT);
}
