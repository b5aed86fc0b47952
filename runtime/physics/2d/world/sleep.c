#include "2d/world/sleep.h"

#include "2d/world/world.h"
#include "core/tree_walk.h"

// Edits may go on without a step, so the disturbed AABBs are capped at one per shape plus this many. Later ones merge.
enum { SPARE_DISTURBANCES = 4096 };

static const Shape *other_shape(const PhysicsWorld *world, int end) {
  return &world->shapes.items[world->contacts.items[end / 2].shape[!(end % 2)]];
}

static void add_to_awake_list(PhysicsWorld *world, int index) {
  Body *body = &world->bodies.items[index];
  if (body->awake_index != NONE) return;
  body->awake_index = awake_list_add(world->arena, &world->graph, index);
  body->still_time = 0;
  body->dirty = true;
  world->sleeping_count -= body->type == BODY_DYNAMIC;
}

static bool is_dynamic(const PhysicsWorld *world, int body) {
  return body != NONE && world->bodies.items[body].type == BODY_DYNAMIC;
}

// Wakes the body's contacts and joints. If it is dynamic, the dynamic bodies at their other ends join the awake list.
static void wake_constraints(PhysicsWorld *world, int body) {
  bool dynamic = is_dynamic(world, body);
  EACH_BODY_SHAPE(world, body, shape) {
    broad_phase_update(world, shape);
    EACH_SHAPE_CONTACT(world, shape, end) {
      bool is_sensor = world->contacts.items[end / 2].is_sensor;
      if (dynamic || is_sensor) contact_set_awake(world, end / 2, true);
      if (dynamic && !is_sensor && other_shape(world, end)->dynamic)
        add_to_awake_list(world, other_shape(world, end)->body);
    }
  }
  EACH_BODY_JOINT(world, body, end) {
    joint_update_edges(world, end / 2);
    if (dynamic && is_dynamic(world, joint_partner(world, end))) add_to_awake_list(world, joint_partner(world, end));
  }
}

void sleep_wake(PhysicsWorld *world, int body) {
  if (world->bodies.items[body].type == BODY_STATIC) return;
  world->bodies.items[body].still_time = 0;
  world->bodies.items[body].dirty = true;
  // The end of the awake list serves as the queue of a breadth-first search.
  int next = world->graph.awake_bodies.count;
  for (add_to_awake_list(world, body); next < world->graph.awake_bodies.count; next++) {
    wake_constraints(world, world->graph.awake_bodies.items[next]);
  }
  if (world->rollback) rollback_extend(world);
}

void sleep_wake_all(PhysicsWorld *world) {
  for (int body = 0; body < world->bodies.count; body++)
    if (world->bodies.items[body].type == BODY_DYNAMIC) sleep_wake(world, body);
}

static void wake_touching(PhysicsWorld *world, int shape) {
  EACH_SHAPE_CONTACT(world, shape, end) {
    if (world->contacts.items[end / 2].is_sensor) {
      contact_set_awake(world, end / 2, true);
    } else {
      sleep_wake(world, other_shape(world, end)->body);
    }
  }
}

void sleep_wake_neighbours(PhysicsWorld *world, int body) {
  EACH_BODY_SHAPE(world, body, shape) wake_touching(world, shape);
  EACH_BODY_JOINT(world, body, end) if (joint_partner(world, end) != NONE) sleep_wake(world, joint_partner(world, end));
}

void sleep_wake_around(PhysicsWorld *world, int shape) {
  wake_touching(world, shape);
  if (world->sleeping_count == 0 || world->shapes.items[shape].is_trigger) return;
  BroadPhase *broad = &world->broad_phase;
  Aabb aabb = shape_pose(&world->shapes.items[shape], &world->bodies.items[world->shapes.items[shape].body],
                         world->settings.gravity, 0)
                  .aabb;
  if (broad->disturbed.count < world->shapes.count + SPARE_DISTURBANCES) {
    array_push(world->arena, broad->disturbed, aabb);
  } else {
    array_last(broad->disturbed) = aabb_union(array_last(broad->disturbed), aabb);
  }
}

void sleep_put(PhysicsWorld *world, int index) {
  body_update_mass(world, index);
  Body *bodies = world->bodies.items, *body = &bodies[index];
  bodies[awake_list_remove(&world->graph, body->awake_index)].awake_index = body->awake_index;
  body->awake_index = NONE;
  body->velocity = body->acceleration = (Vec2){0, 0};
  body->angular_velocity = body->angular_acceleration = 0;
  body_record_motion(body, (Vec2){0, 0}, 0);
  body_forget_step(body);
  EACH_BODY_JOINT(world, index, end) joint_update_edges(world, end / 2);
  world->sleeping_count += body->type == BODY_DYNAMIC;
  EACH_BODY_SHAPE(world, index, shape) {
    broad_phase_update(world, shape);
    EACH_SHAPE_CONTACT(world, shape, end) {
      const Shape *other = other_shape(world, end);
      if (!world->contacts.items[end / 2].is_sensor && (!other->dynamic || bodies[other->body].awake_index == NONE))
        contact_set_awake(world, end / 2, false);
    }
  }
}

static bool is_moving(const PhysicsWorld *world, int index) {
  if (index == NONE) return false;
  const Body *body = &world->bodies.items[index];
  return body->awake_index != NONE && (body->type == BODY_DYNAMIC || body_moves(body));
}

static bool touches_moving_body(const PhysicsWorld *world, int body) {
  EACH_BODY_SHAPE(world, body, shape) EACH_SHAPE_CONTACT(world, shape, end) {
    if (!world->contacts.items[end / 2].is_sensor && is_moving(world, other_shape(world, end)->body)) return true;
  }
  EACH_BODY_JOINT(world, body, end) if (is_moving(world, joint_partner(world, end))) return true;
  return false;
}

// New shapes are skipped, so that a body that was created asleep stays asleep while the scene is built around it.
static void find_disturbed(const PhysicsWorld *world, Aabb aabb, TreeKind kind, Sorter *found) {
  TreeWalk walk = tree_walk(&world->broad_phase.trees[kind], aabb, 0);
  for (int slot; (slot = tree_walk_next(&walk)) != NONE;) {
    int index = walk.tree->items.items[slot];
    const Shape *shape = &world->shapes.items[index];
    if (shape->dynamic && !(world->broad_phase.changes.items[index] & SHAPE_NEW))
      sorter_add(found, (uint64_t)shape->body, shape->body);
  }
}

void sleep_begin_step(PhysicsWorld *world, Sorter *sorter) {
  array_each (body, world->forced_sleepers)
    if (touches_moving_body(world, *body)) sleep_wake(world, *body);
  world->forced_sleepers.count = 0;
  sorter_clear(sorter);
  array_each (aabb, world->broad_phase.disturbed) {
    find_disturbed(world, *aabb, TREE_RECENT, sorter);
    find_disturbed(world, *aabb, TREE_SETTLED, sorter);
  }
  world->broad_phase.disturbed.count = 0;
  sorter_sort(sorter);
  array_each (entry, sorter->entries) sleep_wake(world, entry->value);
}

// If an impact or a breaking joint has reset one sleep timer since the solver ran, no body sleeps in this step.
void sleep_end_step(PhysicsWorld *world, const Sorter *ready) {
  array_each (entry, ready->entries)
    if (!sleep_timer_expired(world->bodies.items[entry->value].still_time)) return;
  array_each (entry, ready->entries) sleep_put(world, entry->value);
}

bool physics_body_sleeping(const PhysicsWorld *world, BodyId id) {
  const Body *body = &world->bodies.items[body_index(world, id)];
  return body->type != BODY_STATIC && body->awake_index == NONE;
}

void physics_body_set_sleeping(PhysicsWorld *world, BodyId id, bool sleeping) {
  const Body *body = &world->bodies.items[body_index(world, id)];
  if (!sleeping) {
    sleep_wake(world, id.index);
  } else if (body->awake_index != NONE && body->can_sleep && world->settings.sleep) {
    sleep_put(world, id.index);
    array_push(world->arena, world->forced_sleepers, id.index);
  }
}
