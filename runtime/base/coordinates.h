// A Vec2, a Vec3 or a Quat as a list of numbers, for code that stores or shows any of them.
#pragma once

#include "geometry3.h"

enum { MAX_COORDINATES = 4 };

typedef struct Coordinates {
  int count; // 2 or 3 for a vector, and 4 for a rotation
  double at[MAX_COORDINATES];
} Coordinates;

#define COORDINATE_NAMES "xyzw"

static inline Coordinates vec2_coordinates(Vec2 v) { return (Coordinates){2, {v.x, v.y}}; }
static inline Coordinates vec3_coordinates(Vec3 v) { return (Coordinates){3, {v.x, v.y, v.z}}; }
static inline Coordinates quat_coordinates(Quat q) { return (Coordinates){4, {q.x, q.y, q.z, q.w}}; }
static inline Vec3 coordinates_vec3(Coordinates c) { return (Vec3){c.at[0], c.at[1], c.at[2]}; }
static inline Quat coordinates_quat(Coordinates c) { return (Quat){c.at[0], c.at[1], c.at[2], c.at[3]}; }

// The name that scripts know it by.
static inline const char *coordinates_type(int count) { return count == 2 ? "vec2" : count == 3 ? "vec3" : "quat"; }

// The position of "x", "y", "z" or "w", or MAX_COORDINATES for any other name.
static inline int coordinate_named(const char *name) {
  int axis = 0;
  while (axis < MAX_COORDINATES && !(name[0] == COORDINATE_NAMES[axis] && name[1] == '\0')) axis++;
  return axis;
}

// A rotation equals its negative.
static inline bool coordinates_equal(Coordinates a, Coordinates b) {
  bool same = a.count == b.count, opposite = same && a.count == 4;
  for (int i = 0; i < a.count; i++) {
    same &= a.at[i] == b.at[i];
    opposite &= a.at[i] == -b.at[i];
  }
  return same || opposite;
}
