#include "2d/geometry/outline.h"
#include "2d/world/sleep.h"
#include "2d/world/world.h"

ColliderSettings physics_collider_defaults(void) { return (ColliderSettings){.density = 1, .friction = 0.6}; }

bool physics_collider_valid(const PhysicsWorld *world, ColliderId id) {
  return id.generation % 2 && id.index >= 0 && id.index < world->colliders.count &&
         world->colliders.items[id.index].generation == id.generation;
}

int collider_index(const PhysicsWorld *world, ColliderId id) {
  if (!physics_collider_valid(world, id)) fatal("internal error: a destroyed collider was used");
  return id.index;
}

typedef struct Builder {
  PhysicsWorld *world;
  int collider;
  Vec2 origin; // of the moments so far
} Builder;

static void add_piece(void *context, const Piece *piece) {
  Builder *builder = context;
  Collider *collider = &builder->world->colliders.items[builder->collider];
  shape_create(builder->world, builder->collider, piece);
  Vec2 origin = builder->world->shapes.items[collider->first_shape].local_center;
  collider->moments = moments_moved(collider->moments, vec2_sub(builder->origin, origin));
  builder->origin = origin;
  piece_add_moments(piece, origin, &collider->moments);
}

static void body_changed(PhysicsWorld *world, int body) {
  body_invalidate_mass(world, body);
  sleep_wake(world, body);
}

static void attach(PhysicsWorld *world, int index, int body, const Outline *outline, Affine placement) {
  body_changed(world, body);
  Collider *collider = &world->colliders.items[index];
  int *first = &world->body_records.items[body].first_collider;
  collider->body = body;
  collider->first_shape = collider->previous = NONE;
  collider->next = *first;
  collider->moments = (Moments){0};
  Vec2 up = vec2_normalized(vec2_scale(vec2_left(placement.x_axis), affine_determinant(placement)));
  collider->up[0] = (float)up.x;
  collider->up[1] = (float)up.y;
  if (*first != NONE) world->colliders.items[*first].previous = index;
  *first = index;
  outline_visit_pieces(outline, placement, add_piece, &(Builder){.world = world, .collider = index});
}

static void detach(PhysicsWorld *world, int index) {
  Collider *colliders = world->colliders.items, *collider = &colliders[index];
  body_changed(world, collider->body);
  while (collider->first_shape != NONE) {
    shape_destroy(world, collider->first_shape);
    collider->first_shape = world->shapes.items[collider->first_shape].next;
  }
  *(collider->previous == NONE ? &world->body_records.items[collider->body].first_collider
                               : &colliders[collider->previous].next) = collider->next;
  if (collider->next != NONE) colliders[collider->next].previous = collider->previous;
}

static const ColliderSettings *hold_settings(PhysicsWorld *world, const ColliderSettings *settings) {
  ColliderSettings clean; // the caller's padding would keep equal settings apart
  memset(&clean, 0, sizeof clean);
  memcpy(&clean, settings, offsetof(ColliderSettings, one_way) + sizeof settings->one_way);
  clean.rolling_resistance = settings->rolling_resistance;
  return intern_acquire(world->arena, &world->shared, &clean, sizeof clean);
}

ColliderId physics_collider_create(PhysicsWorld *world, BodyId body, const ColliderSettings *settings,
                                   const Outline *outline, Affine placement, uint64_t user) {
  int index = pool_acquire(world->arena, world->colliders);
  Collider *collider = &world->colliders.items[index];
  *collider =
      (Collider){.settings = hold_settings(world, settings), .user = user, .generation = collider->generation + 1};
  attach(world, index, body_index(world, body), outline, placement);
  return (ColliderId){index, collider->generation};
}

void collider_destroy(PhysicsWorld *world, int index) {
  detach(world, index);
  touches_forget_collider(world, index);
  intern_release(world->arena, &world->shared, world->colliders.items[index].settings);
  world->colliders.items[index].generation++;
  pool_release(world->arena, world->colliders, index);
}

void physics_collider_destroy(PhysicsWorld *world, ColliderId id) {
  collider_destroy(world, collider_index(world, id));
}

ColliderSettings physics_collider_settings(const PhysicsWorld *world, ColliderId id) {
  return *world->colliders.items[collider_index(world, id)].settings;
}

void physics_collider_configure(PhysicsWorld *world, ColliderId id, const ColliderSettings *settings) {
  Collider *collider = &world->colliders.items[collider_index(world, id)];
  body_changed(world, collider->body);
  bool refilter =
      settings->layer != collider->settings->layer || settings->ignored_layers != collider->settings->ignored_layers ||
      settings->is_trigger != collider->settings->is_trigger || settings->one_way != collider->settings->one_way;
  const ColliderSettings *old = collider->settings;
  collider->settings = hold_settings(world, settings);
  intern_release(world->arena, &world->shared, old);
  EACH_COLLIDER_SHAPE(world, id.index, shape) {
    if (refilter) shape_reconsider(world, shape);
    sleep_wake_around(world, shape);
    EACH_SHAPE_CONTACT(world, shape, end) contact_mix_materials(world, end / 2);
  }
}

void physics_collider_reshape(PhysicsWorld *world, ColliderId id, BodyId body, const Outline *outline,
                              Affine placement) {
  detach(world, collider_index(world, id));
  attach(world, id.index, body_index(world, body), outline, placement);
}

int physics_collider_add_piece(PhysicsWorld *world, ColliderId id, const Vec2 *points, int count, Affine placement) {
  Collider *collider = &world->colliders.items[collider_index(world, id)];
  if (count < 3 || count > HULL_MAX_CORNERS) fatal("internal error: a piece must have from 3 to 32 points");
  Piece piece = {.count = count};
  bool is_mirrored = affine_determinant(placement) < 0;
  for (int i = 0; i < count; i++) piece.points[is_mirrored ? count - 1 - i : i] = affine_point(placement, points[i]);
  int next = collider->first_shape;
  body_changed(world, collider->body);
  add_piece(&(Builder){world, id.index, next == NONE ? (Vec2){0, 0} : world->shapes.items[next].local_center}, &piece);
  array_resize(world->arena, world->previous_pieces, world->shapes.count);
  world->previous_pieces.items[collider->first_shape] = NONE;
  if (next != NONE) world->previous_pieces.items[next] = collider->first_shape;
  return collider->first_shape;
}

static void subtract_moments(Collider *collider, const Shape *shape, Vec2 origin) {
  Piece piece = {.count = shape->hull.count};
  for (int i = 0; i < piece.count; i++)
    piece.points[i] = vec2_add(shape->local_center, (Vec2){shape->hull.corners[i].x, shape->hull.corners[i].y});
  Moments own = {0}, *sum = &collider->moments;
  piece_add_moments(&piece, origin, &own);
  *sum = (Moments){sum->area - own.area, vec2_sub(sum->first, own.first), sum->second - own.second};
}

void physics_collider_remove_piece(PhysicsWorld *world, ColliderId id, int piece) {
  Collider *collider = &world->colliders.items[collider_index(world, id)];
  Shape *shapes = world->shapes.items;
  int previous = world->previous_pieces.items[piece], next = shapes[piece].next;
  Vec2 origin = shapes[collider->first_shape].local_center;
  body_changed(world, collider->body);
  subtract_moments(collider, &shapes[piece], origin);
  shape_destroy(world, piece);
  *(previous == NONE ? &collider->first_shape : &shapes[previous].next) = next;
  if (next != NONE) world->previous_pieces.items[next] = previous;
  collider->moments =
      collider->first_shape == NONE
          ? (Moments){0}
          : moments_moved(collider->moments, vec2_sub(origin, shapes[collider->first_shape].local_center));
}

void physics_collider_mark_movable(PhysicsWorld *world, ColliderId id) {
  Collider *collider = &world->colliders.items[collider_index(world, id)];
  if (collider->is_movable) return;
  collider->is_movable = true;
  EACH_COLLIDER_SHAPE(world, id.index, shape) {
    if (!world->shapes.items[shape].has_moved) broad_phase_mark(world, shape);
    world->shapes.items[shape].has_moved = true;
  }
}

Bounds physics_collider_bounds(const PhysicsWorld *world, ColliderId id) {
  const Body *body = &world->bodies.items[world->colliders.items[collider_index(world, id)].body];
  Bounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  EACH_COLLIDER_SHAPE(world, id.index, index) {
    const Shape *shape = &world->shapes.items[index];
    Vec2 radius = {shape->hull.radius, shape->hull.radius};
    for (int i = 0; i < shape->hull.count; i++) {
      Vec2 local = vec2_add(shape->local_center, (Vec2){shape->hull.corners[i].x, shape->hull.corners[i].y});
      Vec2 point = vec2_add(body->position, vec2_rotated_by(local, body->rotation));
      bounds = bounds_union(bounds, (Bounds){vec2_sub(point, radius), vec2_add(point, radius)});
    }
  }
  return bounds;
}
