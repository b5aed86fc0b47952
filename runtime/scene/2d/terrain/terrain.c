// Builds a terrain from its points or its image, and applies edits to it.
#include "2d/presenter/renderer_index.h"
#include "hash.h"
#include "image_outlines.h"
#include "terrain_state.h"
#include "triangulate.h"

// Metres by which the polygon that stands for a circle may stray from it, within the limits on its corners.
#define CIRCLE_TOLERANCE 0.005
enum { MIN_CIRCLE_CORNERS = 16, MAX_CIRCLE_CORNERS = 256 };

static void add_anticlockwise(Polygons *outlines, PointList points, Affine transform) {
  for (int i = 0; i < points.count; i++) array_push(HEAP, outlines->points, affine_point(transform, points.items[i]));
  if (polygon_signed_area(outlines->points.items, points.count) < 0)
    points_reverse(outlines->points.items, points.count);
  polygons_close(HEAP, outlines);
}

// Returns false if the image has too much detail.
static bool source_outlines(const Scene *scene, const Terrain *terrain, Polygons *outlines) {
  const Asset *asset = terrain_image(scene, terrain);
  if (terrain->points.count > 0) add_anticlockwise(outlines, terrain->points, AFFINE_IDENTITY);
  if (terrain->points.count > 0 || !asset) return true;
  const Image *image = &asset->content.image;
  Vec2 size = terrain_image_size(terrain, asset);
  bool fits = image_outlines(image, terrain->threshold, terrain->tolerance, outlines);
  array_each (point, outlines->points)
    *point = (Vec2){(point->x / image->width - 0.5) * size.x, (point->y / image->height - 0.5) * size.y};
  return fits;
}

static uint64_t source_hash(const Scene *scene, const Terrain *terrain) {
  const Asset *asset = terrain_image(scene, terrain);
  if (terrain->points.count > 0 || !asset)
    return hash_bytes(1, terrain->points.items, (size_t)terrain->points.count * sizeof(Vec2));
  Vec2 size = terrain_image_size(terrain, asset);
  const double values[] = {asset->id, asset->version, size.x, size.y, terrain->threshold, terrain->tolerance};
  return hash_bytes(2, values, sizeof values);
}

static void set_extent(Terrain *terrain, Bounds extent) {
  terrain->corners[0] = extent.min;
  terrain->corners[1] = extent.max;
  terrain->collider.points = (PointList){terrain->corners, 2};
}

// An empty terrain counts as a metre across.
static Bounds extent_of(const Polygons *outlines) {
  return outlines->ends.count ? polygon_bounds(polygon_view(&outlines->points)) : (Bounds){{-0.5, -0.5}, {0.5, 0.5}};
}

static const char *check_extent(const Terrain *terrain, Bounds extent) {
  if (MAX(MAX(-extent.min.x, extent.max.x), MAX(-extent.min.y, extent.max.y)) > PHYSICS_MAX_SIZE)
    return "the terrain would reach more than 1e+06 m from its object";
  Terrain trial = *terrain;
  set_extent(&trial, extent);
  return collider_check_fit(&trial.collider.base);
}

static const char *check(const Scene *scene, const Component *component) {
  Terrain *terrain = (Terrain *)component_at(scene, component->id);
  const char *reason = collider_check_layers(scene, component);
  if (reason || source_hash(scene, terrain) == terrain->built_from) return reason;
  Polygons outlines = {0};
  if (source_outlines(scene, terrain, &outlines)) {
    reason = check_extent(terrain, extent_of(&outlines));
  } else {
    refuse(&terrain->refusal, "%s needs more than 200,000 points; remove its specks, or raise the tolerance",
           terrain->image);
    reason = terrain->refusal.text;
  }
  polygons_free(HEAP, &outlines);
  return reason;
}

static const char *check_fit(const Component *component) {
  return ((const Terrain *)component)->built_from ? collider_check_fit(component) : NULL;
}

// Returns whether it has changed. When a saved image cannot be used, the terrain stays as it was.
static bool build(Scene *scene, Terrain *terrain) {
  uint64_t hash = source_hash(scene, terrain);
  if (hash == terrain->built_from) return false;
  terrain->built_from = hash;
  Polygons outlines = {0};
  bool is_usable = source_outlines(scene, terrain, &outlines);
  if (is_usable) {
    quadtree_free(scene->arena, &terrain->tree);
    quadtree_apply(scene->arena, &terrain->tree, &(Brush){&outlines, REGION_ADD, false}, &(PieceOwner){0});
    set_extent(terrain, extent_of(&outlines));
    terrain->history = hash_bytes(0, outlines.points.items, (size_t)outlines.points.count * sizeof(Vec2));
  }
  polygons_free(HEAP, &outlines);
  return is_usable;
}

static void rebuild(Scene *scene, void *terrain) {
  if (build(scene, terrain)) collider_apply_shape(scene, terrain);
}

static void sync(Scene *scene, Component *component) {
  Terrain *terrain = (Terrain *)component;
  if (!terrain->built_from) build(scene, terrain);
  collider_sync(scene, component);
  if (terrain->is_listed == component->running) return;
  terrain->is_listed = component->running;
  component->running ? list_append(*running_terrains(scene), terrain, link)
                     : list_remove(*running_terrains(scene), terrain, link);
}

static void asset_changed(Scene *scene, Component *component, const Asset *asset) {
  (void)asset;
  rebuild(scene, component);
}

static void release(Scene *scene, Component *component) { quadtree_free(scene->arena, &((Terrain *)component)->tree); }

static Outline empty_outline(const ColliderComponent *collider) {
  (void)collider;
  return (Outline){.kind = OUTLINE_POLYGON};
}

static PieceOwner owner_of(const Scene *scene, const ColliderComponent *collider) {
  if (id_is_none(collider->handle)) return (PieceOwner){0};
  return (PieceOwner){world_of(scene), collider->handle, *collider->placement};
}

static void add_pieces(Scene *scene, ColliderComponent *collider) {
  PieceOwner owner = owner_of(scene, collider);
  quadtree_add_shapes(&((Terrain *)collider)->tree, &owner);
}

// The polygon has the circle's area, and a flat side at the bottom for things to rest on.
static void add_circle(Polygons *outlines, Vec2 center, double radius, Affine transform) {
  double wanted = PI * sqrt(radius / (2 * CIRCLE_TOLERANCE));
  int count = 4 * (int)ceil(CLAMP(wanted, MIN_CIRCLE_CORNERS, MAX_CIRCLE_CORNERS) / 4);
  double step = 2 * PI / count, reach = radius * sqrt(step / portable_sin(step));
  Vec2 points[MAX_CIRCLE_CORNERS];
  for (int i = 0; i < count; i++) points[i] = vec2_add(center, vec2_scale(vec2_from_angle((i + 0.5) * step), reach));
  add_anticlockwise(outlines, (PointList){points, count}, transform);
}

static const char *apply_brush(Scene *scene, Terrain *terrain, const Polygons *outlines, bool adds) {
  Bounds extent = {terrain->corners[0], terrain->corners[1]};
  if (adds) extent = bounds_union(extent, extent_of(outlines));
  const char *reason = adds ? check_extent(terrain, extent) : NULL;
  if (reason || arena_exhausted(scene->arena)) return reason ? reason : "the engine is out of memory";
  PieceOwner owner = owner_of(scene, &terrain->collider);
  quadtree_apply(scene->arena, &terrain->tree, &(Brush){outlines, adds ? REGION_ADD : REGION_SUBTRACT, true}, &owner);
  set_extent(terrain, extent);
  renderer_index_invalidate(scene, terrain->collider.base.object);
  terrain->history = hash_double(terrain->history, terrain->tree.area);
  return NULL;
}

static double area_scale(const Terrain *terrain) {
  return fabs(affine_determinant(transform_of(terrain->collider.base.object)->relative->scale));
}

static const char *check_points(Value value) {
  Outline outline = {.kind = OUTLINE_POLYGON, .points = value.points.items, .point_count = value.points.count};
  return value.points.count == 0 ? NULL : physics_outline_check(&outline);
}

bool terrain_edit(Scene *scene, ComponentId id, const TerrainBrush *brush, double *area, Problem *problem) {
  Terrain *terrain = (Terrain *)component_at(scene, id);
  Affine to_world = collider_offset_in(&terrain->collider, transform_to_world(scene, terrain->collider.base.object));
  Polygons outlines = {0};
  if (brush->points.count > 0) {
    add_anticlockwise(&outlines, brush->points, affine_inverse(to_world));
  } else {
    add_circle(&outlines, brush->center, brush->radius, affine_inverse(to_world));
  }
  double before = terrain->tree.area;
  const char *reason = apply_brush(scene, terrain, &outlines, brush->adds);
  if (brush->adds && terrain->tree.area > before)
    terrain_free_buried(scene, terrain, bounds_transformed(extent_of(&outlines), to_world));
  polygons_free(HEAP, &outlines);
  *area = MAX((brush->adds ? 1 : -1) * (terrain->tree.area - before), 0) * area_scale(terrain);
  return !reason || refuse(problem, "%s", reason);
}

static Value get_size(Scene *scene, void *terrain) {
  return (Value){.vector = terrain_image_size(terrain, terrain_image(scene, terrain))};
}

static Value get_area(Scene *scene, void *terrain) {
  (void)scene;
  return (Value){.number = ((const Terrain *)terrain)->tree.area * area_scale(terrain)};
}

#define FIELD(name) .field = offsetof(Terrain, name)
#define SOURCE(name) FIELD(name), .apply = rebuild
#define UNSET PROPERTY_OPTIONAL, .initial = {.is_nil = true}

static const Property properties[] = {
    {"points", PROPERTY_POINTS, .initial = {.points = {NULL, 0}}, .min = -PHYSICS_MAX_SIZE, .max = PHYSICS_MAX_SIZE,
     .check = check_points, SOURCE(points)},
    {"image", PROPERTY_STRING, UNSET, .asset = ASSET_IMAGE, SOURCE(image)},
    {"size", PROPERTY_VECTOR, UNSET, .min = PHYSICS_MIN_SIZE, .max = PHYSICS_MAX_SIZE, SOURCE(size), .get = get_size},
    {"threshold", PROPERTY_NUMBER, .initial = {.number = 0.5}, .min = 0, .max = 1, SOURCE(threshold)},
    {"tolerance", PROPERTY_NUMBER, .initial = {.number = 1}, .min = 0, .max = IMAGE_MAX_SIDE, SOURCE(tolerance)},
    {"color", PROPERTY_COLOR, UNSET, FIELD(color)},
    {"fillColor", PROPERTY_COLOR, UNSET, FIELD(fill_color)},
    {"pixelated", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FIELD(pixelated)},
    {"area", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_area},
    PAINT_PROPERTIES(Terrain),
    COLLIDER_PROPERTIES,
};

static const ColliderHooks hooks = {
    .base = {.size = sizeof(Terrain),
             .check = check,
             .check_fit = check_fit,
             .sync = sync,
             .sync_with_dependents = collider_sync_with_connections,
             .finish = collider_finish,
             .asset_changed = asset_changed,
             .collider_reach = collider_reach,
             .is_retained = collider_is_retained,
             .release = release},
    .outline = empty_outline,
    .add_pieces = add_pieces,
    .draw_pieces = terrain_draw_pieces,
};

const ComponentType terrain_type = {
    .name = "Terrain2D", .base_type = &collider_base_type, .properties = TABLE_OF(properties), .hooks = &hooks.base};

static uint64_t hash_terrains(const Scene *scene, uint64_t hash) {
  list_each (terrain, *running_terrains(scene), link) hash = hash_u64(hash, terrain->history);
  return hash;
}

const ComponentFamily family_terrain = {
    .types = FAMILY_TYPES(&terrain_type),
    .state_size = sizeof(Terrains),
    .draw_behind = terrains_draw,
    .hash = hash_terrains,
};
