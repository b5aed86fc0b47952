#include "arrangement.h"

#include "model/descriptions.h"
#include "model/origins.h"
#include "model/values.h"

// One for each object's index. The bodies of a group lead to its first, whose entry speaks for them all.
typedef struct Member {
  ObjectId id;
  int leader;
  bool disturbed, pinned;
  ObjectId pin; // NO_OBJECT for the world
} Member;

static Value described(lua_State *L, ObjectId id, const char *name) {
  origin_push_object(L, id);
  Value value = description_value(description_at(L, -1), property_find(object_property_table(scene_of(L), id), name));
  lua_pop(L, 1);
  return value;
}

static bool has_maker(lua_State *L, ObjectId id) { return object_alive(scene_of(L), origin_address(L, id).maker); }

// In the world. The top of a spawn is described relative to wherever its parent is.
static AnyPose described_pose(lua_State *L, ObjectId id, bool is_3d) {
  const Scene *scene = scene_of(L);
  if (id_is_none(id)) return any_pose_identity(is_3d);
  AnyPose local = {described(L, id, "position"), described(L, id, "rotation")};
  PartAddress place = origin_address(L, id);
  if (has_maker(L, id)) return any_pose_out(scene, place.maker, described_pose(L, place.maker, is_3d), local);
  ObjectId parent = place.position ? NO_OBJECT : object_parent(scene, id);
  return id_is_none(parent) ? local : any_pose_out(scene, parent, any_pose_of(scene, parent), local);
}

// The top of the spawn that made it, or NO_OBJECT for the scene.
static ObjectId spawn_of(lua_State *L, ObjectId id) {
  while (has_maker(L, id)) id = origin_address(L, id).maker;
  return origin_address(L, id).position && id_is_none(origin_address(L, id).maker) ? NO_OBJECT : id;
}

static bool are_described_together(lua_State *L, JointSides ends) {
  return id_is_none(ends.connected.object) ||
         id_equal(spawn_of(L, ends.own.object), spawn_of(L, ends.connected.object));
}

void arrangement_measure(lua_State *L, ComponentId joint) {
  JointSides ends = joint_sides(scene_of(L), joint);
  if (!are_described_together(L, ends)) return;
  bool is_3d = object_is_3d(scene_of(L), ends.own.object);
  any_joint_measure_at(scene_of(L), joint, described_pose(L, ends.own.object, is_3d),
                       described_pose(L, ends.connected.object, is_3d));
}

static ObjectId next_object(const Scene *scene, ObjectId top, ObjectId id) {
  if (id_is_none(top)) return object_next_created(scene, id);
  return id_is_none(id) ? top : object_next_within(scene, top, id);
}

// Counts the joints that hold and come from the description of `top`, and lists them if there is a list.
static int list_joints(lua_State *L, ObjectId top, ComponentId *list) {
  const Scene *scene = scene_of(L);
  int count = 0;
  for (ObjectId id = next_object(scene, top, NO_OBJECT); !id_is_none(id); id = next_object(scene, top, id)) {
    for (ComponentId part = component_first(scene, id); !id_is_none(part); part = component_next(scene, part)) {
      if (!type_is_joint(component_type(scene, part)) || !origin_position(L, part)) continue;
      if (!joint_sides(scene, part).holds || (id_is_none(top) && !id_is_none(spawn_of(L, id)))) continue;
      if (list) list[count] = part;
      count++;
    }
  }
  return count;
}

// An object that is new to the groups becomes one of its own.
static Member *leader_of(Member *members, ObjectId id) {
  Member *member = &members[id.index];
  if (id_is_none(member->id)) *member = (Member){.id = id, .leader = id.index};
  while (member->leader != member->id.index) {
    member->leader = members[member->leader].leader;
    member = &members[member->leader];
  }
  return member;
}

// A joint to what another spawn made has no described arrangement, so that side counts as the world.
static JointSides described_ends(lua_State *L, ComponentId joint) {
  JointSides ends = joint_sides(scene_of(L), joint);
  if (!are_described_together(L, ends)) ends.connected = (JointSide){.object = NO_OBJECT, .mover = NO_OBJECT};
  return ends;
}

static void join(const Scene *scene, Member *members, JointSides ends) {
  if (id_is_none(ends.own.mover) || id_is_none(ends.connected.mover)) return;
  Member *a = leader_of(members, ends.own.mover), *b = leader_of(members, ends.connected.mover);
  a->leader = b->leader = object_serial(scene, a->id) < object_serial(scene, b->id) ? a->leader : b->leader;
}

static bool is_disturbed(lua_State *L, int disturbed, ObjectId id) {
  bool found = false;
  for (; !found && !id_is_none(id); id = object_parent(scene_of(L), id), lua_pop(L, 1))
    found = lua_rawgeti(L, disturbed, id.index) != LUA_TNIL;
  return found;
}

// NULL for a joint between static things.
static Member *group_of(Member *members, JointSides ends) {
  ObjectId mover = id_is_none(ends.own.mover) ? ends.connected.mover : ends.own.mover;
  return id_is_none(mover) ? NULL : leader_of(members, mover);
}

static void note_joint(lua_State *L, Member *members, int disturbed, JointSides ends) {
  Member *group = group_of(members, ends);
  if (!group) return;
  group->disturbed |= is_disturbed(L, disturbed, ends.own.object) || is_disturbed(L, disturbed, ends.connected.object);
  JointSide still = id_is_none(ends.own.mover) ? ends.own : ends.connected;
  if (group->pinned || !id_is_none(still.mover)) return;
  group->pinned = true;
  group->pin = still.object;
}

static void set_live(lua_State *L, ObjectId id, const char *name, Value value) {
  Problem problem;
  if (!object_set(scene_of(L), id, property_find(object_property_table(scene_of(L), id), name), value, &problem))
    problem_error(L, "GameObject", &problem);
}

// Puts the body where it is described, as seen from what the group is arranged around, and has it move with that.
static void restore_body(lua_State *L, ObjectId id, const Member *group) {
  Scene *scene = scene_of(L);
  ObjectId base = group->pinned ? group->pin : group->id;
  if (id_equal(id, base)) return;
  bool is_3d = object_is_3d(scene, id);
  AnyPose from = described_pose(L, base, is_3d);
  AnyPose pose =
      any_pose_carried(is_3d, described_pose(L, id, is_3d), from, id_is_none(base) ? from : any_pose_of(scene, base));
  set_live(L, id, "worldRotation", pose.rotation);
  set_live(L, id, "worldPosition", pose.position);
  any_body_move_with(scene, id, group->pinned ? NO_OBJECT : base);
}

static void restore_bodies(lua_State *L, Member *members, ObjectId top) {
  const Scene *scene = scene_of(L);
  for (ObjectId id = next_object(scene, top, NO_OBJECT); !id_is_none(id); id = next_object(scene, top, id)) {
    if (id_is_none(members[id.index].id)) continue;
    const Member *group = leader_of(members, id);
    if (group->disturbed) restore_body(L, id, group);
  }
}

void arrangement_restore(lua_State *L, ObjectId top, int disturbed) {
  Scene *scene = scene_of(L);
  int count = list_joints(L, top, NULL);
  if (count == 0) return;
  size_t size = (size_t)origins_object_capacity(L) * sizeof(Member);
  Member *members = memset(lua_newuserdatauv(L, size, 0), 0, size);
  ComponentId *joints = lua_newuserdatauv(L, (size_t)count * sizeof *joints, 0);
  list_joints(L, top, joints);
  for (int i = 0; i < count; i++) join(scene, members, described_ends(L, joints[i]));
  for (int i = 0; i < count; i++) note_joint(L, members, disturbed, described_ends(L, joints[i]));
  restore_bodies(L, members, top);
  for (int i = 0; i < count; i++) {
    const Member *group = group_of(members, described_ends(L, joints[i]));
    if (group && group->disturbed) component_finish_spawn(scene, joints[i]);
  }
  lua_pop(L, 2);
}
