#include "2d/world/world.h"

static ConstraintEdge make_edge(const PhysicsWorld *world, int index) {
  const Contact *contact = &world->contacts.items[index];
  ConstraintEdge edge = {.constraint = index,
                         .flags = (contact->restitution > 0 ? EDGE_BOUNCY : 0) |
                                  (contact->reported ? EDGE_REPORTED : 0) |
                                  (contact->surface_speed != 0 ? EDGE_DRIVEN : 0) |
                                  (contact->is_sensor ? EDGE_SENSOR : 0) | (contact->rolls ? EDGE_ROLLING : 0)};
  for (int side = 0; side < 2; side++) {
    const Shape *shape = &world->shapes.items[contact->shape[side]];
    edge.body[side] = shape->dynamic ? shape->body : NONE;
    if (!shape->dynamic && world->bodies.items[shape->body].type == BODY_KINEMATIC) edge.flags |= EDGE_KINEMATIC;
  }
  return edge;
}

static EdgeArray *edges_of(PhysicsWorld *world, const Contact *contact) {
  return contact->is_sensor ? &world->awake_sensors : &world->graph.edges[KIND_CONTACT];
}

void contact_set_awake(PhysicsWorld *world, int index, bool awake) {
  Contact *contact = &world->contacts.items[index];
  if (awake == (contact->awake_index != NONE)) return;
  EdgeArray *edges = edges_of(world, contact);
  if (awake) {
    contact->awake_index = edges->count;
    edges_set(world->arena, &world->graph.layout, edges, edges->count, make_edge(world, index));
  } else {
    world->contacts.items[edges_remove(&world->graph.layout, edges, contact->awake_index)].awake_index =
        contact->awake_index;
    contact->awake_index = NONE;
  }
}

static bool may_lie_flush(const PhysicsWorld *world, int index) {
  const Shape *shape = &world->shapes.items[index];
  const Collider *collider = &world->colliders.items[shape->collider];
  bool is_alone =
      shape->next == NONE && collider->first_shape == index && collider->previous == NONE && collider->next == NONE;
  return shape->hull.count > 1 && !(shape->dynamic && is_alone);
}

static void set_rolling_resistance(PhysicsWorld *world, int index, double coefficient) {
  Contact *contact = &world->contacts.items[index];
  float a = world->shapes.items[contact->shape[0]].hull.radius, b = world->shapes.items[contact->shape[1]].hull.radius;
  float resistance = (float)coefficient * (MIN(a, b) > 0 ? MIN(a, b) : MAX(a, b));
  bool rolled = contact->rolls;
  contact->rolls = resistance > 0 && !contact->is_sensor;
  if (!contact->rolls) return;
  array_resize(world->arena, world->rolling, world->contacts.count);
  world->rolling.items[index] = (Rolling){resistance, rolled ? world->rolling.items[index].torque : 0};
}

static void apply_rule(const PhysicsWorld *world, Contact *contact, const Collider *lower, const Collider *higher) {
  const Collider *first = world->colliders.items;
  const TouchRule *rule = touch_rule_find(world, (int)(lower - first), (int)(higher - first));
  if (!rule) return;
  if (!isnan(rule->friction)) contact->friction = (float)rule->friction;
  if (!isnan(rule->restitution)) contact->restitution = (float)rule->restitution;
  const double *speed = rule->surface_speed;
  contact->surface_speed = (float)-((isnan(speed[0]) ? lower->settings->surface_speed : speed[0]) +
                                    (isnan(speed[1]) ? higher->settings->surface_speed : speed[1]));
}

void contact_mix_materials(PhysicsWorld *world, int index) {
  Contact *contact = &world->contacts.items[index];
  const Collider *a = &world->colliders.items[world->shapes.items[contact->shape[0]].collider];
  const Collider *b = &world->colliders.items[world->shapes.items[contact->shape[1]].collider];
  contact->friction = (float)sqrt(a->settings->friction * b->settings->friction);
  contact->restitution = (float)MAX(a->settings->restitution, b->settings->restitution);
  contact->surface_speed = (float)-(a->settings->surface_speed + b->settings->surface_speed);
  if (world->touch_rules.list.count) apply_rule(world, contact, MIN(a, b), MAX(a, b));
  set_rolling_resistance(world, index, MAX(a->settings->rolling_resistance, b->settings->rolling_resistance));
  contact->one_way = a->settings->one_way || b->settings->one_way;
  contact->reported = a->reports || b->reports || contact->touch != NONE;
  if (contact->awake_index != NONE)
    edges_set(world->arena, &world->graph.layout, edges_of(world, contact), contact->awake_index,
              make_edge(world, index));
}

void contacts_reserve(PhysicsWorld *world, int more) {
  array_reserve(world->arena, world->contacts, pool_size(world->contacts) + more);
  array_reserve(world->arena, world->graph.edges[KIND_CONTACT], world->graph.edges[KIND_CONTACT].count + more);
  key_map_reserve(world->arena, &world->contact_of_pair, pool_size(world->contacts) + more);
}

void contact_link(PhysicsWorld *world, int index, int side) {
  Contact *contacts = world->contacts.items, *contact = &contacts[index];
  Shape *shape = &world->shapes.items[contact->shape[side]];
  int first = shape->first_contact;
  contact->previous[side] = NONE;
  contact->next[side] = first;
  if (first != NONE) contacts[first / 2].previous[first % 2] = index * 2 + side;
  shape->first_contact = index * 2 + side;
  shape->dynamic_contacts += contact_is_dynamic(contact);
}

int contact_create(PhysicsWorld *world, int shape_a, int shape_b, const Manifold *manifold) {
  int index = pool_acquire(world->arena, world->contacts);
  Contact *contact = &world->contacts.items[index];
  *contact =
      (Contact){.manifold = *manifold,
                .margin = MIN(world->shapes.items[shape_a].hull.margin, world->shapes.items[shape_b].hull.margin),
                .shape = {shape_a, shape_b},
                .awake_index = NONE,
                .touch = NONE,
                .is_sensor = world->shapes.items[shape_a].is_trigger || world->shapes.items[shape_b].is_trigger,
                .has_immovable_side = !world->shapes.items[shape_a].dynamic || !world->shapes.items[shape_b].dynamic,
                .may_be_seam = (unsigned)(may_lie_flush(world, shape_a) | may_lie_flush(world, shape_b) << 1)};
  for (int side = 0; side < 2; side++) contact_link(world, index, side);
  key_map_set(world->arena, &world->contact_of_pair, key_of_pair(shape_a, shape_b), index);
  contact_mix_materials(world, index);
  if (contact->one_way) drop_through_join(world, contact);
  contact_set_awake(world, index, true);
  if (world->rollback) array_push(HEAP, world->rollback->created, index);
  return index;
}

void contact_destroy(PhysicsWorld *world, int index) {
  Contact *contacts = world->contacts.items, *contact = &contacts[index];
  touches_release(world, &contact->touch);
  contact_set_awake(world, index, false);
  for (int side = 0; side < 2; side++) {
    int previous = contact->previous[side], next = contact->next[side];
    *(previous == NONE ? &world->shapes.items[contact->shape[side]].first_contact
                       : &contacts[previous / 2].next[previous % 2]) = next;
    if (next != NONE) contacts[next / 2].previous[next % 2] = previous;
    world->shapes.items[contact->shape[side]].dynamic_contacts -= contact_is_dynamic(contact);
  }
  key_map_remove(&world->contact_of_pair, key_of_pair(contact->shape[0], contact->shape[1]));
  contact->shape[0] = contact->shape[1] = NONE;
  pool_release(world->arena, world->contacts, index);
}

void contact_prefetch_creation(const PhysicsWorld *world, const int shapes[2], int ahead) {
  const IntArray *vacant = &world->contacts.vacant;
  if (ahead < vacant->count) PREFETCH(&world->contacts.items[vacant->items[vacant->count - 1 - ahead]]);
  for (int side = 0; side < 2; side++) {
    const Shape *shape = &world->shapes.items[shapes[side]];
    PREFETCH(&world->colliders.items[shape->collider]);
    prefetch_bytes(&world->bodies.items[shape->body], offsetof(Body, inverse_inertia));
    if (shape->first_contact != NONE) prefetch_line(world->contacts.items[shape->first_contact / 2].previous);
  }
}

void contact_prefetch_destruction(const PhysicsWorld *world, int index) {
  const Contact *contacts = world->contacts.items, *contact = &contacts[index];
  key_map_prefetch(&world->contact_of_pair, key_of_pair(contact->shape[0], contact->shape[1]));
  if (contact->awake_index != NONE) prefetch_line(&world->graph.edges[KIND_CONTACT].items[contact->awake_index]);
  for (int side = 0; side < 2; side++) {
    prefetch_line(&world->shapes.items[contact->shape[side]].dynamic_contacts);
    prefetch_line(&world->broad_phase.fat_aabbs.items[contact->shape[side]]);
    prefetch_line(contacts[MAX(contact->previous[side], 0) / 2].next);
    prefetch_line(contacts[MAX(contact->next[side], 0) / 2].previous);
  }
}
