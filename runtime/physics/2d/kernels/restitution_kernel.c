// Restitution in the soft step, by Newton's law: λ = (1 + e) * closing speed / (J M⁻¹ Jᵀ). Each impact is between two
// bodies alone, so it cannot add energy. The pass is repeated while impacts lead to others, which sends one ball out of
// a Newton's cradle. An impact takes place at its own moment within the substep: the bodies are set back by as much as
// their new velocities will carry them before that moment.
// Resolving impacts pair by pair is as in Mirtich, "Impulse-based Dynamic Simulation of Rigid Body Systems" (1996).
#include "2d/kernels/contact_bundle.h"
#include "2d/world/world.h"

typedef struct ImpactLanes {
  Mask hits[2];
  Wide speed[2];
  Wide time;
  Mask is_held;
} ImpactLanes;

SIMD_INLINE PairState pair_add_scaled(PairState m, PairState change, Wide factor) {
  return (PairState){{m.a.x + change.a.x * factor, m.a.y + change.a.y * factor, m.a.z + change.a.z * factor, m.a.w},
                     {m.b.x + change.b.x * factor, m.b.y + change.b.y * factor, m.b.z + change.b.z * factor, m.b.w}};
}

// Whether constraints pushed either body in the substep before.
SIMD_INLINE Mask is_held(PairState velocity, PairState free_velocity) {
  PairState pushed = pair_add_scaled(velocity, free_velocity, wide(-1));
  Wide push = wide_abs(pushed.a.x) + wide_abs(pushed.a.y) + wide_abs(pushed.b.x) + wide_abs(pushed.b.y);
  Wide speed = wide_abs(velocity.a.x) + wide_abs(velocity.a.y) + wide_abs(velocity.b.x) + wide_abs(velocity.b.y);
  return wide_less(speed * VELOCITY_ROUNDING, push);
}

// The speed that the contact's load gives in a substep.
SIMD_INLINE Wide load_of(const ContactBundle *bundle) {
  return (bundle->points[0].impulse + bundle->points[1].impulse) *
         (bundle->pair.inverse_mass[0] + bundle->pair.inverse_mass[1]);
}

SIMD_INLINE Wide least_speed_under(const SolverContext *solver, Wide load) {
  return MIN_BOUNCE_SPEED + SETTLING_TIME * solver->per_h * load;
}

// Bodies in free fall are pressed together only by the difference of their accelerations. If either is held, it may
// stand still under the whole of the other's.
SIMD_INLINE Wide least_bouncing_speed(const SolverContext *solver, const ContactBundle *bundle, PairState gained,
                                      Mask held) {
  Wide a = wide2_dot((Wide2){gained.a.x, gained.a.y}, bundle->normal),
       b = wide2_dot((Wide2){gained.b.x, gained.b.y}, bundle->normal);
  Wide weight = wide_select(held, wide_max(wide_abs(a), wide_abs(b)), wide_abs(a - b));
  return least_speed_under(solver, wide_max(weight, load_of(bundle)));
}

SIMD_INLINE ImpactLanes find_impact(const SolverContext *solver, const ContactBundle *bundle, PairState velocity) {
  ImpactLanes impact = {.time = wide(solver->h)};
  for (int i = 0; i < 2; i++) {
    impact.speed[i] = -jacobian_times(velocity, normal_jacobian(bundle, i));
    impact.hits[i] = mask_and(wide_less(wide_max(bundle->points[i].separation, wide(MIN_BOUNCE_SPEED * solver->h)),
                                        impact.speed[i] * solver->h),
                              wide_is_positive(bundle->restitution));
    impact.hits[i] = mask_and(impact.hits[i], wide_less(least_speed_under(solver, load_of(bundle)), impact.speed[i]));
  }
  if (!mask_bits(mask_or(impact.hits[0], impact.hits[1]))) return impact;
  PairState velocity_delta = pair_gather(solver->velocity_delta, &bundle->pair);
  impact.is_held = is_held(pair_gather(solver->velocity, &bundle->pair), velocity);
  Wide least = least_bouncing_speed(solver, bundle, velocity_delta, impact.is_held);
  for (int i = 0; i < 2; i++) {
    impact.hits[i] = mask_and(impact.hits[i], wide_less(least, impact.speed[i]));
    impact.time =
        wide_select(impact.hits[i],
                    wide_min(impact.time, wide_positive(bundle->points[i].separation) / impact.speed[i]), impact.time);
  }
  // The velocities already hold the whole substep's acceleration; what comes after the impact must not be bounced.
  for (int i = 0; i < 2; i++)
    impact.speed[i] = wide_positive(impact.speed[i] + jacobian_times(velocity_delta, normal_jacobian(bundle, i)) *
                                                          (1.0F - impact.time * solver->per_h));
  return impact;
}

// A face that lands flat bounces off both points at once, if both would push; otherwise the faster point goes first.
SIMD_INLINE void share_impulse(const ContactBundle *bundle, const ImpactLanes *impact, Wide impulses[2]) {
  Wide k00 = bundle->points[0].inverse_mass, k11 = bundle->points[1].inverse_mass, k01 = bundle->coupling,
       determinant = k00 * k11 - k01 * k01;
  Wide both[2] = {(k11 * impact->speed[0] - k01 * impact->speed[1]) / determinant,
                  (k00 * impact->speed[1] - k01 * impact->speed[0]) / determinant};
  Mask flat = mask_and(mask_and(mask_and(impact->hits[0], impact->hits[1]), wide_less(1e-4F * k00 * k11, determinant)),
                       mask_and(wide_is_positive(both[0]), wide_is_positive(both[1])));
  Mask second_alone =
      mask_but(impact->hits[1], mask_but(impact->hits[0], wide_less(impact->speed[0], impact->speed[1])));
  Mask alone[2] = {mask_but(impact->hits[0], second_alone), second_alone};
  for (int i = 0; i < 2; i++)
    impulses[i] = (1.0F + bundle->restitution) *
                  wide_select(flat, both[i], wide_if(alone[i], impact->speed[i] / bundle->points[i].inverse_mass));
}

SIMD_INLINE PairState velocity_change(ContactBundle *bundle, const ImpactLanes *impact, PairState velocity) {
  Wide impulses[2];
  share_impulse(bundle, impact, impulses);
  PairState change = {0};
  for (int i = 0; i < 2; i++) apply_impulse(&change, &bundle->pair, normal_jacobian(bundle, i), impulses[i]);
  Wide total = impulses[0] + impulses[1], max_friction = bundle->friction * total;
  apply_impulse(
      &change, &bundle->pair, friction_jacobian(bundle),
      wide_clamp(sticking_impulse(bundle, pair_add_scaled(velocity, change, wide(1))), -max_friction, max_friction));
  bundle->total_impulse += total;
  return change;
}

// The last column of both velocities says that a bounce has moved the body since its separations were measured. The
// next substep's integration clears it.
SIMD_INLINE void mark_set_back(PairState *velocity, Mask lanes) {
  velocity->a.w = wide_select(lanes, wide(1), velocity->a.w);
  velocity->b.w = wide_select(lanes, wide(1), velocity->b.w);
}

// Impacts are detected from the free velocities. The solver's velocities include the warm start, which is only an
// estimate, and restitution would turn its error into real motion.
bool KERNEL(apply_restitution)(const SolverContext *solver, const Batch *batch, int begin, int end) {
  bool bounced = false;
  for (ContactBundle *bundle = (ContactBundle *)batch->bundles + begin; begin < end; begin++, bundle++) {
    const BodyPair *pair = &bundle->pair;
    PairState free_velocity = pair_gather(solver->free_velocity, pair);
    if (mask_bits(wide_is_positive(free_velocity.a.w + free_velocity.b.w)))
      measure_separations(bundle, pair_gather(solver->position_delta, pair));
    ImpactLanes impact = find_impact(solver, bundle, free_velocity);
    Mask hits = mask_or(impact.hits[0], impact.hits[1]);
    if (!mask_bits(hits)) continue;
    bounced = true;
    PairState change = velocity_change(bundle, &impact, free_velocity), velocity = pair_gather(solver->velocity, pair);
    PairState position_delta = pair_gather(solver->position_delta, pair);
    mark_set_back(&velocity, hits);
    mark_set_back(&free_velocity, hits);
    // A bounce between two bodies alone is right only while nothing else holds them.
    raise_alarm(&position_delta, hits, ALARM_BOUNCED);
    raise_alarm(&position_delta, mask_and(hits, impact.is_held), ALARM_INEXACT);
    pair_scatter(solver->position_delta, pair, pair_add_scaled(position_delta, change, -impact.time));
    // Both velocities change equally, so that the impact's impulse is not repeated by the next substep's warm start.
    pair_scatter(solver->velocity, pair, pair_add_scaled(velocity, change, wide(1)));
    pair_scatter(solver->free_velocity, pair, pair_add_scaled(free_velocity, change, wide(1)));
  }
  return bounced;
}
