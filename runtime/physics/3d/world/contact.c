// A contact's life, its materials, and its edge in the constraint graph.
#include "3d/world/world.h"

static void count_immovable(World3 *world, const Pair3 *pair, int change) {
  if (!body3_is_dynamic(pair3_body(world, pair, 0)))
    world->colliders.items[pair->collider[1]].immovable_contacts += change;
}

void contact3_create(World3 *world, int index, const Contact3 *contents) {
  Pair3 *pair = &world->pairs.items[index];
  pair->contact = pool_acquire(world->arena, world->contacts);
  Contact3 *contact = &world->contacts.items[pair->contact];
  *contact = *contents;
  contact->pair = index;
  contact->edge = NONE;
  contact->rule = rules3_hold(world, pair);
  if (contact->rule != NONE) contact3_mix(world, pair, contact);
  count_immovable(world, pair, 1);
}

static void remove_edge(World3 *world, Contact3 *contact) {
  if (contact->edge == NONE) return;
  int moved = edges_remove(&world->graph.layout, &world->graph.edges[KIND_CONTACT], contact->edge);
  world->contacts.items[moved].edge = contact->edge;
  contact->edge = NONE;
}

void contact3_destroy(World3 *world, int index) {
  Pair3 *pair = &world->pairs.items[index];
  Contact3 *contact = &world->contacts.items[pair->contact];
  remove_edge(world, contact);
  if (contact->rule != NONE) rules3_release(world, contact->rule);
  touches3_release(world, pair);
  count_immovable(world, pair, -1);
  contact->count = 0;
  pool_release(world->arena, world->contacts, pair->contact);
  pair->contact = NONE;
}

bool contact3_passes(const World3 *world, const Contact3 *contact) {
  return contact->passes || (contact->rule != NONE && world->rules.pool.items[contact->rule].rule.passes);
}

bool contact3_pushes(const World3 *world, const Contact3 *contact) {
  return !contact->is_hidden && !contact3_passes(world, contact);
}

static double given_or(double value, double fallback) { return isnan(value) ? fallback : value; }

// A round shape rolls on its radius. Two polyhedra roll on the smaller of the balls inside them.
static double rolling_radius(const Shape3 *a, const Shape3 *b) {
  double round[2], inner = INFINITY;
  for (int side = 0; side < 2; side++) {
    const Shape3 *shape = side ? b : a;
    round[side] = shape->mesh || shape->convex.polyhedron ? INFINITY : shape->convex.radius + shape->convex.core_radius;
    if (!shape->mesh) inner = MIN(inner, shape->inner_radius);
  }
  return isinf(MIN(round[0], round[1])) ? inner : MIN(round[0], round[1]);
}

// The velocity of a belt's surface where it faces that way.
static Vec3 belt_velocity(const Collider3 *collider, Vec3 outwards, double speed) {
  if (speed == 0) return (Vec3){0};
  Vec3 along = vec3_cross(outwards, quat_rotate(collider->pose.rotation, (Vec3){0, 0, 1}));
  return vec3_scale(along, speed);
}

void contact3_mix(const World3 *world, const Pair3 *pair, Contact3 *contact) {
  const Collider3 *a = &world->colliders.items[pair->collider[0]], *b = &world->colliders.items[pair->collider[1]];
  double friction = sqrt(a->settings.friction * b->settings.friction);
  double restitution = MAX(a->settings.restitution, b->settings.restitution);
  double speeds[2] = {a->settings.surface_speed, b->settings.surface_speed};
  if (contact->rule != NONE) {
    const Rule3 *rule = &world->rules.pool.items[contact->rule];
    friction = given_or(rule->rule.friction, friction);
    restitution = given_or(rule->rule.restitution, restitution);
    for (int side = 0; side < 2; side++)
      speeds[side] = given_or(rule->rule.surface_speed[rule->collider[0] != pair->collider[side]], speeds[side]);
  }
  double resistance = MAX(a->settings.rolling_resistance, b->settings.rolling_resistance);
  Vec3 normal = vec3_load(contact->normal);
  contact->friction = (float)friction;
  contact->restitution = (float)restitution;
  contact->rolling_arm = resistance > 0 ? (float)(resistance * rolling_radius(a->shape, b->shape)) : 0;
  contact->margin = MIN(a->margin, b->margin);
  vec3_store(contact->surface_velocity,
             vec3_sub(belt_velocity(a, normal, speeds[0]), belt_velocity(b, vec3_negated(normal), speeds[1])));
}

// Returns false if it is to have no edge.
static bool wanted_edge(const World3 *world, const Contact3 *contact, ConstraintEdge *edge) {
  const Pair3 *pair = &world->pairs.items[contact->pair];
  const Body3 *first = pair3_body(world, pair, 0);
  if (!contact3_pushes(world, contact) || !body3_is_awake(pair3_body(world, pair, 1)) ||
      (body3_is_dynamic(first) && !body3_is_awake(first)))
    return false;
  *edge = (ConstraintEdge){
      pair->contact,
      {body3_is_dynamic(first) && !(contact->immovable_sides & 1) ? world->colliders.items[pair->collider[0]].body
                                                                  : NONE,
       contact->immovable_sides & 2 ? NONE : world->colliders.items[pair->collider[1]].body},
      (contact->restitution > 0 ? EDGE_BOUNCY : 0) | (first->settings.type == BODY_KINEMATIC ? EDGE_KINEMATIC : 0) |
          (vec3_is_zero(vec3_load(contact->surface_velocity)) ? 0 : EDGE_DRIVEN)};
  return true;
}

bool contact3_is_synced(const World3 *world, const Contact3 *contact) {
  ConstraintEdge edge;
  if (!wanted_edge(world, contact, &edge)) return contact->edge == NONE && !contact3_pushes(world, contact);
  return contact->edge != NONE && contact->edge_flags == edge.flags;
}

void contact3_sync(World3 *world, int index) {
  Contact3 *contact = &world->contacts.items[index];
  EdgeArray *edges = &world->graph.edges[KIND_CONTACT];
  ConstraintEdge edge;
  if (wanted_edge(world, contact, &edge)) {
    if (contact->edge == NONE) contact->edge = edges->count;
    contact->edge_flags = (uint16_t)edge.flags;
    edges_set(world->arena, &world->graph.layout, edges, contact->edge, edge);
    return;
  }
  remove_edge(world, contact);
  if (contact3_pushes(world, contact)) return;
  memset(contact->force, 0, offsetof(Contact3, rolling_arm) - offsetof(Contact3, force));
  contact->impulse = 0;
}
