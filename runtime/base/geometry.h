// Plane geometry in double precision.
#pragma once

#include <math.h>

#include "common.h"
#include "portable_math.h"

typedef struct Vec2 {
  double x, y;
} Vec2;

typedef struct Pose {
  Vec2 position;
  double rotation;
} Pose;

typedef struct Bounds {
  Vec2 min, max;
} Bounds;

// Takes (x, y) to origin + x * x_axis + y * y_axis.
typedef struct Affine {
  Vec2 x_axis, y_axis, origin;
} Affine;

#define AFFINE_IDENTITY ((Affine){{1, 0}, {0, 1}, {0, 0}})

static inline Vec2 vec2_add(Vec2 a, Vec2 b) { return (Vec2){a.x + b.x, a.y + b.y}; }
static inline Vec2 vec2_sub(Vec2 a, Vec2 b) { return (Vec2){a.x - b.x, a.y - b.y}; }
static inline Vec2 vec2_scale(Vec2 v, double factor) { return (Vec2){v.x * factor, v.y * factor}; }
static inline Vec2 vec2_left(Vec2 v) { return (Vec2){-v.y, v.x}; }
static inline double vec2_dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
static inline double vec2_cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
static inline double vec2_length(Vec2 v) { return sqrt(vec2_dot(v, v)); }
static inline double vec2_distance(Vec2 a, Vec2 b) { return vec2_length(vec2_sub(a, b)); }
static inline bool vec2_equal(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }
static inline Vec2 vec2_lerp(Vec2 a, Vec2 b, double t) { return vec2_add(a, vec2_scale(vec2_sub(b, a), t)); }

// Positive if the way from `a` through `b` to `c` bends left.
static inline double vec2_turn(Vec2 a, Vec2 b, Vec2 c) { return vec2_cross(vec2_sub(b, a), vec2_sub(c, b)); }

// A factor for numbers of up to this size, after which their squares neither overflow nor vanish. It is a power of two,
// so it rescales exactly.
static inline double scale_for_squaring(double size) {
  return size > 0x1p500 ? 0x1p-600 : size < 0x1p-500 ? 0x1p600 : 1;
}

// Zero stays zero.
static inline Vec2 vec2_normalized(Vec2 v) {
  double length = vec2_length(v);
  return length > 0 ? (Vec2){v.x / length, v.y / length} : (Vec2){0, 0};
}

static inline Vec2 vec2_from_angle(double angle) {
  Vec2 direction;
  portable_sincos(angle, &direction.y, &direction.x);
  return direction;
}

static inline Vec2 vec2_rotated(Vec2 v, double angle) {
  Vec2 turn = vec2_from_angle(angle);
  return (Vec2){turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y};
}

static inline Affine affine_make(Vec2 position, double rotation, Vec2 scale) {
  Vec2 turn = vec2_from_angle(rotation);
  return (Affine){vec2_scale(turn, scale.x), vec2_scale(vec2_left(turn), scale.y), position};
}

static inline Vec2 affine_vector(Affine m, Vec2 v) {
  return vec2_add(vec2_scale(m.x_axis, v.x), vec2_scale(m.y_axis, v.y));
}

static inline Vec2 affine_point(Affine m, Vec2 point) { return vec2_add(m.origin, affine_vector(m, point)); }
static inline double affine_determinant(Affine m) { return vec2_cross(m.x_axis, m.y_axis); }

// Applies `inner` first.
static inline Affine affine_compose(Affine outer, Affine inner) {
  return (Affine){affine_vector(outer, inner.x_axis), affine_vector(outer, inner.y_axis),
                  affine_point(outer, inner.origin)};
}

// The determinant must not be zero.
static inline Affine affine_inverse(Affine m) {
  double det = affine_determinant(m);
  Affine inverse = {{m.y_axis.y / det, -m.x_axis.y / det}, {-m.y_axis.x / det, m.x_axis.x / det}, {0, 0}};
  inverse.origin = vec2_scale(affine_vector(inverse, m.origin), -1);
  return inverse;
}

static inline Bounds bounds_union(Bounds a, Bounds b) {
  return (Bounds){{MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y)}, {MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y)}};
}

static inline bool bounds_contain(Bounds bounds, Vec2 point) {
  return point.x >= bounds.min.x && point.x <= bounds.max.x && point.y >= bounds.min.y && point.y <= bounds.max.y;
}

static inline bool bounds_intersect(Bounds a, Bounds b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline Bounds bounds_around(Vec2 center, Vec2 half) {
  return (Bounds){vec2_sub(center, half), vec2_add(center, half)};
}

static inline Bounds bounds_grown(Bounds bounds, double margin) {
  return (Bounds){{bounds.min.x - margin, bounds.min.y - margin}, {bounds.max.x + margin, bounds.max.y + margin}};
}

// The AABB of a rectangle under a transform.
static inline Bounds bounds_transformed(Bounds bounds, Affine m) {
  Vec2 half = vec2_scale(vec2_sub(bounds.max, bounds.min), 0.5);
  return bounds_around(affine_point(m, vec2_add(bounds.min, half)),
                       (Vec2){fabs(m.x_axis.x) * half.x + fabs(m.y_axis.x) * half.y,
                              fabs(m.x_axis.y) * half.x + fabs(m.y_axis.y) * half.y});
}
