// A rope: a chain of particles from a point on its object, by way of `via`, to another object or to a free end.
#pragma once

#include "verlet_state.h"

enum { ROPE_MAX_SEGMENTS = 10000 };

typedef struct Rope {
  VerletComponent verlet;
  double segments;
  bool pinned;
  ObjectId connected;
  Vec3 anchor, direction;
  AnyPoints via;
  Vec3 connected_anchor; // may be nil, which is NaN
  double length;         // likewise
  double laid_length;    // of the route that it was built along
} Rope;

void rope_build(Scene *scene, VerletComponent *verlet);
void rope_follow_pin(VerletComponent *verlet, ObjectId from, const VerletPin *pin);
void rope_reel(Scene *scene, void *owner);
void rope_pin_start(Scene *scene, void *owner);
void rope_pin_end(Scene *scene, void *owner);
Value rope_get_length(Scene *scene, void *rope);
Value rope_get_tension(Scene *scene, void *rope);

#define ROPE_FIELD(name, applier) .field = offsetof(Rope, name), .apply = (applier)

// clang-format off
#define ROPE_PROPERTIES(VECTOR, POINTS, object_flags, check_direction)                                                 \
  ENABLED_PROPERTY,                                                                                                    \
  {"length", PROPERTY_NUMBER, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, VERLET_SIZED,                            \
   ROPE_FIELD(length, rope_reel), .get = rope_get_length},                                                             \
  {"segments", PROPERTY_INTEGER, .initial = {.number = 25}, .min = 1, .max = ROPE_MAX_SEGMENTS,                        \
   ROPE_FIELD(segments, verlet_rebuild)},                                                                              \
  {"pinned", PROPERTY_BOOLEAN, .initial = {.boolean = true}, ROPE_FIELD(pinned, rope_pin_start)},                      \
  {"anchor", VECTOR, .initial = {.vector3 = {0, 0, 0}}, VERLET_NEARBY, ROPE_FIELD(anchor, rope_pin_start)},            \
  {"connected", PROPERTY_OBJECT, PROPERTY_OPTIONAL | (object_flags), .initial = {.is_nil = true},                      \
   ROPE_FIELD(connected, rope_pin_end)},                                                                               \
  {"connectedAnchor", VECTOR, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .min = -PHYSICS_MAX_POSITION,            \
   .max = PHYSICS_MAX_POSITION, ROPE_FIELD(connected_anchor, rope_pin_end)},                                           \
  {"via", POINTS, .initial = {.grid = {NULL, 0, 0}}, VERLET_NEARBY, ROPE_FIELD(via, verlet_rebuild)},                  \
  {"direction", VECTOR, .initial = {.vector3 = {0, -1, 0}}, VERLET_NEARBY, .check = check_direction,                   \
   ROPE_FIELD(direction, verlet_rebuild)},                                                                             \
  {"tension", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = rope_get_tension},                                           \
  VERLET_STIFFNESS(.is_nil = true),                                                                                    \
  VERLET_BUILT_PROPERTIES(POINTS, true, "mass", 0.87F, 0.72F, 0.47F),                                                  \
  VERLET_PROPERTIES(VECTOR, false)
// clang-format on
