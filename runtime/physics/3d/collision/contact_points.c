#include "3d/collision/contact_points.h"

// In contact margins: how far the bodies may move before the points are moved with them, and how far they may move
// relative to each other before the points are found again.
#define STILL_DISTANCE 0.1
#define RECYCLE_DISTANCE 1.0

static void pass_on_forces(Contact3 *contact, const Vec3 *arms, int count, Vec3 normal) {
  float forces[4] = {0};
  bool is_alike = vec3_dot(vec3_load(contact->normal), normal) > 0.9;
  for (int old = 0; old < contact->count && is_alike; old++) {
    int nearest = 0;
    double least = INFINITY;
    for (int i = 0; i < count && contact->force[old] > 0; i++) {
      Vec3 apart = vec3_sub(arms[i], contact3_arm(contact, old));
      if (vec3_dot(apart, apart) < least) least = vec3_dot(apart, apart), nearest = i;
    }
    forces[nearest] += contact->force[old];
  }
  memcpy(contact->force, forces, sizeof forces);
  if (!is_alike) memset(contact->force, 0, offsetof(Contact3, rolling_arm) - offsetof(Contact3, force));
}

// What the separation at a point gains when the second body moves like that relative to the first, and each turns.
static double separation_change(const Contact3 *contact, int point, Vec3 shift, const Vec3 turns[2]) {
  Vec3 normal = vec3_load(contact->normal), arm = contact3_arm(contact, point);
  Vec3 moved = vec3_sub(vec3_cross(turns[1], arm), vec3_cross(turns[0], vec3_add(arm, vec3_load(contact->offset))));
  return vec3_dot(normal, vec3_add(shift, moved));
}

static bool is_face_normal(const Convex *piece, Vec3 normal) {
  if (!piece->polyhedron) return true;
  normal = quat_unrotate(piece->pose.rotation, normal);
  return vec3_dot(piece->polyhedron->faces.items[polyhedron_support_face(piece->polyhedron, normal)].normal, normal) >
         0.9999;
}

static void note_poses(Contact3 *contact, const Body3 *first, const Body3 *second) {
  contact->first_offset = vec3_sub(second->center, first->center);
  for (int side = 0; side < 2; side++) {
    Quat rotation = (side ? second : first)->pose.rotation;
    vec3_store(contact->rotations[side], quat_vector(rotation));
    contact->rotations[side][3] = (float)rotation.w;
  }
}

static void set_arm(Contact3 *contact, int point, Vec3 arm) {
  contact->arm_x[point] = (float)arm.x, contact->arm_y[point] = (float)arm.y, contact->arm_z[point] = (float)arm.z;
}

void contact3_set_points(const World3 *world, const Pair3 *pair, Contact3 *contact, const Manifold3 *manifold,
                         const PairPaths *paths, double time, double least) {
  Vec3 center = vec3_scale(paths->paths[1].shift, time), arms[4];
  Vec3 shift = vec3_along(center, paths->paths[0].shift, -time);
  const Vec3 turns[2] = {vec3_scale(paths->paths[0].turn, time), vec3_scale(paths->paths[1].turn, time)};
  for (int i = 0; i < 4; i++) {
    const ManifoldPoint3 *point = &manifold->points[i < manifold->count ? i : 0];
    arms[i] = vec3_sub(vec3_along(point->position, manifold->normal, point->gap), center);
  }
  pass_on_forces(contact, arms, manifold->count, manifold->normal);
  vec3_store(contact->normal, manifold->normal);
  vec3_store(contact->offset, vec3_sub(shift, paths->centers[0]));
  vec3_store(contact->shift, shift);
  contact->count = manifold->count;
  contact->time = (float)time;
  contact->end_separation = NO_CONTACT_POINT;
  for (int i = 0; i < 4; i++) {
    set_arm(contact, i, arms[i]);
    contact->separation[i] = contact->gap[i] = i < manifold->count ? (float)manifold->points[i].gap : NO_CONTACT_POINT;
    if (time > 0 && i < manifold->count) {
      double at_start = manifold->points[i].gap - separation_change(contact, i, shift, turns);
      contact->separation[i] = (float)(at_start > 0 ? at_start : least);
    }
    contact->end_separation = MIN(contact->end_separation, contact->separation[i]);
  }
  // A round shape's points do not turn with it.
  contact->can_be_recycled = time == 0 && paths->pieces[0].convex.polyhedron && paths->pieces[1].convex.polyhedron;
  contact->is_on_edge =
      !body3_is_dynamic(pair3_body(world, pair, 0)) && !is_face_normal(&paths->pieces[0].convex, manifold->normal);
  contact->is_fresh = true;
  contact->drift = 0;
  note_poses(contact, pair3_body(world, pair, 0), pair3_body(world, pair, 1));
  contact3_mix(world, pair, contact);
}

static Quat turn_since(const float *then, const Body3 *body) {
  if (body->settings.type == BODY_STATIC) return QUAT_IDENTITY;
  return quat_compose(body->pose.rotation, (Quat){-then[0], -then[1], -then[2], then[3]});
}

// The rotation vector, while that is small.
static Vec3 small_turn(Quat turn) { return vec3_scale(quat_vector(turn), turn.w < 0 ? -2 : 2); }

// The points go with the second body, and the normal with the first. Returns false if the two have drifted too far.
static bool carry_points(Contact3 *contact, const Quat turns[2], Vec3 offset, double reach) {
  Mat3 first = mat3_from_quat(turns[0]), second = mat3_from_quat(turns[1]);
  Vec3 normal = vec3_normalized(mat3_vector(first, vec3_load(contact->normal))), arms[4], slips[4];
  for (int i = 0; i < contact->count; i++) {
    arms[i] = mat3_vector(second, contact3_arm(contact, i));
    slips[i] = vec3_sub(vec3_add(offset, arms[i]),
                        mat3_vector(first, vec3_add(contact->first_offset, contact3_arm(contact, i))));
    if (i > 0) continue;
    contact->drift +=
        (float)(vec3_length(slips[0]) + vec3_distance(small_turn(turns[0]), small_turn(turns[1])) * reach);
    if (!(contact->drift < RECYCLE_DISTANCE * contact->margin)) return false;
  }
  for (int i = 0; i < contact->count; i++) {
    set_arm(contact, i, arms[i]);
    contact->separation[i] = contact->gap[i] += (float)vec3_dot(normal, slips[i]);
  }
  vec3_store(contact->normal, normal);
  vec3_store(contact->offset, offset);
  return true;
}

bool contact3_recycle(const World3 *world, const Pair3 *pair, Contact3 *contact, double reach) {
  if (!contact->can_be_recycled) return false;
  const Body3 *first = pair3_body(world, pair, 0), *second = pair3_body(world, pair, 1);
  Vec3 offset = vec3_sub(second->center, first->center), shift = vec3_sub(offset, contact->first_offset);
  const Quat rotations[2] = {turn_since(contact->rotations[0], first), turn_since(contact->rotations[1], second)};
  const Vec3 turns[2] = {small_turn(rotations[0]), small_turn(rotations[1])};
  double moved = vec3_length(shift) + vec3_length(turns[0]) * first->reach + vec3_length(turns[1]) * second->reach;
  if (moved < STILL_DISTANCE * contact->margin) {
    for (int i = 0; i < contact->count; i++)
      contact->separation[i] = (float)(contact->gap[i] + separation_change(contact, i, shift, turns));
    return true;
  }
  if (!carry_points(contact, rotations, offset, reach)) return false;
  note_poses(contact, first, second);
  return true;
}

void contact3_measure_approach(const World3 *world, const Pair3 *pair, Contact3 *contact) {
  const Body3 *first = pair3_body(world, pair, 0), *second = pair3_body(world, pair, 1);
  Vec3 arm = contact3_arm(contact, 0);
  Vec3 relative = vec3_sub(
      vec3_add(second->velocity, vec3_cross(second->angular_velocity, arm)),
      vec3_add(first->velocity, vec3_cross(first->angular_velocity, vec3_add(arm, vec3_load(contact->offset)))));
  vec3_store(contact->approach, relative);
}
