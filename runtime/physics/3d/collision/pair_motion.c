#include "3d/collision/pair_motion.h"

// If the pieces have not met by then, they are treated as if they had. That contact is only speculative, so it can
// slow them but cannot pull.
enum { MAX_ADVANCES = 20 };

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
