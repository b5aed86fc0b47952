// Walks two versions of a description beside what the first made: first the structure, then, when everything that a
// reference may lead to exists, the components' values.
#include "patch.h"

#include "edited_defaults.h"
#include "model/current_scene.h"
#include "model/descriptions.h"
#include "model/handles.h"
#include "model/instances.h"
#include "model/origins.h"
#include "model/references.h"
#include "model/spawn.h"
#include "model/tables.h"
#include "patch_joints.h"
#include "patch_values.h"
#include "siblings.h"
#include "vm/notice.h"

// The stack, after a spawn's own. The two queues hold triples: the earlier description, the later one, and the live
// value or false. BEFORE, AFTER and LIVE are the triple being worked on.
enum { SUCCESSOR = SPAWN_REFERRING + 1, DISTURBED, ORPHANS, OBJECT_QUEUE, COMPONENT_QUEUE, BEFORE, AFTER, LIVE };

typedef struct Patch {
  ObjectId top; // NO_OBJECT for the scene
  bool in_full;
  JointPatch joints;
} Patch;

static ObjectId object_id(lua_State *L, int index) {
  const ObjectHandle *handle = vm_to_tagged(L, index, TAG_OBJECT);
  return handle ? handle->id : NO_OBJECT;
}

static Change current_change(const Patch *patch) {
  return (Change){BEFORE, AFTER, LIVE, SPAWN_PLACED, SUCCESSOR, patch->in_full};
}

// Pops the triple.
static void enqueue(lua_State *L) {
  lua_pushvalue(L, -3);
  lua_pushvalue(L, -3);
  lua_rawset(L, SUCCESSOR);
  lua_pushvalue(L, -2);
  lua_toboolean(L, -2) ? lua_pushvalue(L, -2) : lua_pushinteger(L, REFERENCE_GONE);
  spawn_note_placed(L, false);
  lua_pop(L, 1);
  DescriptionKind kind = description_at(L, -2)->kind;
  int queue = kind == DESCRIBES_OBJECT || kind == DESCRIBES_SCENE ? OBJECT_QUEUE : COMPONENT_QUEUE;
  lua_Integer length = (lua_Integer)lua_rawlen(L, queue);
  for (int i = 3; i > 0; i--) lua_rawseti(L, queue, length + i);
}

static bool take(lua_State *L, int queue, int number) {
  lua_settop(L, BEFORE - 1);
  for (int i = 1; i <= 3; i++) lua_rawgeti(L, queue, 3 * number + i);
  return !lua_isnil(L, BEFORE);
}

// Pops it. The scripts hear of it when the patch is complete.
static void destroy_live(lua_State *L, const Patch *patch) {
  const ComponentHandle *handle = component_handle(L, -1);
  int slot = instance_slot(L, -1);
  if (slot && instance_at(L, slot)->class->is_system) {
    instance_destroy(L, slot);
  } else if (slot || handle) {
    component_destroy(scene_of(L), slot ? instance_at(L, slot)->component : handle->id);
  } else {
    patch_joints_remove(L, &patch->joints, object_id(L, -1));
    object_destroy(scene_of(L), object_id(L, -1));
  }
  lua_pop(L, 1);
}

// The script's new description, of a copy of its class, and its old one are both in the triple on top of the stack.
static void change_class(lua_State *L, int slot) {
  vm_reserve_stack(L, LUA_MINSTACK);
  int top = lua_gettop(L), old_class = top + 1, old_defaults = top + 2;
  description_push_held(L, top - 2, DESCRIPTION_SOURCE);
  class_push(L, old_class, CLASS_DEFAULTS);
  instance_follow_class(L, slot);
  int unresolved = table_new(L);
  defaults_merge(L, slot, old_defaults, unresolved);
  defaults_resolve(L, unresolved);
  lua_settop(L, top);
}

// The triple is on top of the stack.
static void adopt_origin(lua_State *L, ObjectId maker, int position) {
  const ComponentHandle *handle = component_handle(L, -1);
  int slot = instance_slot(L, -1);
  ObjectId id = object_id(L, -1);
  // A prefab within it may have been patched by itself since.
  origin_push(L, -1);
  lua_replace(L, -4);
  lua_pushvalue(L, -2);
  if (slot) {
    origin_set_script(L, slot);
    instance_at(L, slot)->position = position;
    if (instance_at(L, slot)->class != description_at(L, -2)->class) change_class(L, slot);
  } else if (handle) {
    origin_set_component(L, handle->id, position);
  } else {
    origin_set_object(L, id, maker, position);
  }
}

static bool is_alive(lua_State *L, int index) {
  const ComponentHandle *handle = component_handle(L, index);
  int slot = instance_slot(L, index);
  if (slot)
    return id_is_none(instance_at(L, slot)->component) || component_alive(scene_of(L), instance_at(L, slot)->component);
  return handle ? component_alive(scene_of(L), handle->id) : object_alive(scene_of(L), object_id(L, index));
}

static void push_made_or_false(lua_State *L, bool maker_lives, int position) {
  if (maker_lives) {
    origins_push_made(L, object_id(L, LIVE), position);
    if (is_alive(L, -1)) return;
    lua_pop(L, 1);
  }
  lua_pushboolean(L, false);
}

// For a reset: of the object's parts, only the built-in ones that its description made are kept.
static void remove_additions(lua_State *L, ObjectId id) {
  Scene *scene = scene_of(L);
  for (ComponentId part = component_first(scene, id), next; !id_is_none(part); part = next) {
    next = component_next(scene, part);
    if (component_type(scene, part) == &script_type || !origin_position(L, part)) component_destroy(scene, part);
  }
  for (ObjectId child = object_first_child(scene, id), next; !id_is_none(child); child = next) {
    next = object_next_sibling(scene, child);
    if (!id_equal(origin_address(L, child).maker, id)) object_destroy(scene, child);
  }
}

static bool names_destroyed_object(const Scene *scene, const Description *description) {
  SettingsRoom room;
  Settings settings = description_settings(description, &room);
  for (const Setting *setting = settings.items; setting < settings.items + settings.count; setting++)
    if (setting->property->type == PROPERTY_OBJECT && !setting->value.is_nil &&
        !object_alive(scene, setting->value.object))
      return true;
  return false;
}

// Its description is on top of the stack. A joint that died with the object that it names is not made again.
static void add_part(lua_State *L, Spawn *spawn, const Patch *patch, int position) {
  const Description *part = description_at(L, -1);
  if (names_destroyed_object(scene_of(L), part)) return;
  ObjectId object = spawn_part(L, spawn, object_id(L, LIVE), position);
  bool links = part->type && (type_is_rigidbody(part->type) || type_is_joint(part->type));
  if (links || part->kind == DESCRIBES_OBJECT) patch_joints_disturb(L, &patch->joints, object);
}

static void patch_part(lua_State *L, Spawn *spawn, const Patch *patch, int position, int earlier) {
  enum { EARLIER_PARTS = LIVE + 1, LATER_PARTS };
  bool lives = lua_toboolean(L, LIVE);
  lua_rawgeti(L, EARLIER_PARTS, earlier);
  lua_rawgeti(L, LATER_PARTS, position);
  if (description_at(L, -1)->kind == DESCRIBES_SINGLETON) return;
  push_made_or_false(L, lives && earlier, earlier);
  ObjectId child = object_id(L, -1);
  // A reset makes anew a child that play has moved away.
  if (patch->in_full && !id_is_none(child) && !id_equal(object_parent(scene_of(L), child), object_id(L, LIVE))) {
    lua_pop(L, 1);
    lua_pushboolean(L, false);
  }
  if (lua_toboolean(L, -1)) {
    adopt_origin(L, object_id(L, LIVE), position);
  } else if (lives && (!earlier || patch->in_full)) {
    lua_pop(L, 1);
    add_part(L, spawn, patch, position);
    return;
  } else if (!earlier) {
    lua_pushvalue(L, -2);
    lua_replace(L, -4);
  } else if (lives && description_at(L, -2)->fingerprint != description_at(L, -3)->fingerprint) {
    vm_notice(L, "an edited %s was destroyed in play, and stays so until a restart",
              description_name(description_at(L, -2)));
  }
  enqueue(L);
}

// As in a spawn, an object's components come before its children, and a scene's systems after its objects.
static void patch_parts(lua_State *L, Spawn *spawn, const Patch *patch) {
  description_push_parts(L, BEFORE);
  description_push_parts(L, AFTER);
  Pairing pairing = siblings_pair(L, LIVE + 1, LIVE + 2);
  int top = lua_gettop(L), count = (int)lua_rawlen(L, LIVE + 2);
  for (int position = 1; position <= (int)lua_rawlen(L, LIVE + 1); position++, lua_settop(L, top)) {
    push_made_or_false(L, lua_toboolean(L, LIVE) && !pairing.later[position], position);
    if (lua_toboolean(L, -1)) destroy_live(L, patch);
  }
  bool is_scene = description_at(L, AFTER)->kind == DESCRIBES_SCENE;
  for (int round = 0; round < 2; round++) {
    for (int position = 1; position <= count; position++, lua_settop(L, top)) {
      lua_rawgeti(L, LIVE + 2, position);
      bool is_object = description_at(L, -1)->kind == DESCRIBES_OBJECT;
      if ((is_object == is_scene) == (round == 0)) patch_part(L, spawn, patch, position, pairing.earlier[position]);
    }
  }
}

// Pushes the singleton's description in the scene's at `index`; if it is not listed, an empty one.
static bool push_singleton(lua_State *L, int index, const ComponentType *type) {
  description_push_parts(L, index);
  for (int position = (int)lua_rawlen(L, -1); position > 0; position--, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, position);
    if (description_at(L, -1)->type != type) continue;
    lua_replace(L, -2);
    return true;
  }
  lua_pop(L, 1);
  description_make_builtin(L, type, lua_gettop(L) + 1);
  lua_replace(L, -2);
  return false;
}

static void enqueue_singletons(lua_State *L) {
  lua_pushvalue(L, BEFORE);
  lua_pushvalue(L, AFTER);
  component_push(L, singleton_id(scene_of(L), &scene_settings_type));
  for (int i = 3; i > 0; i--) lua_rawseti(L, COMPONENT_QUEUE, i);
  for (const ComponentType *const *type = builtin_types(); *type; type++) {
    if (!(*type)->listed || !(*type)->singleton_name || *type == &scene_settings_type) continue;
    bool was_listed = push_singleton(L, BEFORE, *type);
    if (push_singleton(L, AFTER, *type) && !was_listed)
      component_finish_spawn(scene_of(L), singleton_id(scene_of(L), *type));
    component_push(L, singleton_id(scene_of(L), *type));
    enqueue(L);
  }
}

static void patch_live_object(lua_State *L, const Patch *patch, const Change *change) {
  static const char *const placing[] = {"position", "rotation", "scale"};
  if (patch->in_full) remove_additions(L, object_id(L, LIVE));
  patch_object_values(L, change);
  for (size_t i = 0; i < COUNT_OF(placing); i++)
    if (patch_setting_differs(L, change,
                              property_find(description_properties(description_at(L, change->after)), placing[i])))
      patch_joints_disturb(L, &patch->joints, object_id(L, LIVE));
}

static void patch_live_component(lua_State *L, const Patch *patch, const Change *change) {
  if (lua_istable(L, LIVE)) {
    patch_script_values(L, change);
  } else if (type_is_joint(component_handle(L, LIVE)->type)) {
    patch_joint_values(L, &patch->joints, change);
  } else {
    patch_component_values(L, change);
  }
}

static void apply(lua_State *L, Spawn *spawn, void *context) {
  const Patch *patch = context;
  bool is_scene = id_is_none(patch->top);
  Change change = current_change(patch);
  for (int table = SUCCESSOR; table <= COMPONENT_QUEUE; table++) lua_newtable(L);
  is_scene ? current_scene_push_description(L) : origin_push_object(L, patch->top);
  lua_pushvalue(L, SPAWN_ROOT);
  is_scene ? lua_pushboolean(L, true) : object_push(L, patch->top);
  if (is_scene) enqueue_singletons(L);
  enqueue(L);
  lua_pushvalue(L, SPAWN_ROOT);
  if (is_scene) {
    current_scene_set_description(L);
  } else {
    PartAddress address = origin_address(L, patch->top);
    origin_set_object(L, patch->top, address.maker, address.position);
  }

  for (int number = 0; take(L, OBJECT_QUEUE, number); number++) {
    if (lua_isuserdata(L, LIVE) && !is_alive(L, LIVE)) {
      lua_pushboolean(L, false);
      lua_replace(L, LIVE);
    }
    if (lua_isuserdata(L, LIVE)) patch_live_object(L, patch, &change);
    patch_parts(L, spawn, patch);
  }
  for (int number = 0; take(L, COMPONENT_QUEUE, number); number++) {
    spawn_blame(L, spawn, AFTER);
    if (is_alive(L, LIVE)) patch_live_component(L, patch, &change);
  }
  origins_drop_index(L);
}

static void finish(lua_State *L, void *context) {
  const Patch *patch = context;
  if (!patch->in_full) {
    patch_joints_finish(L, &patch->joints);
  } else if (object_alive(scene_of(L), patch->top)) {
    object_finish_spawn(scene_of(L), patch->top);
    patch_joints_reset(L, patch->top);
  }
}

static void run_patch(lua_State *L, int description, ObjectId top, bool in_full) {
  spawn_patch(L, description, apply, finish, &(Patch){top, in_full, {DISTURBED, ORPHANS, top}});
}

void patch_object(lua_State *L, ObjectId id, int description) { run_patch(L, description, id, false); }
void patch_scene(lua_State *L, int description) { run_patch(L, description, NO_OBJECT, false); }

void patch_reset(lua_State *L, ObjectId id) {
  origin_push_object(L, id);
  if (description_at(L, -1)->is_of_piece) vm_error(L, "reset: a piece has no description to go back to");
  origins_build_index(L, id);
  run_patch(L, lua_gettop(L), id, true);
  lua_pop(L, 1);
}
