// The invariants of a world, for tests.
#include "2d/world/world.h"

#define REQUIRE(condition, message)                                                                                    \
  if (!(condition)) return message

static bool is_awake_dynamic(const PhysicsWorld *world, int shape) {
  return world->shapes.items[shape].dynamic && world->bodies.items[world->shapes.items[shape].body].awake_index != NONE;
}

static const char *check_bodies(const PhysicsWorld *world) {
  int awake = 0, sleeping = 0, colliders = 0;
  for (int index = 0; index < world->bodies.count; index++) {
    const Body *body = &world->bodies.items[index];
    REQUIRE(isfinite(body->position.x + body->position.y + body->angle + body->velocity.x + body->velocity.y +
                     body->angular_velocity),
            "a body's state is not finite");
    REQUIRE(!(body->generation % 2) || body->has_joints == (world->body_records.items[index].first_joint != NONE),
            "a body is wrong about having joints");
    if (body->awake_index == NONE) {
      REQUIRE(!body_moves(body), "a body that is not awake moves");
      sleeping += body->type == BODY_DYNAMIC;
    } else {
      REQUIRE(world->graph.awake_bodies.items[body->awake_index] == index && body->type != BODY_STATIC,
              "the awake list is wrong");
      awake++;
    }
    EACH_BODY_COLLIDER(world, index, collider) {
      REQUIRE(world->colliders.items[collider].body == index, "a collider is on the wrong body's list");
      colliders++;
    }
  }
  REQUIRE(awake == world->graph.awake_bodies.count && sleeping == world->sleeping_count, "the bodies are miscounted");
  REQUIRE(colliders == pool_size(world->colliders), "a collider has no body");
  return NULL;
}

static const char *check_shapes(const PhysicsWorld *world) {
  int ends = 0, in_trees = 0;
  for (int index = 0; index < world->shapes.count; index++) {
    const Shape *shape = &world->shapes.items[index];
    if (shape->hull.count == 0) continue;
    const Tree *tree = &world->broad_phase.trees[shape->tree];
    REQUIRE(tree->items.items[shape->slot] == index, "a shape is not in its slot");
    REQUIRE((shape->tree == TREE_AWAKE) == (world->bodies.items[shape->body].awake_index != NONE),
            "a shape is in the wrong tree");
    Aabb fat = world->broad_phase.fat_aabbs.items[index], held = tree_aabb(tree, shape->slot);
    REQUIRE(aabb_contains(fat, held) && aabb_contains(held, fat), "a shape has two fat AABBs");
    for (int level = 1, slot = shape->slot / TREE_FAN; level < TREE_LEVELS; level++, slot /= TREE_FAN)
      REQUIRE(aabb_contains(node_aabb(&tree->levels[level].items[slot / TREE_FAN], slot % TREE_FAN),
                            tree_aabb(tree, shape->slot)),
              "a tree does not bound a shape");
    uint16_t dynamic_contacts = 0;
    EACH_SHAPE_CONTACT(world, index, end) {
      REQUIRE(world->contacts.items[end / 2].shape[end % 2] == index, "a contact is on the wrong shape's list");
      ends++;
      dynamic_contacts += contact_is_dynamic(&world->contacts.items[end / 2]);
    }
    REQUIRE(dynamic_contacts == shape->dynamic_contacts, "a shape's dynamic contacts are miscounted");
  }
  for (TreeKind kind = 0; kind < TREE_KINDS; kind++) in_trees += world->broad_phase.trees[kind].size;
  REQUIRE(in_trees == pool_size(world->shapes), "the trees hold a dead shape");
  REQUIRE(ends == 2 * pool_size(world->contacts), "a contact is missing from a shape's list");
  return NULL;
}

static const char *check_contacts(const PhysicsWorld *world) {
  int awake = 0;
  for (int index = 0; index < world->contacts.count; index++) {
    const Contact *contact = &world->contacts.items[index];
    int a = contact->shape[0], b = contact->shape[1];
    if (a == NONE) continue;
    REQUIRE(pair_may_collide(world, &world->shapes.items[a], &world->shapes.items[b]),
            "shapes that ignore each other have a contact");
    REQUIRE(key_map_get(&world->contact_of_pair, key_of_pair(a, b)) == index,
            "a pair has two contacts, or is not listed");
    if (contact->is_sensor) {
      bool moves = world->shapes.items[a].tree == TREE_AWAKE || world->shapes.items[b].tree == TREE_AWAKE;
      REQUIRE(!moves || contact->awake_index != NONE, "an overlap that may end is not being watched");
      continue;
    }
    REQUIRE((contact->awake_index != NONE) == (is_awake_dynamic(world, a) || is_awake_dynamic(world, b)),
            "a contact and its bodies disagree on sleep");
    REQUIRE(contact->touch == NONE || world->touches.table.pairs.items[contact->touch].contact_count > 0,
            "a contact holds a vacant pair");
    if (contact->awake_index == NONE) continue;
    REQUIRE(world->graph.edges[KIND_CONTACT].items[contact->awake_index].constraint == index,
            "the awake contacts are wrong");
    awake++;
  }
  REQUIRE(awake == world->graph.edges[KIND_CONTACT].count, "a dead contact is awake");
  return NULL;
}

static const char *check_joints(const PhysicsWorld *world) {
  const Joints *joints = &world->joints;
  int parts = 0, awake = 0;
  array_each (joint, joints->joints) {
    for (int i = 0; joint->generation % 2 && i < JOINT_PARTS; i++) {
      if (joint->parts[i] == NONE) continue;
      const JointPart *part = &joints->parts.items[joint->parts[i]];
      bool moves = false;
      for (int side = joint->body[0] == NONE; side < 2; side++) {
        const Body *body = &world->bodies.items[joint->body[side]];
        REQUIRE(body->generation % 2, "a joint outlives its body");
        moves |= body->type == BODY_DYNAMIC && body->awake_index != NONE;
      }
      REQUIRE(moves == (part->awake_index != NONE), "a joint and its bodies disagree on sleep");
      REQUIRE(!moves || world->graph.edges[part_kind(part)].items[part->awake_index].constraint == joint->parts[i],
              "the awake joints are wrong");
      parts++;
      awake += moves;
    }
  }
  for (ConstraintKind kind = 0; kind < KIND_CONTACT; kind++) awake -= world->graph.edges[kind].count;
  REQUIRE(parts == pool_size(joints->parts) && awake == 0, "the joints' parts are miscounted");
  return NULL;
}

const char *physics_world_validate(PhysicsWorld *world) {
  const char *(*const checks[])(const PhysicsWorld *) = {check_bodies, check_shapes, check_contacts, check_joints};
  const char *fault = NULL;
  for (size_t i = 0; i < COUNT_OF(checks) && !fault; i++) fault = checks[i](world);
  return fault;
}
