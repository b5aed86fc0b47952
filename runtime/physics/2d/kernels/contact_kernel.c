// Contacts in the soft step; see stepper/solver_context.h. With normal n, and arms r from the centres of mass to a
// point,
//   J v = n · (v₂ - v₁) + (r₂ × n) ω₂ - (r₁ × n) ω₁,    λ ≥ 0.
// A contact's two points are solved together, as a 2 by 2 linear complementarity problem. Friction is one row along the
// tangent, with |λ| ≤ μ (λ₁ + λ₂).
// The method is the soft step of Catto, "Solver2D" (2024).
#include "2d/kernels/contact_bundle.h"
#include "2d/world/world.h"

// Keeps two points that act alike, as on a body that cannot turn, solvable together.
#define REGULARITY 1e-4F
// Margins of overlap with a static body that raise an alarm, unless the step took away the second many of them.
#define MAX_STATIC_DEPTH 1.0F
#define LEAVING_DISTANCE 0.05F

static float cycles_of(const SolverContext *solver, const Batch *batch) {
  return solver->scaling.frequency_scale * (batch->kind == KIND_CONTACT ? CONTACT_CYCLES : STATIC_CYCLES);
}

SIMD_INLINE Mask is_elastic(const ContactBundle *bundle) { return wide_less(wide(ELASTIC), bundle->restitution); }

static bool prepare(const SolverContext *solver, const Batch *batch, int begin, int end) {
  static const Contact spare = {0};
  for (int index = begin; index < end; index++) {
    ContactBundle *bundle = (ContactBundle *)batch->bundles + index;
    void *lanes[LANES];
    bundle_records(batch, index, solver->world->contacts.items, sizeof(Contact), (void *)&spare, lanes);
    const void *const *contacts = (const void *const *)lanes;
    body_pair_prepare(&bundle->pair, solver, batch, index);
    Quad facing = quad_load(contacts, offsetof(Contact, manifold.normal_x));
    Quad levers = quad_load(contacts, offsetof(Contact, manifold.lever));
    Quad sliding = quad_load(contacts, offsetof(Contact, manifold.friction_lever));
    Quad forces = quad_load(contacts, offsetof(Contact, force)),
         material = quad_load(contacts, offsetof(Contact, friction));
    bundle->normal = (Wide2){facing.x, facing.y};
    bundle->points[0] = (BundlePoint){{levers.x, levers.y}, wide(0), facing.z, forces.x * solver->h};
    bundle->points[1] = (BundlePoint){{levers.z, levers.w}, wide(0), facing.w, forces.y * solver->h};
    bundle->friction_lever[0] = sliding.x;
    bundle->friction_lever[1] = sliding.y;

    bundle->friction_impulse = forces.z * solver->h;
    bundle->friction = material.x;
    bundle->restitution = material.y;
    bundle->surface_speed = material.z;
    bundle->margin = material.w;
    bundle->total_impulse = wide(0);

    PairState velocity = pair_gather(solver->velocity, &bundle->pair);
    for (int i = 0; i < 2; i++) {
      bundle->start_separation[i] = bundle->points[i].separation;
      bundle->points[i].inverse_mass =
          inverse_effective_mass(&bundle->pair, normal_jacobian(bundle, i), normal_jacobian(bundle, i));
      apply_impulse(&velocity, &bundle->pair, normal_jacobian(bundle, i), bundle->points[i].impulse);
    }
    bundle->coupling = inverse_effective_mass(&bundle->pair, normal_jacobian(bundle, 0), normal_jacobian(bundle, 1));
    apply_impulse(&velocity, &bundle->pair, friction_jacobian(bundle), bundle->friction_impulse);
    pair_scatter(solver->velocity, &bundle->pair, velocity);
  }
  return false;
}

// Solves both points at once, so that neither is favoured and a box does not lean. Each impulse is zero, or else makes
// speed + stiffness * (impulse - impulse so far) + the other point's effect come to zero.
SIMD_INLINE void solve_points(ContactBundle *bundle, PairState *velocity, const Wide speed[2],
                              const Wide stiffness[2]) {
  BundlePoint *points = bundle->points;
  Wide coupling = bundle->coupling, wanted[2], alone[2];
  for (int i = 0; i < 2; i++) {
    wanted[i] = stiffness[i] * points[i].impulse + coupling * points[1 - i].impulse - speed[i];
    alone[i] = wide_positive(wanted[i] / stiffness[i]);
  }
  Wide scale = 1.0F / (stiffness[0] * stiffness[1] - coupling * coupling);
  Wide both[2] = {(stiffness[1] * wanted[0] - coupling * wanted[1]) * scale,
                  (stiffness[0] * wanted[1] - coupling * wanted[0]) * scale};
  Mask shared = wide_is_positive(wide_min(both[0], both[1])), second_needed = wide_less(coupling * alone[0], wanted[1]);
  Wide impulses[2] = {wide_select(shared, both[0], wide_select(second_needed, wide(0), alone[0])),
                      wide_select(shared, both[1], wide_if(second_needed, alone[1]))};
  Wide first = impulses[0] - points[0].impulse, second = impulses[1] - points[1].impulse;
  JacobianRow sum = {wide2_scale(bundle->normal, first + second),
                     points[0].lever[0] * first + points[1].lever[0] * second,
                     points[0].lever[1] * first + points[1].lever[1] * second};
  apply_impulse(velocity, &bundle->pair, sum, wide(1));
  points[0].impulse = impulses[0];
  points[1].impulse = impulses[1];
}

// A point that is still apart may close its gap and no more.
static bool solve(const SolverContext *solver, const Batch *batch, int begin, int end) {
  const float per_h = solver->per_h;
  const Softness soft = softness(cycles_of(solver, batch), CONTACT_DAMPING, per_h);
  const bool is_static = batch->kind == KIND_STATIC_CONTACT;
  Float4 *velocities = solver->velocity;
  for (ContactBundle *bundle = (ContactBundle *)batch->bundles + begin; begin < end; begin++, bundle++) {
    batch_prefetch(batch, begin + 2, sizeof *bundle);
    PairState velocity = pair_gather(velocities, &bundle->pair);
    if (solver->has_bounces) bundle->warm_impulse = bundle->points[0].impulse + bundle->points[1].impulse;
    Wide speed[2], stiffness[2];
    for (int i = 0; i < 2; i++) {
      const BundlePoint *point = &bundle->points[i];
      Mask apart = wide_is_positive(point->separation);
      Wide compliance = point->inverse_mass * soft.compliance;
      Wide error = point->separation * soft.rate, yielded = compliance * point->impulse,
           fastest = wide(-MAX_PARTING_SPEED);
      Wide bias = wide_max(error, fastest) + yielded;
      if (is_static) bias = wide_max(error + wide_min(yielded, bundle->margin * (soft.rate * STATIC_DEPTH)), fastest);
      Wide parting = jacobian_times(velocity, normal_jacobian(bundle, i));
      // What has bounced leaves an overlap by itself, and lifting it out would add energy.
      if (solver->has_bounces)
        bias = wide_select(mask_and(is_elastic(bundle), wide_less(wide(solver->settling_speed), parting)),
                           wide_positive(bias), bias);
      speed[i] = parting + wide_select(apart, point->separation * per_h, bias);
      stiffness[i] = point->inverse_mass + wide_select(apart, point->inverse_mass * REGULARITY, compliance);
    }
    solve_points(bundle, &velocity, speed, stiffness);
    pair_scatter(velocities, &bundle->pair, velocity);
  }
  return false;
}

SIMD_INLINE void store(const SolverContext *solver, const Batch *batch, int index) {
  const ContactBundle *bundle = (const ContactBundle *)batch->bundles + index;
  const BundlePoint *points = bundle->points;
  Contact spare;
  void *contacts[LANES];
  bundle_records(batch, index, solver->world->contacts.items, sizeof(Contact), &spare, contacts);
  quad_store(contacts, offsetof(Contact, manifold.normal_x),
             (Quad){bundle->normal.x, bundle->normal.y, points[0].separation, points[1].separation});
  quad_store(contacts, offsetof(Contact, force),
             (Quad){wide_snap(points[0].impulse * solver->per_h), wide_snap(points[1].impulse * solver->per_h),
                    wide_snap(bundle->friction_impulse * solver->per_h), wide_snap(bundle->total_impulse)});
  Wide start_gap = wide_min(bundle->start_separation[0], bundle->start_separation[1]);
  Mask is_deep = wide_less(wide_min(points[0].separation, points[1].separation),
                           wide_min(start_gap + bundle->margin * LEAVING_DISTANCE, bundle->margin * -MAX_STATIC_DEPTH));
  if (batch->kind == KIND_STATIC_CONTACT) {
    record_alarm(solver, &bundle->pair, wide_is_positive(bundle->margin), ALARM_NEAR_STATIC);
    record_alarm(solver, &bundle->pair, is_deep, ALARM_IN_STATIC);
  }
  Wide deflection = wide_max(points[0].impulse * points[0].inverse_mass, points[1].impulse * points[1].inverse_mass);
  float angle = 2 * (float)PI * cycles_of(solver, batch);
  record_constraint_error(solver, &bundle->pair, deflection * (solver->h / (angle * angle)) / bundle->margin);
}

// A bouncy contact must not absorb an impact. So one that bears no load leaves whatever approaches to the next
// substep's bounce, and so does an elastic one that has just met a fast approach, by taking back its impulse.
SIMD_INLINE void leave_to_bounce(const SolverContext *solver, const ContactBundle *bundle, Wide speed[2]) {
  const BundlePoint *points = bundle->points;
  Wide undone[2], closing = wide(0);
  for (int i = 0; i < 2; i++) {
    undone[i] =
        points[i].inverse_mass * (1 + REGULARITY) * points[i].impulse + bundle->coupling * points[1 - i].impulse;
    closing = wide_max(closing, undone[i] - speed[i]);
  }
  Mask is_impact = mask_but(mask_and(is_elastic(bundle), wide_less(wide(solver->settling_speed), closing)),
                            wide_is_positive(bundle->warm_impulse));
  Mask waits = mask_but(wide_is_positive(bundle->restitution),
                        mask_but(wide_is_positive(points[0].impulse + points[1].impulse), is_impact));
  for (int i = 0; i < 2; i++) speed[i] = wide_select(waits, 2.0F * undone[i], speed[i]);
}

static bool relax(const SolverContext *solver, const Batch *batch, int begin, int end) {
  const float per_h = solver->per_h;
  Float4 *velocities = solver->velocity;
  for (ContactBundle *bundle = (ContactBundle *)batch->bundles + begin; begin < end; begin++, bundle++) {
    measure_separations(bundle, pair_gather(solver->position_delta, &bundle->pair));
    PairState velocity = pair_gather(velocities, &bundle->pair);
    Wide speed[2], stiffness[2];
    for (int i = 0; i < 2; i++) {
      const BundlePoint *point = &bundle->points[i];
      speed[i] = jacobian_times(velocity, normal_jacobian(bundle, i)) + wide_positive(point->separation) * per_h;
      stiffness[i] = point->inverse_mass * (1 + REGULARITY);
    }
    if (solver->has_bounces) leave_to_bounce(solver, bundle, speed);
    solve_points(bundle, &velocity, speed, stiffness);
    Wide load = bundle->points[0].impulse + bundle->points[1].impulse, max_friction = bundle->friction * load;
    Wide friction =
        wide_clamp(bundle->friction_impulse + sticking_impulse(bundle, velocity), -max_friction, max_friction);
    apply_impulse(&velocity, &bundle->pair, friction_jacobian(bundle), friction - bundle->friction_impulse);
    bundle->friction_impulse = friction;
    bundle->total_impulse += load;
    pair_scatter(velocities, &bundle->pair, velocity);
    if (solver->is_last) store(solver, batch, begin);
  }
  return false;
}

const ConstraintKernels KERNEL(contact_kernels) = {
    .bundle_size = sizeof(ContactBundle),
    .passes = {[PASS_PREPARE] = prepare,
               [PASS_RESTITUTION] = KERNEL(apply_restitution),
               [PASS_SOLVE] = solve,
               [PASS_RELAX] = relax,
               [PASS_PREPARE_ROLLING] = KERNEL(prepare_rolling),
               [PASS_ROLLING] = KERNEL(resist_rolling)},
};
