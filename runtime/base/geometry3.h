// Solid geometry in double precision. The axes are right-handed with y up, and an object faces along -z.
#pragma once

#include "geometry.h"

typedef struct Vec3 {
  double x, y, z;
} Vec3;

// A rotation, as a quaternion of length 1. Its negative is the same rotation.
typedef struct Quat {
  double x, y, z, w;
} Quat;

// The images of the three axes, which are its columns.
typedef struct Mat3 {
  Vec3 x, y, z;
} Mat3;

typedef struct Pose3 {
  Vec3 position;
  Quat rotation;
} Pose3;

typedef struct Bounds3 {
  Vec3 min, max;
} Bounds3;

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})
#define POSE3_IDENTITY ((Pose3){{0, 0, 0}, {0, 0, 0, 1}})
#define MAT3_IDENTITY ((Mat3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})
#define BOUNDS3_EMPTY ((Bounds3){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline Vec3 vec3_in_plane(Vec2 v) { return (Vec3){v.x, v.y, 0}; }
static inline Vec2 vec3_xy(Vec3 v) { return (Vec2){v.x, v.y}; }
static inline Vec3 vec3_add(Vec3 a, Vec3 b) { return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vec3 vec3_sub(Vec3 a, Vec3 b) { return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vec3 vec3_scale(Vec3 v, double factor) { return (Vec3){v.x * factor, v.y * factor, v.z * factor}; }
static inline Vec3 vec3_negated(Vec3 v) { return (Vec3){-v.x, -v.y, -v.z}; }
static inline Vec3 vec3_times(Vec3 a, Vec3 b) { return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline double vec3_dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vec3_length(Vec3 v) { return sqrt(vec3_dot(v, v)); }
static inline double vec3_distance(Vec3 a, Vec3 b) { return vec3_length(vec3_sub(a, b)); }
static inline bool vec3_equal(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static inline double vec3_largest(Vec3 v) { return MAX(fabs(v.x), MAX(fabs(v.y), fabs(v.z))); }

static inline double vec3_smallest(Vec3 v) { return MIN(fabs(v.x), MIN(fabs(v.y), fabs(v.z))); }
// The sum of the coordinates' sizes, which is cheaper than the length and never less.
static inline double vec3_size(Vec3 v) { return fabs(v.x) + fabs(v.y) + fabs(v.z); }
static inline Vec3 vec3_abs(Vec3 v) { return (Vec3){fabs(v.x), fabs(v.y), fabs(v.z)}; }
static inline Vec3 vec3_min(Vec3 a, Vec3 b) { return (Vec3){MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z)}; }
static inline Vec3 vec3_max(Vec3 a, Vec3 b) { return (Vec3){MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z)}; }
static inline bool vec3_is_zero(Vec3 v) { return v.x == 0 && v.y == 0 && v.z == 0; }

// What is left of a vector without its part along a direction of length 1.
static inline Vec3 vec3_across(Vec3 v, Vec3 direction) {
  return vec3_sub(v, vec3_scale(direction, vec3_dot(v, direction)));
}

// The point that `times` steps of `step` lead to.
static inline Vec3 vec3_along(Vec3 from, Vec3 step, double times) { return vec3_add(from, vec3_scale(step, times)); }
static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, double t) { return vec3_along(a, vec3_sub(b, a), t); }

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
  return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Zero stays zero.
static inline Vec3 vec3_normalized(Vec3 v) {
  double length = vec3_length(v);
  return length > 0 ? (Vec3){v.x / length, v.y / length, v.z / length} : (Vec3){0, 0, 0};
}

// The same for any finite vector, even one whose squares would overflow or vanish.
Vec3 vec3_direction(Vec3 v);

// A vector of length 1 at right angles to one that is not zero.
static inline Vec3 vec3_perpendicular(Vec3 v) {
  return vec3_normalized(fabs(v.x) > fabs(v.z) ? (Vec3){-v.y, v.x, 0} : (Vec3){0, -v.z, v.y});
}

static inline Vec3 quat_vector(Quat q) { return (Vec3){q.x, q.y, q.z}; }
static inline Quat quat_inverse(Quat q) { return (Quat){-q.x, -q.y, -q.z, q.w}; }
static inline double quat_dot(Quat a, Quat b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

// Applies `inner` first.
static inline Quat quat_compose(Quat outer, Quat inner) {
  Vec3 u = quat_vector(outer), v = quat_vector(inner);
  Vec3 sum = vec3_add(vec3_along(vec3_scale(v, outer.w), u, inner.w), vec3_cross(u, v));
  return (Quat){sum.x, sum.y, sum.z, outer.w * inner.w - vec3_dot(u, v)};
}

static inline Vec3 quat_rotate(Quat q, Vec3 v) {
  Vec3 twice = vec3_scale(vec3_cross(quat_vector(q), v), 2);
  return vec3_add(vec3_along(v, twice, q.w), vec3_cross(quat_vector(q), twice));
}

// What the rotation adds to the vector. For a small rotation, that is more precise than the sum.
static inline Vec3 quat_change(Quat q, Vec3 v) {
  Vec3 twice = vec3_scale(vec3_cross(quat_vector(q), v), 2);
  return vec3_along(vec3_cross(quat_vector(q), twice), twice, q.w);
}

static inline Vec3 quat_unrotate(Quat q, Vec3 v) { return quat_rotate(quat_inverse(q), v); }

static inline Quat quat_scaled(Quat q, double factor) {
  return (Quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

// For one whose length can be squared. If that is 1 to within rounding it is left alone, so it survives being written
// and read.
static inline Quat quat_renormalized(Quat q) {
  double squared = quat_dot(q, q);
  return fabs(squared - 1) < 0x1p-49 ? q : quat_scaled(q, 1 / sqrt(squared));
}

// The same for any finite numbers but four zeros.
Quat quat_normalized(Quat q);
// Anticlockwise, seen from the tip of the axis, whose length is 1.
Quat quat_around(Vec3 axis, double angle);
// Turns about z, then about x, then about y: roll, pitch and yaw.
Quat quat_from_euler(Vec3 angles);
// The pitch is within ±π/2. Straight up or down, the roll is 0.
Vec3 quat_to_euler(Quat q);
// Turns -z to `forward`, and y as near to `up` as it can. Both have length 1, and may be parallel.
Quat quat_look_along(Vec3 forward, Vec3 up);

// A rotation vector is an axis times an angle. Up to half a radian, these Taylor series are exact to within rounding.
ALWAYS_INLINE Quat quat_from_vector(Vec3 rotation) {
  double z = vec3_dot(rotation, rotation) / 4, zz = z * z;
  if (!(z < 1.0 / 16)) return quat_around(vec3_normalized(rotation), vec3_length(rotation));
  double scale =
      0.5 + z * (-0.5 / 6 + z * (0.5 / 120) + zz * (-0.5 / 5040 + z * (0.5 / 362880) + zz * (-0.5 / 39916800)));
  double cosine = 1 + z * (-1.0 / 2 + z * (1.0 / 24) +
                           zz * (-1.0 / 720 + z * (1.0 / 40320) + zz * (-1.0 / 3628800 + z * (1.0 / 479001600))));
  return (Quat){rotation.x * scale, rotation.y * scale, rotation.z * scale, cosine};
}

// Its angle is at most π.
Vec3 quat_to_vector(Quat q);
// The columns must have length 1, be at right angles, and be right-handed.
Quat quat_from_axes(Mat3 m);
// From 0 to π.
double quat_angle_between(Quat a, Quat b);
// At a constant rate, by the shorter way. The fraction may be outside 0 to 1.
Quat quat_slerp(Quat from, Quat to, double fraction);

static inline Vec3 pose3_point(Pose3 pose, Vec3 point) {
  return vec3_add(pose.position, quat_rotate(pose.rotation, point));
}

static inline Vec3 pose3_local_point(Pose3 pose, Vec3 point) {
  return quat_unrotate(pose.rotation, vec3_sub(point, pose.position));
}

static inline bool quat_equal(Quat a, Quat b) { return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w; }
static inline bool pose3_equal(Pose3 a, Pose3 b) {
  return vec3_equal(a.position, b.position) && quat_equal(a.rotation, b.rotation);
}

// Applies `inner` first.
static inline Pose3 pose3_compose(Pose3 outer, Pose3 inner) {
  return (Pose3){pose3_point(outer, inner.position), quat_compose(outer.rotation, inner.rotation)};
}

// A pose as it is seen from another.
static inline Pose3 pose3_relative(Pose3 frame, Pose3 pose) {
  return (Pose3){pose3_local_point(frame, pose.position), quat_compose(quat_inverse(frame.rotation), pose.rotation)};
}

static inline Mat3 mat3_diagonal(Vec3 v) { return (Mat3){{v.x, 0, 0}, {0, v.y, 0}, {0, 0, v.z}}; }
static inline Mat3 mat3_add(Mat3 a, Mat3 b) {
  return (Mat3){vec3_add(a.x, b.x), vec3_add(a.y, b.y), vec3_add(a.z, b.z)};
}
static inline double mat3_determinant(Mat3 m) { return vec3_dot(m.x, vec3_cross(m.y, m.z)); }
static inline bool mat3_equal(Mat3 a, Mat3 b) {
  return vec3_equal(a.x, b.x) && vec3_equal(a.y, b.y) && vec3_equal(a.z, b.z);
}

static inline Mat3 mat3_scale(Mat3 m, double factor) {
  return (Mat3){vec3_scale(m.x, factor), vec3_scale(m.y, factor), vec3_scale(m.z, factor)};
}

static inline Vec3 mat3_vector(Mat3 m, Vec3 v) {
  return vec3_along(vec3_along(vec3_scale(m.x, v.x), m.y, v.y), m.z, v.z);
}

static inline Mat3 mat3_transposed(Mat3 m) {
  return (Mat3){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

// Applies `inner` first.
static inline Mat3 mat3_compose(Mat3 outer, Mat3 inner) {
  return (Mat3){mat3_vector(outer, inner.x), mat3_vector(outer, inner.y), mat3_vector(outer, inner.z)};
}

// The determinant must not be zero.
static inline Mat3 mat3_inverse(Mat3 m) {
  Mat3 cofactors = {vec3_cross(m.y, m.z), vec3_cross(m.z, m.x), vec3_cross(m.x, m.y)};
  return mat3_scale(mat3_transposed(cofactors), 1 / mat3_determinant(m));
}

static inline Mat3 mat3_from_quat(Quat q) {
  double x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;
  return (Mat3){{1 - (y * q.y + z * q.z), x * q.y + z * q.w, x * q.z - y * q.w},
                {x * q.y - z * q.w, 1 - (x * q.x + z * q.z), y * q.z + x * q.w},
                {x * q.z + y * q.w, y * q.z - x * q.w, 1 - (x * q.x + y * q.y)}};
}

// The same map, such as an inertia, of a body that has been turned: R M Rᵀ.
static inline Mat3 mat3_turned(Mat3 m, Quat rotation) {
  Mat3 axes = mat3_from_quat(rotation);
  return mat3_compose(axes, mat3_compose(m, mat3_transposed(axes)));
}

static inline Bounds3 bounds3_around(Vec3 center, Vec3 half) {
  return (Bounds3){vec3_sub(center, half), vec3_add(center, half)};
}
static inline Bounds3 bounds3_union(Bounds3 a, Bounds3 b) {
  return (Bounds3){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}
static inline Bounds3 bounds3_with(Bounds3 bounds, Vec3 point) {
  return bounds3_union(bounds, (Bounds3){point, point});
}
static inline Vec3 bounds3_center(Bounds3 bounds) { return vec3_lerp(bounds.min, bounds.max, 0.5); }
static inline Vec3 bounds3_size(Bounds3 bounds) { return vec3_sub(bounds.max, bounds.min); }

static inline Bounds3 bounds3_grown(Bounds3 bounds, double margin) {
  return (Bounds3){vec3_sub(bounds.min, (Vec3){margin, margin, margin}),
                   vec3_add(bounds.max, (Vec3){margin, margin, margin})};
}

// All that the bounds pass over on a move.
static inline Bounds3 bounds3_swept(Bounds3 bounds, Vec3 move) {
  return bounds3_union(bounds, (Bounds3){vec3_add(bounds.min, move), vec3_add(bounds.max, move)});
}

// The AABB of a box that is put through a linear map, and then moved to `origin`.
static inline Bounds3 bounds3_transformed(Bounds3 bounds, Mat3 m, Vec3 origin) {
  Mat3 sizes = {vec3_abs(m.x), vec3_abs(m.y), vec3_abs(m.z)};
  return bounds3_around(vec3_add(origin, mat3_vector(m, bounds3_center(bounds))),
                        mat3_vector(sizes, vec3_scale(bounds3_size(bounds), 0.5)));
}

static inline Bounds3 bounds3_posed(Bounds3 bounds, Pose3 pose) {
  return bounds3_transformed(bounds, mat3_from_quat(pose.rotation), pose.position);
}
