// `quat`: the immutable rotation in three dimensions.
#include "api.h"
#include "vector_type.h"

static int return_rotation(lua_State *L, Quat rotation, const char *what) {
  push_quat(L, check_unit_quat(L, rotation, what));
  return 1;
}

static Quat check_self(lua_State *L, const char *method) {
  if (!vm_to_tagged(L, 1, TAG_QUAT)) vector_self_error(L, "quat", method);
  return check_quat(L, 1, method);
}

static Vec3 check_direction(lua_State *L, int index, const char *what) {
  Vec3 direction = vec3_direction(check_vec3(L, index, what));
  if (vec3_largest(direction) == 0) vm_error(L, "%s: it cannot be zero", what);
  return direction;
}

// The first argument is the table `quat` itself.
static int create(lua_State *L) {
  if (lua_gettop(L) == 2) return return_rotation(L, check_quat(L, 2, "quat"), "quat");
  if (lua_gettop(L) != 5) vm_error(L, "quat: expected x, y, z and w; for three angles, use quat.euler");
  Coordinates numbers = {.count = 4};
  for (int axis = 0; axis < 4; axis++) numbers.at[axis] = check_number(L, axis + 2, "quat");
  return return_rotation(L, coordinates_quat(numbers), "quat");
}

static int angle_axis(lua_State *L) {
  double angle = check_number(L, 1, "quat.angleAxis: angle");
  return return_rotation(L, quat_around(check_direction(L, 2, "quat.angleAxis: axis"), angle), "quat.angleAxis");
}

static int euler(lua_State *L) {
  return return_rotation(L, quat_from_euler(check_xyz(L, &(int){1}, "quat.euler")), "quat.euler");
}

static int look_at(lua_State *L) {
  Vec3 forward = check_direction(L, 1, "quat.lookAt: direction");
  Vec3 up = lua_isnoneornil(L, 2) ? (Vec3){0, 1, 0} : check_direction(L, 2, "quat.lookAt: up");
  return return_rotation(L, quat_look_along(forward, up), "quat.lookAt");
}

static int method_inverse(lua_State *L) {
  return return_rotation(L, quat_inverse(check_self(L, "inverse")), "inverse");
}

static int method_slerp(lua_State *L) {
  Quat self = check_self(L, "slerp"), other = check_quat(L, 2, "slerp");
  return return_rotation(L, quat_slerp(self, other, check_number(L, 3, "slerp")), "slerp");
}

static int method_angle_to(lua_State *L) {
  Quat self = check_self(L, "angleTo");
  return return_number(L, quat_angle_between(self, check_quat(L, 2, "angleTo")));
}

static int method_to_euler(lua_State *L) {
  push_vec3(L, quat_to_euler(check_self(L, "toEuler")));
  return 1;
}

static int method_unpack(lua_State *L) {
  check_self(L, "unpack");
  return vector_unpack(L);
}

// On the right, a list of three is a vector and not angles.
static int times(lua_State *L) {
  if (!vm_to_tagged(L, 1, TAG_QUAT)) type_error(L, 1, "quat *", "a quat on the left, as in q * v");
  Quat left = check_quat(L, 1, "quat *");
  if (vm_to_tagged(L, 2, TAG_QUAT)) return return_rotation(L, quat_compose(left, check_quat(L, 2, "quat *")), "quat *");
  Vec3 vector;
  if (!to_vec3(L, 2, &vector)) type_error(L, 2, "quat *", "a quat or a vec3");
  push_vec3(L, check_finite_vec3(L, quat_rotate(left, check_finite_vec3(L, vector, "quat *")), "quat *"));
  return 1;
}

static void add_identity(lua_State *L) {
  push_quat(L, QUAT_IDENTITY);
  lua_setfield(L, -2, "identity");
}

// A rotation and the global have the same members, as an editor shows them.
void quat_open(lua_State *L) {
  static const luaL_Reg members[] = {
      {"angleAxis", angle_axis},    {"euler", euler},          {"lookAt", look_at},
      {"inverse", method_inverse},  {"slerp", method_slerp},   {"angleTo", method_angle_to},
      {"toEuler", method_to_euler}, {"unpack", method_unpack}, {NULL, NULL}};
  vm_of(L)->quat_metatable = vector_type_create(L, 4, (const luaL_Reg[]){{"__mul", times}, {NULL, NULL}}, members);
  add_identity(L);
  vm_new_module(L, "quat", members, NULL);
  add_identity(L);
  lua_getmetatable(L, -1);
  vm_set_functions(L, (const luaL_Reg[]){{"__call", create}, {NULL, NULL}});
  lua_pop(L, 3);
}
