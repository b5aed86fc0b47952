// A Verlet body whose particles and links are as they are described.
#pragma once

#include "physics_collider.h"
#include "verlet_state.h"

enum { LINK_KINDS = PARTICLE_OFFSET + 1 };

typedef struct DescribedBody {
  VerletComponent verlet;
  AnyPoints points;
  PointList links[LINK_KINDS]; // pairs of particles' numbers, by ParticleLinkKind
  const Vec2 *built_links[LINK_KINDS];
} DescribedBody;

const char *described_body_check_pairs(Value value);
const char *described_body_check(const Scene *scene, const Component *component);
void described_body_build(Scene *scene, VerletComponent *verlet);

#define BODY_LIST(name)                                                                                                \
  .initial = {.grid = {NULL, 0, 0}}, .field = offsetof(DescribedBody, name), .apply = verlet_rebuild
#define BODY_PAIRS(kind)                                                                                               \
  BODY_LIST(links[kind]), .min = 1, .max = PHYSICS_MAX_POINTS, .check = described_body_check_pairs

// clang-format off
#define DESCRIBED_BODY_PROPERTIES(VECTOR, POINTS)                                                                      \
  ENABLED_PROPERTY,                                                                                                    \
  {"points", POINTS, BODY_LIST(points), VERLET_NEARBY},                                                                \
  {"chains", PROPERTY_POINTS, BODY_PAIRS(PARTICLE_CHAIN)},                                                             \
  {"springs", PROPERTY_POINTS, BODY_PAIRS(PARTICLE_SPRING)},                                                           \
  {"offsets", PROPERTY_POINTS, BODY_PAIRS(PARTICLE_OFFSET)},                                                           \
  VERLET_STIFFNESS(.is_nil = true),                                                                                    \
  VERLET_BUILT_PROPERTIES(POINTS, false, "particleMass", 0.85F, 0.88F, 0.95F),                                         \
  VERLET_PROPERTIES(VECTOR, true)
// clang-format on
