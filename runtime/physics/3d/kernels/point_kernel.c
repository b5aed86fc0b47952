// Ball joints with no limit or spring, as in chains and nets. They only hold two points together,
//   J v = v₂ + ω₂ × r₂ - v₁ - ω₁ × r₁,
// so they need no frames, and are solved along the world's axes. Otherwise the method is that of joint_kernel.c.
#include "3d/kernels/joint_support.h"

typedef struct PointBundle3 {
  BodyPair3 pair;
  Wide3 arms[2];   // both reach to the second anchor
  Wide3 curvature; // the speed at which the anchors would part, on average, if the bodies coasted
  Wide3 impulse;
  WideSymmetric factor; // L off the diagonal, and the inverse of D on it, in K = L D Lᵀ
  Wide3 correction;     // the speed that the error asks for
  Wide3 total_impulse;
  Wide3 start_arms[2], start_gap;
  Wide worst_error; // squared
  Wide per_margin, stiffness;
  bool has_allowed; // in some lane
  Wide3 allowed;    // the part of the error that is not corrected yet, as it lay when the step began
} PointBundle3;

SIMD_INLINE Softness softness_of(const SolverContext3 *solver) {
  return softness(MAX(JOINT_CYCLES * solver->tuning.frequency_scale, 1e-9F), JOINT_DAMPING, solver->per_h);
}

// The sums are in doubles, because the gap is far smaller than the arms.
SIMD_INLINE void measure_anchors(const World3 *world, const Joint3 *joint, Float4 *first, Float4 *second, Float4 *gap) {
  Vec3 anchors[2] = {joint->settings.connected_anchor, joint->settings.anchor}, arms[2] = {0};
  double reach = INFINITY;
  for (int side = 0; side < 2; side++) {
    if (joint->body[side] == NONE) continue;
    const Body3 *body = &world->bodies.items[joint->body[side]];
    anchors[side] = pose3_point(body->pose, anchors[side]);
    arms[side] = vec3_sub(anchors[side], body->center);
    reach = joint_reach_with(reach, body);
  }
  *first = float4_of(arms[0], 0);
  *second = float4_of(arms[1], 0);
  *gap = float4_of(vec3_sub(anchors[1], anchors[0]), joint_margin(reach));
}

static bool prepare(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  static const JointForces spare = {0};
  const Joint3 *joints = solver->world->joints.items;
  for (PointBundle3 *bundle = (PointBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    body_pair3_prepare(&bundle->pair, solver, batch, begin);
    Float4 arms[2][LANES], gaps[LANES];
    for (int lane = 0, at = begin * LANES; lane < LANES; lane++, at++) {
      if (at + LANES < batch->prefetchable)
        prefetch_bytes(&joints[batch->edges[at + LANES].constraint], offsetof(Joint3, settings.frame));
      if (at < batch->count) {
        measure_anchors(solver->world, &joints[batch->edges[at].constraint], &arms[0][lane], &arms[1][lane],
                        &gaps[lane]);
      } else {
        arms[0][lane] = arms[1][lane] = gaps[lane] = (Float4){0, 0, 0, 0};
      }
    }
    void *lanes[LANES];
    forces_of(solver, batch, begin, (JointForces *)&spare, lanes);
    Quad force = quad_load((const void *const *)lanes, offsetof(JointForces, force));
    Quad allowed = quad_load((const void *const *)lanes, offsetof(JointForces, allowed_gap)),
         gap = quad_from_rows(gaps);
    for (int side = 0; side < 2; side++) bundle->start_arms[side] = quad_xyz(quad_from_rows(arms[side]));
    bundle->start_gap = quad_xyz(gap);
    bundle->per_margin = wide_inverse_or_zero(gap.w);
    bundle->impulse = wide3_scale(quad_xyz(force), wide(solver->h));
    bundle->total_impulse = wide3(0, 0, 0);
    bundle->worst_error = wide(0);
    Softness soft = softness_of(solver);
    bundle->stiffness = stiffness_of(solver, wide(soft.rate), wide(1 / (1 + soft.compliance)));
    bundle->allowed = wide3_along(quad_xyz(allowed), wide3_sub(quad_xyz(gap), quad_xyz(allowed)),
                                  share_to_allow(allowed.w, bundle->stiffness));
    bundle->has_allowed = mask_bits(wide_is_positive(wide3_size(bundle->allowed)));
  }
  return false;
}

// Adds one body's share of the inverse effective mass: -[r]ₓ I⁻¹ [r]ₓ.
SIMD_INLINE void add_turning(WideSymmetric *sum, const WideSymmetric *inverse, Wide3 r) {
  Wide3 x = {inverse->diagonal.x, inverse->xy, inverse->xz}, y = {inverse->xy, inverse->diagonal.y, inverse->yz},
        z = {inverse->xz, inverse->yz, inverse->diagonal.z};
  Wide3 from_x = wide3_cross(wide3_sub(wide3_scale(y, r.z), wide3_scale(z, r.y)), r);
  Wide3 from_y = wide3_cross(wide3_sub(wide3_scale(z, r.x), wide3_scale(x, r.z)), r);
  Wide3 from_z = wide3_cross(wide3_sub(wide3_scale(x, r.y), wide3_scale(y, r.x)), r);
  *sum = symmetric_add(sum, &(WideSymmetric){{from_x.x, from_y.y, from_z.z}, from_y.x, from_z.x, from_z.y});
}

SIMD_INLINE void factorize(PointBundle3 *bundle) {
  const BodyPair3 *pair = &bundle->pair;
  WideSymmetric k = {wide3_add(pair->inverse_mass[0], pair->inverse_mass[1]), wide(0), wide(0), wide(0)};
  for (int side = 0; side < 2; side++) add_turning(&k, &pair->inverse_inertia[side], bundle->arms[side]);
  Wide per_x = pivot_inverse(k.diagonal.x), xy = k.xy * per_x, xz = k.xz * per_x;
  Wide per_y = pivot_inverse(wide_max(k.diagonal.y - xy * k.xy, k.diagonal.y * LEAST_PIVOT));
  Wide rest = k.yz - xy * k.xz, yz = rest * per_y;
  Wide per_z = pivot_inverse(wide_max(k.diagonal.z - xz * k.xz - yz * rest, k.diagonal.z * LEAST_PIVOT));
  bundle->factor = (WideSymmetric){{per_x, per_y, per_z}, xy, xz, yz};
}

// The impulse that gives those speeds.
SIMD_INLINE Wide3 impulse_for(const WideSymmetric *factor, Wide3 v) {
  v.y -= factor->xy * v.x;
  v.z = (v.z - factor->xz * v.x - factor->yz * v.y) * factor->diagonal.z;
  v.y = v.y * factor->diagonal.y - factor->yz * v.z;
  v.x = v.x * factor->diagonal.x - factor->xz * v.z - factor->xy * v.y;
  return v;
}

// The limit seldom applies, and a root and a division would hold up the rest.
SIMD_INLINE Wide3 rarely_limited(Wide3 v, float most) {
  return mask_bits(wide_less(wide(most * most / 2), wide3_dot(v, v))) ? wide3_limited(v, wide(most)) : v;
}

// Brings the arms, the error and the mass up to date with the bodies' rows.
SIMD_INLINE void measure(const SolverContext3 *solver, PointBundle3 *bundle, float rate) {
  const BodyPair3 *pair = &bundle->pair;
  Quad rotation = GATHER(solver, pair, 0, rotation);
  Wide3 first = quad_change(rotation, bundle->start_arms[0]);
  Wide3 second = quad_change(GATHER(solver, pair, 1, rotation), bundle->start_arms[1]);
  Wide3 shift = wide3_sub(quad_xyz(GATHER(solver, pair, 1, shift)), quad_xyz(GATHER(solver, pair, 0, shift)));
  Wide3 error = wide3_add(bundle->start_gap, wide3_add(shift, wide3_sub(second, first)));
  bundle->arms[0] = wide3_add(wide3_add(bundle->start_arms[0], first), error);
  bundle->arms[1] = wide3_add(bundle->start_arms[1], second);
  if (bundle->has_allowed) {
    bundle->allowed = wide3_scale(bundle->allowed, wide(allowance_kept(solver)));
    error = wide3_sub(error, quad_rotate(rotation, bundle->allowed));
  }
  bundle->worst_error = wide_max(bundle->worst_error, wide3_dot(error, error));
  bundle->correction = rarely_limited(wide3_scale(error, wide(rate)), MAX_CORRECTION_SPEED);
  gather_inertias(&bundle->pair, solver);
  factorize(bundle);
}

static bool warm_start(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  const float rate = softness_of(solver).rate;
  for (PointBundle3 *bundle = (PointBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    batch_prefetch(batch, begin + 1, sizeof *bundle);
    measure(solver, bundle, rate);
    PairMotion velocity = motion_gather(&solver->rows->velocity, &bundle->pair);
    // A spin too fast for the curvature to mean anything is slowed.
    Wide3 first = rarely_limited(velocity.angular[0], solver->per_h),
          second = rarely_limited(velocity.angular[1], solver->per_h);
    Wide3 lag = wide3_along(wide3_cross(first, bundle->arms[0]), relative_motion(&velocity, bundle->arms), wide(2));
    bundle->curvature =
        wide3_scale(wide3_sub(centripetal(second, bundle->arms[1]), wide3_cross(first, lag)), wide(solver->h / 2));
    apply_at_arms(&velocity, &bundle->pair, bundle->arms, bundle->impulse);
    motion_scatter(&solver->rows->velocity, &bundle->pair, &velocity);
  }
  return false;
}

static bool solve(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  const Wide fraction = wide(1 / (1 + softness_of(solver).compliance));
  for (PointBundle3 *bundle = (PointBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    PairMotion velocity = motion_gather(&solver->rows->velocity, &bundle->pair);
    batch_prefetch(batch, begin + 1, sizeof *bundle);
    Wide3 speeds =
        wide3_add(relative_motion(&velocity, bundle->arms), wide3_add(bundle->curvature, bundle->correction));
    Wide3 impulse = wide3_scale(wide3_sub(bundle->impulse, impulse_for(&bundle->factor, speeds)), fraction);
    apply_at_arms(&velocity, &bundle->pair, bundle->arms, wide3_sub(impulse, bundle->impulse));
    bundle->impulse = impulse;
    motion_scatter(&solver->rows->velocity, &bundle->pair, &velocity);
  }
  return false;
}

SIMD_INLINE void store(const SolverContext3 *solver, const Batch *batch, int index) {
  const PointBundle3 *bundle = (const PointBundle3 *)batch->bundles + index;
  JointForces spare;
  void *lanes[LANES];
  forces_of(solver, batch, index, &spare, lanes);
  Wide3 allowed = wide3(0, 0, 0);
  if (bundle->has_allowed)
    allowed = wide3_snap(quad_rotate(GATHER(solver, &bundle->pair, 0, rotation), bundle->allowed));
  quad_store(lanes, offsetof(JointForces, force), as_force(bundle->impulse, solver->per_h, wide(0)));
  quad_store(lanes, offsetof(JointForces, allowed_gap), quad_of(allowed, bundle->stiffness));
  quad_store(lanes, offsetof(JointForces, mean_force),
             as_force(bundle->total_impulse, (float)(1 / solver->tuning.dt), wide(0)));
  record_error3(solver, &bundle->pair,
                wide_sqrt(bundle->worst_error) * bundle->per_margin * solver->scaling.stiffness_scale);
}

static bool relax(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  for (PointBundle3 *bundle = (PointBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    PairMotion velocity = motion_gather(&solver->rows->velocity, &bundle->pair);
    Wide3 speeds = wide3_add(relative_motion(&velocity, bundle->arms), bundle->curvature);
    Wide3 change = impulse_for(&bundle->factor, wide3_scale(speeds, wide(-1)));
    apply_at_arms(&velocity, &bundle->pair, bundle->arms, change);
    motion_scatter(&solver->rows->velocity, &bundle->pair, &velocity);
    bundle->impulse = wide3_add(bundle->impulse, change);
    bundle->total_impulse = wide3_add(bundle->total_impulse, bundle->impulse);
    if (solver->is_last) store(solver, batch, begin);
  }
  return false;
}

const ConstraintKernels3 KERNEL(point_kernels3) = {
    .bundle_size = sizeof(PointBundle3),
    .passes =
        {[PASS3_PREPARE] = prepare, [PASS3_WARM_START] = warm_start, [PASS3_SOLVE] = solve, [PASS3_RELAX] = relax},
};
