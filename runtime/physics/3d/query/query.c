// Casts and overlaps. Each piece that the trees offer is tested relative to the query's own position.
#include "3d/collision/cast.h"
#include "3d/collision/gjk.h"
#include "3d/collision/separation.h"
#include "3d/world/world.h"
#include "core/tree_walk3.h"
#include "physics3_query.h"
#include "stable_sort.h"

// In contact margins: how deep a shape may be in a surface that it slides along, without hitting what is level with
// that.
#define LEVEL 0.05
// Further than this, there is nothing to hit.
#define MAX_DISTANCE (8 * PHYSICS_MAX_POSITION)
enum { MAX_SEPARATION_ROUNDS = 8 };

typedef struct Search Search;
// Tests one piece. If that is hit, it fills in the hit's geometry and returns true.
typedef bool PieceTest(Search *search, const Piece *piece, const Collider3 *collider, QueryHit3 *hit);

struct Search {
  const World3 *world;
  const QueryFilter3 *filter;
  Convex shape; // at the origin
  Polyhedron box;
  Vec3 origin, direction;
  double distance; // of a cast; for other searches it is 0
  double reach;
  double margin; // the shape's
  bool wants_nearest;
  PieceTest *test;
  QueryHits3 *hits;
};

static void search_begin(Search *search, const QueryShape3 *shape) {
  const Solid *solid = &shape->solid;
  search->origin = shape->pose.position;
  search->shape = (Convex){.pose = {.rotation = shape->pose.rotation}};
  search->hits->count = 0;
  if (solid->kind == SOLID_BOX) {
    polyhedron_from_box(HEAP, &search->box, vec3_max(solid->size, (Vec3){1e-9, 1e-9, 1e-9}));
    search->shape.polyhedron = &search->box;
  } else {
    search->shape.radius = solid->radius;
    search->shape.half_height = solid->kind == SOLID_CAPSULE ? MAX(solid->height / 2 - solid->radius, 0) : 0;
  }
  search->margin =
      MIN(MAX_CONTACT_MARGIN, (solid->kind == SOLID_BOX ? vec3_smallest(solid->size) / 2 : solid->radius) / 4);
}

static Vec3 face_normal_of(const Convex *convex, Vec3 normal) {
  if (!convex->polyhedron) return normal;
  int face = polyhedron_support_face(convex->polyhedron, quat_unrotate(convex->pose.rotation, normal));
  return quat_rotate(convex->pose.rotation, convex->polyhedron->faces.items[face].normal);
}

static void test_piece(Search *search, int index, int triangle, int64_t rank) {
  const Collider3 *collider = &search->world->colliders.items[index];
  Piece piece;
  piece_of(&piece, collider->shape, triangle,
           (Pose3){vec3_sub(collider->pose.position, search->origin), collider->pose.rotation});
  QueryHit3 hit = {{index, collider->generation}, collider->user, rank, .distance = 0};
  if (!search->test(search, &piece, collider, &hit)) return;
  hit.point = vec3_add(hit.point, search->origin);
  hit.normal = vec3_add(hit.normal, (Vec3){0}); // turns -0 into 0
  hit.face_normal = face_normal_of(&piece.convex, hit.normal);
  array_push(HEAP, *search->hits, hit);
  // Hits that are about as near are still wanted, since a seam is decided among them.
  if (search->wants_nearest)
    search->distance = MIN(search->distance, hit.distance + search->margin + 1e-6 * (1 + hit.distance));
}

static void search_mesh(Search *search, int index, int64_t rank) {
  const Collider3 *collider = &search->world->colliders.items[index];
  Convex local = search->shape;
  local.pose = pose3_relative(collider->pose, (Pose3){search->origin, search->shape.pose.rotation});
  TreeWalk3 walk =
      tree_sweep3(&collider->shape->mesh->tree, aabb3_of(bounds3_grown(convex_bounds(&local), search->reach)),
                  quat_unrotate(collider->pose.rotation, search->direction), search->distance);
  for (int triangle; (triangle = tree_walk3_next(&walk)) != NONE;) {
    test_piece(search, index, triangle, rank);
    if (walk.length > 0) walk.length = (float)search->distance + 1e-9F;
  }
}

static int compare_vectors(Vec3 a, Vec3 b) {
  double difference = a.x != b.x ? a.x - b.x : a.y != b.y ? a.y - b.y : a.z - b.z;
  return (difference > 0) - (difference < 0);
}

static int compare_hits(const void *left, const void *right) {
  const QueryHit3 *a = left, *b = right;
  if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
  if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
  int order = compare_vectors(a->point, b->point);
  return order ? order : compare_vectors(a->normal, b->normal);
}

// Leaves the hits in order of distance and then rank.
static void search_run(Search *search) {
  const World3 *world = search->world;
  const QueryFilter3 *filter = search->filter;
  Bounds3 bounds = convex_bounds(&search->shape);
  bounds = bounds3_grown((Bounds3){vec3_add(bounds.min, search->origin), vec3_add(bounds.max, search->origin)},
                         search->reach);
  for (int tree = 0; tree < 2; tree++) {
    TreeWalk3 walk =
        tree_sweep3(&world->broad_phase.trees[tree], aabb3_of(bounds), search->direction, search->distance);
    for (int index; (index = tree_walk3_next(&walk)) != NONE;) {
      const Collider3 *collider = &world->colliders.items[index];
      if ((collider->is_wall && !filter->walls) ||
          filter->ignored_layers >> collider->settings.layer & !collider->is_wall ||
          collider->settings.is_trigger > filter->triggers)
        continue;
      int64_t rank = collider->is_wall ? 0
                     : filter->rank    ? filter->rank(filter->context, collider->user)
                                       : (int64_t)collider->user;
      if (rank < 0) continue;
      collider->is_mesh ? search_mesh(search, index, rank) : test_piece(search, index, NONE, rank);
      if (walk.length > 0) walk.length = (float)search->distance + 1e-9F;
    }
  }
  polyhedron_free(HEAP, &search->box);
  if (search->hits->count > 1)
    stable_sort(search->hits->items, (size_t)search->hits->count, sizeof(QueryHit3), compare_hits);
}

static bool test_cast(Search *search, const Piece *piece, const Collider3 *collider, QueryHit3 *hit) {
  CastResult3 result;
  if (!convex_cast(&search->shape, search->direction, search->distance, &piece->convex, &result)) return false;
  double margin = MIN(search->margin, collider->margin);
  if (result.distance == 0) {
    Separation3 start = convex_separation(&piece->convex, &search->shape);
    if (start.gap < -margin - 1e-7 * collider->core_reach) {
      hit->normal = vec3_negated(search->direction);
      return search->filter->inside;
    }
    // A triangle has no inside, so a ray that starts on one does not hit it.
    if (vec3_dot(start.normal, search->direction) > -1e-9 || (collider->is_mesh && search->margin == 0)) return false;
  }
  hit->distance = result.distance, hit->point = result.point, hit->normal = result.normal;
  if (search->margin == 0) return true;
  // An edge that is level with the shape's lowest point is slid over.
  for (int i = 0; piece->convex.polyhedron && i < piece->convex.polyhedron->faces.count; i++) {
    Vec3 normal = quat_rotate(piece->convex.pose.rotation, piece->convex.polyhedron->faces.items[i].normal);
    if (vec3_dot(normal, search->direction) > -1e-9 &&
        convex_gap_along(&piece->convex, &search->shape, normal) > -LEVEL * margin)
      return false;
  }
  return true;
}

// Of hits at the same place, the one whose normal is most nearly that of its face is on the outer surface.
static const QueryHit3 *outermost(const QueryHits3 *hits) {
  const QueryHit3 *best = hits->items;
  array_each (hit, *hits) {
    if (hit->distance > hits->items->distance + 1e-6 * (1 + hit->distance)) break;
    if (vec3_dot(hit->normal, hit->face_normal) > vec3_dot(best->normal, best->face_normal) + 1e-9) best = hit;
  }
  return best;
}

static void run_cast(const World3 *world, const Cast3 *cast, const QueryFilter3 *filter, QueryHits3 *hits,
                     bool wants_nearest) {
  Search search = {world,
                   filter,
                   .direction = cast->direction,
                   .distance = MIN(cast->distance, MAX_DISTANCE),
                   .wants_nearest = wants_nearest,
                   .test = test_cast,
                   .hits = hits};
  search_begin(&search, &cast->shape);
  search_run(&search);
}

bool physics3_cast(World3 *world, const Cast3 *cast, const QueryFilter3 *filter, QueryHit3 *nearest) {
  QueryHits3 hits = {0};
  run_cast(world, cast, filter, &hits, true);
  bool is_hit = hits.count > 0;
  if (is_hit) *nearest = *outermost(&hits);
  array_free(HEAP, hits);
  return is_hit;
}

static void keep_first_of_each_collider(QueryHits3 *hits) {
  KeyMap seen = {0};
  int kept = 0;
  array_each (hit, *hits) {
    if (key_map_get(&seen, hit->collider.generation) != KEY_MAP_ABSENT) continue;
    key_map_set(HEAP, &seen, hit->collider.generation, 0);
    hits->items[kept++] = *hit;
  }
  hits->count = kept;
  key_map_free(HEAP, &seen);
}

void physics3_cast_all(World3 *world, const Cast3 *cast, const QueryFilter3 *filter, QueryHits3 *hits) {
  run_cast(world, cast, filter, hits, false);
  keep_first_of_each_collider(hits);
}

static bool test_nearness(Search *search, const Piece *piece, const Collider3 *collider, QueryHit3 *hit) {
  (void)collider;
  Separation3 separation = convex_separation(&piece->convex, &search->shape);
  hit->distance = separation.gap, hit->point = separation.points[0], hit->normal = separation.normal;
  return separation.gap <= search->reach;
}

static bool test_overlap_only(Search *search, const Piece *piece, const Collider3 *collider, QueryHit3 *hit) {
  (void)collider, (void)hit;
  return cores_closest_points(&piece->convex, &search->shape).distance <=
         piece->convex.radius + search->shape.radius + search->reach;
}

void physics3_nearby(World3 *world, const QueryShape3 *shape, double reach, const QueryFilter3 *filter,
                     QueryHits3 *hits) {
  Search search = {world, filter, .reach = reach, .test = test_nearness, .hits = hits};
  search_begin(&search, shape);
  search_run(&search);
}

static double shortened(double length, double by) { return MAX(length - by, length / 2); }

static void take_inset_shape(Search *search, const Shape3 *shape, Quat rotation, double inset) {
  Convex *convex = &search->shape;
  *convex = shape->convex;
  convex->pose = (Pose3){.rotation = rotation};
  convex->radius = shortened(convex->radius, inset);
  search->margin = shape->margin;
  if (convex_is_cylinder(convex)) {
    convex->core_radius = shortened(convex->core_radius, inset);
    convex->half_height = shortened(convex->half_height, inset);
  } else if (shape->is_box) {
    Vec3 size = bounds3_size(shape->bounds);
    double by = 2 * inset;
    polyhedron_from_box(HEAP, &search->box,
                        (Vec3){shortened(size.x, by), shortened(size.y, by), shortened(size.z, by)});
    convex->polyhedron = &search->box;
  }
}

void physics3_nearby_collider(World3 *world, ColliderId id, Pose3 pose, double inset, double reach,
                              const QueryFilter3 *filter, QueryHits3 *hits) {
  Search search = {world, filter, .origin = pose.position, .reach = reach, .test = test_nearness, .hits = hits};
  hits->count = 0;
  take_inset_shape(&search, world->colliders.items[collider3_index(world, id)].shape, pose.rotation, inset);
  search_run(&search);
}

void physics3_overlaps(World3 *world, const QueryShape3 *shape, const QueryFilter3 *filter, QueryHits3 *hits) {
  Search search = {world, filter, .reach = 1e-9, .test = test_overlap_only, .hits = hits};
  search_begin(&search, shape);
  search_run(&search);
  keep_first_of_each_collider(hits);
}

// Moves `free` out of the piece that it is deepest in, and returns that depth.
static double free_from_deepest(const Collider3 *fixed, Convex *free) {
  Separation3 deepest = {0};
  Piece piece;
  if (!fixed->is_mesh) {
    piece_of(&piece, fixed->shape, NONE, POSE3_IDENTITY);
    deepest = convex_separation(&piece.convex, free);
  } else {
    TreeWalk3 walk = tree_walk3(&fixed->shape->mesh->tree, aabb3_of(convex_bounds(free)));
    for (int triangle; (triangle = tree_walk3_next(&walk)) != NONE;) {
      piece_of(&piece, fixed->shape, triangle, POSE3_IDENTITY);
      Separation3 separation = convex_separation(&piece.convex, free);
      if (separation.gap < deepest.gap) deepest = separation;
    }
  }
  free->pose.position = vec3_along(free->pose.position, deepest.normal, MAX(-deepest.gap, 0));
  return -deepest.gap;
}

bool physics3_separation(World3 *world, ColliderId a, ColliderId b, Vec3 *translation) {
  const Collider3 *first = &world->colliders.items[collider3_index(world, a)],
                  *second = &world->colliders.items[collider3_index(world, b)];
  if (first->is_mesh && second->is_mesh) return false;
  const Collider3 *moved = first->is_mesh ? second : first, *fixed = first->is_mesh ? first : second;
  Convex free = moved->shape->convex;
  Pose3 start = free.pose = pose3_relative(fixed->pose, moved->pose);
  int rounds = 0;
  while (rounds < MAX_SEPARATION_ROUNDS && free_from_deepest(fixed, &free) > 1e-4 * moved->margin) rounds++;
  *translation = quat_rotate(fixed->pose.rotation,
                             vec3_scale(vec3_sub(free.pose.position, start.position), first->is_mesh ? -1 : 1));
  return rounds > 0;
}
