// Restitution in the 3D soft step. As in 2d/kernels/restitution_kernel.c, each impact is between two bodies alone, and
// takes place at its own moment within the substep. It comes before the warm start, so it sees the bodies' free motion.
#include "3d/kernels/contact_bundle.h"

enum { SWEEPS = 12 };

typedef struct Impact {
  Mask hits[4], any;
  Wide time;
  Wide3 speeds; // of the patch, at that time
} Impact;

// Unless both are falling, either body may be held still under the whole of the other's acceleration.
SIMD_INLINE Wide least_bouncing_speed(const SolverContext3 *solver, const ContactBundle3 *bundle, const Wide kicks[2]) {
  Wide load = wide(0);
  for (int i = 0; i < 4; i++) load += bundle->points[i].impulse;
  Wide3 inverse_mass = wide3_add(bundle->pair.inverse_mass[0], bundle->pair.inverse_mass[1]);
  load *= wide3_dot(bundle->axes[0], wide3_times(inverse_mass, bundle->axes[0]));
  Wide falling =
      GATHER(solver, &bundle->pair, 0, inverse_moments).w * GATHER(solver, &bundle->pair, 1, inverse_moments).w;
  Wide weight = wide_select(wide_is_positive(falling), wide_abs(kicks[1] - kicks[0]),
                            wide_max(wide_abs(kicks[0]), wide_abs(kicks[1])));
  return MIN_BOUNCE_SPEED + SETTLING_TIME * solver->per_h * wide_max(weight, load);
}

// Returns whether any lane has one.
SIMD_INLINE bool find_impact(const SolverContext3 *solver, const ContactBundle3 *bundle, const PairMotion *velocity,
                             Impact *impact) {
  impact->speeds = patch_speeds(bundle, velocity);
  Wide closing[4], kicks[2];
  unsigned bits = 0;
  for (int i = 0; i < 4; i++) {
    closing[i] = -point_speed(&bundle->points[i], impact->speeds);
    impact->hits[i] = mask_and(
        wide_less(wide_max(bundle->points[i].separation, wide(MIN_BOUNCE_SPEED * solver->h)), closing[i] * solver->h),
        wide_is_positive(bundle->restitution * bundle->points[i].inverse_mass));
    bits |= mask_bits(impact->hits[i]);
  }
  if (!bits) return false;
  for (int side = 0; side < 2; side++)
    kicks[side] = wide3_dot(bundle->axes[0], quad_xyz(GATHER(solver, &bundle->pair, side, kick)));
  Wide least = least_bouncing_speed(solver, bundle, kicks);
  impact->time = wide(solver->h);
  impact->any = wide_is_positive(wide(0));
  for (int i = 0; i < 4; i++) {
    impact->hits[i] = mask_and(impact->hits[i], wide_less(least, closing[i]));
    impact->any = mask_or(impact->any, impact->hits[i]);
    Wide time = wide_positive(bundle->points[i].separation) / closing[i];
    impact->time = wide_select(impact->hits[i], wide_min(impact->time, time), impact->time);
  }
  // The velocities already hold the whole substep's acceleration; what comes after the impact must not be bounced.
  impact->speeds.x -= (kicks[1] - kicks[0]) * (1.0F - impact->time * solver->per_h);
  return mask_bits(impact->any);
}

// The impulses that would just stop the points give a direction. Newton's law is applied along it, which cannot add
// energy even if the sweeps have not converged.
SIMD_INLINE Wide3 bouncing_impulses(const ContactBundle3 *bundle, const Impact *impact) {
  Wide impulses[4] = {wide(0), wide(0), wide(0), wide(0)}, closing[4], masses[4];
  EACH_POINT(i) {
    closing[i] = -point_speed(&bundle->points[i], impact->speeds);
    masses[i] = wide_if(impact->hits[i], 1.0F / bundle->points[i].inverse_mass);
  }
  for (int sweep = 0; sweep < SWEEPS; sweep++)
    EACH_POINT(i) impulses[i] = wide_positive(masses[i] * without_other_points(bundle, i, closing[i], impulses, 1));
  Wide3 sum = wide3(0, 0, 0);
  Wide inverse_mass = wide(0), work = wide(0);
  EACH_POINT(i) {
    sum = wide3_along(sum, point_pattern(&bundle->points[i]), impulses[i]);
    inverse_mass -=
        impulses[i] * without_other_points(bundle, i, -bundle->points[i].inverse_mass * impulses[i], impulses, 1);
    work += impulses[i] * closing[i];
  }
  Wide scale = wide_if(wide_less(wide(1e-30F), inverse_mass), wide_positive(work) / inverse_mass);
  return wide3_scale(sum, (1.0F + bundle->restitution) * scale);
}

bool KERNEL(apply_restitution3)(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  bool bounced = false;
  for (ContactBundle3 *bundle = (ContactBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    const BodyPair3 *pair = &bundle->pair;
    measure_separations3(solver, bundle, false);
    PairMotion before = motion_gather(&solver->rows->velocity, pair), after = before;
    Impact impact;
    if (!find_impact(solver, bundle, &before, &impact)) continue;
    Wide3 impulses = bouncing_impulses(bundle, &impact);
    bounced |= mask_bits(wide_is_positive(impulses.x)) != 0;
    apply_to_patch(&after, bundle, impulses);
    Wide2 friction =
        friction_after(bundle, slip_of(bundle, &after), (Wide2){wide(0), wide(0)}, bundle->friction * impulses.x);
    apply_impulses(&after, pair, bundle->arms,
                   wide3_select(impact.any, along_tangents(bundle, friction), wide3(0, 0, 0)), wide3(0, 0, 0));
    bundle->total_impulse += impulses.x;
    // The bodies are set back by as much as their new velocities will carry them before the impact.
    PairMotion moved = motion_gather(&solver->rows->shift, pair);
    for (int side = 0; side < 2; side++) {
      Wide3 change = wide3_sub(after.linear[side], before.linear[side]);
      moved.linear[side] = wide3_along(moved.linear[side], change, -impact.time);
      moved.angular[side] =
          wide3_along(moved.angular[side], wide3_sub(after.angular[side], before.angular[side]), -impact.time);
      Quad free_velocity = GATHER(solver, pair, side, free_velocity);
      SCATTER(solver, pair, side, free_velocity, quad_of(after.linear[side], free_velocity.w));
      Quad turned = GATHER(solver, pair, side, turned);
      SCATTER(solver, pair, side, turned, quad_of(quad_xyz(turned), wide_select(impact.any, wide(1), turned.w)));
    }
    motion_scatter(&solver->rows->shift, pair, &moved);
    motion_scatter(&solver->rows->velocity, pair, &after);
  }
  return bounced;
}
