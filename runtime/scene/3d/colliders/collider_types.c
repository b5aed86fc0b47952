// The kinds of 3D collider, and their properties.
#include "collider.h"
#include "limits/ranges.h"

_Static_assert(sizeof(Vec3) == 3 * sizeof(double), "a grid's rows are read as points");

static const char *check_hull(Value value) {
  return physics3_solid_check(
      &(Solid){SOLID_HULL, .points = (const Vec3 *)value.grid.items, .point_count = value.grid.rows});
}

static const char *check_heights(Value value) {
  if (MIN(value.grid.rows, value.grid.columns) < 2) return "it needs at least 2 rows of 2 heights";
  return (int64_t)(value.grid.rows - 1) * (value.grid.columns - 1) > PHYSICS_MAX_TRIANGLES / 2
             ? "it can have at most 1024 by 1024 cells"
             : NULL;
}

static const char *check_corners(NumberGrid vertices, NumberGrid triangles) {
  for (size_t i = 0; i < grid_size(triangles); i++)
    if (triangles.items[i] > vertices.rows)
      return asset_problem("triangle %zu names vertex %.0f, but there are only %d vertices", i / 3 + 1,
                           triangles.items[i], vertices.rows);
  return NULL;
}

static const char *check_sources(const ComponentType *type, bool has_points, bool has_triangles, bool has_file) {
  if (type == &convex_collider_type) return has_points || has_file ? NULL : "it needs points or a mesh";
  if (type == &height_field_collider_type) return has_points || has_file ? NULL : "it needs heights or an image";
  if (type == &mesh_collider_type)
    return (has_points && has_triangles) || has_file ? NULL : "it needs vertices and triangles, or a mesh";
  return NULL;
}

bool collider3_check_settings(const ComponentType *type, Settings settings, Problem *problem) {
  NumberGrid points = {0}, triangles = {0};
  bool has_file = false;
  for (const Setting *setting = settings.items; setting < settings.items + settings.count; setting++) {
    if (setting->value.is_nil) continue;
    has_file |= setting->property->asset != ASSET_NONE;
    if (property_type_is_grid(setting->property->type))
      *(setting->property->type == PROPERTY_TRIANGLES ? &triangles : &points) = setting->value.grid;
  }
  const char *reason = check_sources(type, points.items, triangles.items, has_file);
  if (!reason && !has_file) reason = check_corners(points, triangles);
  return !reason || refuse(problem, "%s", reason);
}

// Only new triangles must fit the vertices, so that a script can replace the vertices first.
const char *collider3_check_shape(const Scene *scene, const Collider3Component *collider) {
  const ComponentType *type = collider->base.type;
  const char *reason = check_sources(type, collider->points.items, collider->triangles.items, collider->file);
  bool has_new_triangles = collider->triangles.items != collider->checked_triangles;
  if (!reason && !collider->file && has_new_triangles) reason = check_corners(collider->points, collider->triangles);
  if (reason || !(collider->file || has_new_triangles)) return reason;
  BuiltSolid built = collider3_solid(scene, collider);
  reason = type == &height_field_collider_type && built.points.count == 0
               ? "its image must be from 2 by 2 to 1025 by 1025 pixels"
               : physics3_solid_check(&built.solid);
  built_solid_free(&built);
  return reason;
}

#define SHAPE(name) .field = offsetof(Collider3Component, name), .apply = collider3_apply_shape
#define MATERIAL(name) SHARED_FIELD(Collider3Component, Collider3Properties, name), .apply = collider3_apply_material
#define LEFT_OUT PROPERTY_OPTIONAL, .initial = {.is_nil = true}

// clang-format off
#define COLLIDER3_PROPERTIES                                                                                           \
  ENABLED_PROPERTY,                                                                                                    \
  {"offset", PROPERTY_VECTOR3, .initial = {.vector3 = {0, 0, 0}}, SIZE_RANGE,                                          \
   SHARED_FIELD(Collider3Component, Collider3Properties, offset), .apply = collider3_apply_shape},                     \
  {"density", PROPERTY_NUMBER, .initial = {.number = 1}, .min = 0, .max = PHYSICS_MAX_MASS, MATERIAL(density)},        \
  {"friction", PROPERTY_NUMBER, .initial = {.number = 0.6}, .min = 0, .max = MAX_FRICTION, MATERIAL(friction)},        \
  {"restitution", PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = 1, MATERIAL(restitution)},               \
  {"rollingResistance", PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = MAX_FRICTION,                      \
   MATERIAL(rolling_resistance)},                                                                                      \
  {"layer", PROPERTY_STRING, .initial = {.string = "default"}, MATERIAL(layer)},                                       \
  {"ignore", PROPERTY_STRINGS, .initial = {.strings = {NULL, 0}}, MATERIAL(ignore)},                                   \
  {"isTrigger", PROPERTY_BOOLEAN, .initial = {.boolean = false}, MATERIAL(is_trigger)},                                \
  {"oneWay", PROPERTY_BOOLEAN, .initial = {.boolean = false}, MATERIAL(one_way)},                                      \
  {"surfaceSpeed", PROPERTY_NUMBER, .initial = {.number = 0}, .min = -PHYSICS_MAX_SPEED, .max = PHYSICS_MAX_SPEED,     \
   MATERIAL(surface_speed)},                                                                                           \
  {"body", PROPERTY_COMPONENT, PROPERTY_READ_ONLY | PROPERTY_OPTIONAL, .get = collider3_get_body},                     \
  {"bounds", PROPERTY_BOUNDS3, PROPERTY_READ_ONLY, .get = collider3_get_bounds}
#define SIZE(x, y, z)                                                                                                  \
  {"size", PROPERTY_VECTOR3, .initial = {.vector3 = {x, y, z}}, .min = PHYSICS_MIN_SIZE, .max = PHYSICS_MAX_SIZE,      \
   SHAPE(size)}
#define RADIUS                                                                                                         \
  {"radius", PROPERTY_NUMBER, .initial = {.number = 0.5}, .min = PHYSICS_MIN_SIZE, .max = PHYSICS_MAX_SIZE / 2,        \
   SHAPE(radius)}
#define HEIGHT(usual)                                                                                                  \
  {"height", PROPERTY_NUMBER, .initial = {.number = (usual)}, .min = PHYSICS_MIN_SIZE, .max = PHYSICS_MAX_SIZE,        \
   SHAPE(height)}
#define MESH {"mesh", PROPERTY_STRING, LEFT_OUT, .asset = ASSET_MODEL, SHAPE(file)}
#define COLLIDER3_TYPE(type_name, table)                                                                               \
  {.name = (type_name), .base_type = &collider3_base_type, .properties = TABLE_OF(table), .hooks = &collider3_hooks,   \
   .space = SPACE_3D}
// clang-format on

static const Property any[] = {COLLIDER3_PROPERTIES};
static const Property box[] = {SIZE(1, 1, 1), COLLIDER3_PROPERTIES};
static const Property sphere[] = {RADIUS, COLLIDER3_PROPERTIES};
static const Property capsule[] = {RADIUS, HEIGHT(2), COLLIDER3_PROPERTIES};
static const Property cylinder[] = {RADIUS, HEIGHT(1), COLLIDER3_PROPERTIES};
static const Property convex[] = {
    {"points", PROPERTY_POINTS3, LEFT_OUT, SIZE_RANGE, .check = check_hull, SHAPE(points)},
    MESH,
    COLLIDER3_PROPERTIES,
};
static const Property mesh[] = {
    {"vertices", PROPERTY_POINTS3, LEFT_OUT, SIZE_RANGE, SHAPE(points)},
    {"triangles", PROPERTY_TRIANGLES, LEFT_OUT, .min = 1, .max = PROPERTY_MAX_NUMBERS, SHAPE(triangles)},
    MESH,
    COLLIDER3_PROPERTIES,
};
static const Property height_field[] = {
    {"heights", PROPERTY_GRID, LEFT_OUT, SIZE_RANGE, .check = check_heights, SHAPE(points)},
    {"image", PROPERTY_STRING, LEFT_OUT, .asset = ASSET_IMAGE, SHAPE(file)},
    SIZE(10, 1, 10),
    COLLIDER3_PROPERTIES,
};

const ComponentType collider3_base_type = {.name = "Collider3D", .properties = TABLE_OF(any), .space = SPACE_3D};
const ComponentType box3_collider_type = COLLIDER3_TYPE("BoxCollider3D", box);
const ComponentType sphere_collider_type = COLLIDER3_TYPE("SphereCollider3D", sphere);
const ComponentType capsule3_collider_type = COLLIDER3_TYPE("CapsuleCollider3D", capsule);
const ComponentType cylinder_collider_type = COLLIDER3_TYPE("CylinderCollider3D", cylinder);
const ComponentType convex_collider_type = COLLIDER3_TYPE("ConvexCollider3D", convex);
const ComponentType mesh_collider_type = COLLIDER3_TYPE("MeshCollider3D", mesh);
const ComponentType height_field_collider_type = COLLIDER3_TYPE("HeightFieldCollider3D", height_field);
