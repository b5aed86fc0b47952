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

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})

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

static inline Vec3 quat_unrotate(Quat q, Vec3 v) { return quat_rotate(quat_inverse(q), v); }

// Any finite numbers but four zeros. One whose length is 1 to within rounding is left alone, so it survives being
// written and read.
Quat quat_normalized(Quat q);
// Anticlockwise, seen from the tip of the axis, whose length is 1.
Quat quat_around(Vec3 axis, double angle);
// Turns about z, then about x, then about y: roll, pitch and yaw.
Quat quat_from_euler(Vec3 angles);
// The pitch is within ±π/2. Straight up or down, the roll is 0.
Vec3 quat_to_euler(Quat q);
// Turns -z to `forward`, and y as near to `up` as it can. Both have length 1, and may be parallel.
Quat quat_look_along(Vec3 forward, Vec3 up);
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
