// Contacts as the 3D solver holds them through a step.
//
// All of a contact's points share a normal, so they see only three things of the bodies' motion: how fast the centre of
// the patch parts, and how fast the patch tilts along each tangent. A point at (u, v) parts at
//
//   (1, u, v) · (parting, first tilt, second tilt),
//
// and its impulse acts on the same three. So the points are solved in that small space, and the bodies are updated
// once.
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
  WideSymmetric response; // of those three speeds to their impulses
  BundlePoint3 points[4];
  Wide2 friction_impulse, surface_velocity;
  Wide sliding_uu, sliding_uv, sliding_vv; // the inverse effective mass along the tangents
  Wide twist_impulse, twist_mass, twist_arm;
  Wide friction, restitution, margin, total_impulse;
  Wide rolling_arm;
  Wide3 rolling_impulse;
} ContactBundle3;

SIMD_INLINE Wide3 patch_speeds(const ContactBundle3 *bundle, const PairMotion *motion) {
  Wide3 turn = relative_turn(motion);
  return (Wide3){wide3_dot(bundle->axes[0], relative_motion(motion, bundle->arms)), -wide3_dot(bundle->axes[2], turn),
                 wide3_dot(bundle->axes[1], turn)};
}

SIMD_INLINE Wide point_speed(const BundlePoint3 *point, Wide3 speeds) {
  return speeds.x + point->u * speeds.y + point->v * speeds.z;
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
SIMD_INLINE void measure_separations3(const SolverContext3 *solver, ContactBundle3 *bundle) {
  PairMotion moved = motion_gather(&solver->rows->shift, &bundle->pair);
  Wide3 change = patch_speeds(bundle, &moved);
  for (int i = 0; i < 4; i++)
    bundle->points[i].separation = bundle->points[i].start_separation + point_speed(&bundle->points[i], change);
}

// The friction impulse that follows `before`. It stops the sliding if it can. If not, it is a step against the sliding
// that treats every direction alike, so that it comes to point straight against it.
SIMD_INLINE Wide2 friction_after(const ContactBundle3 *bundle, const PairMotion *velocity, Wide2 before, Wide most) {
  Wide3 relative = relative_motion(velocity, bundle->arms);
  Wide2 slip = wide2_sub((Wide2){wide3_dot(bundle->axes[1], relative), wide3_dot(bundle->axes[2], relative)},
                         bundle->surface_velocity);
  Wide uu = bundle->sliding_uu, uv = bundle->sliding_uv, vv = bundle->sliding_vv;
  Wide per_largest = wide_inverse_or_zero(wide_max(uu, vv) + wide_abs(uv));
  Wide a = uu * per_largest + 1e-4F, b = uv * per_largest, c = vv * per_largest + 1e-4F;
  Wide2 sticking =
      wide2_along(before, (Wide2){c * slip.x - b * slip.y, a * slip.y - b * slip.x}, -per_largest / (a * c - b * b));
  Wide2 sliding = wide2_along(before, slip, -per_largest);
  Mask slides = wide_less(most * most, wide2_dot(sticking, sticking));
  Wide length = wide2_length(sliding);
  return wide2_select(slides, wide2_scale(sliding, wide_select(wide_less(most, length), most / length, wide(1))),
                      sticking);
}
