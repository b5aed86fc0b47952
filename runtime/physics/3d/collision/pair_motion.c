#include "3d/collision/pair_motion.h"

// If the pieces have not met by then, they are treated as if they had. That contact is only speculative, so it can
// slow them but cannot pull.
enum { MAX_ADVANCES = 20 };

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

Vec3 pair_likely_axis(const World3 *world, const Pair3 *pair) {
  const Collider3 *a = &world->colliders.items[pair->collider[0]], *b = &world->colliders.items[pair->collider[1]];
  if (!a->is_mesh) return vec3_normalized(vec3_sub(b->center, a->center));
  const int *corners = a->shape->mesh->corners.items + 3 * pair->triangle;
  const Vec3 *vertices = a->shape->mesh->vertices.items, first = vertices[corners[0]];
  Vec3 normal =
      vec3_normalized(vec3_cross(vec3_sub(vertices[corners[1]], first), vec3_sub(vertices[corners[2]], first)));
  bool is_behind = vec3_dot(normal, vec3_sub(pose3_local_point(a->pose, b->center), first)) < 0;
  return quat_rotate(a->pose.rotation, is_behind ? vec3_negated(normal) : normal);
}

// To first order each corner moves in a straight line, so the gap is least at the start of the step or at its end.
bool pair_clears_along_axis(const World3 *world, Pair3 *pair, const RelativeMotion *motion) {
  const Collider3 *a = &world->colliders.items[pair->collider[0]], *b = &world->colliders.items[pair->collider[1]];
  Vec3 axis = vec3_load(pair->axis),
       inwards[2] = {quat_unrotate(a->pose.rotation, vec3_negated(axis)), quat_unrotate(b->pose.rotation, axis)};
  double lowest[2] = {a->is_mesh ? lowest_of_triangle(a->shape, pair->triangle, inwards[0])
                                 : lowest_of_core(a->shape, inwards[0]),
                      lowest_of_core(b->shape, inwards[1])};
  double gap = vec3_dot(vec3_sub(b->center, a->center), axis) + lowest[0] + lowest[1] - a->shape->convex.radius -
               b->shape->convex.radius;
  pair->gap = (float)gap;
  if (gap <= 0) return false;
  if (gap > motion_closing(motion, axis)) return true;
  int side = is_larger(a, b);
  const Collider3 *smaller = side ? b : a;
  Vec3 turned = vec3_add(inwards[side], quat_unrotate(smaller->pose.rotation, vec3_cross(motion->turn, axis)));
  return gap + lowest_of_core(smaller->shape, turned) - lowest[side] >
         vec3_dot(motion->closing, axis) + motion->bend + vec3_dot(motion->turn, motion->turn) * motion->reach / 2;
}

void pair_paths_begin(PairPaths *paths, const World3 *world, const Pair3 *pair) {
  Vec3 origin = pair3_body(world, pair, 1)->center;
  paths->margin = INFINITY;
  paths->smaller = is_larger(&world->colliders.items[pair->collider[0]], &world->colliders.items[pair->collider[1]]);
  for (int side = 0; side < 2; side++) {
    const Collider3 *collider = &world->colliders.items[pair->collider[side]];
    const Body3 *body = &world->bodies.items[collider->body];
    paths->starts[side] = (Pose3){vec3_sub(collider->pose.position, origin), collider->pose.rotation};
    paths->centers[side] = vec3_sub(body->center, origin);
    paths->paths[side] = body->expected;
    paths->margin = MIN(paths->margin, collider->margin);
    piece_of(&paths->pieces[side], collider->shape, pair->triangle, paths->starts[side]);
  }
}

void pair_paths_move(PairPaths *paths, double time) {
  for (int side = 0; side < 2; side++) {
    Pose3 pose = paths->starts[side];
    if (!vec3_is_zero(paths->paths[side].turn)) {
      Quat turn = quat_from_vector(vec3_scale(paths->paths[side].turn, time));
      pose = pose3_compose((Pose3){paths->centers[side], turn},
                           (Pose3){vec3_sub(pose.position, paths->centers[side]), pose.rotation});
    }
    pose.position = vec3_along(pose.position, paths->paths[side].shift, time);
    paths->pieces[side].convex.pose = pose;
  }
}

// From its centre, in a direction of its own frame.
ALWAYS_INLINE double core_reach_along(const Convex *convex, Vec3 direction) {
  const Polyhedron *polyhedron = convex->polyhedron;
  return polyhedron ? polyhedron_reach_along(polyhedron, direction) - vec3_dot(polyhedron->mass.center, direction)
                    : vec3_dot(convex_local_support(convex, direction), direction);
}

// The most by which the gap along an axis shrinks in the rest of the step. To first order that gap is a concave
// function of time, so it stays above the chord to its final value.
ALWAYS_INLINE double closing_until_end(const PairPaths *paths, const RelativeMotion *motion, Vec3 axis, double left) {
  const Convex *smaller = &paths->pieces[paths->smaller].convex;
  Vec3 outwards = quat_unrotate(smaller->pose.rotation, vec3_scale(axis, 1 - 2 * paths->smaller));
  Vec3 turned = vec3_along(outwards, quat_unrotate(smaller->pose.rotation, vec3_cross(motion->turn, axis)), -left);
  double growth = core_reach_along(smaller, turned) - core_reach_along(smaller, outwards);
  double rate =
      vec3_dot(motion->closing, axis) + motion->bend + vec3_dot(motion->turn, motion->turn) * motion->reach / 2;
  return MIN(motion_closing(motion, axis) * left, rate * left + growth);
}

double time_of_impact3(const Kernels3 *kernels, PairPaths *paths, const RelativeMotion *motion, double arrived,
                       Proximity *proximity) {
  double time = 0;
  for (int advance = 0; advance < MAX_ADVANCES && proximity->separation.gap > arrived; advance++) {
    double closing = closing_until_end(paths, motion, proximity->separation.normal, 1 - time);
    if (proximity->separation.gap >= closing) return -1;
    time += (1 - time) * (proximity->separation.gap - arrived / 2) / closing;
    pair_paths_move(paths, time);
    // Any axis that still parts them will do for the next advance, but their arrival must be checked on all.
    AxisFeatures features = proximity->features;
    if (!proximity_along_features(&paths->pieces[0], &paths->pieces[1], &features, paths->margin, proximity) ||
        proximity->separation.gap <= arrived || advance + 1 == MAX_ADVANCES)
      *proximity = pieces_proximity(kernels, &paths->pieces[0], &paths->pieces[1], paths->margin, INFINITY, (Vec3){0});
  }
  return time;
}
