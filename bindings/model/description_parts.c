#include "description_parts.h"

#include "colliders3.h"
#include "current_scene.h"
#include "joint.h"
#include "joint3.h"
#include "physics_body.h"
#include "rigidbody3.h"
#include "values.h"
#include "vm/modules.h"
#include "vm/watchdog.h"

// Lists can contain themselves, or share sublists so often that flattening them would never end.
enum { MAX_NESTING = 100, MAX_ENTRIES = 8 * SCENE_MAX_OBJECTS };

typedef struct PartList {
  Description *whole;
  const char *owner;
  int list, count;
  lua_Integer entries_left;
  const Description *body; // its Rigidbody3D, or NULL
  unsigned singletons;     // a bit for each type of singleton that has been listed
} PartList;

static void warn_if_repeated(lua_State *L, PartList *parts, const ComponentType *singleton) {
  unsigned bit = 1;
  for (const ComponentType *const *type = builtin_types(); *type != singleton; type++)
    bit <<= (*type)->singleton_name != NULL;
  if (parts->singletons & bit) {
    ScriptPlace place = vm_current_place(L);
    vm_advise(L, &place,
              lua_pushfstring(L, "this Scene lists a second %s, which replaces the first; put all its keys in one",
                              singleton->name));
    lua_pop(L, 1);
  }
  parts->singletons |= bit;
}

static void check_place(lua_State *L, PartList *parts, const Description *part) {
  const char *name = description_name(part);
  bool in_scene = parts->whole->kind == DESCRIBES_SCENE;
  Problem problem;
  switch (part->kind) {
  case DESCRIBES_OBJECT:
    if (!in_scene && part->is_3d != parts->whole->is_3d)
      vm_error(L, "%s: a %s cannot be its child", parts->owner, name);
    break;
  case DESCRIBES_COMPONENT:
  case DESCRIBES_SCRIPT:
    if (in_scene)
      vm_error(L, "Scene: %s is a component, and belongs in a %s", name,
               object_kind_name(part->type && part->type->space == SPACE_3D));
    if (part->type && !component_type_fits(part->type, parts->whole->is_3d, &problem))
      problem_error(L, parts->owner, &problem);
    break;
  case DESCRIBES_SINGLETON:
  case DESCRIBES_SYSTEM:
    if (!in_scene) vm_error(L, "%s: %s belongs in the Scene's own list, not on an object", parts->owner, name);
    if (part->kind == DESCRIBES_SINGLETON) warn_if_repeated(L, parts, part->type);
    break;
  default: vm_error(L, "%s: a %s cannot be listed in it", parts->owner, name);
  }
}

// Replaces the description of a component, on top of the stack, with that of an object that has only it.
static const Description *put_on_object(lua_State *L, const Description *component) {
  lua_createtable(L, 1, 1);
  lua_insert(L, -2);
  lua_rawseti(L, -2, 1);
  vm_push_string(L, component->type->name);
  lua_setfield(L, -2, "name");
  int table = lua_gettop(L);
  description_make_object(L, component->type->space == SPACE_3D, table);
  lua_replace(L, table);
  description_at(L, table)->site = component->site;
  return description_at(L, table);
}

static Value described(const Description *component, const char *name) {
  const Property *property = property_find(component->type->properties, name);
  SettingsRoom room;
  Settings settings = description_settings(component, &room);
  for (int i = 0; i < settings.count; i++)
    if (settings.items[i].property == property) return settings.items[i].value;
  return property->initial;
}

static void count_physics(Description *whole, const Description *part) {
  const ComponentType *base = part->type ? part->type->base_type : NULL;
  bool is_collider2 = base == &collider_base_type, is_collider3 = base == &collider3_base_type;
  bool is_joint = base == &joint_base_type || base == &joint3_base_type;
  whole->collider_count =
      MIN(whole->collider_count + part->collider_count + is_collider2 + is_collider3, SCENE_MAX_OBJECTS);
  whole->joint_count = MIN(whole->joint_count + part->joint_count + is_joint, SCENE_MAX_OBJECTS);
  whole->has_colliders2 |= part->has_colliders2 || is_collider2;
  whole->has_colliders3 |= part->has_colliders3 || is_collider3;
}

// Pops the part, and appends it to the flat list.
static void add_part(lua_State *L, PartList *parts, const Description *part) {
  if (parts->whole->kind == DESCRIBES_SCENE && part->kind == DESCRIBES_COMPONENT && part->type->listed)
    part = put_on_object(L, part);
  check_place(L, parts, part);
  Description *whole = parts->whole;
  whole->object_count = MIN(whole->object_count + part->object_count, SCENE_MAX_OBJECTS + 1);
  count_physics(whole, part);
  whole->depth = MAX(whole->depth, part->depth);
  whole->has_loose_mesh |=
      part->has_loose_mesh || (collider3_type_is_mesh(part->type) && described(part, "enabled").boolean);
  if (part->type == &rigidbody3_type && described(part, "enabled").boolean) parts->body = part;
  whole->has_references |= part->has_references;
  lua_rawseti(L, parts->list, ++parts->count);
}

// Returns the highest integer key of the list on top of the stack. `#` is unreliable for a list with nils in it.
static lua_Integer last_position(lua_State *L, PartList *parts, bool is_nested) {
  lua_Integer last = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (lua_isinteger(L, -2) && lua_tointeger(L, -2) > 0) {
      last = MAX(last, lua_tointeger(L, -2));
    } else if (is_nested || lua_isinteger(L, -2)) {
      vm_error(L, "%s: a plain list in it has the key '%s'; is a name such as GameObject missing before the '{'?",
               parts->owner, luaL_tolstring(L, -2, NULL));
    }
  }
  if (last > parts->entries_left) vm_error(L, "%s: its lists have more than %d entries", parts->owner, MAX_ENTRIES);
  parts->entries_left -= last;
  return last;
}

// Pops the list.
static void flatten(lua_State *L, PartList *parts, int nesting) {
  if (nesting > MAX_NESTING)
    vm_error(L, "%s: its lists are nested over %d deep; does one contain itself?", parts->owner, MAX_NESTING);
  vm_reserve_stack(L, LUA_MINSTACK);
  for (lua_Integer position = 1, last = last_position(L, parts, nesting > 0); position <= last; position++) {
    lua_rawgeti(L, -1, position);
    const Description *part = description_at(L, -1);
    if (part) {
      add_part(L, parts, part);
    } else if (!lua_toboolean(L, -1)) {
      lua_pop(L, 1);
    } else if (class_at(L, -1) || vm_to_tagged(L, -1, TAG_TYPE)) {
      const char *name = luaL_tolstring(L, -1, NULL);
      vm_error(L, "%s: %s is a type; write %s {} to describe one", parts->owner, name, name);
    } else if (lua_istable(L, -1)) {
      flatten(L, parts, nesting + 1);
    } else {
      type_error(L, -1, parts->owner, "a description, or a list of them");
    }
  }
  lua_pop(L, 1);
}

void parts_gather(lua_State *L, int index, Description *whole) {
  lua_createtable(L, (int)MIN(lua_rawlen(L, index), 64), 0);
  PartList parts = {whole, description_name(whole), lua_gettop(L), .entries_left = MAX_ENTRIES};
  lua_pushvalue(L, index);
  flatten(L, &parts, 0);
  if (parts.body && whole->has_loose_mesh && described(parts.body, "type").choice == BODY_DYNAMIC)
    vm_error(L, "%s: %s", parts.owner, MESH_ON_DYNAMIC_BODY);
  whole->has_loose_mesh &= !parts.body;
  if (whole->kind == DESCRIBES_OBJECT) {
    if (modules_loading_file(L) || current_scene_is_describing(L)) watchdog_note_description(vm_of(L));
    whole->object_count++;
    whole->depth = MIN(whole->depth + 1, SCENE_MAX_DEPTH + 1);
  }
  if (parts.count > 0) return;
  lua_pop(L, 1);
  lua_pushnil(L);
}
