// Contacts in the 3D soft step. With normal n, and arms r from the centres of mass to a point,
//   J v = n · (v₂ + ω₂ × r₂ - v₁ - ω₁ × r₁),    λ ≥ 0.
// Friction is a disc along the tangents, |λ| ≤ μ Σ λ, and a torque about the normal. See contact_bundle.h.
#include "3d/kernels/contact_bundle.h"

// Without a load to go by, friction acts among the points that are within this many margins of the deepest.
#define BEARING_GAP 0.25F

static float cycles_of(const SolverContext3 *solver, const Batch *batch) {
  return solver->scaling.frequency_scale * (batch->kind == KIND_CONTACT ? CONTACT_CYCLES : STATIC_CYCLES);
}

SIMD_INLINE void contacts_of(const SolverContext3 *solver, const Batch *batch, int bundle, Contact3 *spare,
                             void *lanes[LANES]) {
  Contact3 *contacts = solver->world->contacts.items;
  EACH_LANE(lane) {
    int index = bundle * LANES + lane;
    if (index + LANES < batch->prefetchable)
      prefetch_bytes(&contacts[batch->edges[index + LANES].constraint], offsetof(Contact3, pair));
    lanes[lane] = index < batch->count ? &contacts[batch->edges[index].constraint] : spare;
  }
}

SIMD_INLINE void update_masses(ContactBundle3 *bundle, const SolverContext3 *solver) {
  BodyPair3 *pair = &bundle->pair;
  const Wide3 *axes = bundle->axes;
  gather_inertias(pair, solver);
  Wide3 inverse_mass = wide3_add(pair->inverse_mass[0], pair->inverse_mass[1]), spun[3];
  Wide parting = wide3_dot(axes[0], wide3_times(inverse_mass, axes[0]));
  Wide3 scaled = wide3_times(inverse_mass, axes[1]), tilted = wide3(0, 0, 0);
  Wide uu = wide3_dot(axes[1], scaled), uv = wide3_dot(axes[2], scaled),
       vv = wide3_dot(axes[2], wide3_times(inverse_mass, axes[2]));
  for (int side = 0; side < 2; side++) {
    Wide3 levers[3], turned[3];
    for (int axis = 0; axis < 3; axis++) {
      levers[axis] = wide3_cross(bundle->arms[side], axes[axis]);
      turned[axis] = symmetric_times(&pair->inverse_inertia[side], levers[axis]);
      Wide3 own = symmetric_times(&pair->inverse_inertia[side], axes[axis]);
      spun[axis] = side ? wide3_add(spun[axis], own) : own;
    }
    parting += wide3_dot(levers[0], turned[0]);
    tilted = wide3_add(tilted, turned[0]);
    uu += wide3_dot(levers[1], turned[1]), uv += wide3_dot(levers[1], turned[2]), vv += wide3_dot(levers[2], turned[2]);
  }
  bundle->response = (WideSymmetric){{parting, wide3_dot(axes[2], spun[2]), wide3_dot(axes[1], spun[1])},
                                     -wide3_dot(axes[2], tilted),
                                     wide3_dot(axes[1], tilted),
                                     -wide3_dot(axes[1], spun[2])};
  bundle->sliding_uu = uu, bundle->sliding_uv = uv, bundle->sliding_vv = vv;
  bundle->twist_mass = wide_inverse_or_zero(wide3_dot(axes[0], spun[0]));
  // A point that frozen axes all but hold would otherwise take a huge impulse.
  Wide least = wide3_size(inverse_mass) * 1e-4F;
  for (BundlePoint3 *point = bundle->points; point < bundle->points + 4; point++) {
    Wide own = point_speed(point, symmetric_times(&bundle->response, point_pattern(point)));
    point->inverse_mass = wide_if(wide_less(least, own), own);
  }
}

// Duff et al., "Building an Orthonormal Basis, Revisited".
SIMD_INLINE void choose_tangents(Wide3 axes[3]) {
  Wide3 n = axes[0];
  Wide sign = wide_select(wide_less(n.z, wide(0)), wide(-1), wide(1)), a = -1.0F / (sign + n.z);
  axes[1] = (Wide3){1.0F + sign * n.x * n.x * a, sign * n.x * n.y * a, -sign * n.x};
  axes[2] = wide3_cross(n, axes[1]);
}

SIMD_INLINE void spread(Quad quad, Wide values[4]) {
  values[0] = quad.x, values[1] = quad.y, values[2] = quad.z, values[3] = quad.w;
}

SIMD_INLINE void place_points(ContactBundle3 *bundle, const void *const *contacts, Wide3 offset, float h) {
  Wide x[4], y[4], z[4], gaps[4], separations[4], forces[4], weights[4];
  spread(quad_load(contacts, offsetof(Contact3, arm_x)), x);
  spread(quad_load(contacts, offsetof(Contact3, arm_y)), y);
  spread(quad_load(contacts, offsetof(Contact3, arm_z)), z);
  spread(quad_load(contacts, offsetof(Contact3, gap)), gaps);
  spread(quad_load(contacts, offsetof(Contact3, separation)), separations);
  spread(quad_load(contacts, offsetof(Contact3, force)), forces);
  Mask is_loaded = wide_is_positive(forces[0] + forces[1] + forces[2] + forces[3]);
  Wide total = wide(0), gap = wide(0);
  for (int i = 0; i < 4; i++) {
    weights[i] = wide_select(is_loaded, forces[i], wide_positive(bundle->margin * BEARING_GAP - (gaps[i] - gaps[0])));
    total += weights[i];
  }
  Wide3 center = wide3(0, 0, 0);
  for (int i = 0; i < 4; i++) {
    weights[i] = wide_if(wide_is_positive(total), weights[i] / total);
    center = wide3_along(center, (Wide3){x[i], y[i], z[i]}, weights[i]);
    gap += gaps[i] * weights[i];
  }
  bundle->arms[1] = center;
  bundle->arms[0] = wide3_along(wide3_add(center, offset), bundle->axes[0], -gap);
  bundle->twist_arm = wide(0);
  for (int i = 0; i < 4; i++) {
    Wide3 from_center = wide3_sub((Wide3){x[i], y[i], z[i]}, center);
    Wide2 place = {wide3_dot(from_center, bundle->axes[1]), wide3_dot(from_center, bundle->axes[2])};
    bundle->points[i] = (BundlePoint3){place.x, place.y, wide(0), separations[i], separations[i], forces[i] * h};
    bundle->twist_arm += wide2_length(place) * weights[i];
  }
}

static bool prepare(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  static const Contact3 spare = {.normal = {0, 0, 1}};
  for (ContactBundle3 *bundle = (ContactBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    void *lanes[LANES];
    contacts_of(solver, batch, begin, (Contact3 *)&spare, lanes);
    const void *const *contacts = (const void *const *)lanes;
    body_pair3_prepare(&bundle->pair, solver, batch, begin);
    Quad normal = quad_load(contacts, offsetof(Contact3, normal)),
         offset = quad_load(contacts, offsetof(Contact3, offset));
    Quad surface = quad_load(contacts, offsetof(Contact3, surface_velocity));
    Quad friction = quad_load(contacts, offsetof(Contact3, friction_force)),
         rolling = quad_load(contacts, offsetof(Contact3, rolling_torque));
    bundle->axes[0] = quad_xyz(normal);
    choose_tangents(bundle->axes);
    bundle->margin = normal.w, bundle->friction = offset.w, bundle->restitution = surface.w,
    bundle->rolling_arm = rolling.w;
    Wide3 belt = axes_in(bundle->axes, quad_xyz(surface)), drag = axes_in(bundle->axes, quad_xyz(friction));
    bundle->surface_velocity = (Wide2){belt.y, belt.z};
    bundle->friction_impulse = (Wide2){drag.y * solver->h, drag.z * solver->h};
    bundle->twist_impulse = friction.w * solver->h;
    bundle->rolling_impulse = wide3_scale(quad_xyz(rolling), wide_if(wide_is_positive(rolling.w), wide(solver->h)));
    bundle->total_impulse = wide(0);
    place_points(bundle, contacts, quad_xyz(offset), solver->h);
    update_masses(bundle, solver);
  }
  return false;
}

static bool warm_start(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  for (ContactBundle3 *bundle = (ContactBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    if (solver->has_bounces) measure_separations3(solver, bundle);
    Wide3 sum = wide3(0, 0, 0);
    for (int i = 0; i < 4; i++) sum = wide3_along(sum, point_pattern(&bundle->points[i]), bundle->points[i].impulse);
    PairMotion velocity = motion_gather(&solver->rows->velocity, &bundle->pair);
    apply_impulses(&velocity, &bundle->pair, bundle->arms,
                   wide3_along(along_tangents(bundle, bundle->friction_impulse), bundle->axes[0], sum.x),
                   wide3_add(wide3_along(patch_torque(bundle, sum), bundle->axes[0], bundle->twist_impulse),
                             bundle->rolling_impulse));
    motion_scatter(&solver->rows->velocity, &bundle->pair, &velocity);
  }
  return false;
}

// Each point's impulse is zero, or else makes its speed + bias + compliance * (the impulse's change) come to zero. The
// points are swept forwards and backwards, so that none is favoured and a box does not lean.
SIMD_INLINE void solve_points(ContactBundle3 *bundle, PairMotion *velocity, const Wide bias[4],
                              const Wide compliance[4]) {
  static const int order[] = {0, 1, 2, 3, 2, 1, 0, 3};
  Wide3 speeds = patch_speeds(bundle, velocity), responses[4], sum = wide3(0, 0, 0);
  Wide masses[4], changes[4];
  for (int i = 0; i < 4; i++) {
    const BundlePoint3 *point = &bundle->points[i];
    responses[i] = symmetric_times(&bundle->response, point_pattern(point));
    masses[i] = wide_inverse_or_zero(point->inverse_mass + compliance[i]);
    changes[i] = wide(0);
  }
#pragma GCC unroll 8
  for (size_t turn = 0; turn < COUNT_OF(order); turn++) {
    int i = order[turn];
    const BundlePoint3 *point = &bundle->points[i];
    Wide change =
        wide_max(changes[i] - masses[i] * (point_speed(point, speeds) + (bias[i] + compliance[i] * changes[i])),
                 -point->impulse);
    speeds = wide3_along(speeds, responses[i], change - changes[i]);
    changes[i] = change;
  }
  for (int i = 0; i < 4; i++) {
    bundle->points[i].impulse += changes[i];
    sum = wide3_along(sum, point_pattern(&bundle->points[i]), changes[i]);
  }
  apply_to_patch(velocity, bundle, sum);
}

// A point that is still apart may close its gap and no more.
static bool solve(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  const Softness soft = softness(cycles_of(solver, batch), CONTACT_DAMPING, solver->per_h);
  for (ContactBundle3 *bundle = (ContactBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    PairMotion velocity = motion_gather(&solver->rows->velocity, &bundle->pair);
    Wide bias[4], compliance[4];
    for (int i = 0; i < 4; i++) {
      const BundlePoint3 *point = &bundle->points[i];
      Mask apart = wide_is_positive(point->separation);
      compliance[i] = wide_select(apart, wide(0), point->inverse_mass * soft.compliance);
      Wide error = point->separation * soft.rate, yielded = compliance[i] * point->impulse,
           fastest = wide(-MAX_PARTING_SPEED);
      Wide push = wide_max(error, fastest) + yielded;
      if (batch->kind == KIND_STATIC_CONTACT)
        push = wide_max(error + wide_min(yielded, bundle->margin * (soft.rate * STATIC_DEPTH)), fastest);
      // What has bounced leaves an overlap by itself, and lifting it out would add energy.
      if (solver->has_bounces) {
        Mask leaves = wide_less(wide(solver->settling_speed), point_speed(point, patch_speeds(bundle, &velocity)));
        push = wide_select(mask_and(wide_less(wide(ELASTIC), bundle->restitution), leaves), wide_positive(push), push);
      }
      bias[i] = wide_select(apart, point->separation * solver->per_h, push);
    }
    solve_points(bundle, &velocity, bias, compliance);
    motion_scatter(&solver->rows->velocity, &bundle->pair, &velocity);
  }
  return false;
}

SIMD_INLINE Wide load_of(const ContactBundle3 *bundle) {
  const BundlePoint3 *points = bundle->points;
  return (points[0].impulse + points[1].impulse) + (points[2].impulse + points[3].impulse);
}

SIMD_INLINE void store(const SolverContext3 *solver, const Batch *batch, int index) {
  const ContactBundle3 *bundle = (const ContactBundle3 *)batch->bundles + index;
  Contact3 spare;
  void *contacts[LANES];
  contacts_of(solver, batch, index, &spare, contacts);
  Wide per_h = wide(solver->per_h), forces[4], deflection = wide(0), nearest = wide(NO_CONTACT_POINT);
  for (int i = 0; i < 4; i++) {
    const BundlePoint3 *point = &bundle->points[i];
    forces[i] = wide_snap(point->impulse * per_h);
    deflection = wide_max(deflection, point->impulse * point->inverse_mass);
    nearest = wide_min(nearest, point->separation);
  }
  quad_store(contacts, offsetof(Contact3, force), (Quad){forces[0], forces[1], forces[2], forces[3]});
  quad_store(contacts, offsetof(Contact3, friction_force),
             quad_of(wide3_snap(wide3_scale(along_tangents(bundle, bundle->friction_impulse), per_h)),
                     wide_snap(bundle->twist_impulse * per_h)));
  quad_store(contacts, offsetof(Contact3, rolling_torque),
             quad_of(wide3_snap(wide3_scale(bundle->rolling_impulse, per_h)), bundle->rolling_arm));
  quad_store(contacts, offsetof(Contact3, impulse),
             (Quad){wide_snap(bundle->total_impulse), nearest, wide(0), wide(0)});
  float angle = 2 * (float)PI * cycles_of(solver, batch);
  record_error3(solver, &bundle->pair,
                deflection * (solver->h * solver->scaling.stiffness_scale / (angle * angle)) *
                    wide_inverse_or_zero(bundle->margin));
}

// A torque against the relative turning. The trace bounds the inverse inertia about any axis.
SIMD_INLINE void resist_rolling(ContactBundle3 *bundle, PairMotion *velocity, Wide load) {
  const WideSymmetric *inertias = bundle->pair.inverse_inertia;
  Wide mass = wide_inverse_or_zero(wide3_size(wide3_add(inertias[0].diagonal, inertias[1].diagonal)));
  Wide3 impulse =
      wide3_limited(wide3_along(bundle->rolling_impulse, relative_turn(velocity), -mass), bundle->rolling_arm * load);
  apply_impulses(velocity, &bundle->pair, bundle->arms, wide3(0, 0, 0), wide3_sub(impulse, bundle->rolling_impulse));
  bundle->rolling_impulse = impulse;
}

SIMD_INLINE void apply_friction(ContactBundle3 *bundle, PairMotion *velocity, Wide load) {
  Wide most = bundle->friction * load, most_twist = most * bundle->twist_arm;
  Wide twist =
      wide_clamp(bundle->twist_impulse - bundle->twist_mass * wide3_dot(bundle->axes[0], relative_turn(velocity)),
                 -most_twist, most_twist);
  Wide3 turned = wide3_scale(bundle->axes[0], twist - bundle->twist_impulse);
  velocity->angular[0] = wide3_sub(velocity->angular[0], symmetric_times(&bundle->pair.inverse_inertia[0], turned));
  velocity->angular[1] = wide3_add(velocity->angular[1], symmetric_times(&bundle->pair.inverse_inertia[1], turned));
  bundle->twist_impulse = twist;
  if (mask_bits(wide_is_positive(bundle->rolling_arm))) resist_rolling(bundle, velocity, load);
  Wide2 friction = friction_after(bundle, velocity, bundle->friction_impulse, most);
  apply_impulses(velocity, &bundle->pair, bundle->arms,
                 along_tangents(bundle, wide2_sub(friction, bundle->friction_impulse)), wide3(0, 0, 0));
  bundle->friction_impulse = friction;
}

// A bouncy contact must not absorb an impact. So a point that bears no load leaves whatever approaches to the next
// substep's bounce.
static bool relax(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  bool inertia_changed = atomic_load_explicit(solver->inertia_changed, memory_order_relaxed);
  for (ContactBundle3 *bundle = (ContactBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    if (inertia_changed) update_masses(bundle, solver);
    measure_separations3(solver, bundle);
    PairMotion velocity = motion_gather(&solver->rows->velocity, &bundle->pair);
    Mask waits = mask_but(wide_is_positive(bundle->restitution), wide_is_positive(load_of(bundle)));
    Wide bias[4], compliance[4];
    for (int i = 0; i < 4; i++) {
      bias[i] = wide_select(waits, wide(NO_CONTACT_POINT), wide_positive(bundle->points[i].separation) * solver->per_h);
      compliance[i] = wide(0);
    }
    solve_points(bundle, &velocity, bias, compliance);
    Wide load = load_of(bundle);
    apply_friction(bundle, &velocity, load);
    bundle->total_impulse += load;
    motion_scatter(&solver->rows->velocity, &bundle->pair, &velocity);
    if (solver->is_last) store(solver, batch, begin);
  }
  return false;
}

const ConstraintKernels3 KERNEL(contact_kernels3) = {
    .bundle_size = sizeof(ContactBundle3),
    .passes = {[PASS3_PREPARE] = prepare,
               [PASS3_RESTITUTION] = KERNEL(apply_restitution3),
               [PASS3_WARM_START] = warm_start,
               [PASS3_SOLVE] = solve,
               [PASS3_RELAX] = relax},
};
