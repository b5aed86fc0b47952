// The methods of a Rigidbody2D. Thousands of scripts may call them in each tick, so they go straight to physics.
#include "api/force_mode.h"
#include "model/descriptions.h"
#include "model/handles.h"
#include "model/hits.h"
#include "model/values.h"

typedef struct Receiver {
  PhysicsWorld *world;
  BodyId body; // none while it is not running
} Receiver;

static inline Receiver check_receiver(lua_State *L, const char *method, Access access) {
  ComponentHandle *handle = vm_to_tagged(L, 1, TAG_RIGIDBODY);
  PhysicsWorld *world = scene_world(scene_of(L));
  if (handle && physics_body_valid(world, handle->body)) return (Receiver){world, handle->body};
  ComponentId id = component_receiver(L, method, &rigidbody_type, access);
  handle->body = rigidbody_body(scene_of(L), id);
  return (Receiver){world, handle->body};
}

static ComponentId receiver_id(lua_State *L) { return ((const ComponentHandle *)lua_touserdata(L, 1))->id; }

static int add_force(lua_State *L) {
  Receiver rb = check_receiver(L, "addForce", ACCESS_EDIT);
  int next = 2;
  Vec2 force = check_within(L, check_xy(L, &next, "addForce"), PHYSICS_MAX_FORCE, "addForce");
  ForceMode mode = check_force_mode(L, next, "addForce");
  if (!id_is_none(rb.body)) physics_body_add_force(rb.world, rb.body, force, mode);
  return 0;
}

static int add_force_at(lua_State *L) {
  Receiver rb = check_receiver(L, "addForceAt", ACCESS_EDIT);
  Vec2 force = check_within(L, check_vec2(L, 2, "addForceAt"), PHYSICS_MAX_FORCE, "addForceAt");
  Vec2 point = check_within(L, check_vec2(L, 3, "addForceAt"), PHYSICS_MAX_POSITION, "addForceAt");
  ForceMode mode = check_force_mode(L, 4, "addForceAt");
  if (!id_is_none(rb.body)) physics_body_add_force_at(rb.world, rb.body, force, point, mode);
  return 0;
}

static int add_torque(lua_State *L) {
  Receiver rb = check_receiver(L, "addTorque", ACCESS_EDIT);
  double torque = check_number_within(L, 2, "addTorque", -PHYSICS_MAX_FORCE, PHYSICS_MAX_FORCE);
  ForceMode mode = check_force_mode(L, 3, "addTorque");
  if (!id_is_none(rb.body)) physics_body_add_torque(rb.world, rb.body, torque, mode);
  return 0;
}

static int get_position(lua_State *L) {
  Receiver rb = check_receiver(L, "getPosition", ACCESS_READ);
  return push_xy(L, id_is_none(rb.body) ? rigidbody_position(scene_of(L), receiver_id(L))
                                        : physics_body_position(rb.world, rb.body));
}

static int get_velocity(lua_State *L) {
  Receiver rb = check_receiver(L, "getVelocity", ACCESS_READ);
  return push_xy(L, id_is_none(rb.body) ? rigidbody_velocity(scene_of(L), receiver_id(L))
                                        : physics_body_velocity(rb.world, rb.body));
}

// For a force in range, on a running dynamic body.
static int add_plain_force(lua_State *L, ValueHead *slots, int count) {
  Vec2 force;
  if (count < 2) return NO_SHORTCUT;
  ForceMode mode = values_take_force_mode(slots + 1, &count);
  if (!values_to_vec2(slots + 2, count - 1, &force)) return NO_SHORTCUT;
  const ComponentHandle *handle = value_to_tagged(slots + 1, TAG_RIGIDBODY);
  bool is_added = handle && fabs(force.x) + fabs(force.y) <= PHYSICS_MAX_FORCE &&
                  physics_body_try_force(scene_world(scene_of(L)), handle->body, force, mode);
  return is_added ? 0 : NO_SHORTCUT;
}

static inline int get_of_running(lua_State *L, ValueHead *slots, int count, Vec2 (*get)(const PhysicsWorld *, BodyId)) {
  const ComponentHandle *handle = count > 0 ? value_to_tagged(slots + 1, TAG_RIGIDBODY) : NULL;
  const PhysicsWorld *world = scene_world(scene_of(L));
  if (!handle || !physics_body_valid(world, handle->body)) return NO_SHORTCUT;
  Vec2 vector = get(world, handle->body);
  slot_set_number(slots, vector.x);
  slot_set_number(slots + 1, vector.y);
  return 2;
}

static int get_running_position(lua_State *L, ValueHead *slots, int count) {
  return get_of_running(L, slots, count, physics_body_position);
}

static int get_running_velocity(lua_State *L, ValueHead *slots, int count) {
  return get_of_running(L, slots, count, physics_body_velocity);
}

static const Property *property_named(const char *name) { return property_find(rigidbody_type.properties, name); }

static void warn_of_static_velocity(lua_State *L) {
  ScriptPlace place = vm_current_place(L);
  vm_advise(L, &place, "a static Rigidbody2D never moves, so its velocity has no effect; use type = \"kinematic\"");
}

static bool is_moving(Vec2 velocity) { return velocity.x != 0 || velocity.y != 0; }

static void check_description(lua_State *L, const Description *description) {
  if (description_value(description, property_named("type")).choice != BODY_STATIC) return;
  if (is_moving(description_value(description, property_named("velocity")).vector) ||
      description_value(description, property_named("angularVelocity")).number != 0)
    warn_of_static_velocity(L);
}

// The new value is the third argument.
static void check_assignment(lua_State *L, ComponentId id, const Property *property) {
  if (!rigidbody_is_static(scene_of(L), id)) return;
  if (strcmp(property->name, "velocity") != 0 && strcmp(property->name, "angularVelocity") != 0) return;
  Vec2 velocity = {lua_tonumber(L, 3), 0};
  to_vec2(L, 3, &velocity);
  if (is_moving(velocity)) warn_of_static_velocity(L);
}

static int set_velocity(lua_State *L) {
  ComponentId id = component_receiver(L, "setVelocity", &rigidbody_type, ACCESS_EDIT);
  Vec2 velocity = check_within(L, check_xy(L, &(int){2}, "setVelocity"), PHYSICS_MAX_SPEED, "setVelocity");
  rigidbody_set_velocity(scene_of(L), id, velocity);
  if (is_moving(velocity) && rigidbody_is_static(scene_of(L), id)) warn_of_static_velocity(L);
  return 0;
}

static int move_to(lua_State *L) {
  ComponentId id = component_receiver(L, "moveTo", &rigidbody_type, ACCESS_EDIT);
  Pose goal = {check_within(L, check_vec2(L, 2, "moveTo"), PHYSICS_MAX_POSITION, "moveTo"), NAN};
  const Property *rotation = property_find(object_properties, "rotation");
  if (!lua_isnoneornil(L, 3)) goal.rotation = check_number_within(L, 3, "moveTo", rotation->min, rotation->max);
  Problem problem;
  if (!rigidbody_move_to(scene_of(L), id, goal, &problem)) problem_error(L, "moveTo", &problem);
  return 0;
}

static int drop_through(lua_State *L) {
  Receiver rb = check_receiver(L, "dropThrough", ACCESS_EDIT);
  if (!id_is_none(rb.body)) physics_body_drop_through(rb.world, rb.body);
  return 0;
}

static int get_contacts(lua_State *L) {
  ComponentId id = component_receiver(L, "getContacts", &rigidbody_type, ACCESS_READ);
  lua_newtable(L);
  rigidbody_visit_hits(scene_of(L), id, hit_append, L);
  return 1;
}

static const luaL_Reg rigidbody_methods[] = {
    {"addForce", add_force},       {"addForceAt", add_force_at},
    {"addTorque", add_torque},     {"getPosition", get_position},
    {"getVelocity", get_velocity}, {"setVelocity", set_velocity},
    {"moveTo", move_to},           {"dropThrough", drop_through},
    {"getContacts", get_contacts}, {NULL, NULL},
};

static const CallShortcut rigidbody_shortcuts[] = {
    {add_force, add_plain_force}, {get_position, get_running_position}, {get_velocity, get_running_velocity}, {0}};

const TypeApi rigidbody_api[] = {
    {&rigidbody_type, rigidbody_methods, check_description, check_assignment, rigidbody_shortcuts}, {0}};
