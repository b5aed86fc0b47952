#include "3d/dynamics/containment.h"

#include "3d/collision/cast.h"
#include "3d/collision/gjk.h"
#include "core/tree_walk3.h"

// As a fraction of a shape's inner radius: the least move that could take its centre into something that it was clear
// of.
#define FAR_MOVE 0.25

typedef struct Path {
  Vec3 start, direction;
  double length; // shortened by each hit
  double radius;
} Path;

// A ball that starts inside the piece is tried smaller, down to a point.
static void cast_against(Path *path, const Collider3 *obstacle, int triangle) {
  Piece piece;
  piece_of(&piece, obstacle->shape, triangle,
           (Pose3){vec3_sub(obstacle->pose.position, path->start), obstacle->pose.rotation});
  double room =
      cores_closest_points(&piece.convex, &(Convex){POSE3_IDENTITY, .radius = 0}).distance - piece.convex.radius;
  for (int size = 2; size >= 0 && room < path->length + path->radius; size--) {
    Convex ball = {POSE3_IDENTITY, .radius = path->radius * size * size / 4};
    CastResult3 hit;
    if (room <= ball.radius) continue;
    if (!convex_cast(&ball, path->direction, path->length, &piece.convex, &hit)) return;
    if (hit.distance == 0) continue;
    if (!obstacle->settings.one_way || quat_unrotate(obstacle->pose.rotation, hit.normal).y > 0.5)
      path->length = size > 0 ? hit.distance : hit.distance / 2;
    return;
  }
}

// Whether a contact has let the two pass through each other, or a script has yet to say whether it should.
static bool may_pass(const World3 *world, int index, int obstacle) {
  EACH_PAIR_END(world, index, end) {
    const Pair3 *pair = &world->pairs.items[end / 2];
    if (pair->collider[0] != obstacle || pair->contact == NONE) continue;
    const Contact3 *contact = &world->contacts.items[pair->contact];
    if (contact3_passes(world, contact)) return true;
  }
  return false;
}

static void cast_path(const World3 *world, int index, Path *path) {
  Bounds3 ball = bounds3_grown((Bounds3){path->start, path->start}, path->radius);
  TreeWalk3 walk = tree_sweep3(&world->broad_phase.trees[0], aabb3_of(ball), path->direction, path->length);
  Sorter found = {0};
  for (int other; (other = tree_walk3_next(&walk)) != NONE;) {
    if (!world->colliders.items[other].settings.is_trigger && pair3_is_allowed(world, index, other) &&
        !may_pass(world, index, other))
      sorter_add(&found, (uint64_t)other, other);
  }
  sorter_sort(&found);
  array_each (entry, found.entries) {
    const Collider3 *obstacle = &world->colliders.items[entry->value];
    if (!obstacle->is_mesh) {
      cast_against(path, obstacle, NONE);
      continue;
    }
    Vec3 start = pose3_local_point(obstacle->pose, path->start);
    TreeWalk3 triangles =
        tree_sweep3(&obstacle->shape->mesh->tree, aabb3_of(bounds3_grown((Bounds3){start, start}, path->radius)),
                    quat_unrotate(obstacle->pose.rotation, path->direction), path->length);
    for (int triangle; (triangle = tree_walk3_next(&triangles)) != NONE;) cast_against(path, obstacle, triangle);
  }
  sorter_free(&found);
}

// It has a pair with everything in its fat AABB.
static bool meets_nothing_static(const Collider3 *collider, Vec3 move) {
  Vec3 end = vec3_add(collider->center, move);
  return collider->static_pairs == 0 && !collider->fat_changed &&
         aabb3_contains(collider->fat, aabb3_of(bounds3_grown((Bounds3){end, end}, collider->shape->inner_radius)));
}

// Rules out most bodies without a look at their colliders.
static bool moved_little(const World3 *world, const Body3 *body) {
  double turn = vec3_size(body->moved.turn);
  return body->pressed_step != world->step + 1 &&
         vec3_size(body->moved.shift) + turn * (1 + turn) * body->reach < FAR_MOVE * body->inner_radius;
}

double containment3_fraction(const World3 *world, int index) {
  const Body3 *body = &world->bodies.items[index];
  if (!body->settings.continuous || !body3_is_dynamic(body) || moved_little(world, body)) return 1;
  double fraction = 1, bend = vec3_dot(body->moved.turn, body->moved.turn) * body->reach;
  Vec3 start = vec3_sub(body->center, body->moved.shift);
  EACH_BODY3_COLLIDER(world, index, each) {
    const Collider3 *collider = &world->colliders.items[each];
    bool is_pressed_in = collider->pressed_step == world->step + 1;
    Vec3 arm = vec3_sub(collider->center, start);
    double furthest = vec3_length(vec3_add(body->moved.shift, vec3_cross(body->moved.turn, arm))) + bend;
    if ((furthest < FAR_MOVE * collider->shape->inner_radius && !is_pressed_in) || collider->settings.is_trigger ||
        collider->is_mesh)
      continue;
    Vec3 move = vec3_sub(pose3_point(body->pose, pose3_point(collider->placement, collider->shape->mass.center)),
                         collider->center);
    if (meets_nothing_static(collider, move)) continue;
    double length = vec3_length(move), inner = collider->shape->inner_radius;
    // It went the way that its contacts were found for.
    if (!body->constrained && vec3_distance(move, vec3_load(collider->expected.shift)) < collider->margin / 2) continue;
    if (length == 0 || (length < FAR_MOVE * inner && !is_pressed_in)) continue;
    Path path = {collider->center, vec3_scale(move, 1 / length), length, MAX(inner - collider->margin, inner / 2)};
    cast_path(world, each, &path);
    fraction = MIN(fraction, path.length / length);
  }
  return fraction;
}

void containment3_enforce(const World3 *world, int index) {
  Body3 *body = &world->bodies.items[index];
  double fraction = containment3_fraction(world, index);
  if (fraction == 1) return;
  Quat rotation = quat_slerp(body->start_rotation, body->pose.rotation, fraction);
  // Its spin goes back with it, which keeps its energy.
  if (!body->settings.frozen_rotation && !body3_is_isotropic(body))
    body->angular_velocity = quat_rotate(rotation, quat_unrotate(body->pose.rotation, body->angular_velocity));
  body3_place(body, vec3_along(body->center, body->moved.shift, fraction - 1), rotation);
  body->moved = (Displacement){vec3_scale(body->moved.shift, fraction),
                               quat_to_vector(quat_compose(body->pose.rotation, quat_inverse(body->start_rotation)))};
  body->constrained = true;
}
