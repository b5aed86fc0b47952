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

// The arguments are the inverse effective mass along the tangents.
SIMD_INLINE void set_friction_masses(ContactBundle3 *bundle, Wide uu, Wide uv, Wide vv) {
  Wide per_largest = wide_inverse_or_zero(wide_max(uu, vv) + wide_abs(uv));
  Wide a = uu * per_largest + 1e-4F, b = uv * per_largest, c = vv * per_largest + 1e-4F;
  Wide scale = per_largest / (a * c - b * b);
  bundle->sticking_uu = c * scale, bundle->sticking_uv = -b * scale, bundle->sticking_vv = a * scale;
  bundle->sliding_mass = per_largest;
}

SIMD_INLINE void update_sided_masses(ContactBundle3 *bundle, const SolverContext3 *solver, bool is_one_sided) {
  BodyPair3 *pair = &bundle->pair;
  const Wide3 *axes = bundle->axes;
  for (int side = is_one_sided; side < 2; side++) gather_inertia(pair, solver, side);
  Wide3 inverse_mass = wide3_add(pair->inverse_mass[0], pair->inverse_mass[1]), levers[3][2];
  // What a unit impulse along each axis does to the speeds along the axes before it and itself, and to the turning.
  Wide along[3][3];
  Wide3 about[3];
#pragma GCC unroll 3
  for (int axis = 0; axis < 3; axis++) {
    Wide3 pushed = wide3_times(inverse_mass, axes[axis]), turned[2];
    for (int side = is_one_sided; side < 2; side++) {
      levers[axis][side] = wide3_cross(bundle->arms[side], axes[axis]);
      turned[side] = symmetric_times(&pair->inverse_inertia[side], levers[axis][side]);
    }
    for (int other = 0; other <= axis; other++) {
      Wide turning = wide3_dot(levers[other][1], turned[1]);
      if (!is_one_sided) turning += wide3_dot(levers[other][0], turned[0]);
      along[axis][other] = wide3_dot(axes[other], pushed) + turning;
    }
    about[axis] = axes_in(axes, is_one_sided ? turned[1] : wide3_add(turned[0], turned[1]));
  }
  WideSymmetric inverse_inertia =
      is_one_sided ? pair->inverse_inertia[1] : symmetric_add(&pair->inverse_inertia[0], &pair->inverse_inertia[1]);
  Wide3 spun[2] = {axes_in(axes, symmetric_times(&inverse_inertia, axes[0])),
                   axes_in(axes, symmetric_times(&inverse_inertia, axes[1]))};
  WideSymmetric response = {{along[0][0], wide3_dot(axes[2], symmetric_times(&inverse_inertia, axes[2])), spun[1].y},
                            -about[0].z,
                            about[0].y,
                            -spun[1].z};
  bundle->twist_mass = wide_inverse_or_zero(spun[0].x);
  bundle->twist_per_patch = (Wide3){about[0].x, -spun[0].z, spun[0].y};
  for (int axis = 1; axis < 3; axis++)
    bundle->slip_per_patch[axis - 1] = (Wide3){along[axis][0], -about[axis].z, about[axis].y};
  bundle->slip_per_twist = (Wide2){about[1].x, about[2].x};
  set_friction_masses(bundle, along[1][1], along[2][1], along[2][2]);
  // A point that frozen axes all but hold would otherwise take a huge impulse.
  Wide least = wide3_size(inverse_mass) * 1e-4F;
  EACH_POINT(i) {
    Wide3 speeds = symmetric_times(&response, point_pattern(&bundle->points[i]));
    Wide own = point_speed(&bundle->points[i], speeds);
    bundle->points[i].inverse_mass = wide_if(wide_less(least, own), own);
    for (int k = 0; k < i; k++) COUPLING(bundle, i, k) = point_speed(&bundle->points[k], speeds);
  }
}

static void update_masses(ContactBundle3 *bundle, const SolverContext3 *solver) {
  bundle->is_one_sided ? update_sided_masses(bundle, solver, true) : update_sided_masses(bundle, solver, false);
}

// A static side has a row of its own, which comes after those of the bodies.
SIMD_INLINE bool is_first_static(const BodyPair3 *pair, const Batch *batch) {
  bool is_static = batch->kind == KIND_STATIC_CONTACT;
  for (int lane = 0; lane < LANES && is_static; lane++) is_static = pair->rows[0][lane] >= pair->rows[1][lane];
  return is_static;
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
    bundle->is_one_sided = is_first_static(&bundle->pair, batch);
    if (bundle->is_one_sided)
      bundle->pair.inverse_inertia[0] = (WideSymmetric){wide3(0, 0, 0), wide(0), wide(0), wide(0)};
    update_masses(bundle, solver);
  }
  return false;
}

SIMD_INLINE void warm_start_bundle(const SolverContext3 *solver, ContactBundle3 *bundle, bool is_one_sided) {
  if (solver->has_bounces) measure_separations3(solver, bundle, is_one_sided);
  Wide3 sum = wide3(0, 0, 0);
  for (int i = 0; i < 4; i++) sum = wide3_along(sum, point_pattern(&bundle->points[i]), bundle->points[i].impulse);
  PairMotion velocity = sided_motion_gather(&solver->rows->velocity, &bundle->pair, is_one_sided);
  apply_impulses(&velocity, &bundle->pair, bundle->arms,
                 wide3_along(along_tangents(bundle, bundle->friction_impulse), bundle->axes[0], sum.x),
                 wide3_add(wide3_along(patch_torque(bundle, sum), bundle->axes[0], bundle->twist_impulse),
                           bundle->rolling_impulse));
  motion_scatter(&solver->rows->velocity, &bundle->pair, &velocity);
}

static bool warm_start(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  for (ContactBundle3 *bundle = (ContactBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    batch_prefetch(batch, begin + 1, sizeof *bundle);
    bundle->is_one_sided ? warm_start_bundle(solver, bundle, true) : warm_start_bundle(solver, bundle, false);
  }
  return false;
}

// Each point's impulse is zero, or else makes its speed + bias + compliance * (the impulse's change) come to zero. The
// points are swept forwards and backwards, so that none is favoured and a box does not lean. Returns the change, as
// impulses on the patch.
SIMD_INLINE Wide3 solve_points(ContactBundle3 *bundle, Wide3 speeds, const Wide bias[4], const Wide compliance[4]) {
  static const int order[] = {0, 1, 2, 3, 2, 1, 0, 3};
  Wide closing[4], masses[4], changes[4];
  EACH_POINT(i) {
    closing[i] = -bias[i] - point_speed(&bundle->points[i], speeds);
    masses[i] = wide_inverse_or_zero(bundle->points[i].inverse_mass + compliance[i]);
  }
#pragma GCC unroll 8
  for (int turn = 0; turn < (int)COUNT_OF(order); turn++) {
    int i = order[turn];
    Wide left = turn < 4 ? closing[i] : without_other_points(bundle, i, closing[i], changes, -1);
    for (int k = 0; turn < 4 && k < i; k++) left -= COUPLING(bundle, i, k) * changes[k];
    changes[i] = wide_max(masses[i] * left, -bundle->points[i].impulse);
  }
  // Point 2 is the first whose change is final, so the sum can start while the others are still being solved.
  Wide3 sum = wide3_scale(point_pattern(&bundle->points[2]), changes[2]);
  EACH_POINT(i) {
    bundle->points[i].impulse += changes[i];
    if (i != 2) sum = wide3_along(sum, point_pattern(&bundle->points[i]), changes[i]);
  }
  return sum;
}

// A point that is still apart may close its gap and no more.
SIMD_INLINE void solve_bundle(const SolverContext3 *solver, ContactBundle3 *bundle, const Batch *batch, Softness soft,
                              bool is_one_sided) {
  PairMotion velocity = sided_motion_gather(&solver->rows->velocity, &bundle->pair, is_one_sided);
  Wide3 speeds = patch_speeds(bundle, &velocity);
  Wide bias[4], compliance[4];
  EACH_POINT(i) {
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
      Mask leaves = wide_less(wide(solver->settling_speed), point_speed(point, speeds));
      push = wide_select(mask_and(wide_less(wide(ELASTIC), bundle->restitution), leaves), wide_positive(push), push);
    }
    bias[i] = wide_select(apart, point->separation * solver->per_h, push);
  }
  apply_to_patch(&velocity, bundle, solve_points(bundle, speeds, bias, compliance));
  motion_scatter(&solver->rows->velocity, &bundle->pair, &velocity);
}

static bool solve(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  const Softness soft = softness(cycles_of(solver, batch), CONTACT_DAMPING, solver->per_h);
  for (ContactBundle3 *bundle = (ContactBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    batch_prefetch(batch, begin + 1, sizeof *bundle);
    bundle->is_one_sided ? solve_bundle(solver, bundle, batch, soft, true)
                         : solve_bundle(solver, bundle, batch, soft, false);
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
             (Quad){wide_snap(bundle->total_impulse), wide_snap(nearest), wide(0), wide(0)});
  float angle = 2 * (float)PI * cycles_of(solver, batch);
  record_error3(solver, &bundle->pair,
                deflection * (solver->h * solver->scaling.stiffness_scale / (angle * angle)) *
                    wide_inverse_or_zero(bundle->margin));
}

// A torque against the relative turning, once the bodies have had the given impulses. Returns its change, and adds the
// effect of that to the slip. The trace bounds the inverse inertia about any axis.
SIMD_INLINE Wide3 resist_rolling(ContactBundle3 *bundle, PairMotion velocity, Wide3 impulse, Wide3 angular,
                                 Wide2 *slip) {
  const WideSymmetric *inertias = bundle->pair.inverse_inertia;
  apply_impulses(&velocity, &bundle->pair, bundle->arms, impulse, angular);
  Wide mass = wide_inverse_or_zero(wide3_size(wide3_add(inertias[0].diagonal, inertias[1].diagonal)));
  Wide3 rolling = wide3_limited(wide3_along(bundle->rolling_impulse, relative_turn(&velocity), -mass),
                                bundle->rolling_arm * load_of(bundle));
  Wide3 change = wide3_sub(rolling, bundle->rolling_impulse);
  Wide3 moved = wide3_add(wide3_cross(symmetric_times(&inertias[0], change), bundle->arms[0]),
                          wide3_cross(symmetric_times(&inertias[1], change), bundle->arms[1]));
  *slip = wide2_add(*slip, (Wide2){wide3_dot(bundle->axes[1], moved), wide3_dot(bundle->axes[2], moved)});
  bundle->rolling_impulse = rolling;
  return change;
}

// Gives the bodies the change of the points' impulses, and the friction that follows it.
SIMD_INLINE void apply_with_friction(ContactBundle3 *bundle, PairMotion *velocity, Wide3 patch, Wide twisting,
                                     Wide2 slip) {
  Wide most = bundle->friction * load_of(bundle), most_twist = most * bundle->twist_arm;
  twisting += wide3_dot(bundle->twist_per_patch, patch);
  Wide twist = wide_clamp(bundle->twist_impulse - bundle->twist_mass * twisting, -most_twist, most_twist);
  Wide twist_change = twist - bundle->twist_impulse;
  slip = wide2_add(slip,
                   (Wide2){wide3_dot(bundle->slip_per_patch[0], patch), wide3_dot(bundle->slip_per_patch[1], patch)});
  slip = wide2_along(slip, bundle->slip_per_twist, twist_change);
  Wide3 impulse = wide3_scale(bundle->axes[0], patch.x);
  Wide3 angular = wide3_along(patch_torque(bundle, patch), bundle->axes[0], twist_change);
  if (mask_bits(wide_is_positive(bundle->rolling_arm)))
    angular = wide3_add(angular, resist_rolling(bundle, *velocity, impulse, angular, &slip));
  Wide2 friction = friction_after(bundle, slip, bundle->friction_impulse, most);
  impulse = wide3_add(impulse, along_tangents(bundle, wide2_sub(friction, bundle->friction_impulse)));
  apply_impulses(velocity, &bundle->pair, bundle->arms, impulse, angular);
  bundle->twist_impulse = twist;
  bundle->friction_impulse = friction;
}

// A bouncy contact must not absorb an impact. So a point that bears no load leaves whatever approaches to the next
// substep's bounce.
SIMD_INLINE void relax_bundle(const SolverContext3 *solver, ContactBundle3 *bundle, bool is_one_sided) {
  measure_separations3(solver, bundle, is_one_sided);
  PairMotion velocity = sided_motion_gather(&solver->rows->velocity, &bundle->pair, is_one_sided);
  Mask waits = mask_but(wide_is_positive(bundle->restitution), wide_is_positive(load_of(bundle)));
  Wide bias[4], compliance[4];
  for (int i = 0; i < 4; i++) {
    bias[i] = wide_select(waits, wide(NO_CONTACT_POINT), wide_positive(bundle->points[i].separation) * solver->per_h);
    compliance[i] = wide(0);
  }
  Wide twisting = wide3_dot(bundle->axes[0], relative_turn(&velocity));
  Wide2 slip = slip_of(bundle, &velocity);
  Wide3 patch = solve_points(bundle, patch_speeds(bundle, &velocity), bias, compliance);
  apply_with_friction(bundle, &velocity, patch, twisting, slip);
  bundle->total_impulse += load_of(bundle);
  motion_scatter(&solver->rows->velocity, &bundle->pair, &velocity);
}

static bool relax(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  bool inertia_changed = atomic_load_explicit(solver->inertia_changed, memory_order_relaxed);
  for (ContactBundle3 *bundle = (ContactBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    if (inertia_changed) update_masses(bundle, solver);
    bundle->is_one_sided ? relax_bundle(solver, bundle, true) : relax_bundle(solver, bundle, false);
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
