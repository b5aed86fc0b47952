// The kinds of collider, and what depends on the kind.
#include "collider.h"

static const Property family_properties[] = {COLLIDER_PROPERTIES};

const ComponentType collider_base_type = {.name = "Collider2D", .properties = TABLE_OF(family_properties)};

#define COLLIDER_TYPE(type_name, table)                                                                                \
  {                                                                                                                    \
    .name = (type_name), .base_type = &collider_base_type, .properties = TABLE_OF(table),                              \
    .hooks = &collider_hooks.base                                                                                      \
  }

static const Property box_properties[] = {
    {"size", PROPERTY_VECTOR, .initial = {.vector = {1, 1}}, .min = PHYSICS_MIN_SIZE, .max = PHYSICS_MAX_SIZE,
     SHAPE_FIELD(size)},
    COLLIDER_PROPERTIES,
};

const ComponentType box_collider_type = COLLIDER_TYPE("BoxCollider2D", box_properties);

#define RADIUS_PROPERTY                                                                                                \
  {                                                                                                                    \
    "radius", PROPERTY_NUMBER, .initial = {.number = 0.5}, .min = PHYSICS_MIN_SIZE, .max = PHYSICS_MAX_SIZE / 2,       \
                               SHAPE_FIELD(radius)                                                                     \
  }

static const Property circle_properties[] = {RADIUS_PROPERTY, COLLIDER_PROPERTIES};

const ComponentType circle_collider_type = COLLIDER_TYPE("CircleCollider2D", circle_properties);

static const Property capsule_properties[] = {
    RADIUS_PROPERTY,
    {"height", PROPERTY_NUMBER, .initial = {.number = 2}, .min = PHYSICS_MIN_SIZE, .max = PHYSICS_MAX_SIZE,
     SHAPE_FIELD(height)},
    COLLIDER_PROPERTIES,
};

const ComponentType capsule_collider_type = COLLIDER_TYPE("CapsuleCollider2D", capsule_properties);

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

static Outline edge_outline(PointList points, bool loop) {
  return (Outline){.kind = OUTLINE_EDGE, .points = points.items, .point_count = points.count, .loop = loop};
}

static const char *check_edge(Value value) {
  Outline outline = edge_outline(value.points, false);
  return physics_outline_check(&outline);
}

static const Property edge_properties[] = {
    {"points", PROPERTY_POINTS, PROPERTY_REQUIRED, .min = -PHYSICS_MAX_SIZE, .max = PHYSICS_MAX_SIZE,
     .check = check_edge, SHAPE_FIELD(points)},
    {"loop", PROPERTY_BOOLEAN, .initial = {.boolean = false}, SHAPE_FIELD(loop)},
    COLLIDER_PROPERTIES,
};

const ComponentType edge_collider_type = COLLIDER_TYPE("EdgeCollider2D", edge_properties);

static Outline capsule_outline(double radius, double height) {
  return (Outline){.kind = OUTLINE_CAPSULE, .radius = radius, .height = MAX(height, 2 * radius)};
}

Outline collider_outline(const ColliderComponent *collider) {
  if (collider->base.type == &box_collider_type) return (Outline){.kind = OUTLINE_BOX, .size = collider->size};
  if (collider->base.type == &polygon_collider_type) return polygon_outline(collider->points);
  if (collider->base.type == &circle_collider_type)
    return (Outline){.kind = OUTLINE_CIRCLE, .radius = collider->radius};
  if (collider->base.type == &edge_collider_type) return edge_outline(collider->points, collider->loop);
  if (collider->base.type == &capsule_collider_type) return capsule_outline(collider->radius, collider->height);
  return collider_hooks_of(collider)->outline(collider);
}

static Bounds box_bounds(Vec2 size, Affine transform) {
  Vec2 across = vec2_scale(transform.x_axis, size.x / 2), up = vec2_scale(transform.y_axis, size.y / 2);
  return bounds_around(transform.origin, (Vec2){fabs(across.x) + fabs(up.x), fabs(across.y) + fabs(up.y)});
}

static Bounds circle_bounds(double radius, Affine transform) {
  Vec2 reach = {vec2_length((Vec2){transform.x_axis.x, transform.y_axis.x}),
                vec2_length((Vec2){transform.x_axis.y, transform.y_axis.y})};
  return bounds_around(transform.origin, vec2_scale(reach, radius));
}

static Bounds capsule_bounds(Outline capsule, Affine transform) {
  Bounds cap = circle_bounds(capsule.radius, transform);
  Vec2 up = vec2_scale(transform.y_axis, capsule.height / 2 - capsule.radius), reach = {fabs(up.x), fabs(up.y)};
  return (Bounds){vec2_sub(cap.min, reach), vec2_add(cap.max, reach)};
}

static Bounds points_bounds(PointList points, Affine transform) {
  Bounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  for (int i = 0; i < points.count; i++) {
    Vec2 point = affine_point(transform, points.items[i]);
    bounds = bounds_union(bounds, (Bounds){point, point});
  }
  return bounds;
}

Bounds collider_bounds_in(const ColliderComponent *collider, Affine transform) {
  Outline outline = collider_outline(collider);
  switch (outline.kind) {
  case OUTLINE_BOX: return box_bounds(collider->size, transform);
  case OUTLINE_CIRCLE: return circle_bounds(collider->radius, transform);
  case OUTLINE_CAPSULE: return capsule_bounds(outline, transform);
  default: return points_bounds(collider->points, transform);
  }
}
