#include "3d/collision/contact_points.h"

#include "simd.h"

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

// The dot product of each point's arm with a vector.
ALWAYS_INLINE Float4 arms_along(const Contact3 *contact, Vec3 v) {
  return float4_load(contact->arm_x) * (float)v.x + float4_load(contact->arm_y) * (float)v.y +
         float4_load(contact->arm_z) * (float)v.z;
}

// What the separation at each point gains when the second body moves like that relative to the first, and each turns.
ALWAYS_INLINE Float4 separation_changes(const Contact3 *contact, Vec3 shift, Vec3 first_turn, Vec3 second_turn) {
  Vec3 normal = vec3_load(contact->normal);
  return arms_along(contact, vec3_cross(normal, vec3_sub(second_turn, first_turn))) +
         (float)vec3_dot(normal, vec3_sub(shift, vec3_cross(first_turn, vec3_load(contact->offset))));
}

static bool is_face_normal(const Convex *piece, Vec3 normal) {
  if (!piece->polyhedron) return true;
  normal = quat_unrotate(piece->pose.rotation, normal);
  return vec3_dot(piece->polyhedron->faces.items[polyhedron_support_face(piece->polyhedron, normal)].normal, normal) >
         0.9999;
}

ALWAYS_INLINE void note_poses(Contact3 *contact, const Body3 *first, const Body3 *second) {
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
  for (int i = 0; i < 4; i++) set_arm(contact, i, arms[i]);
  Float4 changes = time > 0 ? separation_changes(contact, shift, turns[0], turns[1]) : (Float4){0};
  for (int i = 0; i < 4; i++) {
    contact->separation[i] = contact->gap[i] = i < manifold->count ? (float)manifold->points[i].gap : NO_CONTACT_POINT;
    if (time > 0 && i < manifold->count) {
      double at_start = manifold->points[i].gap - changes[i];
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

ALWAYS_INLINE Quat turn_since(const float *then, const Body3 *body) {
  if (body->settings.type == BODY_STATIC) return QUAT_IDENTITY;
  return quat_compose(body->pose.rotation, (Quat){-then[0], -then[1], -then[2], then[3]});
}

// The rotation vector, while that is small.
ALWAYS_INLINE Vec3 small_turn(Quat turn) { return vec3_scale(quat_vector(turn), copysign(2, turn.w)); }

// The points go with the second body, and the normal with the first. Returns false if the two have drifted too far.
ALWAYS_INLINE bool carry_points(Contact3 *contact, Quat first_turn, Quat second_turn, Vec3 offset, double reach) {
  // A point slips on the first body by `slip` plus what the relative turn adds to its arm. Both are as the first body
  // was.
  Quat relative = quat_compose(quat_inverse(first_turn), second_turn);
  Vec3 slip = vec3_sub(quat_unrotate(first_turn, offset), contact->first_offset), normal = vec3_load(contact->normal);
  contact->drift += (float)(vec3_length(vec3_add(slip, quat_change(relative, contact3_arm(contact, 0)))) +
                            vec3_length(small_turn(relative)) * reach);
  if (!(contact->drift < RECYCLE_DISTANCE * contact->margin)) return false;
  Float4 gaps = float4_load(contact->gap) +
                (arms_along(contact, quat_change(quat_inverse(relative), normal)) + (float)vec3_dot(normal, slip));
  float4_store(contact->gap, gaps);
  float4_store(contact->separation, gaps);
  Mat3 rows = mat3_from_quat(quat_inverse(second_turn));
  Float4 x = arms_along(contact, rows.x), y = arms_along(contact, rows.y), z = arms_along(contact, rows.z);
  float4_store(contact->arm_x, x), float4_store(contact->arm_y, y), float4_store(contact->arm_z, z);
  normal = quat_rotate(first_turn, normal);
  vec3_store(contact->normal, vec3_scale(normal, 1.5 - vec3_dot(normal, normal) / 2)); // Newton's step to a length of 1
  vec3_store(contact->offset, offset);
  return true;
}

bool contact3_recycle(Contact3 *contact, const Body3 *first, const Body3 *second, double reach) {
  if (!contact->can_be_recycled) return false;
  Vec3 offset = vec3_sub(second->center, first->center), shift = vec3_sub(offset, contact->first_offset);
  Quat first_turn = turn_since(contact->rotations[0], first), second_turn = turn_since(contact->rotations[1], second);
  double moved = vec3_size(shift) + 2 * (vec3_size(quat_vector(first_turn)) * first->reach +
                                         vec3_size(quat_vector(second_turn)) * second->reach);
  if (moved < STILL_DISTANCE * contact->margin) {
    float4_store(contact->separation,
                 float4_load(contact->gap) +
                     separation_changes(contact, shift, small_turn(first_turn), small_turn(second_turn)));
    return true;
  }
  if (!carry_points(contact, first_turn, second_turn, offset, reach)) return false;
  note_poses(contact, first, second);
  return true;
}
