#include "hits.h"

#include "handles.h"
#include "instances.h"
#include "values.h"
#include "vm/read_only.h"
#include "vm/suggest.h"
#include "vm/vectors.h"

typedef struct Hits {
  RegistryKey metatable;
} Hits;

// The fields of a hit. The first four are its user values. Its vectors are made only if they are read.
enum { OTHER = 1, COLLIDER, BODY, OWN_COLLIDER, POINT, NORMAL, RELATIVE_VELOCITY, SPEED, IMPULSE };

typedef struct HitValue {
  uint32_t tag;
  bool is_trigger, is_3d;
  Vec3 vectors[RELATIVE_VELOCITY - POINT + 1];
  double numbers[IMPULSE - SPEED + 1];
} HitValue;

void hit_push(lua_State *L, const Hit *hit) {
  vm_reserve_stack(L, LUA_MINSTACK);
  object_push(L, hit->other);
  component_push(L, hit->collider);
  component_push(L, hit->body);
  component_push(L, hit->own_collider);
  *(HitValue *)stack_new_userdata(L, sizeof(HitValue), OWN_COLLIDER, model_of(L)->hits->metatable) =
      (HitValue){TAG_HIT,
                 hit->is_trigger,
                 hit->is_3d,
                 {hit->point, hit->normal, hit->relative_velocity},
                 {hit->speed, hit->impulse}};
}

void hit_append(void *L, const Hit *hit) {
  hit_push(L, hit);
  table_append(L, -2);
}

// The keys are properties of a collider, and have the same ranges.
static int read_rule(lua_State *L) {
  enum { RESULT = 1, RULE };
  static const char *const keys[] = {"friction", "restitution", "surfaceSpeed", NULL};
  const char *what = "the result of onPreCollision";
  HitRule *rule = lua_touserdata(L, RULE), edited = *rule;
  double *const values[] = {&edited.friction, &edited.restitution, &edited.surface_speed};
  for (lua_pushnil(L); lua_next(L, RESULT); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING) vm_error(L, "%s: expected named keys, as in { friction = 0 }", what);
    int key = check_name(L, -2, what, "key", keys);
    const Property *property = property_find(collider_base_type.properties, keys[key]);
    *values[key] = check_number_within(L, -1, member_name(what, keys[key]).text, property->min, property->max);
  }
  *rule = edited;
  return 0;
}

// The method has returned by the time that its result is read, so a mistake is put at the line where it begins.
static int call_and_read_rule(lua_State *L) {
  enum { RULE = 1, METHOD, SELF, HIT };
  ScriptPlace place = vm_function_place(L, METHOD);
  lua_call(L, HIT - METHOD, 1);
  if (lua_isboolean(L, -1) && !lua_toboolean(L, -1)) ((HitRule *)lua_touserdata(L, RULE))->passes = true;
  read_only_unwrap(L, -1);
  if (!lua_istable(L, -1)) return 0;
  lua_pushcfunction(L, read_rule);
  lua_insert(L, -2);
  lua_pushvalue(L, RULE);
  if (vm_try(L, 2, 0)) return 0;
  lua_pushfstring(L, "%s%s", place_prefix(place.file, place.line).text, lua_tostring(L, -1));
  lua_replace(L, -2);
  vm_rethrow(L);
}

void hit_decide(lua_State *L, int slot, const Hit *hit, HitRule *rule) {
  vm_reserve_stack(L, LUA_MINSTACK);
  lua_pushcfunction(L, call_and_read_rule);
  lua_pushlightuserdata(L, rule);
  if (!instance_push_method(L, slot, callback_names[CALLBACK_PRE_COLLISION])) {
    lua_pop(L, 2);
    return;
  }
  hit_push(L, hit);
  instance_run(L, slot, 4);
}

// Its upvalue maps names to fields.
static int hit_index(lua_State *L) {
  const HitValue *hit = lua_touserdata(L, 1);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL) unknown_key_error(L, "hit", "field", 2, lua_upvalueindex(1));
  int field = (int)lua_tointeger(L, -1);
  if (field <= OWN_COLLIDER) {
    lua_getiuservalue(L, 1, field);
  } else if (hit->is_trigger) {
    lua_pushnil(L);
  } else if (field <= RELATIVE_VELOCITY) {
    hit->is_3d ? push_vec3(L, hit->vectors[field - POINT]) : push_vec2(L, vec3_xy(hit->vectors[field - POINT]));
  } else {
    lua_pushnumber(L, hit->numbers[field - SPEED]);
  }
  return 1;
}

static bool read_number(lua_State *L, const void *self, const ValueHead *key, const ValueHead *member,
                        ValueHead *result) {
  (void)L, (void)key;
  const HitValue *hit = self;
  if (!member || member->as.integer < SPEED || hit->is_trigger) return false;
  slot_set_number(result, hit->numbers[member->as.integer - SPEED]);
  return true;
}

static int refuse_change(lua_State *L) { vm_error(L, "hit.%s is read-only", luaL_tolstring(L, 2, NULL)); }

void hits_open(lua_State *L) {
  static const char *const names[] = {"other",  "collider",         "body",  "ownCollider", "point",
                                      "normal", "relativeVelocity", "speed", "impulse"};
  vm_new_metatable(L, "Hit", NULL);
  lua_newtable(L);
  for (int field = OTHER; field <= IMPULSE; field++) {
    lua_pushinteger(L, field);
    lua_setfield(L, -2, names[field - OTHER]);
  }
  luaL_setfuncs(L, (const luaL_Reg[]){{"__index", hit_index}, {"__newindex", refuse_change}, {NULL, NULL}}, 1);
  vm_of(L)->shortcuts.indexing[TAG_HIT] = (IndexShortcut){hit_index, read_number};
  Hits *hits = model_of(L)->hits = arena_alloc(arena_of(L), sizeof *hits);
  hits->metatable = registry_add(L);
}
