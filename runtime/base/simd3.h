// Vectors, rotations and symmetric matrices of 3D space, one in each lane. See simd.h.
#pragma once

#include "simd.h"

typedef struct Wide3 {
  Wide x, y, z;
} Wide3;

typedef struct WideSymmetric {
  Wide3 diagonal;
  Wide xy, xz, yz;
} WideSymmetric;

SIMD_INLINE Wide3 wide3(float x, float y, float z) { return (Wide3){wide(x), wide(y), wide(z)}; }
SIMD_INLINE Wide3 quad_xyz(Quad quad) { return (Wide3){quad.x, quad.y, quad.z}; }
SIMD_INLINE Quad quad_of(Wide3 v, Wide w) { return (Quad){v.x, v.y, v.z, w}; }
SIMD_INLINE Wide3 wide3_add(Wide3 a, Wide3 b) { return (Wide3){a.x + b.x, a.y + b.y, a.z + b.z}; }
SIMD_INLINE Wide3 wide3_sub(Wide3 a, Wide3 b) { return (Wide3){a.x - b.x, a.y - b.y, a.z - b.z}; }
SIMD_INLINE Wide3 wide3_times(Wide3 a, Wide3 b) { return (Wide3){a.x * b.x, a.y * b.y, a.z * b.z}; }
SIMD_INLINE Wide3 wide3_scale(Wide3 v, Wide factor) { return (Wide3){v.x * factor, v.y * factor, v.z * factor}; }
SIMD_INLINE Wide3 wide3_along(Wide3 from, Wide3 v, Wide factor) { return wide3_add(from, wide3_scale(v, factor)); }
SIMD_INLINE Wide wide3_dot(Wide3 a, Wide3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SIMD_INLINE Wide wide3_length(Wide3 v) { return wide_sqrt(wide3_dot(v, v)); }
// The sum of the coordinates' sizes, which is cheaper than the length and never less.
SIMD_INLINE Wide wide3_size(Wide3 v) { return wide_abs(v.x) + wide_abs(v.y) + wide_abs(v.z); }
SIMD_INLINE Wide3 wide3_snap(Wide3 v) { return (Wide3){wide_snap(v.x), wide_snap(v.y), wide_snap(v.z)}; }

SIMD_INLINE Wide3 wide3_cross(Wide3 a, Wide3 b) {
  return (Wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

SIMD_INLINE Wide3 wide3_select(Mask mask, Wide3 yes, Wide3 no) {
  return (Wide3){wide_select(mask, yes.x, no.x), wide_select(mask, yes.y, no.y), wide_select(mask, yes.z, no.z)};
}

// Shortens it if it is longer than `most`.
SIMD_INLINE Wide3 wide3_limited(Wide3 v, Wide most) {
  Wide length = wide3_length(v);
  return wide3_scale(v, wide_select(wide_less(most, length), most / length, wide(1)));
}

SIMD_INLINE Wide3 symmetric_times(const WideSymmetric *m, Wide3 v) {
  return (Wide3){m->diagonal.x * v.x + m->xy * v.y + m->xz * v.z, m->xy * v.x + m->diagonal.y * v.y + m->yz * v.z,
                 m->xz * v.x + m->yz * v.y + m->diagonal.z * v.z};
}

SIMD_INLINE WideSymmetric symmetric_add(const WideSymmetric *a, const WideSymmetric *b) {
  return (WideSymmetric){wide3_add(a->diagonal, b->diagonal), a->xy + b->xy, a->xz + b->xz, a->yz + b->yz};
}

// A rotation is a quaternion, with its scalar part in w.
SIMD_INLINE Quad quad_inverse(Quad q) { return (Quad){-q.x, -q.y, -q.z, q.w}; }

// Applies `inner` first.
SIMD_INLINE Quad quad_compose(Quad outer, Quad inner) {
  Wide3 u = quad_xyz(outer), v = quad_xyz(inner);
  return quad_of(wide3_add(wide3_along(wide3_scale(v, outer.w), u, inner.w), wide3_cross(u, v)),
                 outer.w * inner.w - wide3_dot(u, v));
}

// What the rotation adds to the vector. For a small rotation, that is more precise than the sum.
SIMD_INLINE Wide3 quad_change(Quad q, Wide3 v) {
  Wide3 twice = wide3_scale(wide3_cross(quad_xyz(q), v), wide(2));
  return wide3_along(wide3_cross(quad_xyz(q), twice), twice, q.w);
}

SIMD_INLINE Wide3 quad_rotate(Quad q, Wide3 v) { return wide3_add(v, quad_change(q, v)); }

SIMD_INLINE void quad_axes(Quad q, Wide3 axes[3]) {
  Wide x = 2.0F * q.x, y = 2.0F * q.y, z = 2.0F * q.z;
  axes[0] = (Wide3){1.0F - (y * q.y + z * q.z), x * q.y + z * q.w, x * q.z - y * q.w};
  axes[1] = (Wide3){x * q.y - z * q.w, 1.0F - (x * q.x + z * q.z), y * q.z + x * q.w};
  axes[2] = (Wide3){x * q.z + y * q.w, y * q.z - x * q.w, 1.0F - (x * q.x + y * q.y)};
}

// These convert between coordinates along three axes and the world.
SIMD_INLINE Wide3 axes_in(const Wide3 axes[3], Wide3 v) {
  return (Wide3){wide3_dot(axes[0], v), wide3_dot(axes[1], v), wide3_dot(axes[2], v)};
}
SIMD_INLINE Wide3 axes_out(const Wide3 axes[3], Wide3 v) {
  return wide3_along(wide3_along(wide3_scale(axes[0], v.x), axes[1], v.y), axes[2], v.z);
}

// For an x that is not negative, good to about 4e-6. It takes a quarter of the angle, for which a short series is
// enough.
SIMD_INLINE Wide wide_atan2(Wide y, Wide x) {
  Wide half = y * wide_inverse_or_zero(x + wide_sqrt(x * x + y * y));
  Wide t = half / (1.0F + wide_sqrt(1.0F + half * half)), z = t * t;
  return 4.0F * t * (1.0F + z * (-1.0F / 3 + z * (1.0F / 5 + z * (-1.0F / 7 + z * (1.0F / 9 - z * (1.0F / 11))))));
}
