#include "instances.h"

#include "character_advice.h"
#include "descriptions.h"
#include "dispatch.h"
#include "handles.h"
#include "hash.h"
#include "origins.h"
#include "plain_data.h"
#include "timers.h"
#include "values.h"
#include "vm/watchdog.h"

void instances_open(lua_State *L) {
  Instances *instances = model_of(L)->instances = arena_alloc(arena_of(L), sizeof *instances);
  array_resize(arena_of(L), instances->pool, 1); // slot 0 names none
  instances->selves = registry_add_table(L);
  instances->slots = registry_add_table(L);
  lua_createtable(L, CALLBACK_COUNT + 1, 0);
  for (int callback = 0; callback <= CALLBACK_COUNT; callback++) {
    lua_pushstring(L, callback < CALLBACK_COUNT ? callback_names[callback] : "__index");
    lua_rawseti(L, -2, callback + 1);
  }
  instances->names = registry_add(L);
}

static bool is_system(const Instance *instance) { return instance->class->is_system; }

bool instance_runs(lua_State *L, int slot) {
  const Instance *instance = instance_at(L, slot);
  return is_system(instance) ? instance->enabled && !instance->destroyed
                             : component_running(scene_of(L), instance->component);
}

int instance_slot(lua_State *L, int index) {
  if (stack_at(L, index)->tag != VALUE_TABLE) return 0;
  int *recent = &model_of(L)->recent_slot;
  if (instance_guess_slot(L, stack_at(L, index))) return *recent;
  registry_get(L, instances_of(L)->slots, index);
  *recent = (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return *recent;
}

int instance_next(lua_State *L, int slot) {
  const Scene *scene = scene_of(L);
  bool is_past = slot == 0 || !is_system(instance_at(L, slot));
  if (is_past) {
    ComponentId id = slot ? instance_at(L, slot)->component : NO_COMPONENT;
    for (id = component_next_created(scene, id); !id_is_none(id); id = component_next_created(scene, id))
      if (component_type(scene, id) == &script_type) return script_slot(scene, id);
  }
  array_each (system, instances_of(L)->systems) {
    if (is_past && !instance_at(L, *system)->destroyed) return *system;
    is_past |= *system == slot;
  }
  return 0;
}

const char *instance_owner_name(lua_State *L, int slot) {
  const Instance *instance = instance_at(L, slot);
  return is_system(instance) ? instance->class->name
                             : object_name(scene_of(L), component_object(scene_of(L), instance->component));
}

void instance_push_class(lua_State *L, int slot) {
  origin_push_script(L, slot);
  description_push_held(L, -1, DESCRIPTION_SOURCE);
  lua_replace(L, -2);
}

bool instance_push_method(lua_State *L, int slot, const char *name) {
  instance_push_self(L, slot);
  if (lua_getfield(L, -1, name) != LUA_TFUNCTION) {
    lua_pop(L, 2);
    return false;
  }
  lua_insert(L, -2);
  return true;
}

void instance_run(lua_State *L, int slot, int argument_count) {
  int outer = instance_enter_profile(L, slot);
  unsigned outer_work = watchdog_enter_script(vm_of(L));
  if (!vm_pcall(L, argument_count, 0)) vm_report_error(L, instance_owner_name(L, slot));
  watchdog_leave(vm_of(L), outer_work);
  profile_leave(&model_of(L)->profile, outer);
}

// Does the usual case of instance_push_method without Lua's API, since thousands of collisions may come in one tick.
static bool push_plain_callback(lua_State *L, int slot, Callback callback) {
  const ValueHead *self = registry_peek_at(L, instances_of(L)->selves, slot);
  const ValueHead *names = registry_peek(L, instances_of(L)->names);
  if (!self || !names || self->tag != VALUE_TABLE) return false;
  const ValueHead *method =
      table_peek_inherited(self, table_peek_item(names, callback + 1), table_peek_item(names, CALLBACK_COUNT + 1));
  if (!method || method->tag != VALUE_LUA_FUNCTION) return false;
  stack_push(L, method);
  stack_push(L, self);
  return true;
}

bool instance_push_callback(lua_State *L, int slot, Callback callback) {
  vm_reserve_stack(L, LUA_MINSTACK);
  const ScriptClass *class = instance_at(L, slot)->class;
  if (class->callbacks_known && !(class->callbacks & 1U << callback)) return false;
  return push_plain_callback(L, slot, callback) || instance_push_method(L, slot, callback_names[callback]);
}

void instance_call(lua_State *L, int slot, Callback callback, int argument_count) {
  if (!instance_push_callback(L, slot, callback)) {
    lua_pop(L, argument_count);
    return;
  }
  lua_rotate(L, -argument_count - 2, 2);
  instance_run(L, slot, argument_count + 1);
}

// `self.enabled` and `self.valid` come from the metatable, so it must be switched whenever either changes.
static void update_metatable(lua_State *L, int slot) {
  const Instance *instance = instance_at(L, slot);
  instance_push_self(L, slot);
  instance_push_class(L, slot);
  class_push(L, -1,
             instance->destroyed ? CLASS_DESTROYED_METATABLE
             : instance->enabled ? CLASS_METATABLE
                                 : CLASS_DISABLED_METATABLE);
  lua_setmetatable(L, -3);
  lua_pop(L, 2);
}

// Inserts the instance into its class's list in creation order. It searches from the end, where a new instance belongs.
static void link_to_class(lua_State *L, int slot) {
  Instance *instance = instance_at(L, slot);
  ScriptClass *class = instance->class;
  instance->previous = class->last_instance;
  instance->next = 0;
  while (instance->previous && instance_at(L, instance->previous)->serial > instance->serial) {
    instance->next = instance->previous;
    instance->previous = instance_at(L, instance->previous)->previous;
  }
  *(instance->previous ? &instance_at(L, instance->previous)->next : &class->first_instance) = slot;
  *(instance->next ? &instance_at(L, instance->next)->previous : &class->last_instance) = slot;
}

static void unlink_from_class(lua_State *L, int slot) {
  const Instance *instance = instance_at(L, slot);
  ScriptClass *class = instance->class;
  *(instance->previous ? &instance_at(L, instance->previous)->next : &class->first_instance) = instance->next;
  *(instance->next ? &instance_at(L, instance->next)->previous : &class->last_instance) = instance->previous;
}

void instance_follow_class(lua_State *L, int slot) {
  unlink_from_class(L, slot);
  instance_push_class(L, slot);
  instance_at(L, slot)->class = class_at(L, -1);
  lua_pop(L, 1);
  link_to_class(L, slot);
  update_metatable(L, slot);
  dispatch_invalidate(L);
}

// Pushes `self`, and returns whether the description leaves it enabled.
static bool push_self(lua_State *L, int description, int class) {
  lua_createtable(L, 0, 4);
  int self = lua_gettop(L);
  class_push(L, class, CLASS_DEFAULTS);
  for (lua_pushnil(L); lua_next(L, self + 1);) {
    plain_copy(L);
    plain_set_keeping_key(L, self);
  }
  bool enabled = true;
  if (description_push_held(L, description, DESCRIPTION_VALUES) != LUA_TNIL) {
    for (lua_pushnil(L); lua_next(L, self + 2);) {
      if (strcmp(lua_tostring(L, -2), "enabled") != 0) {
        plain_set_keeping_key(L, self);
        continue;
      }
      enabled = lua_toboolean(L, -1);
      lua_pop(L, 1);
    }
  }
  lua_settop(L, self);
  return enabled;
}

static ComponentId add_to_object(lua_State *L, ObjectId object, const char *name, bool enabled) {
  Setting setting = {&script_type.properties.items[0], {.boolean = enabled}};
  ComponentId id;
  Problem problem;
  if (!component_add(scene_of(L), object, &script_type, (Settings){&setting, 1}, &id, &problem))
    problem_error(L, name, &problem);
  return id;
}

int instance_create(lua_State *L, int description, ObjectId object) {
  Instances *instances = instances_of(L);
  ScriptClass *class = description_at(L, description)->class;
  description_push_held(L, description, DESCRIPTION_SOURCE);
  class_find_callbacks(L, -1);
  bool enabled = push_self(L, description, lua_gettop(L));
  int self = lua_gettop(L),
      slot = instances->pool.vacant.count ? array_last(instances->pool.vacant) : instances->pool.count;
  // Everything that can exhaust Lua's memory comes first, so that an error cannot leave a half-made script in the
  // scene.
  object_push(L, object);
  lua_setfield(L, self, "gameObject");
  lua_pushvalue(L, description);
  origin_set_script(L, slot);
  lua_pushvalue(L, self);
  registry_set_at(L, instances_of(L)->selves, slot);
  ComponentId id = class->is_system ? NO_COMPONENT : add_to_object(L, object, class->name, enabled);
  slot = pool_acquire(arena_of(L), instances->pool);
  *instance_at(L, slot) =
      (Instance){.class = class, .component = id, .serial = ++instances->last_serial, .enabled = enabled};
  link_to_class(L, slot);
  if (class->is_system) {
    array_push(arena_of(L), instances->systems, slot);
  } else {
    script_set_slot(scene_of(L), id, slot);
    lua_pushvalue(L, self);
    component_set_handle(L, id);
  }
  lua_pushinteger(L, slot);
  registry_put(L, instances_of(L)->slots);
  lua_pop(L, 1);
  update_metatable(L, slot);
  dispatch_add(L, slot);
  return slot;
}

static void follow_running(lua_State *L, int slot) {
  Instance *instance = instance_at(L, slot);
  bool runs = instance_runs(L, slot);
  if (!instance->had_awake || instance->had_on_enable == runs) return;
  instance->had_on_enable = runs;
  instance_call(L, slot, runs ? CALLBACK_ENABLE : CALLBACK_DISABLE, 0);
}

static void mark_destroyed(lua_State *L, int slot) {
  if (instance_at(L, slot)->destroyed) return;
  instance_at(L, slot)->destroyed = true;
  timers_cancel_all(L, slot);
  update_metatable(L, slot);
}

// Every script's state is updated before any onEnable or onDisable runs.
void instances_follow_scene(lua_State *L) {
  Scene *scene = scene_of(L);
  int count = 0;
  for (ComponentId id; script_next_toggled(scene, &id);) {
    int slot = script_slot(scene, id);
    if (!component_alive(scene, id)) mark_destroyed(L, slot);
    dispatch_refresh(L, slot);
    const Instance *instance = instance_at(L, slot);
    if (instance->class->callbacks_known &&
        !(instance->class->callbacks & (1U << CALLBACK_ENABLE | 1U << CALLBACK_DISABLE))) {
      follow_running(L, slot);
      continue;
    }
    if (count == 0) lua_newtable(L);
    lua_pushinteger(L, slot);
    lua_rawseti(L, -2, ++count);
  }
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(L, -1, i);
    int slot = (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    follow_running(L, slot);
  }
  if (count) lua_pop(L, 1);
}

void instance_awaken(lua_State *L, int slot) {
  if (instance_at(L, slot)->destroyed) return;
  instance_at(L, slot)->had_awake = true;
  instance_call(L, slot, CALLBACK_AWAKE, 0);
  follow_running(L, slot);
}

void instance_start(lua_State *L, int slot) {
  if (instance_at(L, slot)->had_start) return;
  instance_at(L, slot)->had_start = true;
  instance_call(L, slot, CALLBACK_START, 0);
  advise_on_character_events(L, slot);
}

static void after_own_edit(lua_State *L, int slot) {
  if (is_system(instance_at(L, slot))) {
    dispatch_refresh(L, slot);
    follow_running(L, slot);
  } else {
    instances_follow_scene(L);
  }
}

void instance_set_enabled(lua_State *L, int slot, bool enabled) {
  Instance *instance = instance_at(L, slot);
  Problem problem;
  if (!is_system(instance) && !component_set(scene_of(L), instance->component, &script_type.properties.items[0],
                                             (Value){.boolean = enabled}, &problem))
    problem_error(L, instance->class->name, &problem);
  instance->enabled = enabled;
  update_metatable(L, slot);
  after_own_edit(L, slot);
}

void instance_destroy(lua_State *L, int slot) {
  component_destroy(scene_of(L), instance_at(L, slot)->component);
  mark_destroyed(L, slot);
  after_own_edit(L, slot);
}

void instance_call_on_destroy(lua_State *L, int slot) {
  mark_destroyed(L, slot);
  Instance *instance = instance_at(L, slot);
  bool is_due = instance->had_awake && !instance->had_on_destroy;
  instance->had_on_destroy = true;
  if (is_due) instance_call(L, slot, CALLBACK_DESTROY, 0);
}

void instance_release(lua_State *L, int slot) {
  mark_destroyed(L, slot);
  dispatch_remove(L, slot);
  unlink_from_class(L, slot);
  instance_push_self(L, slot);
  lua_pushnil(L);
  registry_put(L, instances_of(L)->slots);
  registry_clear_at(L, instances_of(L)->selves, slot);
  origin_forget_script(L, slot);
  *instance_at(L, slot) = (Instance){0};
  pool_release(arena_of(L), instances_of(L)->pool, slot);
}

uint64_t instances_hash(lua_State *L, uint64_t hash) {
  KeyMap visited = {0};
  for (int slot = instance_next(L, 0); slot; slot = instance_next(L, slot)) {
    instance_push_self(L, slot);
    hash = hash_u64(hash_u64(hash, instance_at(L, slot)->enabled), plain_hash(L, &visited));
    lua_pop(L, 1);
  }
  key_map_free(HEAP, &visited);
  return hash;
}
