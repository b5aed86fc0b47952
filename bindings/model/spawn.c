#include "spawn.h"

#include "descriptions.h"
#include "handles.h"
#include "instances.h"
#include "origins.h"
#include "references.h"
#include "scene_world3.h"
#include "values.h"
#include "vm/modules.h"
#include "vm/watchdog.h"

// The state of one spawn or patch. Its arrays are on the heap.
struct Spawn {
  Builder *builder;
  void *context;
  Finisher *finisher; // only a patch has one
  ObjectId parent;
  ARRAY(ObjectId) tops;     // new objects whose parent existed before the spawn
  ARRAY(ComponentId) added; // new components whose object existed before it
  IntArray slots;           // of the scripts, in creation order
  ScriptPlace place;        // of the description being built, if it is known
};

void spawn_blame(lua_State *L, Spawn *spawn, int description) { spawn->place = description_place(L, description); }

void spawn_note_placed(lua_State *L, bool refers) {
  if (refers) {
    for (int i = 0; i < 2; i++) {
      lua_pushvalue(L, i - 2);
      table_append(L, SPAWN_REFERRING);
    }
  }
  lua_pushvalue(L, -2);
  if (lua_rawget(L, SPAWN_PLACED) != LUA_TNIL) {
    lua_pushboolean(L, false);
    lua_replace(L, -3);
  }
  lua_pop(L, 1);
  lua_pushvalue(L, -2);
  lua_insert(L, -2);
  lua_rawset(L, SPAWN_PLACED);
}

// This and build_component expect the description on top of the stack.
static ComponentId build_builtin(lua_State *L, const Description *description, ObjectId object) {
  Scene *scene = scene_of(L);
  ComponentId id = description->kind == DESCRIBES_COMPONENT ? NO_COMPONENT : singleton_id(scene, description->type);
  SettingsRoom room;
  Settings settings = description_settings(description, &room);
  Problem problem;
  if (id_is_none(id) ? !component_add(scene, object, description->type, settings, &id, &problem)
                     : !singleton_describe(scene, description->type, settings, &problem))
    problem_error(L, description->type->name, &problem);
  return id;
}

static ComponentId build_component(lua_State *L, Spawn *spawn, ObjectId object, int position) {
  const Description *description = description_at(L, -1);
  int slot = description->class ? instance_create(L, lua_gettop(L), object) : 0;
  ComponentId id = slot ? instance_at(L, slot)->component : build_builtin(L, description, object);
  if (slot) array_push(HEAP, spawn->slots, slot);
  if (slot) {
    instance_at(L, slot)->position = position;
  } else {
    lua_pushvalue(L, -1);
    origin_set_component(L, id, position);
  }
  if (lua_isnil(L, SPAWN_PLACED)) return id;
  slot ? instance_push_self(L, slot) : component_push(L, id);
  spawn_note_placed(L, description->has_references);
  return id;
}

static bool is_object(lua_State *L, int index) { return description_at(L, index)->kind == DESCRIBES_OBJECT; }

static void build_parts_of_kind(lua_State *L, Spawn *spawn, ObjectId object, DescriptionKind kind,
                                DescriptionKind other_kind) {
  // A SpriteCollider2D takes its shape from a SpriteRenderer that may be listed after it, so it is built in a second
  // pass.
  for (int round = 0, rounds = 1; round < rounds; round++, lua_pop(L, 1)) {
    for (int i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
      const Description *part = description_at(L, -1);
      if (part->kind != kind && part->kind != other_kind) continue;
      int own_round = part->type == &sprite_collider_type;
      rounds = MAX(rounds, own_round + 1);
      if (own_round == round) build_component(L, spawn, object, i);
    }
  }
}

// Makes the object and its components, and replaces the description with its parts.
static ObjectId build_one(lua_State *L, Spawn *spawn, ObjectId parent, int position, bool is_top) {
  vm_reserve_stack(L, LUA_MINSTACK);
  ObjectId id;
  SettingsRoom room;
  Problem problem;
  const Description *description = description_at(L, -1);
  if (!(description->is_3d ? object3_create : object_create)(scene_of(L), parent,
                                                             description_settings(description, &room), &id, &problem))
    problem_error(L, description_name(description), &problem);
  if (is_top) array_push(HEAP, spawn->tops, id);
  lua_pushvalue(L, -1);
  origin_set_object(L, id, position ? parent : NO_OBJECT, position);
  if (!lua_isnil(L, SPAWN_PLACED)) {
    object_push(L, id);
    spawn_note_placed(L, false);
  }
  description_push_parts(L, -1);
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
      parent = build_one(L, spawn, parent, (int)position, id_is_none(parent));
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

ObjectId spawn_part(lua_State *L, Spawn *spawn, ObjectId maker, int position) {
  const Description *description = description_at(L, -1);
  if (description->object_count > SCENE_MAX_OBJECTS - scene_object_count(scene_of(L)))
    vm_error(L, "a scene can have at most 1,000,000 objects");
  lua_pushvalue(L, -1);
  ObjectId object = maker;
  if (description->kind == DESCRIBES_OBJECT) {
    object = build_one(L, spawn, maker, position, true);
    build_children(L, spawn, object);
  } else {
    ComponentId id = build_component(L, spawn, maker, position);
    array_push(HEAP, spawn->added, id);
  }
  lua_pop(L, 1);
  return object;
}

// The counts say nothing of use for a scene that has both dimensions.
static void reserve_physics(Scene *scene, const Description *root) {
  int colliders = root->collider_count, bodies = MIN(root->object_count, colliders);
  if (root->has_colliders2 == root->has_colliders3) return;
  if (root->has_colliders3) {
    physics3_world_reserve(scene_world3(scene), bodies, colliders, root->joint_count);
  } else {
    physics_world_reserve(scene_world(scene), bodies, colliders);
    physics_world_reserve_joints(scene_world(scene), root->joint_count);
  }
}

static void build_root(lua_State *L, Spawn *spawn, void *context) {
  (void)context;
  const Description *root = description_at(L, SPAWN_ROOT);
  lua_pushvalue(L, SPAWN_ROOT);
  if (root->kind != DESCRIBES_SCENE) {
    spawn_part(L, spawn, spawn->parent, 0);
    return;
  }
  reserve_physics(scene_of(L), root);
  build_builtin(L, root, NO_OBJECT);
  description_push_parts(L, SPAWN_ROOT);
  build_parts_of_kind(L, spawn, NO_OBJECT, DESCRIBES_SINGLETON, DESCRIBES_SINGLETON);
  build_children(L, spawn, NO_OBJECT);
  build_parts_of_kind(L, spawn, NO_OBJECT, DESCRIBES_SYSTEM, DESCRIBES_SYSTEM);
}

static void set_references(lua_State *L, Spawn *spawn) {
  for (int i = 1, top = lua_gettop(L); lua_rawgeti(L, SPAWN_REFERRING, i) != LUA_TNIL; i += 2, lua_settop(L, top)) {
    spawn_blame(L, spawn, -1);
    lua_rawgeti(L, SPAWN_REFERRING, i + 1);
    references_set_all(L, SPAWN_PLACED);
  }
}

static int build(lua_State *L) {
  Spawn *spawn = lua_touserdata(L, SPAWN_STATE);
  Scene *scene = scene_of(L);
  bool refers = spawn->finisher || description_at(L, SPAWN_ROOT)->has_references;
  for (int i = SPAWN_PLACED; i <= SPAWN_REFERRING; i++) refers ? lua_newtable(L) : lua_pushnil(L);
  if (spawn->finisher) {
    lua_pushboolean(L, true);
    table_append(L, SPAWN_PLACED);
  }
  vm_reserve_stack(L, 2 * LUA_MINSTACK);
  spawn->builder(L, spawn, spawn->context);
  if (refers) set_references(L, spawn);
  spawn->place.line = 0;
  array_each (top, spawn->tops) {
    if (object_alive(scene, *top)) object_finish_spawn(scene, *top);
  }
  array_each (id, spawn->added)
    if (component_alive(scene, *id)) component_finish_spawn(scene, *id);
  if (spawn->finisher) spawn->finisher(L, spawn->context);
  return 0;
}

// Leaves what was made, if it was one thing, on the stack.
static int awaken(lua_State *L) {
  const Spawn *spawn = lua_touserdata(L, 1);
  spawn->added.count ? component_push(L, spawn->added.items[0])
                     : object_push(L, spawn->tops.count ? spawn->tops.items[0] : NO_OBJECT);
  instances_follow_scene(L);
  array_each (slot, spawn->slots) instance_awaken(L, *slot);
  return 1;
}

static void undo(lua_State *L, const Spawn *spawn) {
  array_each (top, spawn->tops) object_destroy(scene_of(L), *top);
  array_each (id, spawn->added) component_destroy(scene_of(L), *id);
}

// Prefixes the error on top of the stack with the description's file and line. It has none of its own when a scene is
// built or patched, because no script is running then.
static void place_error(lua_State *L, const Spawn *spawn, int description) {
  if (lua_type(L, -1) != LUA_TSTRING || vm_current_place(L).file[0]) return;
  ScriptPlace place = spawn->place.line ? spawn->place : description_place(L, description);
  lua_pushfstring(L, "%s%s", place_prefix(place.file, place.line).text, lua_tostring(L, -1));
  lua_replace(L, -2);
}

static void make_live(lua_State *L, int description, Spawn spawn, const char *what) {
  if (modules_loading_file(L))
    vm_error(L, "%s: not while a file is loading; list it in the Scene, or spawn it from awake or start", what);
  vm_reserve_stack(L, LUA_MINSTACK);
  lua_pushcfunction(L, build);
  lua_pushvalue(L, description);
  lua_pushlightuserdata(L, &spawn);
  unsigned outer = watchdog_enter_engine(vm_of(L));
  bool succeeded = vm_try(L, 2, 0);
  if (succeeded) {
    lua_pushcfunction(L, awaken);
    lua_pushlightuserdata(L, &spawn);
    succeeded = vm_try(L, 1, 1);
  }
  if (!succeeded) undo(L, &spawn);
  watchdog_leave(vm_of(L), outer);
  array_free(HEAP, spawn.tops);
  array_free(HEAP, spawn.added);
  array_free(HEAP, spawn.slots);
  if (succeeded) return;
  instances_follow_scene(L);
  place_error(L, &spawn, description);
  vm_rethrow(L);
}

void spawn_object(lua_State *L, int description, ObjectId parent) {
  description_check(L, description, "Scene.spawn", DESCRIBES_OBJECT);
  make_live(L, description, (Spawn){build_root, .parent = parent}, "Scene.spawn");
}

void spawn_component(lua_State *L, int description, ObjectId object) {
  const Description *plan = description_at(L, description);
  if (!plan) type_error(L, description, "addComponent", "a description such as Rigidbody2D {}");
  if (plan->kind != DESCRIBES_COMPONENT && plan->kind != DESCRIBES_SCRIPT)
    vm_error(L, "addComponent: a %s is not a component", description_name(plan));
  make_live(L, description, (Spawn){build_root, .parent = object}, "addComponent");
}

void spawn_scene(lua_State *L, int description) {
  make_live(L, description, (Spawn){.builder = build_root}, "Scene");
  lua_pop(L, 1);
}

void spawn_patch(lua_State *L, int description, Builder *builder, Finisher *finisher, void *context) {
  make_live(L, description, (Spawn){builder, context, .finisher = finisher}, "reset");
  lua_pop(L, 1);
}
