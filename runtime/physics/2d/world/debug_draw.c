#include "2d/world/world.h"
#include "polygons.h"

static Vec2 shape_center(const PhysicsWorld *world, const Shape *shape) {
  const Body *body = &world->bodies.items[shape->body];
  return vec2_add(body->position, vec2_rotated_by(shape->local_center, body->rotation));
}

static bool shape_in_use(const Shape *shape) { return shape->hull.count > 0; }

static void draw_shape(const PhysicsWorld *world, const Shape *shape, const Surveyor *debug_draw) {
  const Body *body = &world->bodies.items[shape->body];
  Vec2 center = shape_center(world, shape), corners[HULL_MAX_CORNERS];
  for (int i = 0; i < shape->hull.count; i++)
    corners[i] =
        vec2_add(center, vec2_rotated_by((Vec2){shape->hull.corners[i].x, shape->hull.corners[i].y}, body->rotation));
  SurveyedShape surveyed = {
      .user = world->colliders.items[shape->collider].user,
      .type = (BodyType)body->type,
      .sleeping = physics_body_sleeping(world, (BodyId){shape->body, body->generation}),
      .is_trigger = world->colliders.items[shape->collider].settings->is_trigger,
      .rotation = body->angle,
      .corners = corners,
      .corner_count = shape->hull.count,
      .radius = shape->hull.radius,
  };
  debug_draw->shape(debug_draw->context, &surveyed);
}

// A manifold keeps one point, and for each of its two only how far it lies to the side of a centre of mass.
static void draw_contact(const PhysicsWorld *world, const Contact *contact, const Surveyor *debug_draw) {
  if (contact->is_sensor || !contact_touches(contact)) return;
  const Manifold *manifold = &contact->manifold;
  const Shape *second = &world->shapes.items[contact->shape[1]];
  Vec2 normal = {manifold->normal_x, manifold->normal_y};
  Vec2 kept = vec2_add(shape_center(world, second), (Vec2){manifold->point_x, manifold->point_y});
  double kept_lever = vec2_cross(vec2_sub(kept, body_center(&world->bodies.items[second->body])), normal);
  for (int i = 0; i < 2; i++) {
    if (manifold->separation[i] > manifold_gap(manifold) + contact->margin) continue;
    Vec2 point = vec2_add(kept, vec2_scale(vec2_left(normal), kept_lever - manifold->lever[i][1]));
    debug_draw->contact_point(debug_draw->context, point, normal);
  }
}

static void draw_body(const PhysicsWorld *world, int index, const Surveyor *debug_draw) {
  const Body *body = &world->bodies.items[index];
  if (body->generation % 2 == 0 || body->type == BODY_STATIC) return;
  Vec2 center = body->mass_stale ? body_compute_mass(world, index).world_center : body_center(body);
  debug_draw->moving_body(debug_draw->context, center, body->velocity);
}

void physics_world_survey(const PhysicsWorld *world, const Surveyor *debug_draw) {
  array_each (shape, world->shapes)
    if (debug_draw->shape && shape_in_use(shape)) draw_shape(world, shape, debug_draw);
  for (int shape = 0; debug_draw->contact_point && shape < world->shapes.count; shape++) {
    if (!shape_in_use(&world->shapes.items[shape])) continue;
    EACH_SHAPE_CONTACT(world, shape, end) {
      if (end % 2 == 0) draw_contact(world, &world->contacts.items[end / 2], debug_draw);
    }
  }
  for (int body = 0; debug_draw->moving_body && body < world->bodies.count; body++) draw_body(world, body, debug_draw);
}

// Zero inside it.
static double hull_distance(const Hull *hull, Vec2 point) {
  double distance = INFINITY;
  bool in_core = hull->count > 1;
  for (int i = 0; i < hull->count; i++) {
    Corner corner = hull->corners[i], next = hull->corners[(i + 1) % hull->count];
    Vec2 from = {corner.x, corner.y};
    distance = MIN(distance, point_segment_distance(point, from, (Vec2){next.x, next.y}));
    if (vec2_dot(vec2_sub(point, from), (Vec2){corner.normal_x, corner.normal_y}) > 0) in_core = false;
  }
  return in_core ? 0 : MAX(distance - hull->radius, 0);
}

bool physics_world_pick(const PhysicsWorld *world, Vec2 point, double reach, uint64_t *user) {
  double smallest = INFINITY;
  array_each (shape, world->shapes) {
    if (!shape_in_use(shape)) continue;
    Vec2 rotation = world->bodies.items[shape->body].rotation;
    Vec2 local = vec2_rotated_by(vec2_sub(point, shape_center(world, shape)), (Vec2){rotation.x, -rotation.y});
    double distance = hull_distance(&shape->hull, local), size = shape->hull.reach + shape->hull.radius;
    if (distance > reach || (distance == reach && size >= smallest)) continue;
    reach = distance;
    smallest = size;
    *user = world->colliders.items[shape->collider].user;
  }
  return smallest < INFINITY;
}
