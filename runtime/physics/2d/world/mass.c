// A body's mass, centre and inertia, from its colliders and its settings.
#include "2d/world/world.h"

void body_invalidate_mass(PhysicsWorld *world, int index) {
  Body *body = &world->bodies.items[index];
  if (!body->mass_stale && body->type != BODY_STATIC) array_push(world->arena, world->stale_mass_bodies, index);
  body->mass_stale = true;
}

// About `origin`, with each collider at its own density or, failing that, all at 1.
static Moments sum_moments(const PhysicsWorld *world, int body, Vec2 origin, bool by_density) {
  Moments sum = {0};
  EACH_BODY_COLLIDER(world, body, index) {
    const Collider *collider = &world->colliders.items[index];
    if (collider->first_shape == NONE || collider->settings->is_trigger) continue;
    Moments part =
        moments_moved(collider->moments, vec2_sub(world->shapes.items[collider->first_shape].local_center, origin));
    double density = by_density ? collider->settings->density : 1;
    sum.area += density * part.area;
    sum.first = vec2_add(sum.first, vec2_scale(part.first, density));
    sum.second += density * part.second;
  }
  return sum;
}

static void measure_extents(const PhysicsWorld *world, int index) {
  Body *body = &world->bodies.items[index];
  body->max_extent = body->core_extent = 0;
  body->min_extent = body->recycle_distance = INFINITY;
  body->first_shape = body_first_shape(world, index);
  body->is_compound = false;
  body->dirty = true;
  EACH_BODY_SHAPE(world, index, shape) {
    body->is_compound |= shape != body->first_shape;
    const Hull *hull = &world->shapes.items[shape].hull;
    float swing = (float)vec2_distance(world->shapes.items[shape].local_center, body->local_center) + hull->reach;
    body->core_extent = MAX(body->core_extent, swing);
    body->max_extent = MAX(body->max_extent, swing + hull->radius);
    body->min_extent = MIN(body->min_extent, MAX(hull->inner, hull->margin));
    body->recycle_distance = MIN(body->recycle_distance, hull->margin * RECYCLE_FRACTION);
  }
  if (body->max_extent == 0) body->max_extent = 1;
}

// A body with no area turns as if its mass lay a metre from its centre.
BodyMass body_compute_mass(const PhysicsWorld *world, int index) {
  const Body *body = &world->bodies.items[index];
  const BodySettings *settings = world->body_records.items[index].settings;
  int shape = body_first_shape(world, index);
  Vec2 origin = shape == NONE ? (Vec2){0, 0} : world->shapes.items[shape].local_center;
  Moments moments = sum_moments(world, index, origin, true);
  double mass = settings->mass > 0 ? settings->mass : moments.area > 0 ? moments.area : 1;
  if (moments.area <= 0) moments = sum_moments(world, index, origin, false);
  bool has_area = moments.area > 0;
  // A body that is not dynamic rotates about its origin.
  Vec2 center = settings->has_local_center               ? settings->local_center
                : has_area && body->type == BODY_DYNAMIC ? vec2_add(origin, vec2_scale(moments.first, 1 / moments.area))
                                                         : (Vec2){0, 0};
  double radius_squared = has_area ? moments_moved(moments, vec2_sub(origin, center)).second / moments.area : 1;
  mass = CLAMP(mass, PHYSICS_MIN_MASS, PHYSICS_MAX_MASS);
  double inertia = mass * MAX(radius_squared, PHYSICS_MIN_SIZE * PHYSICS_MIN_SIZE / 16);
  return (BodyMass){mass, inertia, center, vec2_add(body->position, vec2_rotated_by(center, body->rotation))};
}

void body_update_mass(PhysicsWorld *world, int index) {
  Body *body = &world->bodies.items[index];
  if (!body->mass_stale) return;
  body->mass_stale = false;
  BodyRecord *record = &world->body_records.items[index];
  BodyMass computed = body_compute_mass(world, index);
  record->mass = computed.mass;
  record->inertia = computed.inertia;
  body->local_center = computed.local_center;
  bool dynamic = body->type == BODY_DYNAMIC;
  body->inverse_mass = dynamic ? 1 / record->mass : 0;
  body->inverse_inertia = dynamic && !record->settings->freeze_rotation ? (float)(1 / record->inertia) : 0;
  measure_extents(world, index);
  EACH_BODY_JOINT(world, index, end) joint_forget_mass(world, end / 2);
}

BodyMass physics_body_mass(PhysicsWorld *world, BodyId id) {
  Body *body = &world->bodies.items[body_index(world, id)];
  body_update_mass(world, id.index);
  const BodyRecord *record = &world->body_records.items[id.index];
  return (BodyMass){record->mass, record->inertia, body->local_center, body_center(body)};
}
