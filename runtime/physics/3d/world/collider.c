// Creating, editing and destroying colliders.
#include "3d/world/world.h"

bool physics3_collider_valid(const World3 *world, ColliderId id) {
  return id.generation && id.index >= 0 && id.index < world->colliders.count &&
         world->colliders.items[id.index].generation == id.generation;
}

int collider3_index(const World3 *world, ColliderId id) {
  if (!physics3_collider_valid(world, id)) fatal("internal error: a stale collider id was used");
  return id.index;
}

static Shape3 *hold_shape(World3 *world, const Solid *solid, Mat3 stretch) {
  uint64_t key = shape3_key(solid, stretch);
  int index = key_map_get(&world->shape_of_key, key);
  if (index == KEY_MAP_ABSENT) {
    index = pool_acquire(world->arena, world->shapes);
    world->shapes.items[index] = shape3_create(world->arena, solid, stretch);
    world->shapes.items[index]->key = key;
    key_map_set(world->arena, &world->shape_of_key, key, index);
  }
  world->shapes.items[index]->references++;
  return world->shapes.items[index];
}

static void release_shape(World3 *world, const Shape3 *shape) {
  int index = key_map_get(&world->shape_of_key, shape->key);
  if (--world->shapes.items[index]->references > 0) return;
  key_map_remove(&world->shape_of_key, shape->key);
  shape3_destroy(world->arena, world->shapes.items[index]);
  world->shapes.items[index] = NULL;
  pool_release(world->arena, world->shapes, index);
}

ALWAYS_INLINE Bounds3 bounds_of(const Collider3 *collider, Pose3 pose, Vec3 center) {
  enum { FEW_VERTICES = 32 };
  const Shape3 *shape = collider->shape;
  if (!shape->mesh && convex_is_sphere(&shape->convex))
    return bounds3_grown((Bounds3){center, center}, shape->convex.radius);
  // A box's own bounds give the exact result more cheaply.
  if (shape->mesh || shape->fills_bounds || shape->packed.vertex_count > FEW_VERTICES)
    return bounds3_posed(shape->bounds, pose);
  if (shape->convex.polyhedron) {
    Bounds3 bounds = packed_bounds(&shape->packed, &collider->pose.rotation);
    return (Bounds3){vec3_add(bounds.min, center), vec3_add(bounds.max, center)};
  }
  Convex convex = shape->convex;
  convex.pose = pose;
  return convex_bounds(&convex);
}

__attribute__((flatten)) void collider3_follow(Collider3 *collider, const Body3 *body) {
  Pose3 pose = body->pose;
  Vec3 center = pose.position;
  if (!collider->is_centered) {
    pose = pose3_compose(pose, collider->placement);
    center = pose3_point(pose, collider->shape->mass.center);
  }
  collider->pose = pose;
  collider->center = center;
  collider->bounds = bounds_of(collider, pose, center);
}

static void attach(World3 *world, int index, int body_index, const Shape3 *shape, Pose3 placement) {
  Collider3 *collider = &world->colliders.items[index];
  Body3 *body = &world->bodies.items[body_index];
  collider->body = body_index;
  collider->shape = shape;
  collider->is_awake = body3_is_awake(body);
  collider->is_mesh = shape->mesh;
  collider->margin = (float)shape->margin;
  collider->core_reach = (float)shape->core_reach;
  collider->placement = placement;
  collider->is_centered = pose3_equal(placement, POSE3_IDENTITY) && vec3_is_zero(shape->mass.center);
  collider->expected = collider->moved = (ColliderMotion){0};
  collider->previous = NONE;
  collider->next = body->first_collider;
  if (collider->next != NONE) world->colliders.items[collider->next].previous = index;
  body->first_collider = index;
  collider3_follow(collider, body);
  broad_phase3_insert(world, index);
  body3_invalidate_mass(world, body_index);
  sleep3_wake(world, body_index);
}

static void detach(World3 *world, int index) {
  Collider3 *collider = &world->colliders.items[index];
  collider3_refilter(world, index);
  broad_phase3_remove(world, index);
  if (collider->next != NONE) world->colliders.items[collider->next].previous = collider->previous;
  *(collider->previous == NONE ? &world->bodies.items[collider->body].first_collider
                               : &world->colliders.items[collider->previous].next) = collider->next;
  body3_invalidate_mass(world, collider->body);
}

ColliderId physics3_collider_create(World3 *world, BodyId body, const ColliderSettings *settings, const Solid *solid,
                                    Placement3 placement, uint64_t user) {
  int index = pool_acquire(world->arena, world->colliders);
  bool is_listed = world->colliders.items[index].fat_changed;
  world->colliders.items[index] = (Collider3){.fat_changed = is_listed,
                                              .first_pair = NONE,
                                              .generation = world3_next_generation(world),
                                              .settings = *settings,
                                              .user = user};
  attach(world, index, body3_index(world, body), hold_shape(world, solid, placement.stretch), placement.pose);
  return (ColliderId){index, world->colliders.items[index].generation};
}

void physics3_collider_destroy(World3 *world, ColliderId id) {
  Collider3 *collider = &world->colliders.items[collider3_index(world, id)];
  detach(world, id.index);
  touches3_forget_collider(world, id.index);
  release_shape(world, collider->shape);
  collider->generation = 0;
  pool_release(world->arena, world->colliders, id.index);
}

void physics3_collider_reshape(World3 *world, ColliderId id, BodyId body, const Solid *solid, Placement3 placement) {
  const Shape3 *old = world->colliders.items[collider3_index(world, id)].shape;
  detach(world, id.index);
  attach(world, id.index, body3_index(world, body), solid ? hold_shape(world, solid, placement.stretch) : old,
         placement.pose);
  if (solid) release_shape(world, old);
}

ColliderSettings physics3_collider_settings(const World3 *world, ColliderId id) {
  return world->colliders.items[collider3_index(world, id)].settings;
}

void physics3_collider_configure(World3 *world, ColliderId id, const ColliderSettings *settings) {
  Collider3 *collider = &world->colliders.items[collider3_index(world, id)];
  ColliderSettings old = collider->settings;
  if (old.is_trigger != settings->is_trigger || old.layer != settings->layer ||
      old.ignored_layers != settings->ignored_layers || old.one_way != settings->one_way)
    collider3_refilter(world, id.index);
  if (settings->is_trigger) collider->has_trajectory = collider->is_crowded = false;
  collider->settings = *settings;
  if (old.density != settings->density || old.is_trigger != settings->is_trigger)
    body3_invalidate_mass(world, collider->body);
  collider3_disturb(world, id.index);
}

void physics3_collider_mark_movable(World3 *world, ColliderId id) {
  world->colliders.items[collider3_index(world, id)].is_movable = true;
  broad_phase3_mark(world, id.index);
}

Bounds3 physics3_collider_bounds(const World3 *world, ColliderId id) {
  const Collider3 *collider = &world->colliders.items[collider3_index(world, id)];
  Convex convex = collider->shape->convex;
  convex.pose = collider->pose;
  return collider->is_mesh ? collider->bounds : convex_bounds(&convex);
}

void collider3_disturb(World3 *world, int index) {
  sleep3_wake(world, world->colliders.items[index].body);
  EACH_PAIR_END(world, index, end) {
    Pair3 *pair = &world->pairs.items[end / 2];
    pair3_invalidate(world, end / 2);
    pair3_activate(world, end / 2);
    pair->is_edited = true;
    if (pair->contact != NONE) sleep3_wake(world, world->colliders.items[pair->collider[!(end % 2)]].body);
  }
}

void collider3_refilter(World3 *world, int index) {
  collider3_disturb(world, index);
  while (world->colliders.items[index].first_pair != NONE)
    pair3_destroy(world, world->colliders.items[index].first_pair / 2);
  broad_phase3_mark(world, index);
}
