#include "3d/collision/clearance.h"

#include "3d/collision/pairs.h"

enum { LOOK_AHEAD = 4, STREAM_AHEAD = 24 };

// Its sum is the most by which two colliders' gap along an axis that is fixed in the world can shrink.
ALWAYS_INLINE Float4 closing_along(Float4 axis, const ColliderMotion *first, const ColliderMotion *second) {
  return (float4_load(first->shift) + float4_load(second->shift) * (Float4){-1, -1, -1, 1}) * axis;
}

// Returns whether the gap outlasts the coming step. An edit, a trigger or sleep leaves a gap that never does.
ALWAYS_INLINE bool shrink_gap(Pair3 *pair, const Collider3 *a, const Collider3 *b, uint32_t serial) {
  Float4 axis = {pair->axis[0], pair->axis[1], pair->axis[2], 1};
  Float4 past = closing_along(axis, &a->moved, &b->moved), next = closing_along(axis, &a->expected, &b->expected);
  Float4 sums = (Float4){past[0], next[0], past[1], next[1]} + (Float4){past[2], next[2], past[3], next[3]};
  sums += (Float4){sums[2], sums[3], sums[2], sums[3]};
  if (pair->measured_step != serial) pair->gap -= sums[0];
  bool lasts = pair->gap > MAX(MIN(a->margin, b->margin), sums[1]);
  pair->measured_step += (serial - pair->measured_step) * lasts; // Otherwise its axis has yet to be turned.
  return lasts;
}

int pairs_find_near(const World3 *world, const int *list, int at, int end, NearPairs *near) {
  const Collider3 *colliders = world->colliders.items;
  Pair3 *pairs = world->pairs.items;
  uint32_t serial = world->progress.serial;
  int touching = 0, apart = 0, changed[PAIRS_PER_BLOCK], changed_count = 0;
  for (; at < end && (touching | apart | changed_count) < PAIRS_PER_BLOCK; at++) {
    if (at + STREAM_AHEAD < end) {
      prefetch_line(&pairs[list ? list[at + STREAM_AHEAD] : at + STREAM_AHEAD]);
      const Pair3 *later = &pairs[list ? list[at + STREAM_AHEAD / 2] : at + STREAM_AHEAD / 2];
      for (int side = 0; side < 2; side++) {
        const Collider3 *collider = &colliders[MAX(later->collider[side], 0)];
        prefetch_line(collider->expected.shift), prefetch_line(&collider->fat_changed);
      }
    }
    int index = list ? list[at] : at;
    Pair3 *pair = &pairs[index];
    if (pair->active_index == NONE) continue;
    if (pair->contact != NONE) {
      near->touching[touching++] = index;
      continue;
    }
    // Which list it joins cannot be foreseen, so it is written to both, and kept by counting it.
    const Collider3 *a = &colliders[pair->collider[0]], *b = &colliders[pair->collider[1]];
    bool lasts = shrink_gap(pair, a, b, serial);
    near->apart[apart] = changed[changed_count] = index;
    apart += !lasts;
    changed_count += lasts & (a->fat_changed | b->fat_changed);
  }
  for (int i = 0; i < changed_count; i++) apart += pair3_has_ended(world, &pairs[near->apart[apart] = changed[i]]);
  near->touching_count = touching, near->apart_count = apart;
  return at;
}

// The least dot product of a point of the collider's core, taken from its centre, with a direction in its own frame.
ALWAYS_INLINE double lowest_of_core(const Shape3 *shape, Vec3 direction) {
  if (shape->is_box) return -vec3_dot(vec3_abs(direction), shape->bounds.max);
  if (shape->convex.polyhedron) return packed_lowest(&shape->packed, direction);
  return -(fabs(direction.y) * shape->convex.half_height +
           sqrt(direction.x * direction.x + direction.z * direction.z) * shape->convex.core_radius);
}

ALWAYS_INLINE double lowest_of_triangle(const Shape3 *shape, int triangle, Vec3 direction) {
  const int *corners = shape->mesh->corners.items + 3 * triangle;
  const Vec3 *vertices = shape->mesh->vertices.items;
  double lowest = MIN(vec3_dot(vertices[corners[0]], direction),
                      MIN(vec3_dot(vertices[corners[1]], direction), vec3_dot(vertices[corners[2]], direction)));
  return lowest - vec3_dot(shape->mass.center, direction);
}

// For a pair that has not been measured: from one centre to the other, or else a triangle's normal.
static void guess_axis(Pair3 *pair, const Collider3 *a, const Collider3 *b) {
  Vec3 axis = vec3_sub(b->center, a->center);
  if (a->is_mesh) {
    const int *corners = a->shape->mesh->corners.items + 3 * pair->triangle;
    const Vec3 *vertices = a->shape->mesh->vertices.items, first = vertices[corners[0]];
    Vec3 normal = vec3_cross(vec3_sub(vertices[corners[1]], first), vec3_sub(vertices[corners[2]], first));
    double side = vec3_dot(normal, vec3_sub(pose3_local_point(a->pose, b->center), first));
    axis = quat_rotate(a->pose.rotation, vec3_scale(normal, copysign(1, side)));
  }
  vec3_store(pair->axis, vec3_normalized(axis));
}

// To first order each corner moves in a straight line, so the gap is least at the start of the step or at its end.
// It has no branch that depends on a gap, so the processor can work on several pairs at once.
ALWAYS_INLINE bool clears_along(Pair3 *pair, const Collider3 *a, const Collider3 *b, Vec3 axis,
                                const RelativeMotion *motion) {
  bool first_is_larger = is_larger(a, b);
  const Collider3 *larger = first_is_larger ? a : b, *smaller = first_is_larger ? b : a;
  Vec3 towards = vec3_scale(axis, first_is_larger ? 1 : -1), sway = vec3_cross(motion->turn, axis);
  Vec3 back = quat_unrotate(larger->pose.rotation, vec3_negated(towards));
  double base =
      vec3_dot(vec3_sub(b->center, a->center), axis) - a->shape->convex.radius - b->shape->convex.radius +
      (larger->is_mesh ? lowest_of_triangle(larger->shape, pair->triangle, back) : lowest_of_core(larger->shape, back));
  double gap = base + lowest_of_core(smaller->shape, quat_unrotate(smaller->pose.rotation, towards));
  double turned = base + lowest_of_core(smaller->shape, quat_unrotate(smaller->pose.rotation, vec3_add(towards, sway)));
  double closing = vec3_dot(motion->closing, axis) + motion->bend;
  pair->gap = (float)gap;
  bool outlasts_swing = gap > closing + vec3_length(sway) * motion->reach;
  bool ends_apart = turned > closing + vec3_dot(motion->turn, motion->turn) * motion->reach / 2;
  return (gap > 0) & (outlasts_swing | ends_apart);
}

bool pair_clears_along_axis(const World3 *world, Pair3 *pair, const RelativeMotion *motion) {
  const Collider3 *colliders = world->colliders.items;
  return clears_along(pair, &colliders[pair->collider[0]], &colliders[pair->collider[1]], vec3_load(pair->axis),
                      motion);
}

ALWAYS_INLINE bool stays_apart(const World3 *world, Pair3 *pair) {
  const Collider3 *a = &world->colliders.items[pair->collider[0]], *b = &world->colliders.items[pair->collider[1]];
  if (vec3_is_zero(vec3_load(pair->axis))) guess_axis(pair, a, b);
  Vec3 axis = vec3_load(pair->axis), turn = vec3_load((is_larger(a, b) ? a : b)->moved.turn);
  if (pair->measured_step != world->progress.serial && !vec3_is_zero(turn)) { // The axis turns with the larger.
    axis = vec3_add(axis, vec3_cross(turn, axis));
    axis = vec3_scale(axis, 1 / sqrt(vec3_dot(axis, axis) + 1e-30));
    vec3_store(pair->axis, axis);
  }
  pair->measured_step = world->progress.serial;
  RelativeMotion motion = relative_motion_of(a, b, &a->expected, &b->expected);
  bool clears = clears_along(pair, a, b, axis, &motion);
  static const float least_gaps[] = {1, (float)TOUCHING_GAP};
  return clears & (pair->gap > least_gaps[pair->is_beside] * MIN(a->margin, b->margin));
}

// In stages, since a triangle's corners tell where its vertices are.
ALWAYS_INLINE void prefetch_ahead(const World3 *world, const int *pairs, int count) {
  if (count <= LOOK_AHEAD) return;
  const Pair3 *later = &world->pairs.items[pairs[LOOK_AHEAD]], *next = &world->pairs.items[pairs[LOOK_AHEAD / 2]];
  for (int side = 0; side < 2; side++)
    prefetch_bytes(&world->colliders.items[later->collider[side]].center,
                   offsetof(Collider3, bounds) - offsetof(Collider3, center));
  if (later->triangle != NONE)
    prefetch_line(world->colliders.items[later->collider[0]].shape->mesh->corners.items + 3 * later->triangle);
  if (next->triangle == NONE) return;
  const TriangleMesh *mesh = world->colliders.items[next->collider[0]].shape->mesh;
  for (int i = 0; i < 3; i++) prefetch_line(&mesh->vertices.items[mesh->corners.items[3 * next->triangle + i]].y);
}

int pairs_keep_close(const World3 *world, int *pairs, int count) {
  int kept = 0;
  for (int i = 0; i < count; i++) {
    prefetch_ahead(world, pairs + i, count - i);
    Pair3 *pair = &world->pairs.items[pairs[kept] = pairs[i]];
    bool stays = stays_apart(world, pair);
    pair->is_edited &= !stays;
    kept += !stays;
  }
  return kept;
}
