#include "fingerprints.h"

#include "hash.h"
#include "plain_data.h"

// A larger table is more likely to be shared data than a literal, and too slow to hash for each description.
enum { MAX_HASHED_ENTRIES = 1024 };

static uint64_t hash_property_value(const Property *property, Value value) {
  uint64_t hash = 1;
  if (value.is_nil) return 0;
  switch (value_type(property, value)) {
  case PROPERTY_BOOLEAN: return hash_u64(hash, value.boolean);
  case PROPERTY_NUMBER:
  case PROPERTY_INTEGER: return hash_double(hash, value.number);
  case PROPERTY_VECTOR:
  case PROPERTY_RANGE:
  case PROPERTY_SCALE: return hash_bytes(hash, &value.vector, sizeof value.vector);
  case PROPERTY_COLOR: return hash_bytes(hash, &value.color, sizeof value.color);
  case PROPERTY_VECTOR3:
  case PROPERTY_SCALE3:
  case PROPERTY_ROTATION:
  case PROPERTY_BOUNDS3: return hash_bytes(hash, &value.bounds3, property_type_size(property->type));
  case PROPERTY_POINTS3:
  case PROPERTY_TRIANGLES:
  case PROPERTY_GRID:
    return hash_bytes((uint64_t)value.grid.rows, value.grid.items, grid_size(value.grid) * sizeof(double));
  case PROPERTY_AXES:
  case PROPERTY_CHOICE: return hash_u64(hash, (uint64_t)value.choice);
  case PROPERTY_STRING: return hash_text(hash, value.string);
  case PROPERTY_POINTS: return hash_bytes(hash, value.points.items, (size_t)value.points.count * sizeof(Vec2));
  case PROPERTY_STRINGS:
    for (int i = 0; i < value.strings.count; i++) hash = hash_text(hash, value.strings.items[i]);
    return hash;
  // A shader counts by identity, so that after a save a renderer has the very shader that the new code sets.
  case PROPERTY_SHADER: return hash_u64(hash, (uint64_t)value.shader->serial);
  case PROPERTY_SHADERS:
    for (int i = 0; i < value.shaders.count; i++) hash = hash_u64(hash, (uint64_t)value.shaders.items[i]->serial);
    return hash;
  case PROPERTY_VIEWPORT:
  case PROPERTY_BOUNDS: return hash_bytes(hash, &value.bounds, sizeof value.bounds);
  case PROPERTY_OBJECT: return hash_bytes(hash, &value.object, sizeof value.object);
  case PROPERTY_COMPONENT: return hash_bytes(hash, &value.component, sizeof value.component);
  }
  return hash;
}

uint64_t fingerprint_setting(const Description *description, const Property *property) {
  return hash_property_value(property, description_value(description, property));
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than `depth`
static uint64_t hash_functions_within(lua_State *L, int depth) {
  if (lua_isfunction(L, -1)) return hash_u64(0, (uintptr_t)lua_topointer(L, -1));
  if (!lua_istable(L, -1) || depth == 0) return 0;
  uint64_t sum = 0;
  vm_reserve_stack(L, 2);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) sum += hash_functions_within(L, depth - 1);
  return sum;
}

uint64_t fingerprint_functions(lua_State *L, int index) {
  enum { DEPTH = 3 }; // as far as a prefab in an entry of a legend
  lua_pushvalue(L, index);
  uint64_t hash = hash_functions_within(L, DEPTH);
  lua_pop(L, 1);
  return hash;
}

// Hashes a script's values, which are on top of the stack above its description. The hash of each table among them is
// also stored in the description's DESCRIPTION_DIGESTS.
static uint64_t hash_script_values(lua_State *L) {
  int values = lua_gettop(L), digests = values + 1;
  uint64_t sum = 0;
  lua_pushnil(L);
  for (lua_pushnil(L); lua_next(L, values); lua_pop(L, 1)) {
    bool is_whole;
    uint64_t hash = plain_digest(L, MAX_HASHED_ENTRIES, &is_whole);
    sum += hash_text(hash, lua_tostring(L, -2));
    if (!lua_istable(L, -1) || !is_whole) continue;
    if (lua_isnil(L, digests)) {
      lua_newtable(L);
      lua_replace(L, digests);
    }
    lua_pushinteger(L, (lua_Integer)hash);
    lua_setfield(L, digests, lua_tostring(L, -3));
  }
  lua_setiuservalue(L, values - 1, DESCRIPTION_DIGESTS);
  return sum;
}

void fingerprint_description(lua_State *L) {
  Description *description = description_at(L, -1);
  uint64_t hash = hash_text(description->kind, description_name(description));
  SettingsRoom room;
  Settings settings = description_settings(description, &room);
  for (const Setting *setting = settings.items; setting < settings.items + settings.count; setting++)
    hash = hash_u64(hash_text(hash, setting->property->name), hash_property_value(setting->property, setting->value));
  if (description_push_held(L, -1, description->class ? DESCRIPTION_VALUES : DESCRIPTION_PARTS) == LUA_TNIL) {
    hash = hash_u64(hash, 0);
  } else if (description->class) {
    hash = hash_u64(hash, hash_script_values(L));
    if (description->class->is_builtin) hash = hash_u64(hash, fingerprint_functions(L, -1));
  } else {
    for (int i = 1, count = (int)lua_rawlen(L, -1); i <= count; i++, lua_pop(L, 1)) {
      lua_rawgeti(L, -1, i);
      hash = hash_u64(hash, description_at(L, -1)->fingerprint);
    }
  }
  lua_pop(L, 1);
  description->fingerprint = hash;
}

bool fingerprints_agree_on_table(lua_State *L, int before, int after, int key) {
  description_push_entry(L, before, DESCRIPTION_DIGESTS, key);
  description_push_entry(L, after, DESCRIPTION_DIGESTS, key);
  bool agree = !lua_isnil(L, -1) && lua_rawequal(L, -1, -2);
  lua_pop(L, 2);
  return agree;
}
