#include "3d/world/world.h"
#include "core/tree_walk3.h"

static const char *validate_body(const World3 *world, int index) {
  const Body3 *body = &world->bodies.items[index];
  Vec3 sum = vec3_add(vec3_add(body->pose.position, body->velocity), body->angular_velocity);
  if (!isfinite(sum.x + sum.y + sum.z)) return "a body's state is not finite";
  if (!(fabs(quat_dot(body->pose.rotation, body->pose.rotation) - 1) < 1e-9))
    return "a body's rotation is not of length 1";
  if (body3_is_awake(body) && world->graph.awake_bodies.items[body->awake_index] != index)
    return "the awake list is wrong";
  EACH_BODY3_COLLIDER(world, index, each) {
    const Collider3 *collider = &world->colliders.items[each];
    const Tree *tree = &world->broad_phase.trees[collider->in_moving_tree];
    if (collider->body != index || tree->items.items[collider->slot] != each) return "a collider is in the wrong place";
    if (!aabb3_contains(tree_aabb3(tree, collider->slot), aabb3_of(collider->bounds)))
      return "a collider is outside its fat AABB";
  }
  return NULL;
}

static const char *validate_pair(const World3 *world, int index) {
  const Pair3 *pair = &world->pairs.items[index];
  if (key_map_get(&world->pair_of_key, pair3_key(pair->collider[0], pair->collider[1], pair->triangle)) != index)
    return "a pair cannot be found by its key";
  if (!pair3_is_allowed(world, pair->collider[0], pair->collider[1])) return "a pair is not allowed";
  bool is_awake = body3_is_awake(pair3_body(world, pair, 0)) || body3_is_awake(pair3_body(world, pair, 1));
  if (is_awake && pair->active_index == NONE) return "an awake body's pair is not active";
  if (pair->contact == NONE) return NULL;
  const Contact3 *contact = &world->contacts.items[pair->contact];
  if (contact->pair != index) return "a contact has the wrong pair";
  if (contact->edge != NONE && world->graph.edges[KIND_CONTACT].items[contact->edge].constraint != pair->contact)
    return "a contact has the wrong edge";
  return NULL;
}

static const char *validate_edges(const World3 *world, const EdgeArray *edges) {
  array_each (edge, *edges) {
    for (int side = 0; side < 2; side++)
      if (edge->body[side] != NONE && !body3_is_awake(&world->bodies.items[edge->body[side]]))
        return "an edge holds a sleeping body";
  }
  return NULL;
}

const char *physics3_world_validate(const World3 *world) {
  const char *fault = validate_edges(world, &world->graph.edges[KIND_CONTACT]);
  if (!fault) fault = validate_edges(world, &world->graph.edges[KIND_AXIS]);
  for (int i = 0; !fault && i < world->bodies.count; i++)
    if (world->bodies.items[i].generation) fault = validate_body(world, i);
  for (int i = 0; !fault && i < world->pairs.count; i++)
    if (world->pairs.items[i].collider[0] != NONE) fault = validate_pair(world, i);
  return fault;
}
