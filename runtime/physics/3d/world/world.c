#include "3d/world/world.h"

// Metres. Whatever is put just outside is drawn in; thicker walls would cost their faces precision.
#define WALL_THICKNESS 100.0

WorldSettings3 physics3_world_defaults(void) {
  return (WorldSettings3){.gravity = {0, -9.81, 0}, .substeps = 4, .verlet_substeps = 8, .sleep = true};
}

static void rebuild_walls(World3 *world) {
  if (physics3_body_valid(world, world->walls)) physics3_body_destroy(world, world->walls);
  if (!world->settings.has_bounds) return;
  BodySettings3 settings = physics3_body_defaults();
  settings.type = BODY_STATIC;
  world->walls = physics3_body_create(world, &settings, (Pose3){bounds3_center(world->settings.bounds), QUAT_IDENTITY});
  ColliderSettings material = physics_collider_defaults();
  Vec3 inside = bounds3_size(world->settings.bounds),
       outside = bounds3_size(bounds3_grown(world->settings.bounds, WALL_THICKNESS));
  for (int side = 0; side < 6; side++) {
    int axis = 1 << side / 2;
    Vec3 along = without_axes((Vec3){1, 1, 1}, ALL_AXES - axis);
    Placement3 placement = PLACEMENT3_IDENTITY;
    placement.pose.position = vec3_scale(along, (vec3_dot(inside, along) + WALL_THICKNESS) * (side % 2 - 0.5));
    Solid wall = {SOLID_BOX, .size = vec3_along(without_axes(outside, axis), along, WALL_THICKNESS)};
    ColliderId id = physics3_collider_create(world, world->walls, &material, &wall, placement, 0);
    world->colliders.items[id.index].is_wall = true;
  }
}

World3 *physics3_world_create(Arena *arena, const WorldSettings3 *settings) {
  World3 *world = arena_alloc(arena, sizeof *world);
  world->arena = arena;
  world->settings = *settings;
  world->graph.layout = 1; // a new stepper's islands have 0
  physics3_world_set_time_scale(world, 1);
  rebuild_walls(world);
  return world;
}

// clang-format off
#define EACH_POOL(DO, pool) DO(pool); DO((pool).vacant)
#define EACH_ARRAY(DO, world)                                                                                          \
  EACH_POOL(DO, (world)->bodies); EACH_POOL(DO, (world)->colliders); EACH_POOL(DO, (world)->pairs);                    \
  EACH_POOL(DO, (world)->contacts); EACH_POOL(DO, (world)->joints); EACH_POOL(DO, (world)->force_histories);           \
  EACH_POOL(DO, (world)->shapes); EACH_POOL(DO, (world)->touches.table.pairs); EACH_POOL(DO, (world)->rules.pool);     \
  DO((world)->shape_of_key.slots); DO((world)->pair_of_key.slots); DO((world)->ignored.slots);                         \
  DO((world)->broad_phase.changed); DO((world)->graph.awake_bodies); DO((world)->graph.edges[KIND_AXIS]);              \
  DO((world)->graph.edges[KIND_CONTACT]); DO((world)->active_pairs); DO((world)->dissection.paths);                       \
  DO((world)->touches.table.pair_of_colliders.slots); DO((world)->touches.table.dirty); DO((world)->touches.records);  \
  DO((world)->touches.queue); DO((world)->rules.of_colliders.slots); DO((world)->rules.pending);                       \
  DO((world)->stale_masses); DO((world)->forced_bodies); DO((world)->forced_sleepers); DO((world)->moves);             \
  DO((world)->broken_joints); EACH_POOL(DO, (world)->verlets); DO((world)->particle_loads); DO((world)->progress.subcycled)
#define FREE(array) array_free(world->arena, array)
// clang-format on

static void free_arrays(World3 *world) {
  verlets3_free(world);
  EACH_ARRAY(FREE, world);
  for (int i = 0; i < 2; i++) tree_free(world->arena, &world->broad_phase.trees[i]);
}

void physics3_world_destroy(World3 *world) {
  array_each (shape, world->shapes)
    if (*shape) shape3_destroy(world->arena, *shape);
  free_arrays(world);
  arena_free(world->arena, world, sizeof *world);
}

void physics3_world_reserve(World3 *world, int bodies, int colliders, int joints) {
  array_reserve(world->arena, world->bodies, bodies);
  array_reserve(world->arena, world->colliders, colliders);
  array_reserve(world->arena, world->joints, joints);
}

void progress3_reset(World3 *world) {
  StepProgress *progress = &world->progress;
  array_each (entry, progress->subcycled) world->bodies.items[entry->body.index].is_subcycled = false;
  progress->subcycled.count = progress->parts = progress->work = 0;
  progress->taken = 0;
}

void world3_copy(World3 *copy, const World3 *world) {
  *copy = *world;
  copy->arena = HEAP;
  EACH_ARRAY(array_detach, copy);
  progress3_reset(copy);
  verlets3_detach(copy);
  for (int i = 0; i < 2; i++) copy->broad_phase.trees[i] = tree_copy(&world->broad_phase.trees[i]);
  copy->touches.listeners = copy->touches.stay_listeners = 0;
}

void world3_free_copy(World3 *copy) { free_arrays(copy); }

WorldSettings3 physics3_world_settings(const World3 *world) { return world->settings; }

void physics3_world_configure(World3 *world, const WorldSettings3 *settings) {
  WorldSettings3 old = world->settings;
  world->settings = *settings;
  if (old.has_bounds != settings->has_bounds || !vec3_equal(old.bounds.min, settings->bounds.min) ||
      !vec3_equal(old.bounds.max, settings->bounds.max))
    rebuild_walls(world);
  if (vec3_equal(old.gravity, settings->gravity) && old.sleep <= settings->sleep) return;
  for (int body = 0; body < world->bodies.count; body++)
    if (world->bodies.items[body].generation) sleep3_wake(world, body);
}

void physics3_world_set_time_scale(World3 *world, double scale) {
  world->time_scale = scale;
  world->substep_factor = substep_factor_for(scale);
}

uint64_t physics3_world_hash(const World3 *world, uint64_t hash) {
  hash = verlets3_hash(world, hash_vec3(hash, world->settings.gravity));
  array_each (body, world->bodies) {
    if (!body->generation) continue;
    hash = hash_vec3(hash_vec3(hash, body->pose.position), quat_vector(body->pose.rotation));
    hash = hash_vec3(hash_vec3(hash, body->velocity), body->angular_velocity);
    hash = hash_u64(hash, body3_is_awake(body));
  }
  return hash_u64(hash_u64(hash, (uint64_t)pool_size(world->colliders)), (uint64_t)pool_size(world->joints));
}

WorldCounts physics3_world_counts(const World3 *world) {
  WorldCounts counts = {pool_size(world->bodies), world->graph.awake_bodies.count, pool_size(world->colliders),
                        pool_size(world->contacts), 0};
  if (physics3_body_valid(world, world->walls)) counts.bodies--, counts.colliders -= 6;
  array_each (contact, world->contacts) counts.touching_contacts += contact->count > 0 && contact->impulse > 0;
  return counts;
}
