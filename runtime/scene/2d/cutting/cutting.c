// From an object's colliders to fragments, and from those to pieces.
#include "cutting.h"

#include "hash.h"
#include "tile_renderer.h"
#include "triangulate.h"

enum { MAX_PARTS = 256, MAX_POINTS = 20000, ROUND_CORNERS = 32 };

static void gather_members(Cutting *cutting) {
  Object *top = cutting->top;
  for (Object *object = top; object;) {
    bool is_carried = object != top && transform_of(object)->rigidbody;
    array_push(HEAP, cutting->members, (Member){object, object == top ? DIVIDED : UNPLACED, is_carried});
    object = is_carried ? subtree_skip(top, object) : subtree_next(top, object);
  }
}

static void gather_colliders(Cutting *cutting, bool triggers) {
  array_each (member, cutting->members) {
    list_each (component, member->object->components, sibling) {
      ColliderComponent *collider = (ColliderComponent *)component;
      if (!member->is_carried && is_collider(component) && component->running && collider->is_trigger == triggers)
        array_push(HEAP, cutting->colliders, (CutCollider){collider, (int)(member - cutting->members.items)});
    }
  }
}

// A round shape becomes a polygon of the same area.
static void add_round_corners(const Outline *outline, PointArray *points) {
  double step = 2 * PI / ROUND_CORNERS, half = MAX(outline->height / 2 - outline->radius, 0), r = outline->radius;
  // The area is a s² + b s, for corners at a radius of s.
  double a = ROUND_CORNERS / 2.0 * portable_sin(step), b = 4 * half * vec2_from_angle(step / 2).x;
  double radius = (sqrt(b * b + 4 * a * (PI * r * r + 4 * half * r)) - b) / (2 * a);
  for (int i = 0; i < ROUND_CORNERS; i++) {
    Vec2 end = {0, i < ROUND_CORNERS / 2 ? half : -half};
    array_push(HEAP, *points, vec2_add(end, vec2_scale(vec2_from_angle((i + 0.5) * step), radius)));
  }
}

// Takes the corners of one island from `first` on, and returns how many.
static int add_corners(const Outline *outline, int island, int first, PointArray *points) {
  if (outline->kind == OUTLINE_CIRCLE || outline->kind == OUTLINE_CAPSULE) add_round_corners(outline, points);
  for (int i = 0; outline->kind == OUTLINE_BOX && i < 4; i++)
    array_push(HEAP, *points,
               (Vec2){(i == 1 || i == 2 ? 0.5 : -0.5) * outline->size.x, (i / 2 ? 0.5 : -0.5) * outline->size.y});
  int count = outline_island_size(outline, island);
  for (int i = 0; i < count; i++) array_push(HEAP, *points, outline->points[first + i]);
  if (outline->loop) array_push(HEAP, *points, outline->points[0]);
  return count;
}

static void add_parts(const Cutting *cutting, int index, Fragment *whole) {
  const ColliderComponent *collider = cutting->colliders.items[index].component;
  Outline outline = collider_outline(collider);
  Affine placement = collider_offset_in(collider, transform_to_world(cutting->scene, collider->base.object));
  placement.origin = vec2_sub(placement.origin, cutting->origin);
  for (int island = 0, first = 0; island == 0 || first < outline.point_count; island++) {
    // A traced collider cannot be copied without its picture, so it always becomes polygons.
    Part part = {index, .is_path = outline.kind == OUTLINE_EDGE, .is_whole = !outline.island_sizes};
    first += add_corners(&outline, island, first, &part.points);
    array_each (point, part.points) *point = affine_point(placement, *point);
    if (!part.is_path && polygon_signed_area(part.points.items, part.points.count) < 0)
      points_reverse(part.points.items, part.points.count);
    array_push(HEAP, whole->parts, part);
  }
}

// Triggers are cut only if there is nothing else, since they hold nothing together.
static bool begin(Cutting *cutting, Problem *problem) {
  cutting->origin = transform_world_pose(cutting->scene, cutting->top).position;
  gather_members(cutting);
  gather_colliders(cutting, false);
  if (cutting->colliders.count == 0) gather_colliders(cutting, true);
  if (cutting->colliders.count == 0) return refuse(problem, "'%s' has no running collider", cutting->top->name);
  array_push(HEAP, cutting->fragments, (Fragment){0});
  Fragment *whole = cutting->fragments.items;
  array_each (member, cutting->members) {
    list_each (component, member->object->components, sibling)
      if (component->type == &tile_renderer_type && !member->is_carried)
        return refuse(problem, "a Tilemap does not come apart; change its tiles");
  }
  for (int index = 0; index < cutting->colliders.count; index++) {
    if (collider_hooks_of(cutting->colliders.items[index].component)->add_pieces)
      return refuse(problem, "a Terrain2D does not come apart; use its carve");
    if (whole->parts.count <= MAX_PARTS) add_parts(cutting, index, whole);
  }
  int points = 0;
  array_each (part, whole->parts) points += part->points.count;
  if (whole->parts.count > MAX_PARTS || points > MAX_POINTS)
    return refuse(problem, "'%s' has more than 256 outlines or 20,000 points", cutting->top->name);
  for (int i = 0; i < 4; i++)
    array_push(HEAP, whole->cell, vec2_scale((Vec2){i == 1 || i == 2 ? 1 : -1, i / 2 ? 1 : -1}, 2 * PHYSICS_MAX_SIZE));
  return true;
}

int cutting_piece_at(const Cutting *cutting, Vec2 point) {
  int nearest = 0;
  double least = INFINITY;
  for (int index = 0; index < cutting->fragments.count && least > 0; index++) {
    double distance = fragment_distance(&cutting->fragments.items[index], vec2_sub(point, cutting->origin));
    if (distance >= least) continue;
    least = distance;
    nearest = index;
  }
  return nearest;
}

static bool finish(Cutting *cutting, bool began, ObjectIds *pieces, Problem *problem) {
  bool succeeded = began && (cutting->fragments.count < 2 || pieces_create(cutting, problem));
  if (succeeded && cutting->fragments.count >= 2) {
    pieces_take_over(cutting);
    object_destroy(cutting->scene, cutting->top->id);
    array_each (piece, cutting->pieces) array_push(HEAP, *pieces, (*piece)->id);
  }
  array_free(HEAP, cutting->members);
  array_free(HEAP, cutting->colliders);
  fragments_free(&cutting->fragments);
  array_free(HEAP, cutting->pieces);
  return succeeded;
}

bool object_slice(Scene *scene, ObjectId id, Vec2 from, Vec2 to, ObjectIds *pieces, Problem *problem) {
  Cutting cutting = {scene, .top = object_for_edit(scene, id)};
  bool began = begin(&cutting, problem);
  double length = vec2_distance(from, to);
  if (began && length > 0) {
    // The line is measured from its point nearest the object, which keeps it precise however long it is. A stroke that
    // ends exactly on the outline counts as reaching it.
    Vec2 direction = vec2_normalized(vec2_sub(to, from)), start = vec2_sub(from, cutting.origin);
    double along = vec2_dot(start, direction);
    Blade blade = {vec2_sub(start, vec2_scale(direction, along)), direction, along - MIN_FRAGMENT_THICKNESS,
                   along + length + MIN_FRAGMENT_THICKNESS};
    Fragments results = {0};
    fragment_split(cutting.fragments.items, blade, &results);
    fragments_free(&cutting.fragments);
    cutting.fragments = results;
  }
  return finish(&cutting, began, pieces, problem);
}

bool object_shatter(Scene *scene, ObjectId id, Vec2 impact, int count, ObjectIds *pieces, Problem *problem) {
  Cutting cutting = {scene, .top = object_for_edit(scene, id)};
  bool began = begin(&cutting, problem);
  uint64_t seed = hash_double(hash_double((uint64_t)cutting.top->serial, impact.x), impact.y);
  if (began) fragments_shatter(&cutting.fragments, vec2_sub(impact, cutting.origin), count, seed);
  return finish(&cutting, began, pieces, problem);
}
