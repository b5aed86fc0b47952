// Contacts as the 3D solver holds them through a step.
//
// All of a contact's points share a normal, so they see only three things of the bodies' motion: how fast the centre of
// the patch parts, and how fast the patch tilts along each tangent. A point at (u, v) parts at
//
//   (1, u, v) · (parting, first tilt, second tilt),
//
// and its impulse acts on the same three. Friction sees three more: the twist about the normal, and the slip along each
// tangent. The bundle holds what each impulse does to the speeds that are solved after it, so a pass reads the bodies'
// velocities once and updates them once.
#pragma once

#include "3d/kernels/constraint.h"

typedef struct BundlePoint3 {
  Wide u, v;
  Wide inverse_mass; // the speed that a unit impulse gives it
  Wide start_separation, separation;
  Wide impulse; // in this substep
} BundlePoint3;

// Friction acts at the centre, which is where the load was centred in the last step.
typedef struct ContactBundle3 {
  BodyPair3 pair;
  Wide3 axes[3]; // the normal, and two tangents
  Wide3 arms[2];
  BundlePoint3 points[4];
  Wide couplings[6]; // for each two points, the speed that a unit impulse at one gives the other
  Wide3 twist_per_patch, slip_per_patch[2];
  Wide2 slip_per_twist;
  Wide2 friction_impulse, surface_velocity;
  Wide sticking_uu, sticking_uv, sticking_vv; // the effective mass along the tangents
  Wide sliding_mass;                          // no more than that in any direction
  Wide twist_impulse, twist_mass, twist_arm;
  Wide friction, restitution, margin, total_impulse;
  Wide rolling_arm;
  Wide3 rolling_impulse;
  bool is_one_sided; // as for a PairMotion; either way the results are the same
} ContactBundle3;

// The points are different.
#define COUPLING(bundle, i, k) (bundle)->couplings[MAX(i, k) * (MAX(i, k) - 1) / 2 + MIN(i, k)]
#define EACH_POINT(i) _Pragma("GCC unroll 4") for (int i = 0; (i) < 4; (i)++)

SIMD_INLINE Wide3 patch_speeds(const ContactBundle3 *bundle, const PairMotion *motion) {
  Wide3 turn = relative_turn(motion);
  return (Wide3){wide3_dot(bundle->axes[0], relative_motion(motion, bundle->arms)), -wide3_dot(bundle->axes[2], turn),
                 wide3_dot(bundle->axes[1], turn)};
}

SIMD_INLINE Wide point_speed(const BundlePoint3 *point, Wide3 speeds) {
  return speeds.x + point->u * speeds.y + point->v * speeds.z;
}

// Takes from a speed what the impulses at the other points give this one. `direction` is 1 in a sweep that goes
// forwards and -1 in one that goes back, so that the newest impulse is needed last and the processor need not wait.
SIMD_INLINE Wide without_other_points(const ContactBundle3 *bundle, int point, Wide speed, const Wide impulses[4],
                                      int direction) {
#pragma GCC unroll 3
  for (int step = 1; step < 4; step++) {
    int other = (point + direction * step) & 3;
    speed -= COUPLING(bundle, point, other) * impulses[other];
  }
  return speed;
}

// What a unit impulse at the point is, as impulses on the patch.
SIMD_INLINE Wide3 point_pattern(const BundlePoint3 *point) { return (Wide3){wide(1), point->u, point->v}; }

SIMD_INLINE Wide3 patch_torque(const ContactBundle3 *bundle, Wide3 impulses) {
  return wide3_sub(wide3_scale(bundle->axes[1], impulses.z), wide3_scale(bundle->axes[2], impulses.y));
}

SIMD_INLINE void apply_to_patch(PairMotion *motion, const ContactBundle3 *bundle, Wide3 impulses) {
  apply_impulses(motion, &bundle->pair, bundle->arms, wide3_scale(bundle->axes[0], impulses.x),
                 patch_torque(bundle, impulses));
}

SIMD_INLINE Wide3 along_tangents(const ContactBundle3 *bundle, Wide2 v) {
  return wide3_along(wide3_scale(bundle->axes[1], v.x), bundle->axes[2], v.y);
}

// They are linear in the bodies' displacements, which is exact for a rolling ball.
SIMD_INLINE void measure_separations3(const SolverContext3 *solver, ContactBundle3 *bundle, bool is_one_sided) {
  PairMotion moved = sided_motion_gather(&solver->rows->shift, &bundle->pair, is_one_sided);
  Wide3 change = patch_speeds(bundle, &moved);
  for (int i = 0; i < 4; i++)
    bundle->points[i].separation = bundle->points[i].start_separation + point_speed(&bundle->points[i], change);
}

SIMD_INLINE Wide2 slip_of(const ContactBundle3 *bundle, const PairMotion *velocity) {
  Wide3 relative = relative_motion(velocity, bundle->arms);
  return wide2_sub((Wide2){wide3_dot(bundle->axes[1], relative), wide3_dot(bundle->axes[2], relative)},
                   bundle->surface_velocity);
}

// The friction impulse that follows `before`. It stops the sliding if it can. If not, it is a step against the sliding
// that treats every direction alike, so that it comes to point straight against it.
SIMD_INLINE Wide2 friction_after(const ContactBundle3 *bundle, Wide2 slip, Wide2 before, Wide most) {
  Wide2 sticking = wide2_sub(before, (Wide2){bundle->sticking_uu * slip.x + bundle->sticking_uv * slip.y,
                                             bundle->sticking_uv * slip.x + bundle->sticking_vv * slip.y});
  Wide2 sliding = wide2_along(before, slip, -bundle->sliding_mass);
  Mask slides = wide_less(most * most, wide2_dot(sticking, sticking));
  Wide length = wide2_length(sliding);
  return wide2_select(slides, wide2_scale(sliding, wide_select(wide_less(most, length), most / length, wide(1))),
                      sticking);
}
