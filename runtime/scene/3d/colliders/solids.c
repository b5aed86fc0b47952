// Turns a collider's properties into the solid that physics takes.
#include "collider.h"
#include "hash.h"
#include "model_asset.h"

// Physics needs each corner once, but a model repeats it for each normal. That does no harm to a hull or a mesh.
static void add_model(BuiltSolid *built, const ModelAsset *model) {
  array_resize(HEAP, built->points, model->vertex_count);
  for (int i = 0; i < model->vertex_count; i++) built->points.items[i] = model_position(model, i);
  for (int i = 0; built->solid.kind == SOLID_MESH && i < model->corner_count; i++)
    array_push(HEAP, built->corners, model->corners[i]);
}

// The vertices may have been replaced by fewer than the triangles need, and those triangles are left out.
static void add_lists(BuiltSolid *built, NumberGrid points, NumberGrid triangles) {
  array_resize(HEAP, built->points, points.rows);
  if (points.rows > 0) memcpy(built->points.items, points.items, grid_size(points) * sizeof(double));
  for (const double *corners = triangles.items; corners && corners < triangles.items + grid_size(triangles);
       corners += 3) {
    if (MAX(corners[0], MAX(corners[1], corners[2])) > points.rows) continue;
    for (int i = 0; i < 3; i++) array_push(HEAP, built->corners, (int)corners[i] - 1);
  }
}

static double brightness(Pixel pixel) { return (pixel.r + pixel.g + pixel.b) / (3 * 255.0); }

// Rows run along x, and follow each other along z. It is centred on its origin, which is at a height of 0.
static void add_height_field(BuiltSolid *built, NumberGrid heights, const Image *image, Vec3 size) {
  int columns = image ? image->width : heights.columns, rows = image ? image->height : heights.rows;
  if (MIN(columns, rows) < 2 || (int64_t)(columns - 1) * (rows - 1) > PHYSICS_MAX_TRIANGLES / 2) return;
  array_reserve(HEAP, built->points, columns * rows);
  array_reserve(HEAP, built->corners, 6 * columns * rows);
  for (int row = 0, at = 0; row < rows; row++) {
    for (int column = 0; column < columns; column++, at++) {
      Vec3 unit = {column / (columns - 1.0) - 0.5, image ? brightness(image->pixels[at]) : heights.items[at],
                   row / (rows - 1.0) - 0.5};
      array_push(HEAP, built->points, vec3_times(unit, size));
      const int cell[6] = {at, at + columns, at + 1, at + 1, at + columns, at + columns + 1};
      for (int i = 0; i < 6 && row + 1 < rows && column + 1 < columns; i++) array_push(HEAP, built->corners, cell[i]);
    }
  }
}

BuiltSolid collider3_solid(const Scene *scene, const Collider3Component *collider) {
  const ComponentType *type = collider->base.type;
  if (type == &box3_collider_type) return (BuiltSolid){.solid = {SOLID_BOX, .size = collider->size}};
  if (type != &convex_collider_type && !collider3_is_mesh(&collider->base)) {
    SolidKind kind = type == &sphere_collider_type     ? SOLID_SPHERE
                     : type == &capsule3_collider_type ? SOLID_CAPSULE
                                                       : SOLID_CYLINDER;
    return (BuiltSolid){.solid = {kind, .radius = collider->radius,
                                  .height = MAX(collider->height, kind == SOLID_CYLINDER ? 0 : 2 * collider->radius)}};
  }
  BuiltSolid built = {.solid = {.kind = type == &convex_collider_type ? SOLID_HULL : SOLID_MESH}};
  const Asset *file =
      asset_at_path(scene, type == &height_field_collider_type ? ASSET_IMAGE : ASSET_MODEL, collider->file);
  if (type == &height_field_collider_type) {
    add_height_field(&built, collider->points, file ? &file->content.image : NULL, collider->size);
  } else if (file) {
    add_model(&built, model_of_asset(file));
  } else {
    add_lists(&built, collider->points, collider->triangles);
  }
  built.solid.points = built.points.items, built.solid.point_count = built.points.count;
  built.solid.corners = built.corners.items, built.solid.triangle_count = built.corners.count / 3;
  return built;
}

void built_solid_free(BuiltSolid *built) {
  array_free(HEAP, built->points);
  array_free(HEAP, built->corners);
}

Bounds3 solid_bounds(const Solid *solid) {
  if (solid->kind == SOLID_BOX) return bounds3_around((Vec3){0}, vec3_scale(solid->size, 0.5));
  if (solid->point_count == 0)
    return bounds3_around((Vec3){0}, (Vec3){solid->radius, solid->height / 2, solid->radius});
  Bounds3 bounds = BOUNDS3_EMPTY;
  for (int i = 0; i < solid->point_count; i++) bounds = bounds3_with(bounds, solid->points[i]);
  return bounds;
}

uint64_t solid_hash(const Solid *solid) {
  uint64_t hash = hash_bytes(solid->kind, solid->points, (size_t)solid->point_count * sizeof(Vec3));
  return hash_bytes(hash, solid->corners, (size_t)solid->triangle_count * 3 * sizeof(int));
}
