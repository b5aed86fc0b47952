#include "2d/world/sleep.h"
#include "2d/world/walls.h"
#include "core/adaptive_substeps.h"
#include "hash.h"

WorldSettings physics_world_defaults(void) {
  return (WorldSettings){.gravity = {0, -9.81}, .substeps = 4, .verlet_substeps = 8, .sleep = true};
}

PhysicsWorld *physics_world_create(Arena *arena, const WorldSettings *settings) {
  PhysicsWorld *world = arena_alloc(arena, sizeof *world);
  world->arena = arena;
  world->settings = *settings;
  physics_world_set_time_scale(world, 1);
  walls_rebuild(world);
  return world;
}

void physics_world_set_time_scale(PhysicsWorld *world, double scale) {
  world->time_scale = scale;
  world->substep_factor = substep_factor_for(scale);
}

void world_free_contents(PhysicsWorld *world) {
  Arena *arena = world->arena;
  intern_table_free(arena, &world->shared);
  pool_free(arena, world->bodies);
  array_free(arena, world->body_records);
  array_free(arena, world->force_histories);
  graph_free(arena, &world->graph);
  array_free(arena, world->dissection.paths);
  array_free(arena, world->stale_mass_bodies);
  array_free(arena, world->forced_sleepers);
  pool_free(arena, world->colliders);
  array_free(arena, world->drops);
  pool_free(arena, world->shapes);
  array_free(arena, world->poses);
  array_free(arena, world->previous_pieces);
  broad_phase_free(arena, &world->broad_phase);
  tree_free(arena, &world->overflow.tree);
  pool_free(arena, world->contacts);
  array_free(arena, world->rolling);
  key_map_free(arena, &world->contact_of_pair);
  array_free(arena, world->awake_sensors);
  array_free(arena, world->moves);
  ignored_pairs_free(arena, &world->ignored_pairs);
  joints_free(arena, &world->joints);
  verlet_free(arena, &world->verlet);
  array_free(arena, world->loads);
  touches_free(arena, &world->touches);
  touch_rules_free(arena, &world->touch_rules);
}

void physics_world_destroy(PhysicsWorld *world) {
  world_free_contents(world);
  arena_free(world->arena, world, sizeof *world);
}

void physics_world_reserve(PhysicsWorld *world, int bodies, int colliders) {
  Arena *arena = world->arena;
  array_reserve(arena, world->bodies, bodies);
  array_reserve(arena, world->body_records, bodies);
  array_reserve(arena, world->graph.awake_bodies, bodies);
  array_reserve(arena, world->colliders, colliders);
  array_reserve(arena, world->shapes, colliders);
  array_reserve(arena, world->poses, colliders);
  array_reserve(arena, world->broad_phase.fat_aabbs, colliders);
}

void physics_world_reserve_joints(PhysicsWorld *world, int joints) {
  array_reserve(world->arena, world->joints.joints, joints);
  array_reserve(world->arena, world->joints.parts, joints);
}

WorldSettings physics_world_settings(const PhysicsWorld *world) { return world->settings; }

void physics_world_configure(PhysicsWorld *world, const WorldSettings *settings) {
  const WorldSettings *old = &world->settings;
  bool changed = !vec2_equal(old->gravity, settings->gravity) || old->sleep != settings->sleep ||
                 old->substeps != settings->substeps;
  bool walls_changed = old->has_bounds != settings->has_bounds ||
                       (settings->has_bounds && !(vec2_equal(old->bounds.min, settings->bounds.min) &&
                                                  vec2_equal(old->bounds.max, settings->bounds.max)));
  world->settings = *settings;
  if (walls_changed) walls_rebuild(world);
  if (changed) sleep_wake_all(world);
}

uint64_t physics_world_hash(PhysicsWorld *world, uint64_t hash) {
  array_each (body, world->bodies) {
    if (body->generation % 2 == 0) continue;
    const double state[] = {body->position.x, body->position.y, body->angle,
                            body->velocity.x, body->velocity.y, body->angular_velocity};
    for (size_t i = 0; i < COUNT_OF(state); i++) hash = hash_double(hash, state[i]);
    hash = hash_u64(hash, body->awake_index != NONE);
  }
  for (int index = 0; index < world->joints.joints.count; index++) {
    const Joint *joint = &world->joints.joints.items[index];
    if (joint->generation % 2 == 0) continue;
    Vec2 force = physics_joint_force(world, (JointId){index, joint->generation});
    hash = hash_double(hash_double(hash_u64(hash, joint->kind), force.x), force.y);
  }
  return verlet_hash(&world->verlet, hash);
}

WorldCounts physics_world_counts(const PhysicsWorld *world) {
  return (WorldCounts){.bodies = pool_size(world->bodies),
                       .awake_bodies = world->graph.awake_bodies.count,
                       .colliders = pool_size(world->colliders),
                       .contacts = pool_size(world->contacts) + world->broad_phase.candidates.count,
                       .touching_contacts = pool_size(world->contacts)};
}
