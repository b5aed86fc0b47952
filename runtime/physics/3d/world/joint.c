// Creating, editing, breaking and destroying joints.
#include "3d/world/world.h"

JointSettings3 physics3_joint_defaults(void) {
  return (JointSettings3){.frame = QUAT_IDENTITY,
                          .connected_frame = QUAT_IDENTITY,
                          .lower = -INFINITY,
                          .upper = INFINITY,
                          .cone = INFINITY,
                          .break_force = INFINITY,
                          .servo_rotation = QUAT_IDENTITY};
}

bool physics3_joint_valid(const World3 *world, JointId id) {
  return id.generation && id.index >= 0 && id.index < world->joints.count &&
         world->joints.items[id.index].generation == id.generation;
}

static Joint3 *joint_of(const World3 *world, JointId id) {
  if (!physics3_joint_valid(world, id)) fatal("internal error: a stale joint id was used");
  return &world->joints.items[id.index];
}

static void count_ignored(World3 *world, const Joint3 *joint, int change) {
  if (joint->body[0] != NONE && !joint->settings.collide_connected && !joint->is_broken)
    bodies3_count_ignored(world, body3_id(world, joint->body[1]), body3_id(world, joint->body[0]), change);
}

static void wake_bodies(World3 *world, const Joint3 *joint) {
  for (int side = 0; side < 2; side++) sleep3_wake(world, joint->body[side]);
}

static bool is_driven(const Joint3 *joint) {
  bool has_motor = joint->kind == JOINT3_HINGE || joint->kind == JOINT3_SLIDER || joint->kind == JOINT3_WHEEL;
  return has_motor && joint->settings.max_motor > 0 && joint->settings.motor_speed != 0;
}

// Whether it only holds two points together.
static bool is_point(const Joint3 *joint) {
  const JointSettings3 *settings = &joint->settings;
  return joint->kind == JOINT3_BALL && isinf(settings->lower) && isinf(settings->upper) && !(settings->cone < PI) &&
         !settings->has_servo;
}

void joint3_sync(World3 *world, int index) {
  Joint3 *joint = &world->joints.items[index];
  EdgeArray *edges = &world->graph.edges[KIND_AXIS];
  ConstraintEdge edge = {index,
                         {NONE, NONE},
                         (is_driven(joint) ? EDGE_DRIVEN : 0) | (is_point(joint) ? EDGE_POINT : 0) |
                             (isfinite(joint->settings.break_force) ? EDGE_REPORTED : 0)};
  bool is_awake = !joint->is_broken;
  for (int side = 0; side < 2; side++) {
    const Body3 *body = joint->body[side] == NONE ? NULL : &world->bodies.items[joint->body[side]];
    if (body && body->settings.type == BODY_KINEMATIC) edge.flags |= EDGE_KINEMATIC;
    if (!body || !body3_is_dynamic(body)) continue;
    edge.body[side] = joint->body[side];
    is_awake &= body3_is_awake(body);
  }
  if (is_awake && (edge.body[0] != NONE || edge.body[1] != NONE)) {
    if (joint->edge == NONE) joint->edge = edges->count;
    edges_set(world->arena, &world->graph.layout, edges, joint->edge, edge);
  } else if (joint->edge != NONE) {
    world->joints.items[edges_remove(&world->graph.layout, edges, joint->edge)].edge = joint->edge;
    joint->edge = NONE;
  }
}

JointId physics3_joint_create(World3 *world, JointKind3 kind, BodyId body, BodyId connected,
                              const JointSettings3 *settings, uint64_t user) {
  int index = pool_acquire(world->arena, world->joints);
  Joint3 *joint = &world->joints.items[index];
  *joint = (Joint3){.settings = *settings,
                    .kind = kind,
                    .body = {connected.generation ? body3_index(world, connected) : NONE, body3_index(world, body)},
                    .next = {NONE, NONE},
                    .previous = {NONE, NONE},
                    .edge = NONE,
                    .generation = world3_next_generation(world),
                    .user = user};
  for (int side = joint->body[0] == NONE; side < 2; side++) {
    int next = joint->next[side] = world->bodies.items[joint->body[side]].first_joint;
    if (next != NONE) world->joints.items[next / 2].previous[next % 2] = 2 * index + side;
    world->bodies.items[joint->body[side]].first_joint = 2 * index + side;
  }
  if (kind == JOINT3_WHEEL) {
    Vec3 axle = quat_rotate(pose3_relative(joint3_frame(world, joint, 0), joint3_frame(world, joint, 1)).rotation,
                            (Vec3){1, 0, 0});
    joint->steered = portable_atan2(-axle.z, axle.x);
  }
  count_ignored(world, joint, 1);
  wake_bodies(world, joint);
  joint3_sync(world, index);
  return (JointId){index, joint->generation};
}

static void let_go(World3 *world, int index) {
  Joint3 *joint = &world->joints.items[index];
  wake_bodies(world, joint);
  count_ignored(world, joint, -1);
  joint->is_broken = true;
  joint3_sync(world, index);
}

void joint3_destroy(World3 *world, int index) {
  Joint3 *joints = world->joints.items, *joint = &joints[index];
  let_go(world, index);
  for (int side = joint->body[0] == NONE; side < 2; side++) {
    int next = joint->next[side], previous = joint->previous[side];
    if (next != NONE) joints[next / 2].previous[next % 2] = previous;
    *(previous == NONE ? &world->bodies.items[joint->body[side]].first_joint
                       : &joints[previous / 2].next[previous % 2]) = next;
  }
  joint->generation = 0;
  pool_release(world->arena, world->joints, index);
}

void physics3_joint_destroy(World3 *world, JointId id) {
  if (physics3_joint_valid(world, id)) joint3_destroy(world, id.index);
}

static bool settings_equal(const JointSettings3 *a, const JointSettings3 *b) {
  const double *first = (const double *)a, *second = (const double *)b;
  for (size_t i = 0; i < offsetof(JointSettings3, slack) / sizeof(double); i++)
    if (first[i] != second[i]) return false;
  return a->slack == b->slack && a->collide_connected == b->collide_connected && a->has_servo == b->has_servo;
}

// The two kernels agree on nothing else.
static void keep_only_force(JointForces *forces) {
  JointForces kept = {0};
  memcpy(kept.force, forces->force, sizeof kept.force);
  memcpy(kept.mean_force, forces->mean_force, sizeof kept.mean_force);
  *forces = kept;
}

void physics3_joint_configure(World3 *world, JointId id, const JointSettings3 *settings) {
  Joint3 *joint = joint_of(world, id);
  if (settings_equal(&joint->settings, settings)) return;
  bool refilters = joint->settings.collide_connected != settings->collide_connected;
  if (refilters) count_ignored(world, joint, -1);
  if (joint->settings.frequency != settings->frequency || !vec3_equal(joint->settings.anchor, settings->anchor))
    joint->forces.spring_mass = 0;
  bool was_point = is_point(joint);
  joint->settings = *settings;
  if (is_point(joint) != was_point) keep_only_force(&joint->forces);
  if (refilters) count_ignored(world, joint, 1);
  wake_bodies(world, joint);
  joint3_sync(world, id.index);
}

Vec3 physics3_joint_force(const World3 *world, JointId id) { return vec3_load(joint_of(world, id)->forces.mean_force); }
Vec3 physics3_joint_torque(const World3 *world, JointId id) {
  return vec3_load(joint_of(world, id)->forces.mean_torque);
}
double physics3_joint_angle(const World3 *world, JointId id) { return joint3_angle(world, joint_of(world, id)); }

double physics3_joint_translation(const World3 *world, JointId id) {
  const Joint3 *joint = joint_of(world, id);
  return pose3_local_point(joint3_frame(world, joint, 0), joint3_frame(world, joint, 1).position).y;
}

void joints3_break(World3 *world, Sorter *sorter) {
  sorter_clear(sorter);
  array_each (edge, world->graph.edges[KIND_AXIS]) {
    const Joint3 *joint = &world->joints.items[edge->constraint];
    if (edge->flags & EDGE_REPORTED && vec3_length(vec3_load(joint->forces.mean_force)) > joint->settings.break_force)
      sorter_add(sorter, (uint64_t)edge->constraint, edge->constraint);
  }
  sorter_sort(sorter);
  array_each (entry, sorter->entries) {
    let_go(world, entry->value);
    array_push(world->arena, world->broken_joints, world->joints.items[entry->value].user);
  }
}

bool physics3_world_next_broken_joint(World3 *world, uint64_t *user) {
  if (world->broken_joints_taken == world->broken_joints.count) {
    world->broken_joints_taken = world->broken_joints.count = 0;
    return false;
  }
  *user = world->broken_joints.items[world->broken_joints_taken++];
  return true;
}
