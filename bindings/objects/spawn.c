#include "objects/spawn.h"

#include "objects/descriptions.h"
#include "objects/handles.h"
#include "objects/instances.h"
#include "objects/references.h"
#include "objects/values.h"
#include "vm/modules.h"

// The stack of `build`. PLACED is as references.h describes it, and REFERRING lists each description that has
// references, followed by its live value. Both are nil if there are no references.
enum { ROOT = 1, SPAWN, PLACED, REFERRING };

// Its arrays are on the heap.
typedef struct Spawn {
  ObjectId parent;
  ARRAY(ObjectId) tops;
  ComponentId lone_component;
  IntArray slots; // of the scripts, in creation order
} Spawn;

// Pops the live value of the description beneath it.
static void note_placed(lua_State *L, bool refers) {
  if (refers) {
    for (int i = 0; i < 2; i++) {
      lua_pushvalue(L, i - 2);
      list_append(L, REFERRING);
    }
  }
  lua_pushvalue(L, -2);
  if (lua_rawget(L, PLACED) != LUA_TNIL) {
    lua_pushboolean(L, false);
    lua_replace(L, -3);
  }
  lua_pop(L, 1);
  lua_pushvalue(L, -2);
  lua_insert(L, -2);
  lua_rawset(L, PLACED);
}

// The description is on top of the stack, as for the next two.
static ComponentId build_builtin(lua_State *L, const Description *description, ObjectId object) {
  Scene *scene = scene_of(L);
  ComponentId id = description->kind == DESCRIBES_COMPONENT ? NO_COMPONENT : singleton_id(scene, description->type);
  Problem problem;
  if (id_is_none(id)
          ? !component_add(scene, object, description->type, description_settings(description), &id, &problem)
          : !singleton_describe(scene, description->type, description_settings(description), &problem))
    problem_error(L, description->type->name, &problem);
  return id;
}

static void build_component(lua_State *L, Spawn *spawn, ObjectId object) {
  const Description *description = description_at(L, -1);
  int slot = description->class ? instance_create(L, lua_gettop(L), object) : 0;
  ComponentId id = slot ? instance_at(L, slot)->component : build_builtin(L, description, object);
  if (lua_rawequal(L, -1, ROOT)) spawn->lone_component = id;
  if (slot) {
    array_push(HEAP, spawn->slots, slot);
  } else {
    lua_pushvalue(L, -1);
    stored_set_at(L, STORED_COMPONENT_ORIGINS, id.index + 1);
  }
  if (lua_isnil(L, PLACED)) return;
  slot ? (void)stored_get_at(L, STORED_SELVES, slot) : component_push(L, id);
  note_placed(L, description->has_references);
}

static bool is_object(lua_State *L, int index) { return description_at(L, index)->kind == DESCRIBES_OBJECT; }

// Pushes the list of parts, which may be empty.
static void push_parts(lua_State *L, int description) {
  if (lua_getiuservalue(L, description, DESCRIPTION_PARTS) != LUA_TNIL) return;
  lua_pop(L, 1);
  stored_push(L, STORED_NO_PARTS);
}

static void build_parts_of_kind(lua_State *L, Spawn *spawn, ObjectId object, DescriptionKind kind,
                                DescriptionKind other_kind) {
  for (int i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1))
    if (description_at(L, -1)->kind == kind || description_at(L, -1)->kind == other_kind)
      build_component(L, spawn, object);
  lua_pop(L, 1);
}

// Makes the object and its components, and replaces the description with its parts.
static ObjectId build_one(lua_State *L, Spawn *spawn, ObjectId parent) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  ObjectId id;
  Problem problem;
  if (!object_create(scene_of(L), parent, description_settings(description_at(L, -1)), &id, &problem))
    problem_error(L, "GameObject", &problem);
  if (id_equal(parent, spawn->parent)) array_push(HEAP, spawn->tops, id);
  lua_pushvalue(L, -1);
  stored_set_at(L, STORED_OBJECT_ORIGINS, id.index + 1);
  if (!lua_isnil(L, PLACED)) {
    object_push(L, id);
    note_placed(L, false);
  }
  push_parts(L, -1);
  lua_replace(L, -2);
  build_parts_of_kind(L, spawn, id, DESCRIBES_COMPONENT, DESCRIBES_SCRIPT);
  return id;
}

// Makes the objects in the list on top of the stack, and all below them. For each level that is under way, the Lua
// stack holds its list and the last position done, so depth costs no C stack.
static void build_children(lua_State *L, Spawn *spawn, ObjectId parent) {
  int bottom = lua_gettop(L);
  for (lua_Integer position = 0;;) {
    if (lua_rawgeti(L, -1, ++position) != LUA_TNIL) {
      if (!is_object(L, -1)) {
        lua_pop(L, 1);
        continue;
      }
      lua_pushinteger(L, position);
      lua_insert(L, -2);
      parent = build_one(L, spawn, parent);
      position = 0;
    } else if (lua_gettop(L) - 1 > bottom) {
      position = lua_tointeger(L, -3);
      lua_pop(L, 3);
      parent = object_parent(scene_of(L), parent);
    } else {
      lua_pop(L, 1);
      return;
    }
  }
}

static void set_references(lua_State *L) {
  int description = lua_gettop(L) + 1, live = description + 1;
  for (int i = 1; lua_rawgeti(L, REFERRING, i) != LUA_TNIL; i += 2, lua_settop(L, description - 1)) {
    lua_rawgeti(L, REFERRING, i + 1);
    int slot = instance_slot(L, live);
    ComponentId id = slot ? instance_at(L, slot)->component : component_handle(L, live)->id;
    ObjectId from = id_is_none(id) ? NO_OBJECT : component_object(scene_of(L), id);
    if (slot) {
      references_set_on_script(L, live, instance_at(L, slot)->class->name, PLACED, from);
    } else {
      references_set_on_component(L, description, PLACED, id, from);
    }
  }
}

static int build(lua_State *L) {
  Spawn *spawn = lua_touserdata(L, SPAWN);
  const Description *root = description_at(L, ROOT);
  if (root->object_count > SCENE_MAX_OBJECTS - scene_object_count(scene_of(L)))
    vm_error(L, "a scene can have at most %d objects", SCENE_MAX_OBJECTS);
  for (int i = PLACED; i <= REFERRING; i++) root->has_references ? lua_newtable(L) : lua_pushnil(L);
  lua_pushvalue(L, ROOT);
  if (root->kind == DESCRIBES_SCENE) {
    build_builtin(L, root, NO_OBJECT);
    push_parts(L, ROOT);
    build_parts_of_kind(L, spawn, NO_OBJECT, DESCRIBES_SINGLETON, DESCRIBES_SINGLETON);
    build_children(L, spawn, NO_OBJECT);
    build_parts_of_kind(L, spawn, NO_OBJECT, DESCRIBES_SYSTEM, DESCRIBES_SYSTEM);
  } else if (root->kind == DESCRIBES_OBJECT) {
    build_children(L, spawn, build_one(L, spawn, spawn->parent));
  } else {
    build_component(L, spawn, spawn->parent);
  }
  if (root->has_references) set_references(L);
  array_each (top, spawn->tops) object_finish_spawn(scene_of(L), *top);
  if (root->kind == DESCRIBES_COMPONENT) component_finish_spawn(scene_of(L), spawn->lone_component);
  return 0;
}

// Leaves what was made, if it was one thing, on the stack.
static int awaken(lua_State *L) {
  const Spawn *spawn = lua_touserdata(L, 1);
  spawn->tops.count ? object_push(L, spawn->tops.items[0]) : component_push(L, spawn->lone_component);
  array_each (slot, spawn->slots) instance_awaken(L, *slot);
  return 1;
}

static void undo(lua_State *L, const Spawn *spawn) {
  array_each (top, spawn->tops) object_destroy(scene_of(L), *top);
  component_destroy(scene_of(L), spawn->lone_component);
}

static void make_live(lua_State *L, int description, ObjectId parent, const char *what) {
  if (modules_loading_file(L))
    vm_error(L, "%s: not while a file is loading; list it in the Scene, or spawn it from awake or start", what);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  Spawn spawn = {.parent = parent};
  lua_pushcfunction(L, build);
  lua_pushvalue(L, description);
  lua_pushlightuserdata(L, &spawn);
  bool succeeded = vm_try(L, 2, 0);
  if (succeeded) {
    lua_pushcfunction(L, awaken);
    lua_pushlightuserdata(L, &spawn);
    succeeded = vm_try(L, 1, 1);
  }
  if (!succeeded) undo(L, &spawn);
  array_free(HEAP, spawn.tops);
  array_free(HEAP, spawn.slots);
  if (succeeded) return;
  instances_follow_scene(L);
  vm_rethrow(L);
}

void spawn_object(lua_State *L, int description, ObjectId parent) {
  description_check(L, description, "Scene.spawn", DESCRIBES_OBJECT);
  make_live(L, description, parent, "Scene.spawn");
}

void spawn_component(lua_State *L, int description, ObjectId object) {
  const Description *plan = description_at(L, description);
  if (!plan) type_error(L, description, "addComponent", "a description such as Rigidbody2D {}");
  if (plan->kind != DESCRIBES_COMPONENT && plan->kind != DESCRIBES_SCRIPT)
    vm_error(L, "addComponent: a %s is not a component", description_name(plan));
  make_live(L, description, object, "addComponent");
}

void spawn_scene(lua_State *L, int description) {
  make_live(L, description, NO_OBJECT, "Scene");
  lua_pop(L, 1);
}
