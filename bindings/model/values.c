#include "values.h"

#include <stdio.h>

#include "asset_files.h"
#include "grids.h"
#include "handles.h"
#include "physics3_body.h"
#include "shaders.h"
#include "vm/read_only.h"
#include "vm/vectors.h"

MemberName member_name(const char *owner, const char *member) {
  MemberName name;
  snprintf(name.text, sizeof name.text, "%.60s.%.60s", owner, member);
  return name;
}

void problem_error(lua_State *L, const char *owner, const Problem *problem) {
  vm_error(L, "%s: %s", owner, problem->text);
}

// Replaces the list on top of the stack with room for its items, which holds the list as its user value.
static void *reserve_items(lua_State *L, const char *what, const char *expected, size_t item_size, int *count) {
  read_only_unwrap(L, -1);
  if (!lua_istable(L, -1)) type_error(L, -1, what, expected);
  size_t length = lua_rawlen(L, -1), entries = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) entries++;
  if (entries != length) vm_error(L, "%s: expected %s, but the table has gaps or named keys", what, expected);
  *count = (int)length;
  // vm_to_tagged may read this block's first bytes as a tag, so the first item's space is zeroed and left unused.
  char *block = memset(lua_newuserdatauv(L, (length + 1) * item_size, 1), 0, item_size);
  lua_insert(L, -2);
  return block + item_size;
}

static PointList check_points(lua_State *L, const char *what) {
  int count;
  Vec2 *points = reserve_items(L, what, "a list of points such as { { 0, 0 }, { 1, 0 } }", sizeof(Vec2), &count);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, -1, i + 1);
    points[i] = check_vec2(L, -1, what);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
  return (PointList){points, count};
}

static StringList check_strings(lua_State *L, const char *what) {
  int count;
  const char **strings = reserve_items(L, what, "a list of strings", sizeof(char *), &count);
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, -2, i + 1);
    strings[i] = check_string(L, -1, what);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setiuservalue(L, -3, 1);
  lua_pop(L, 1);
  return (StringList){strings, count};
}

static ShaderList check_shaders(lua_State *L, const char *what) {
  int count;
  ShaderInstance **shaders = reserve_items(L, what, "a list of shaders", sizeof(ShaderInstance *), &count);
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, -2, i + 1);
    shaders[i] = shader_check(L, -1, what);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setiuservalue(L, -3, 1);
  lua_pop(L, 1);
  return (ShaderList){shaders, count};
}

// What lies outside the screen is cut off.
static Bounds check_viewport(lua_State *L, const char *what) {
  static const char *const keys[] = {"x", "y", "width", "height"};
  read_only_unwrap(L, -1);
  if (!lua_istable(L, -1) || lua_rawlen(L, -1) > 4)
    type_error(L, -1, what, "{ x, y, width, height }, as fractions of the screen");
  double numbers[4];
  for (int i = 0; i < 4; i++, lua_pop(L, 1)) {
    if (lua_rawgeti(L, -1, i + 1) == LUA_TNIL) {
      lua_pop(L, 1);
      lua_pushstring(L, keys[i]);
      lua_rawget(L, -2);
    }
    numbers[i] = check_number(L, -1, member_name(what, keys[i]).text);
    if (fabs(numbers[i]) > 2)
      vm_error(L, "%s: expected fractions of the screen from 0 to 1, got %g for %s", what, numbers[i], keys[i]);
  }
  return (Bounds){{CLAMP(numbers[0], 0, 1), CLAMP(numbers[1], 0, 1)},
                  {CLAMP(numbers[0] + MAX(numbers[2], 0), 0, 1), CLAMP(numbers[1] + MAX(numbers[3], 0), 0, 1)}};
}

// `true` and `false` stand for the first two of an asset's choices.
static const char *check_text(lua_State *L, const char *what, const Property *property) {
  if (property->choices && lua_isboolean(L, -1)) return property->choices[!lua_toboolean(L, -1)];
  const char *text = check_string(L, -1, what);
  if (property->choices && !strchr(text, '.')) return property->choices[check_choice(L, -1, what, property->choices)];
  return property->asset ? check_asset(L, -1, what, property->asset)->path : text;
}

static Bounds3 check_bounds(lua_State *L, const char *what, int axes) {
  static const char *const keys[] = {"min", "max", NULL};
  read_only_unwrap(L, -1);
  if (!lua_istable(L, -1)) type_error(L, -1, what, "{ min = vector, max = vector }");
  Vec3 corners[2] = {{.x = NAN}, {.x = NAN}};
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING) vm_error(L, "%s: expected { min = vector, max = vector }", what);
    int corner = check_name(L, -2, what, "key", keys);
    corners[corner] = coordinates_vec3(check_coordinates(L, -1, axes, what));
  }
  if (isnan(corners[0].x) || isnan(corners[1].x)) vm_error(L, "%s: both min and max are needed", what);
  return (Bounds3){corners[0], corners[1]};
}

static Bounds flattened(Bounds3 bounds) { return (Bounds){vec3_xy(bounds.min), vec3_xy(bounds.max)}; }

static const char *const axis_names[] = {"x", "y", "z", NULL};

// `true` stands for all three.
static int check_axes(lua_State *L, const char *what) {
  if (lua_isboolean(L, -1)) return lua_toboolean(L, -1) ? ALL_AXES : 0;
  int count, axes = 0;
  reserve_items(L, what, "true, false, or a list of axes such as { \"x\", \"z\" }", sizeof(uint32_t), &count);
  for (int i = 1; i <= count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, i);
    axes |= 1 << check_name(L, -1, what, "axis", axis_names);
  }
  lua_pop(L, 1);
  return axes;
}

static Vec3 check_scale3(lua_State *L, const char *what) {
  return lua_type(L, -1) == LUA_TNUMBER ? vec3_scale((Vec3){1, 1, 1}, check_number(L, -1, what))
                                        : check_vec3(L, -1, what);
}

static Color check_property_color(lua_State *L, const char *what) {
  float rgba[4];
  check_color(L, -1, what, rgba);
  return (Color){rgba[0], rgba[1], rgba[2], rgba[3]};
}

static Vec2 check_scale(lua_State *L, const char *what) {
  if (lua_type(L, -1) != LUA_TNUMBER) return check_vec2(L, -1, what);
  double scale = check_number(L, -1, what);
  return (Vec2){scale, scale};
}

// A range of looks may be one number.
static Vec2 check_range(lua_State *L, const char *what, const Property *property) {
  if (property->flags & PROPERTY_CLAMPED && lua_type(L, -1) == LUA_TNUMBER) return check_scale(L, what);
  Vec2 range;
  read_only_unwrap(L, -1);
  if (!to_vec2(L, -1, &range)) type_error(L, -1, what, "two numbers, { lo, hi }");
  return range;
}

// The fast path for numbers and vectors, which avoids formatting the property's name for an error message.
static bool read_plain(lua_State *L, const Property *property, Value *value) {
  if (property->type == PROPERTY_VECTOR)
    return to_vec2(L, -1, &value->vector) && isfinite(value->vector.x + value->vector.y);
  if (property->type == PROPERTY_VECTOR3)
    return to_vec3(L, -1, &value->vector3) && isfinite(value->vector3.x + value->vector3.y + value->vector3.z);
  if (property->type != PROPERTY_NUMBER || lua_type(L, -1) != LUA_TNUMBER) return false;
  value->number = lua_tonumber(L, -1);
  return isfinite(value->number);
}

static Value read_value(lua_State *L, int index, const char *owner, const Property *property) {
  lua_pushvalue(L, index);
  Value value = {0};
  if (read_plain(L, property, &value)) return value;
  // `false` counts as nil, so that `condition and value` can leave an optional property unset.
  if (property->flags & PROPERTY_OPTIONAL &&
      (lua_isnil(L, -1) || (property->type != PROPERTY_BOOLEAN && !lua_toboolean(L, -1))))
    return (Value){.is_nil = true};
  MemberName name = member_name(owner, property->name);
  const char *what = name.text;
  if (property->flags & PROPERTY_MAY_BE_NAME && lua_type(L, -1) == LUA_TSTRING)
    return (Value){.is_name = true, .string = check_string(L, -1, what)};
  switch (property->type) {
  case PROPERTY_BOOLEAN: return (Value){.boolean = check_boolean(L, -1, what)};
  case PROPERTY_NUMBER:
  case PROPERTY_INTEGER: return (Value){.number = check_number(L, -1, what)};
  case PROPERTY_VECTOR: return (Value){.vector = check_vec2(L, -1, what)};
  case PROPERTY_SCALE: return (Value){.vector = check_scale(L, what)};
  case PROPERTY_RANGE: return (Value){.vector = check_range(L, what, property)};
  case PROPERTY_COLOR: return (Value){.color = check_property_color(L, what)};
  case PROPERTY_CHOICE: return (Value){.choice = check_choice(L, -1, what, property->choices)};
  case PROPERTY_STRING: return (Value){.string = check_text(L, what, property)};
  case PROPERTY_VIEWPORT: return (Value){.bounds = check_viewport(L, what)};
  case PROPERTY_SHADER: return (Value){.shader = shader_check(L, -1, what)};
  case PROPERTY_SHADERS: return (Value){.shaders = check_shaders(L, what)};
  case PROPERTY_POINTS: return (Value){.points = check_points(L, what)};
  case PROPERTY_STRINGS: return (Value){.strings = check_strings(L, what)};
  case PROPERTY_BOUNDS: return (Value){.bounds = flattened(check_bounds(L, what, 2))};
  case PROPERTY_BOUNDS3: return (Value){.bounds3 = check_bounds(L, what, 3)};
  case PROPERTY_VECTOR3: return (Value){.vector3 = check_vec3(L, -1, what)};
  case PROPERTY_SCALE3: return (Value){.vector3 = check_scale3(L, what)};
  case PROPERTY_ROTATION: return (Value){.rotation = check_quat(L, -1, what)};
  case PROPERTY_AXES: return (Value){.choice = check_axes(L, what)};
  case PROPERTY_POINTS3:
  case PROPERTY_TRIANGLES:
  case PROPERTY_GRID: return (Value){.grid = grid_check(L, what, property->type)};
  case PROPERTY_OBJECT: return (Value){.object = object_check(L, -1, what)};
  case PROPERTY_COMPONENT: return (Value){.component = component_check(L, -1, what, NULL)};
  }
  return value;
}

Value value_check(lua_State *L, int index, const char *owner, const Property *property) {
  Value value = read_value(L, index, owner, property);
  if (!(property->flags & PROPERTY_CLAMPED) || value.is_nil) return value;
  value.number = CLAMP(value.number, property->min, property->max); // this is also a vector's x
  if (property->type != PROPERTY_NUMBER) value.vector.y = CLAMP(value.vector.y, property->min, property->max);
  return value;
}

// Each number is there both by position and by name.
static void push_four(lua_State *L, const char *const names[4], const double numbers[4]) {
  lua_createtable(L, 4, 4);
  for (int i = 0; i < 4; i++) {
    lua_pushnumber(L, numbers[i]);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, i + 1);
    lua_setfield(L, -2, names[i]);
  }
}

static void push_table(lua_State *L, PropertyType type, Value value) {
  if (type == PROPERTY_COLOR) {
    push_four(L, (const char *const[]){"r", "g", "b", "a"},
              (const double[]){value.color.r, value.color.g, value.color.b, value.color.a});
  } else if (type == PROPERTY_VIEWPORT) {
    Vec2 corner = value.bounds.min, size = vec2_sub(value.bounds.max, corner);
    push_four(L, (const char *const[]){"x", "y", "width", "height"},
              (const double[]){corner.x, corner.y, size.x, size.y});
  } else if (type == PROPERTY_SHADERS) {
    lua_createtable(L, value.shaders.count, 0);
    for (int i = 0; i < value.shaders.count; i++) {
      shader_push(L, value.shaders.items[i]);
      lua_rawseti(L, -2, i + 1);
    }
  } else if (type == PROPERTY_RANGE) {
    lua_createtable(L, 2, 0);
    lua_pushnumber(L, value.vector.x);
    lua_rawseti(L, -2, 1);
    lua_pushnumber(L, value.vector.y);
    lua_rawseti(L, -2, 2);
  } else if (type == PROPERTY_BOUNDS || type == PROPERTY_BOUNDS3) {
    lua_createtable(L, 0, 2);
    type == PROPERTY_BOUNDS ? push_vec2(L, value.bounds.min) : push_vec3(L, value.bounds3.min);
    lua_setfield(L, -2, "min");
    type == PROPERTY_BOUNDS ? push_vec2(L, value.bounds.max) : push_vec3(L, value.bounds3.max);
    lua_setfield(L, -2, "max");
  } else if (type == PROPERTY_AXES) {
    lua_newtable(L);
    for (int axis = 0; axis < 3; axis++) {
      if (!(value.choice >> axis & 1)) continue;
      vm_push_string(L, axis_names[axis]);
      table_append(L, -2);
    }
  } else if (property_type_is_grid(type)) {
    grid_push(L, type, value.grid);
  } else {
    int count = type == PROPERTY_POINTS ? value.points.count : value.strings.count;
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
      type == PROPERTY_POINTS ? push_vec2(L, value.points.items[i]) : vm_push_string(L, value.strings.items[i]);
      lua_rawseti(L, -2, i + 1);
    }
  }
}

void value_push(lua_State *L, const Property *property, Value value) {
  if (value.is_nil) {
    lua_pushnil(L);
    return;
  }
  if (property->type == PROPERTY_AXES && (value.choice == 0 || value.choice == ALL_AXES)) {
    lua_pushboolean(L, value.choice);
    return;
  }
  switch (value_type(property, value)) {
  case PROPERTY_BOOLEAN: lua_pushboolean(L, value.boolean); break;
  case PROPERTY_NUMBER: lua_pushnumber(L, value.number); break;
  case PROPERTY_INTEGER: lua_pushinteger(L, (lua_Integer)value.number); break;
  case PROPERTY_VECTOR:
  case PROPERTY_SCALE: push_vec2(L, value.vector); break;
  case PROPERTY_VECTOR3:
  case PROPERTY_SCALE3: push_vec3(L, value.vector3); break;
  case PROPERTY_ROTATION: push_quat(L, value.rotation); break;
  case PROPERTY_CHOICE: vm_push_string(L, property->choices[value.choice]); break;
  case PROPERTY_STRING: vm_push_string(L, value.string); break;
  case PROPERTY_SHADER: shader_push(L, value.shader); break;
  case PROPERTY_OBJECT: object_push(L, value.object); break;
  case PROPERTY_COMPONENT: component_push(L, value.component); break;
  default: push_table(L, property->type, value); read_only_wrap(L, property->name);
  }
}
