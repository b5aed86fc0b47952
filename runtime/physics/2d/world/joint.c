#include "2d/world/coupling.h"
#include "2d/world/sleep.h"
#include "2d/world/world.h"
#include "hash.h"

JointSettings physics_joint_defaults(void) {
  return (JointSettings){.axis = {1, 0}, .lower = -INFINITY, .upper = INFINITY, .break_force = INFINITY, .ratio = 1};
}

bool physics_joint_valid(const PhysicsWorld *world, JointId id) {
  return id.generation % 2 && id.index >= 0 && id.index < world->joints.joints.count &&
         world->joints.joints.items[id.index].generation == id.generation;
}

static Joint *joint_of(const PhysicsWorld *world, JointId id) {
  if (!physics_joint_valid(world, id)) fatal("internal error: a destroyed joint was used");
  return &world->joints.joints.items[id.index];
}

int joint_partner(const PhysicsWorld *world, int end) {
  const Joint *joint = &world->joints.joints.items[end / 2];
  return joint->broken ? NONE : joint->body[!(end % 2)];
}

static EdgeArray *edges_of(PhysicsWorld *world, const JointPart *part) { return &world->graph.edges[part_kind(part)]; }

static void remove_edge(PhysicsWorld *world, JointPart *part) {
  Joints *joints = &world->joints;
  if (part->awake_index == NONE) return;
  joints->parts.items[edges_remove(&world->graph.layout, edges_of(world, part), part->awake_index)].awake_index =
      part->awake_index;
  part->awake_index = NONE;
}

static void update_edge(PhysicsWorld *world, const Joint *joint, int index) {
  static const unsigned lists[] = {[KIND_COUPLING] = EDGE_COUPLING, [KIND_AXIS] = EDGE_AXIS, [KIND_POINT] = EDGE_POINT};
  JointPart *part = &world->joints.parts.items[index];
  ConstraintEdge edge = {index,
                         {NONE, NONE},
                         (part->speed != 0 ? EDGE_DRIVEN : 0) |
                             (isinf(joint->settings.break_force) ? 0 : EDGE_REPORTED) | lists[part_kind(part)] |
                             (joint->kind == JOINT_PULLEY ? EDGE_ANCHORED : 0) |
                             (part->frequency > 0 ? EDGE_SPRING : 0)};
  bool awake = false;
  for (int side = 0; side < 2; side++) {
    if (joint->body[side] == NONE) continue;
    const Body *body = &world->bodies.items[joint->body[side]];
    if (body->type == BODY_KINEMATIC) edge.flags |= EDGE_KINEMATIC;
    if (body->type != BODY_DYNAMIC) continue;
    edge.body[side] = joint->body[side];
    awake |= body->awake_index != NONE;
  }
  EdgeArray *edges = edges_of(world, part);
  if (!awake) {
    remove_edge(world, part);
    return;
  }
  if (part->awake_index == NONE) part->awake_index = edges->count;
  edges_set(world->arena, &world->graph.layout, edges, part->awake_index, edge);
}

void joint_update_edges(PhysicsWorld *world, int index) {
  const Joint *joint = &world->joints.joints.items[index];
  for (int i = 0; i < JOINT_PARTS; i++)
    if (joint->parts[i] != NONE) update_edge(world, joint, joint->parts[i]);
}

void joint_forget_mass(PhysicsWorld *world, int index) {
  const Joint *joint = &world->joints.joints.items[index];
  for (int i = 0; i < JOINT_PARTS; i++) {
    if (joint->parts[i] == NONE) continue;
    JointPart *part = &world->joints.parts.items[joint->parts[i]];
    part->spring_mass = part->is_servo ? (float)joint_servo_mass(world, joint) : 0;
  }
}

static void forget_own_phases(PhysicsWorld *world, int body) {
  EACH_BODY_JOINT(world, body, end) world->joints.joints.items[end / 2].phase = NAN;
}

void joints_forget_phases(PhysicsWorld *world, int body) {
  if (world->joints.gear_count == 0) return;
  forget_own_phases(world, body);
  EACH_BODY_JOINT(world, body, end) {
    const Joint *joint = &world->joints.joints.items[end / 2];
    if (joint->body[1] != body && joint->kind != JOINT_GEAR) forget_own_phases(world, joint->body[1]);
  }
}

// A part that it had before keeps its force.
static void rebuild_parts(PhysicsWorld *world, int index) {
  Joints *joints = &world->joints;
  Joint *joint = &joints->joints.items[index];
  JointPart designs[JOINT_PARTS];
  unsigned present = joint_design_parts(joint, designs);
  for (int i = 0; i < JOINT_PARTS; i++) {
    int *slot = &joint->parts[i];
    designs[i].joint = index;
    designs[i].awake_index = NONE;
    if (!(present >> i & 1)) {
      if (*slot == NONE) continue;
      remove_edge(world, &joints->parts.items[*slot]);
      pool_release(world->arena, joints->parts, *slot);
      *slot = NONE;
      continue;
    }
    if (*slot == NONE) {
      *slot = pool_acquire(world->arena, joints->parts);
    } else {
      const JointPart *old = &joints->parts.items[*slot];
      designs[i].awake_index = old->awake_index;
      memcpy(designs[i].force, old->force, sizeof old->force);
      memcpy(designs[i].mean_force, old->mean_force, sizeof old->mean_force);
    }
    joints->parts.items[*slot] = designs[i];
  }
}

static void apply_settings(PhysicsWorld *world, int index) {
  Joint *joint = &world->joints.joints.items[index];
  rebuild_parts(world, index);
  joint_forget_mass(world, index);
  bool ignores_collision = joint->body[0] != NONE && !joint->settings.collide_connected && !joint->broken;
  if (ignores_collision != joint->ignores_collision)
    ignored_pairs_count_bodies(world, joint->body[1], joint->body[0], ignores_collision ? 1 : -1);
  joint->ignores_collision = ignores_collision;
  for (int side = 0; side < 2; side++)
    if (joint->body[side] != NONE) sleep_wake(world, joint->body[side]);
  joint_update_edges(world, index);
}

void joint_link(PhysicsWorld *world, int index, int side) {
  Joint *joints = world->joints.joints.items, *joint = &joints[index];
  int *first = &world->body_records.items[joint->body[side]].first_joint;
  joint->previous[side] = NONE;
  joint->next[side] = *first;
  if (*first != NONE) joints[*first / 2].previous[*first % 2] = index * 2 + side;
  *first = index * 2 + side;
  world->bodies.items[joint->body[side]].has_joints = true;
}

JointId physics_joint_create(PhysicsWorld *world, JointKind kind, BodyId body, BodyId connected,
                             const JointSettings *settings, uint64_t user) {
  int index = pool_acquire(world->arena, world->joints.joints);
  Joint *joint = &world->joints.joints.items[index];
  *joint = (Joint){.settings = *settings,
                   .kind = kind,
                   .user = user,
                   .body = {connected.generation ? body_index(world, connected) : NONE, body_index(world, body)},
                   .previous = {NONE, NONE},
                   .parts = {NONE, NONE, NONE, NONE, NONE},
                   .phase = NAN,
                   .generation = joint->generation + 1};
  if (joint->body[0] == joint->body[1]) fatal("internal error: a body was joined to itself");
  for (int side = joint->body[0] == NONE; side < 2; side++) joint_link(world, index, side);
  world->joints.gear_count += kind == JOINT_GEAR;
  apply_settings(world, index);
  return (JointId){index, joint->generation};
}

void joint_destroy(PhysicsWorld *world, int index) {
  Joint *joints = world->joints.joints.items, *joint = &joints[index];
  joint->broken = true;
  apply_settings(world, index);
  for (int side = joint->body[0] == NONE; side < 2; side++) {
    int previous = joint->previous[side], next = joint->next[side];
    int *first = &world->body_records.items[joint->body[side]].first_joint;
    *(previous == NONE ? first : &joints[previous / 2].next[previous % 2]) = next;
    world->bodies.items[joint->body[side]].has_joints = *first != NONE;
    if (next != NONE) joints[next / 2].previous[next % 2] = previous;
  }
  world->joints.gear_count -= joint->kind == JOINT_GEAR;
  joint->generation++;
  pool_release(world->arena, world->joints.joints, index);
}

void physics_joint_destroy(PhysicsWorld *world, JointId id) {
  joint_destroy(world, (int)(joint_of(world, id) - world->joints.joints.items));
}

static uint64_t hash_settings(const JointSettings *settings) {
  uint64_t flags = 4U * settings->has_servo + 2U * settings->slack + settings->collide_connected;
  return hash_bytes(hash_bytes(flags, settings, offsetof(JointSettings, slack)), &settings->servo_target,
                    sizeof *settings - offsetof(JointSettings, servo_target));
}

static bool have_same_origin(const JointSettings *a, const JointSettings *b) {
  return vec2_equal(a->anchor, b->anchor) && vec2_equal(a->connected_anchor, b->connected_anchor) &&
         vec2_equal(a->axis, b->axis) && a->reference_angle == b->reference_angle;
}

void physics_joint_configure(PhysicsWorld *world, JointId id, const JointSettings *settings) {
  Joint *joint = joint_of(world, id);
  if (hash_settings(settings) == hash_settings(&joint->settings)) return;
  if (!have_same_origin(settings, &joint->settings)) joints_forget_phases(world, joint->body[1]);
  joint->settings = *settings;
  joint->phase = NAN;
  apply_settings(world, id.index);
}

typedef struct JointLoad {
  Vec2 force;
  double torque;
} JointLoad;

static JointLoad mean_load(const PhysicsWorld *world, const Joint *joint) {
  JointLoad sum = {joint->breaking_force, 0};
  for (int i = 0; i < JOINT_PARTS; i++) {
    if (joint->parts[i] == NONE) continue;
    const JointPart *part = &world->joints.parts.items[joint->parts[i]];
    if (part->is_coupling) {
      sum.force = coupling_force(world, joint, part->mean_force[0], &sum.torque);
    } else if (part->is_angular) {
      sum.torque += part->mean_force[0];
    } else {
      sum.force = vec2_add(sum.force, (Vec2){part->mean_force[0], part->mean_force[1]});
    }
  }
  return sum;
}

Vec2 physics_joint_force(const PhysicsWorld *world, JointId id) { return mean_load(world, joint_of(world, id)).force; }

double physics_joint_torque(const PhysicsWorld *world, JointId id) {
  return mean_load(world, joint_of(world, id)).torque;
}

static void find_overloaded(const PhysicsWorld *world, const EdgeArray *edges, Sorter *found) {
  array_each (edge, *edges) {
    if (!(edge->flags & EDGE_REPORTED)) continue;
    int index = world->joints.parts.items[edge->constraint].joint;
    const Joint *joint = &world->joints.joints.items[index];
    if (vec2_length(mean_load(world, joint).force) > joint->settings.break_force)
      sorter_add(found, (uint64_t)index, index);
  }
}

void joints_break(PhysicsWorld *world, Sorter *sorter) {
  Joints *joints = &world->joints;
  sorter_clear(sorter);
  for (ConstraintKind kind = 0; kind < KIND_CONTACT; kind++) find_overloaded(world, &world->graph.edges[kind], sorter);
  sorter_sort(sorter);
  array_each (entry, sorter->entries) {
    Joint *joint = &joints->joints.items[entry->value];
    if (joint->broken) continue;
    joint->breaking_force = mean_load(world, joint).force;
    joint->broken = true;
    apply_settings(world, entry->value);
    array_push(world->arena, joints->broken, joint->user);
  }
}

bool physics_world_next_broken_joint(PhysicsWorld *world, uint64_t *user) {
  Joints *joints = &world->joints;
  if (joints->broken_taken == joints->broken.count) {
    joints->broken_taken = joints->broken.count = 0;
    return false;
  }
  *user = joints->broken.items[joints->broken_taken++];
  return true;
}

void joints_free(Arena *arena, Joints *joints) {
  pool_free(arena, joints->joints);
  pool_free(arena, joints->parts);
  array_free(arena, joints->broken);
}
