// Which bodies, shapes and joints the direct solver works on.
#include "2d/direct/direct_island.h"
#include "2d/stepper/stepper.h"
#include "2d/world/integration.h"
#include "2d/world/world.h"

// The fraction of its thickness by which a body may get into another unnoticed.
#define SAFE_DEPTH 0.25

// The members' shapes are all tested against each other, which is too slow for more than this many.
enum { MAX_SHAPES = 2048 };

static int add_body(DirectIsland *island, int index) {
  const Body *real = &island->world->bodies.items[index];
  array_push(HEAP, island->bodies,
             (DirectBody){.body = body_on_path(real, island->time, island->stepper->dt), .index = index});
  return (island->body_slots.items[index] = island->bodies.count) - 1;
}

int island_body(DirectIsland *island, int body) {
  return island->body_slots.items[body] ? island->body_slots.items[body] - 1 : add_body(island, body);
}

int island_shape(DirectIsland *island, int shape) {
  if (!island->shape_slots.items[shape]) {
    int body = island_body(island, island->world->shapes.items[shape].body);
    array_push(HEAP, island->shapes,
               (DirectShape){shape, body, AABB_EMPTY, AABB_EMPTY, island->world->poses.items[shape]});
    island->shape_slots.items[shape] = island->shapes.count;
  }
  return island->shape_slots.items[shape] - 1;
}

static void add_member(DirectIsland *island, int index) {
  const PhysicsWorld *world = island->world;
  if (index == NONE || world->bodies.items[index].type != BODY_DYNAMIC || island->body_slots.items[index]) return;
  int slot = add_body(island, index);
  DirectBody *member = &island->bodies.items[slot];
  Body *body = &member->body;
  const StepRecord *start = &body->last_step;
  body->velocity = (Vec2){start->velocity[0], start->velocity[1]};
  body->angular_velocity = start->velocity[2];
  member->acceleration = body_last_acceleration(body, world->settings.gravity);
  member->angular_acceleration = start->acceleration[2];
  island->total_mass += 1 / body->inverse_mass;
}

// The list of members serves as the queue of a breadth-first search.
bool members_add(DirectIsland *island, int body) {
  const PhysicsWorld *world = island->world;
  int next = island->bodies.count;
  for (add_member(island, body); next < island->bodies.count; next++) {
    if (island->bodies.count > MATRIX_MAX_BODIES) return false;
    int index = island->bodies.items[next].index;
    EACH_BODY_SHAPE(world, index, shape) if (++island->member_shape_count > MAX_SHAPES) return false;
    EACH_BODY_SHAPE(world, index, shape) EACH_SHAPE_CONTACT(world, shape, end) {
      const Contact *contact = &world->contacts.items[end / 2];
      if (!contact->is_sensor) add_member(island, world->shapes.items[contact->shape[!(end % 2)]].body);
    }
    EACH_BODY_JOINT(world, index, end) add_member(island, joint_partner(world, end));
  }
  island->member_count = island->bodies.count;
  return true;
}

static void add_joint(DirectIsland *island, const Joint *joint) {
  for (int i = 0; i < JOINT_PARTS; i++) {
    if (joint->parts[i] == NONE) continue;
    const JointPart *part = &island->world->joints.parts.items[joint->parts[i]];
    int first = joint->body[0] == NONE ? NONE : island_body(island, joint->body[0]);
    int second = island_body(island, joint->body[1]);
    for (int side = first == NONE; side < 2; side++) {
      const Body *body = &island->bodies.items[side ? second : first].body;
      if (body->type == BODY_DYNAMIC)
        island->size = MAX(island->size, vec2_distance(part->anchor[side], body->local_center));
    }
    DirectJoint added = {joint->parts[i],
                         {first, second},
                         .history = {{.force = part->force[0]}, {.force = part->is_point ? part->force[1] : 0}}};
    if (part->is_coupling) coupling_bodies(island->world, joint, added.body);
    for (int side = 0; part->is_coupling && side < COUPLING_SIDES; side++)
      if (added.body[side] != NONE) added.body[side] = island_body(island, added.body[side]);
    array_push(HEAP, island->joints, added);
  }
}

void members_list_parts(DirectIsland *island) {
  const PhysicsWorld *world = island->world;
  island->lcp.body_count = island->member_count;
  for (int slot = 0; slot < island->member_count; slot++) {
    DirectBody *member = &island->bodies.items[slot];
    const BodyRecord *record = &world->body_records.items[member->index];
    island->lcp.masses[slot] = (BodyVector){{record->mass, record->mass, record->inertia}};
    double distance = vec2_distance(body_center(&member->body), body_center(&island->bodies.items[0].body));
    island->size = MAX(island->size, distance + 2 * sqrt(record->inertia / record->mass));
    double contact_distance = INFINITY;
    EACH_BODY_SHAPE(world, member->index, shape) {
      island_shape(island, shape);
      contact_distance = MIN(contact_distance, world->shapes.items[shape].hull.contact_distance);
    }
    // Within this distance it either cannot penetrate a neighbour deeply, or has a contact with every one it can reach.
    member->safe_detour = MAX(SAFE_DEPTH * member->body.min_extent, contact_distance / 2);
  }
  for (int slot = 0; slot < island->member_count; slot++) {
    EACH_BODY_JOINT(world, island->bodies.items[slot].index, end) {
      // A joint between two members is added at its second.
      const Joint *joint = &world->joints.joints.items[end / 2];
      if (end % 2 || world->bodies.items[joint->body[1]].type != BODY_DYNAMIC) add_joint(island, joint);
    }
  }
}

void member_displace(DirectBody *member, Vec2 position_delta, double angle_delta) {
  body_displace(&member->body, position_delta, angle_delta);
  member->position_delta = vec2_add(member->position_delta, position_delta);
  member->angle_delta += angle_delta;
}

void island_set_time(DirectIsland *island, double time) {
  island->time = time;
  for (int slot = island->member_count; slot < island->bodies.count; slot++) {
    DirectBody *obstacle = &island->bodies.items[slot];
    if (body_moves(&obstacle->body))
      obstacle->body = body_on_path(&island->world->bodies.items[obstacle->index], time, island->stepper->dt);
  }
}
