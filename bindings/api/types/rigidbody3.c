// The methods of a Rigidbody3D. Thousands of scripts may call them in each tick, so they go straight to physics.
#include "rigidbody3.h"

#include "api/force_mode.h"
#include "colliders3.h"
#include "model/descriptions.h"
#include "model/handles.h"
#include "model/hits.h"
#include "model/values.h"
#include "scene_world3.h"
#include "vm/vectors.h"

typedef struct Receiver {
  World3 *world;
  BodyId body; // none while it is not running
  ComponentId id;
} Receiver;

// Whether the handle is a Rigidbody3D's, and the body that it last saw still exists. Both may be NULL.
static inline bool is_running(const World3 *world, const ComponentHandle *handle) {
  return handle && handle->type == &rigidbody3_type && world && physics3_body_valid(world, handle->body);
}

static inline Receiver check_receiver(lua_State *L, const char *method, Access access) {
  ComponentHandle *handle = vm_to_tagged(L, 1, TAG_COMPONENT);
  World3 *world = scene_world3_if_any(scene_of(L));
  if (!is_running(world, handle)) {
    ComponentId id = component_receiver(L, method, &rigidbody3_type, access);
    handle->body = rigidbody3_body(scene_of(L), id);
  }
  return (Receiver){world, handle->body, handle->id};
}

static int push_body(lua_State *L, const char *method, void (*add)(World3 *, BodyId, Vec3, ForceMode)) {
  Receiver rb = check_receiver(L, method, ACCESS_EDIT);
  int next = 2;
  Vec3 amount = check_within3(L, check_xyz(L, &next, method), PHYSICS_MAX_FORCE, method);
  ForceMode mode = check_force_mode(L, next, method);
  if (!id_is_none(rb.body)) add(rb.world, rb.body, amount, mode);
  return 0;
}

static int add_force(lua_State *L) { return push_body(L, "addForce", physics3_body_add_force); }
static int add_torque(lua_State *L) { return push_body(L, "addTorque", physics3_body_add_torque); }

// For a force in range, on a running body.
static int add_plain_force(lua_State *L, ValueHead *slots, int count) {
  Vec3 force;
  if (count < 2) return NO_SHORTCUT;
  ForceMode mode = values_take_force_mode(slots + 1, &count);
  if (!values_to_vec3(slots + 2, count - 1, &force)) return NO_SHORTCUT;
  const ComponentHandle *handle = value_to_tagged(slots + 1, TAG_COMPONENT);
  World3 *world = scene_world3_if_any(scene_of(L));
  if (!is_running(world, handle) || !(fabs(force.x) + fabs(force.y) + fabs(force.z) <= PHYSICS_MAX_FORCE))
    return NO_SHORTCUT;
  physics3_body_add_force(world, handle->body, force, mode);
  return 0;
}

static int add_force_at(lua_State *L) {
  Receiver rb = check_receiver(L, "addForceAt", ACCESS_EDIT);
  Vec3 force = check_within3(L, check_vec3(L, 2, "addForceAt"), PHYSICS_MAX_FORCE, "addForceAt");
  Vec3 point = check_within3(L, check_vec3(L, 3, "addForceAt"), PHYSICS_MAX_POSITION, "addForceAt");
  ForceMode mode = check_force_mode(L, 4, "addForceAt");
  if (!id_is_none(rb.body)) physics3_body_add_force_at(rb.world, rb.body, force, point, mode);
  return 0;
}

static int get_position(lua_State *L) {
  return push_xyz(L, rigidbody3_position(scene_of(L), check_receiver(L, "getPosition", ACCESS_READ).id));
}

static int get_velocity(lua_State *L) {
  return push_xyz(L, rigidbody3_velocity(scene_of(L), check_receiver(L, "getVelocity", ACCESS_READ).id));
}

static void warn_if_moving(lua_State *L, Vec3 velocity) {
  if (vec3_is_zero(velocity)) return;
  ScriptPlace place = vm_current_place(L);
  vm_advise(L, &place, "a static Rigidbody3D never moves, so its velocity has no effect; use type = \"kinematic\"");
}

static Value described(const Description *description, const char *name) {
  return description_value(description, property_find(rigidbody3_type.properties, name));
}

static void check_description(lua_State *L, const Description *description) {
  if (described(description, "type").choice != BODY_STATIC) return;
  warn_if_moving(L, vec3_max(vec3_abs(described(description, "velocity").vector3),
                             vec3_abs(described(description, "angularVelocity").vector3)));
}

// The new value is the third argument.
static void check_assignment(lua_State *L, ComponentId id, const Property *property) {
  Vec3 velocity;
  if (rigidbody3_is_static(scene_of(L), id) &&
      (!strcmp(property->name, "velocity") || !strcmp(property->name, "angularVelocity")) && to_vec3(L, 3, &velocity))
    warn_if_moving(L, velocity);
}

static int set_velocity(lua_State *L) {
  ComponentId id = check_receiver(L, "setVelocity", ACCESS_EDIT).id;
  Vec3 velocity = check_within3(L, check_xyz(L, &(int){2}, "setVelocity"), PHYSICS_MAX_SPEED, "setVelocity");
  rigidbody3_set_velocity(scene_of(L), id, velocity);
  if (rigidbody3_is_static(scene_of(L), id)) warn_if_moving(L, velocity);
  return 0;
}

static int move_to(lua_State *L) {
  ComponentId id = check_receiver(L, "moveTo", ACCESS_EDIT).id;
  Vec3 position = check_within3(L, check_vec3(L, 2, "moveTo"), PHYSICS_MAX_POSITION, "moveTo");
  bool turns = !lua_isnoneornil(L, 3);
  Quat rotation = turns ? check_quat(L, 3, "moveTo") : QUAT_IDENTITY;
  Problem problem;
  if (!rigidbody3_move_to(scene_of(L), id, position, turns ? &rotation : NULL, &problem))
    problem_error(L, "moveTo", &problem);
  return 0;
}

static int drop_through(lua_State *L) {
  Receiver rb = check_receiver(L, "dropThrough", ACCESS_EDIT);
  if (!id_is_none(rb.body)) physics3_body_drop_through(rb.world, rb.body);
  return 0;
}

static int get_contacts(lua_State *L) {
  ComponentId id = check_receiver(L, "getContacts", ACCESS_READ).id;
  lua_newtable(L);
  rigidbody3_visit_hits(scene_of(L), id, hit_append, L);
  return 1;
}

static const luaL_Reg rigidbody3_methods[] = {
    {"addForce", add_force},       {"addForceAt", add_force_at},
    {"addTorque", add_torque},     {"getPosition", get_position},
    {"getVelocity", get_velocity}, {"setVelocity", set_velocity},
    {"moveTo", move_to},           {"dropThrough", drop_through},
    {"getContacts", get_contacts}, {NULL, NULL},
};

static const CallShortcut rigidbody3_shortcuts[] = {{add_force, add_plain_force}, {0}};

const TypeApi rigidbody3_api[] = {
    {&rigidbody3_type, rigidbody3_methods, check_description, check_assignment, rigidbody3_shortcuts}, {0}};
