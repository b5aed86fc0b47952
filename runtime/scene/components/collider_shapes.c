// The kinds of collider, and what depends on the kind.
#include "collider.h"

static const Property family_properties[] = {COLLIDER_PROPERTIES};

const ComponentType collider_family = {.name = "Collider2D", .properties = TABLE_OF(family_properties)};

#define COLLIDER_TYPE(type_name, table)                                                                                \
  { .name = (type_name), .family = &collider_family, .properties = TABLE_OF(table), .hooks = &collider_hooks }

static const Property box_properties[] = {
    {"size", PROPERTY_VECTOR, .initial = {.vector = {1, 1}}, .min = PHYSICS_MIN_SIZE, .max = PHYSICS_MAX_SIZE,
     SHAPE_FIELD(size)},
    COLLIDER_PROPERTIES,
};

const ComponentType box_collider_type = COLLIDER_TYPE("BoxCollider2D", box_properties);

static const Property circle_properties[] = {
    {"radius", PROPERTY_NUMBER, .initial = {.number = 0.5}, .min = PHYSICS_MIN_SIZE, .max = PHYSICS_MAX_SIZE / 2,
     SHAPE_FIELD(radius)},
    COLLIDER_PROPERTIES,
};

const ComponentType circle_collider_type = COLLIDER_TYPE("CircleCollider2D", circle_properties);

static Outline polygon_outline(PointList points) {
  return (Outline){.kind = OUTLINE_POLYGON, .points = points.items, .point_count = points.count};
}

static const char *check_polygon(Value value) {
  if (value.points.count < 3) return "a polygon needs at least 3 points";
  Outline outline = polygon_outline(value.points);
  return physics_outline_check(&outline);
}

static const Property polygon_properties[] = {
    {"points", PROPERTY_POINTS, PROPERTY_REQUIRED, .min = -PHYSICS_MAX_SIZE, .max = PHYSICS_MAX_SIZE,
     .check = check_polygon, SHAPE_FIELD(points)},
    COLLIDER_PROPERTIES,
};

const ComponentType polygon_collider_type = COLLIDER_TYPE("PolygonCollider2D", polygon_properties);

Outline collider_outline(const Collider *collider) {
  if (collider->base.type == &box_collider_type) return (Outline){.kind = OUTLINE_BOX, .size = collider->size};
  if (collider->base.type == &polygon_collider_type) return polygon_outline(collider->points);
  return (Outline){.kind = OUTLINE_CIRCLE, .radius = collider->radius};
}

static Bounds bounds_around(Vec2 center, Vec2 half) { return (Bounds){vec2_sub(center, half), vec2_add(center, half)}; }

static Bounds box_bounds(Vec2 size, Affine transform) {
  Vec2 across = vec2_scale(transform.x_axis, size.x / 2), up = vec2_scale(transform.y_axis, size.y / 2);
  return bounds_around(transform.origin, (Vec2){fabs(across.x) + fabs(up.x), fabs(across.y) + fabs(up.y)});
}

static Bounds circle_bounds(double radius, Affine transform) {
  Vec2 reach = {vec2_length((Vec2){transform.x_axis.x, transform.y_axis.x}),
                vec2_length((Vec2){transform.x_axis.y, transform.y_axis.y})};
  return bounds_around(transform.origin, vec2_scale(reach, radius));
}

static Bounds polygon_bounds(PointList points, Affine transform) {
  Bounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  for (int i = 0; i < points.count; i++) {
    Vec2 point = affine_point(transform, points.items[i]);
    bounds = bounds_union(bounds, (Bounds){point, point});
  }
  return bounds;
}

Bounds collider_bounds_in(const Collider *collider, Affine transform) {
  switch (collider_outline(collider).kind) {
  case OUTLINE_BOX: return box_bounds(collider->size, transform);
  case OUTLINE_CIRCLE: return circle_bounds(collider->radius, transform);
  default: return polygon_bounds(collider->points, transform);
  }
}
