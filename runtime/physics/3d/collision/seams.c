#include "3d/collision/seams.h"

#include "3d/collision/contact_points.h"

// In contact margins: how far above a plane a point may be, and still be level with it.
#define LEVEL 0.1
// Cosines. Normals nearer than the first are the same. A face that is steeper than the second is a wall.
#define SAME_NORMAL 0.999999
#define LEAST_SLOPE 0.1
// Each of a collider's contacts is compared with the planes of no more than this many.
enum { MAX_PLANES = 256, COLLIDERS_PER_BLOCK = 128 };

typedef struct Plane {
  Vec3 normal;
  double offset;
} Plane;

// On the immovable side, relative to where the body's centre of mass starts.
static Vec3 surface_point(const Contact3 *contact, int point) {
  return vec3_along(vec3_add(contact3_arm(contact, point), vec3_load(contact->shift)), vec3_load(contact->normal),
                    -contact->gap[point]);
}

static Plane plane_of(const Contact3 *contact) {
  Vec3 normal = vec3_load(contact->normal);
  return (Plane){normal, vec3_dot(normal, surface_point(contact, 0))};
}

static double height_above(Plane plane, Vec3 point) { return vec3_dot(plane.normal, point) - plane.offset; }

static bool is_at_seam(const Contact3 *contact, Plane plane) {
  if (vec3_dot(vec3_load(contact->normal), plane.normal) > SAME_NORMAL) return false;
  for (int i = 0; i < contact->count; i++)
    if (height_above(plane, surface_point(contact, i)) > LEVEL * contact->margin) return false;
  return true;
}

// For a piece that rises above the plane, such as a ramp: the face that leads up from the contact's points, if one
// does.
static bool find_slope(const Convex *piece, const Contact3 *contact, Vec3 up, Plane *slope) {
  double best = LEAST_SLOPE;
  array_each (face, piece->polyhedron->faces) {
    Vec3 normal = quat_rotate(piece->pose.rotation, face->normal);
    Plane plane = {normal, face->offset + vec3_dot(normal, piece->pose.position)};
    bool holds_points = vec3_dot(normal, up) > best;
    for (int i = 0; i < contact->count && holds_points; i++)
      holds_points = height_above(plane, surface_point(contact, i)) > -LEVEL * contact->margin;
    if (holds_points) best = vec3_dot(normal, up), *slope = plane;
  }
  return best > LEAST_SLOPE && vec3_dot(slope->normal, vec3_load(contact->normal)) < SAME_NORMAL;
}

// Returns false if the contact is right as it is.
static bool smooth(const World3 *world, Contact3 *contact, Plane plane) {
  const Pair3 *pair = &world->pairs.items[contact->pair];
  PairPaths paths;
  pair_paths_begin(&paths, world, pair);
  const Convex *fixed = &paths.pieces[0].convex, *moving = &paths.pieces[1].convex;
  bool is_below = height_above(plane, convex_support(fixed, plane.normal)) + fixed->radius <= LEVEL * contact->margin;
  if (!is_below && !(fixed->polyhedron && find_slope(fixed, contact, plane.normal, &plane))) return false;
  Vec3 lowest = vec3_along(convex_support(moving, vec3_negated(plane.normal)), plane.normal, -moving->radius);
  double gap = height_above(plane, lowest), turning = vec3_length(paths.paths[1].turn) * convex_reach(moving);
  Manifold3 manifold = {0};
  if (!convex_is_sphere(moving))
    manifold = convex_manifold_along(fixed, moving, plane.normal, MAX(gap, 0) + paths.margin + 2 * turning, NULL);
  if (manifold.count == 0 && !is_below)
    manifold = (Manifold3){1, plane.normal, {{vec3_along(lowest, plane.normal, -gap), gap}}};
  if (manifold.count > 0) contact3_set_points(world, pair, contact, &manifold, &paths, 0, 0);
  contact->is_hidden = manifold.count == 0;
  return true;
}

// It orders contacts by when they touch, and then by how deeply.
static uint64_t order_of(const Contact3 *contact) {
  double depth = CLAMP(contact->separation[0] / contact->margin, -100, 100) + 100;
  return (uint64_t)(contact->time * 0x1p20F) << 32 | (uint64_t)(depth * 0x1p16);
}

// The last to touch is judged first, so of two that are level with each other's planes, the first to touch remains.
static void smooth_collider(const World3 *world, ThreadScratch3 *scratch, int collider) {
  Sorter *sorter = &scratch->sorter;
  sorter_clear(sorter);
  int left = world->colliders.items[collider].immovable_contacts;
  EACH_PAIR_END(world, collider, end) {
    const Pair3 *pair = &world->pairs.items[end / 2];
    if (pair->contact == NONE || end % 2 == 0 || body3_is_dynamic(pair3_body(world, pair, 0))) continue;
    const Contact3 *contact = &world->contacts.items[pair->contact];
    if (!contact3_passes(world, contact)) sorter_add(sorter, order_of(contact), pair->contact);
    if (--left == 0) break;
  }
  array_each (entry, sorter->entries) {
    Contact3 *contact = &world->contacts.items[entry->value];
    if (contact->is_hidden) stepper3_note(scratch, FOUND_UNSYNCED, contact->pair);
    contact->is_hidden = false;
  }
  sorter_sort(sorter);
  int count = MIN(sorter->entries.count, MAX_PLANES);
  Plane planes[MAX_PLANES];
  Contact3 *contacts[MAX_PLANES];
  for (int i = 0; i < count; i++)
    planes[i] = plane_of(contacts[i] = &world->contacts.items[sorter->entries.items[i].value]);
  for (int i = sorter->entries.count - 1; i >= 0; i--) {
    Contact3 *contact = &world->contacts.items[sorter->entries.items[i].value];
    // A plane at an edge may itself be a seam's, so it is tried last, and never replaces that of a face.
    for (int turn = 0; turn < count * (1 + contact->is_on_edge); turn++) {
      int other = turn < count ? turn : turn - count;
      if (other == i || contacts[other]->is_hidden || contacts[other]->is_on_edge != (turn >= count) ||
          !is_at_seam(contact, planes[other]) || !smooth(world, contact, planes[other]))
        continue;
      if (i < count) planes[i] = plane_of(contact);
      stepper3_note(scratch, FOUND_UNSYNCED, contact->pair);
      break;
    }
    contact->is_fresh = false;
  }
}

static void smooth_bodies(void *context, int begin, int end, int thread) {
  Stepper3 *stepper = context;
  const World3 *world = stepper->world;
  for (; begin < end; begin++) {
    EACH_BODY3_COLLIDER(world, stepper3_bodies(stepper).items[begin], index) {
      Collider3 *collider = &world->colliders.items[index];
      // One that is left with a single contact is looked at once more, in case that one is hidden.
      if (!collider->has_new_seams && collider->smoothed_contacts == collider->immovable_contacts) continue;
      if (collider->immovable_contacts > 1 || collider->smoothed_contacts > 1)
        smooth_collider(world, &stepper->scratch[thread], index);
      collider->smoothed_contacts = collider->immovable_contacts;
      atomic_store_explicit(&collider->has_new_seams, false, memory_order_relaxed);
    }
  }
}

void seams3_smooth(Stepper3 *stepper) {
  workers_run(stepper->workers, stepper3_bodies(stepper).count, stepper3_bodies_with(stepper, COLLIDERS_PER_BLOCK),
              smooth_bodies, stepper);
}
