#include "2d/prediction/world_copy.h"

#include <stdlib.h>

#include "address_space.h"
#include "core/sleep.h"
#include "heap.h"

// Room for new contacts, so that the pool seldom has to move.
enum { SPARE_CONTACTS = 1024 };

static void *uncleared(size_t size) {
  void *block = aligned_block_alloc(MAX(size, 1), CACHE_LINE);
  if (!block) fatal("out of memory");
  return block;
}

// Only the arrays whose generations say what has been copied are cleared. Pages that are never touched cost nothing.
#define MIRROR(name, spare)                                                                                            \
  (world->name.count = source->name.count, world->name.capacity = source->name.count + (spare),                        \
   world->name.items = uncleared(array_bytes(world->name)))
#define MIRROR_CLEARED(name)                                                                                           \
  (world->name.count = source->name.count,                                                                             \
   world->name.items = heap_alloc((size_t)(source->name.count + 1) * array_item_size(source->name)))
#define COPY_ARRAY(to, from)                                                                                           \
  (array_resize(HEAP, to, (from).count),                                                                               \
   (from).count ? (void)memcpy((to).items, (from).items, (size_t)(from).count * array_item_size(from)) : (void)0)

static void copy_key_map(KeyMap *to, const KeyMap *from) {
  COPY_ARRAY(to->slots, from->slots);
  to->count = from->count;
}

void world_copy_create(WorldCopy *copy, const PhysicsWorld *source) {
  *copy = (WorldCopy){source,
                      {.arena = HEAP,
                       .settings = source->settings,
                       .step = source->step,
                       .last_dt = source->last_dt,
                       .time_scale = source->time_scale,
                       .substep_factor = source->substep_factor,
                       .dissection.step = source->dissection.step,
                       .walls = source->walls,
                       .trigger_shapes = source->trigger_shapes,
                       .ignored_pairs.compact_at = INT32_MAX},
                      .has_shape = heap_alloc((size_t)source->shapes.count + 1)};
  PhysicsWorld *world = &copy->world;
  MIRROR_CLEARED(bodies), MIRROR_CLEARED(colliders), MIRROR_CLEARED(joints.joints);
  MIRROR(body_records, 0), MIRROR(force_histories, 0), MIRROR(shapes, 0), MIRROR(poses, 0), MIRROR(joints.parts, 0);
  MIRROR(contacts, SPARE_CONTACTS), MIRROR(rolling, 0), MIRROR(broad_phase.fat_aabbs, 0);
  array_resize(HEAP, world->verlet, source->verlet.count);
  array_resize(HEAP, world->broad_phase.changes, source->shapes.count);
  COPY_ARRAY(world->dissection.paths, source->dissection.paths);
  COPY_ARRAY(world->contacts.vacant, source->contacts.vacant);
  COPY_ARRAY(world->ignored_pairs.list, source->ignored_pairs.list);
  copy_key_map(&world->ignored_pairs.positions, &source->ignored_pairs.positions);
  COPY_ARRAY(world->touch_rules.list, source->touch_rules.list);
  copy_key_map(&world->touch_rules.positions, &source->touch_rules.positions);
}

void world_copy_destroy(WorldCopy *copy) {
  PhysicsWorld *world = &copy->world;
  free(world->bodies.items), free(world->colliders.items), free(world->joints.joints.items);
  world->bodies.items = NULL, world->colliders.items = NULL, world->joints.joints.items = NULL;
  world_free_contents(world);
  free(copy->has_shape);
  sorter_free(&copy->sorter);
}

static bool is_dynamic(const PhysicsWorld *world, int body) {
  return body != NONE && world->bodies.items[body].type == BODY_DYNAMIC;
}

// No event is wanted. But a rule lasts only while its pair is tracked, so a collider that asks for rules stays tracked.
static void copy_collider(WorldCopy *copy, int index) {
  Collider *collider = &copy->world.colliders.items[index];
  *collider = copy->source->colliders.items[index];
  collider->reports = collider->reports & REPORT_PRE_SOLVE ? REPORT_STAY : 0;
}

static void copy_shape(WorldCopy *copy, int index) {
  PhysicsWorld *world = &copy->world;
  world->shapes.items[index] = copy->source->shapes.items[index];
  world->shapes.items[index].first_contact = NONE;
  world->shapes.items[index].dynamic_contacts = 0;
  copy->has_shape[index] = true;
  broad_phase_insert(world, index);
  world->broad_phase.changes.items[index] = SHAPE_EDITED | (copy->source->broad_phase.changes.items[index] & SHAPE_NEW);
}

// A body that is not dynamic lists only the joints that have been copied, and a static one only such colliders too.
static void copy_body(WorldCopy *copy, int index) {
  const PhysicsWorld *source = copy->source;
  PhysicsWorld *world = &copy->world;
  if (index == NONE || world_copy_has_body(copy, index)) return;
  Body *body = &world->bodies.items[index];
  BodyRecord *record = &world->body_records.items[index];
  *body = source->bodies.items[index];
  *record = source->body_records.items[index];
  record->move = 0;
  if (index < source->force_histories.count) world->force_histories.items[index] = source->force_histories.items[index];
  if (body->type != BODY_DYNAMIC) record->first_joint = NONE, body->has_joints = false;
  if (body->type == BODY_STATIC) {
    record->first_collider = NONE;
    return;
  }
  if (body->awake_index != NONE) body->awake_index = awake_list_add(HEAP, &world->graph, index);
  world->sleeping_count += body->type == BODY_DYNAMIC && body->awake_index == NONE;
  if (body->mass_stale) array_push(HEAP, world->stale_mass_bodies, index);
  EACH_BODY_COLLIDER(source, index, collider) copy_collider(copy, collider);
  EACH_BODY_SHAPE(source, index, shape) copy_shape(copy, shape);
}

static void copy_static_shape(WorldCopy *copy, int index) {
  PhysicsWorld *world = &copy->world;
  const Shape *shape = &copy->source->shapes.items[index];
  Collider *collider = &world->colliders.items[shape->collider];
  if (collider->generation == 0) {
    int *first = &world->body_records.items[shape->body].first_collider;
    copy_collider(copy, shape->collider);
    collider->first_shape = collider->previous = NONE;
    collider->next = *first;
    if (*first != NONE) world->colliders.items[*first].previous = shape->collider;
    *first = shape->collider;
  }
  copy_shape(copy, index);
  world->shapes.items[index].next = collider->first_shape;
  collider->first_shape = index;
}

// A trigger is copied whole, since it may be an effector's zone.
static void copy_scenery(WorldCopy *copy, int index) {
  const Shape *shape = &copy->source->shapes.items[index];
  copy_body(copy, shape->body);
  if (copy->has_shape[index]) return;
  if (!shape->is_trigger) copy_static_shape(copy, index);
  if (shape->is_trigger) EACH_COLLIDER_SHAPE(copy->source, shape->collider, each) copy_static_shape(copy, each);
}

static void copy_contact(WorldCopy *copy, int index) {
  PhysicsWorld *world = &copy->world;
  const Contact *original = &copy->source->contacts.items[index];
  uint64_t key = key_of_pair(original->shape[0], original->shape[1]);
  if (key_map_get(&world->contact_of_pair, key) != KEY_MAP_ABSENT) return;
  key_map_set(HEAP, &world->contact_of_pair, key, index);
  Contact *contact = &world->contacts.items[index];
  *contact = *original;
  contact->touch = NONE;
  contact->reported = touch_rule_find(copy->source, copy->source->shapes.items[original->shape[0]].collider,
                                      copy->source->shapes.items[original->shape[1]].collider);
  if (contact->rolls) world->rolling.items[index] = copy->source->rolling.items[index];
  if (contact->awake_index != NONE) sorter_add(&copy->sorter, (uint64_t)contact->awake_index, index);
  contact->awake_index = NONE;
  for (int side = 0; side < 2; side++) {
    if (copy->source->shapes.items[contact->shape[side]].dynamic) continue;
    copy_scenery(copy, contact->shape[side]);
    contact_link(world, index, side);
  }
}

// The order of a shape's contacts decides the order in which they wake, so the list is copied from its far end.
static void copy_contacts_of(WorldCopy *copy, int shape) {
  const Contact *contacts = copy->source->contacts.items;
  int last = NONE;
  EACH_SHAPE_CONTACT(copy->source, shape, end) last = end;
  for (int end = last; end != NONE; end = contacts[end / 2].previous[end % 2]) {
    if (contacts[end / 2].is_sensor) continue;
    copy_contact(copy, end / 2);
    contact_link(&copy->world, end / 2, end % 2);
  }
}

static void copy_joint(WorldCopy *copy, int index) {
  PhysicsWorld *world = &copy->world;
  Joint *joint = &world->joints.joints.items[index];
  if (joint->generation != 0) return;
  *joint = copy->source->joints.joints.items[index];
  for (int side = joint->body[0] == NONE; side < 2; side++) {
    if (is_dynamic(copy->source, joint->body[side])) continue;
    copy_body(copy, joint->body[side]);
    joint_link(world, index, side);
  }
  for (int i = 0; i < JOINT_PARTS; i++) {
    if (joint->parts[i] == NONE) continue;
    JointPart *part = &world->joints.parts.items[joint->parts[i]];
    *part = copy->source->joints.parts.items[joint->parts[i]];
    if (part->awake_index != NONE) sorter_add(&copy->sorter, (uint64_t)part->awake_index, joint->parts[i]);
  }
}

// A gear also needs the hinge of a wheel that is not dynamic, which no dynamic body lists.
static void copy_joints_of(WorldCopy *copy, int body) {
  const PhysicsWorld *source = copy->source;
  EACH_BODY_JOINT(source, body, end) {
    const Joint *joint = &source->joints.joints.items[end / 2];
    copy_joint(copy, end / 2);
    JointId far = end % 2 ? joint->settings.connected_geared : joint->settings.geared;
    if (joint->kind != JOINT_GEAR || !physics_joint_valid(source, far)) continue;
    const int *ends = source->joints.joints.items[far.index].body;
    if (!is_dynamic(source, ends[0]) && !is_dynamic(source, ends[1])) copy_joint(copy, far.index);
  }
}

// Awake constraints join the graph in the order that they have in the source, which is the order of solving.
static void copy_constraints(WorldCopy *copy, const IntArray *bodies) {
  PhysicsWorld *world = &copy->world;
  sorter_clear(&copy->sorter);
  array_each (body, *bodies)
    if (is_dynamic(world, *body)) EACH_BODY_SHAPE(world, *body, shape) copy_contacts_of(copy, shape);
  sorter_sort(&copy->sorter);
  array_each (entry, copy->sorter.entries) contact_set_awake(world, entry->value, true);
  sorter_clear(&copy->sorter);
  array_each (body, *bodies)
    if (is_dynamic(world, *body)) copy_joints_of(copy, *body);
  sorter_sort(&copy->sorter);
  array_each (entry, copy->sorter.entries) {
    JointPart *part = &world->joints.parts.items[entry->value];
    EdgeArray *edges = &world->graph.edges[part_kind(part)];
    ConstraintEdge edge = copy->source->graph.edges[part_kind(part)].items[part->awake_index];
    part->awake_index = edges->count;
    edges_set(HEAP, &world->graph.layout, edges, edges->count, edge);
  }
}

static void enlist(const WorldCopy *copy, int body, KeyMap *listed, IntArray *bodies) {
  if (world_copy_has_body(copy, body) || key_map_get(listed, (uint64_t)body + 1) != KEY_MAP_ABSENT) return;
  key_map_set(HEAP, listed, (uint64_t)body + 1, 0);
  array_push(HEAP, *bodies, body);
}

// The list serves as the queue of a breadth-first search.
static void gather_islands(const WorldCopy *copy, IntArray *bodies) {
  const PhysicsWorld *source = copy->source;
  KeyMap listed = {0};
  int seeds = bodies->count;
  bodies->count = 0;
  for (int i = 0; i < seeds; i++) enlist(copy, bodies->items[i], &listed, bodies);
  for (int next = 0; next < bodies->count; next++) {
    int body = bodies->items[next];
    if (!is_dynamic(source, body)) continue;
    EACH_BODY_SHAPE(source, body, shape) EACH_SHAPE_CONTACT(source, shape, end) {
      const Contact *contact = &source->contacts.items[end / 2];
      const Shape *other = &source->shapes.items[contact->shape[!(end % 2)]];
      if (!contact->is_sensor && other->dynamic) enlist(copy, other->body, &listed, bodies);
    }
    EACH_BODY_JOINT(source, body, end) {
      int other = source->joints.joints.items[end / 2].body[!(end % 2)];
      if (is_dynamic(source, other)) enlist(copy, other, &listed, bodies);
    }
  }
  key_map_free(HEAP, &listed);
}

void world_copy_add_bodies(WorldCopy *copy, IntArray *bodies) {
  gather_islands(copy, bodies);
  sorter_clear(&copy->sorter);
  array_each (body, *bodies)
    sorter_add(&copy->sorter, (uint64_t)copy->source->bodies.items[*body].awake_index + 1, *body);
  sorter_sort(&copy->sorter);
  array_each (entry, copy->sorter.entries) copy_body(copy, entry->value);
  copy_constraints(copy, bodies);
}

void world_copy_add_shape(WorldCopy *copy, int shape) {
  if (copy->has_shape[shape]) return;
  if (!copy->source->shapes.items[shape].dynamic) {
    copy_scenery(copy, shape);
    return;
  }
  IntArray bodies = {0};
  array_push(HEAP, bodies, copy->source->shapes.items[shape].body);
  world_copy_add_bodies(copy, &bodies);
  array_free(HEAP, bodies);
}

void world_copy_add_verlet(WorldCopy *copy, int index, PredictedPins pins) {
  const VerletBody *original = &copy->source->verlet.items[index];
  VerletBody *body = &copy->world.verlet.items[index];
  *body = *original;
  body->particles.items = NULL, body->links.items = NULL, body->pins.items = NULL;
  body->particles.capacity = body->links.capacity = body->pins.capacity = 0;
  COPY_ARRAY(body->particles, original->particles);
  COPY_ARRAY(body->links, original->links);
  COPY_ARRAY(body->pins, pins);
}

void world_copy_add_edits(WorldCopy *copy) {
  const PhysicsWorld *source = copy->source;
  PhysicsWorld *world = &copy->world;
  COPY_ARRAY(world->broad_phase.disturbed, source->broad_phase.disturbed);
  COPY_ARRAY(world->loads, source->loads);
  array_each (move, source->moves)
    if (physics_body_valid(world, move->body)) array_push(HEAP, world->moves, *move);
  array_each (drop, source->drops)
    if (physics_collider_valid(world, drop->collider)) array_push(HEAP, world->drops, *drop);
  array_each (body, source->forced_sleepers)
    if (world_copy_has_body(copy, *body)) array_push(HEAP, world->forced_sleepers, *body);
}
