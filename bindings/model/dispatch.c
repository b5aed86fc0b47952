#include "dispatch.h"

#include "instances.h"
#include "sorter.h"

#include "vm/watchdog.h"

extern const unsigned char dispatch_lua[];
extern const size_t dispatch_lua_size;

#define EACH_LISTED(callback) for (Callback callback = 0; (callback) <= LAST_LISTED_CALLBACK; (callback)++)

// The scripts that define one callback, in creation order.
typedef struct DispatchList {
  RegistryKey selves;  // a Lua list with each `self`, or false while it gets no updates
  RegistryKey classes; // a parallel list with the class of each, or `idle_class` while it gets no updates
  IntArray slots;      // parallel to both; 0 for a script that is gone
  int gaps;
} DispatchList;

typedef struct Dispatcher {
  DispatchList lists[LAST_LISTED_CALLBACK + 1][2]; // components, then systems
  bool is_stale;                                   // classes have changed, so the lists must be made again
  IntArray pending;                                // slots that may be about to get their first update
  RegistryKey loops, get_position;                 // the two results of scripts/lib/dispatch.lua
  RegistryKey idle_class;                          // an empty table
} Dispatcher;

static Dispatcher *dispatcher_of(lua_State *L) { return model_of(L)->dispatcher; }

void dispatch_open(lua_State *L) {
  Dispatcher *dispatcher = model_of(L)->dispatcher = arena_alloc(arena_of(L), sizeof *dispatcher);
  if (luaL_loadbufferx(L, (const char *)dispatch_lua, dispatch_lua_size, DISPATCH_CHUNK_NAME, "t") != LUA_OK)
    lua_error(L);
  lua_call(L, 0, 2);
  dispatcher->get_position = registry_add(L);
  dispatcher->loops = registry_add(L);
  dispatcher->idle_class = registry_add_table(L);
  EACH_LISTED(callback) {
    for (int kind = 0; kind < 2; kind++) {
      dispatcher->lists[callback][kind].selves = registry_add_table(L);
      dispatcher->lists[callback][kind].classes = registry_add_table(L);
    }
  }
}

static DispatchList *list_of(lua_State *L, int slot, Callback callback) {
  return &dispatcher_of(L)->lists[callback][instance_at(L, slot)->class->is_system];
}

static void write_entry(lua_State *L, int slot, Callback callback, bool called) {
  const DispatchList *list = list_of(L, slot, callback);
  int position = instance_at(L, slot)->listed_at[callback];
  registry_push(L, list->selves);
  called ? instance_push_self(L, slot) : lua_pushboolean(L, false);
  lua_rawseti(L, -2, position);
  registry_push(L, list->classes);
  called ? instance_push_class(L, slot) : registry_push(L, dispatcher_of(L)->idle_class);
  lua_rawseti(L, -2, position);
  lua_pop(L, 2);
}

void dispatch_refresh(lua_State *L, int slot) {
  Instance *instance = instance_at(L, slot);
  bool runs = instance_runs(L, slot);
  if (runs && !instance->gets_updates && !instance->is_pending) {
    instance->is_pending = true;
    array_push(arena_of(L), dispatcher_of(L)->pending, slot);
  }
  EACH_LISTED(callback) {
    if (instance->listed_at[callback]) write_entry(L, slot, callback, runs && instance->gets_updates);
  }
}

static void append(lua_State *L, DispatchList *list, int slot, Callback callback) {
  registry_push(L, list->classes);
  registry_push(L, dispatcher_of(L)->idle_class);
  lua_rawseti(L, -2, list->slots.count + 1);
  lua_pop(L, 1);
  array_push(arena_of(L), list->slots, slot);
  instance_at(L, slot)->listed_at[callback] = list->slots.count;
}

static int reports_for(unsigned callbacks, Callback enter) {
  return (int)(callbacks >> enter) & (REPORT_ENTER | REPORT_STAY | REPORT_EXIT);
}

void dispatch_add(lua_State *L, int slot) {
  Instance *instance = instance_at(L, slot);
  unsigned callbacks = instance->class->callbacks;
  EACH_LISTED(callback) {
    instance->listed_at[callback] = 0;
    if (callbacks & 1U << callback) append(L, list_of(L, slot, callback), slot, callback);
  }
  if (!instance->class->is_system)
    script_listen(scene_of(L), instance->component,
                  reports_for(callbacks, CALLBACK_COLLISION_ENTER) |
                      (callbacks & 1U << CALLBACK_PRE_COLLISION ? REPORT_PRE_SOLVE : 0),
                  reports_for(callbacks, CALLBACK_TRIGGER_ENTER));
  dispatch_refresh(L, slot);
}

void dispatch_remove(lua_State *L, int slot) {
  EACH_LISTED(callback) {
    int position = instance_at(L, slot)->listed_at[callback];
    if (!position) continue;
    write_entry(L, slot, callback, false);
    list_of(L, slot, callback)->slots.items[position - 1] = 0;
    list_of(L, slot, callback)->gaps++;
  }
}

static void empty(lua_State *L, DispatchList *list) {
  lua_createtable(L, list->slots.count - list->gaps, 0);
  registry_set(L, list->selves);
  lua_createtable(L, list->slots.count - list->gaps, 0);
  registry_set(L, list->classes);
  list->slots.count = list->gaps = 0;
}

static void close_gaps(lua_State *L, DispatchList *list, Callback callback) {
  int count = list->slots.count;
  empty(L, list);
  for (int i = 0; i < count; i++) {
    int slot = list->slots.items[i];
    if (!slot) continue;
    append(L, list, slot, callback);
    write_entry(L, slot, callback, instance_runs(L, slot) && instance_at(L, slot)->gets_updates);
  }
}

void dispatch_invalidate(lua_State *L) { dispatcher_of(L)->is_stale = true; }

void dispatch_rebuild(lua_State *L) {
  Dispatcher *dispatcher = dispatcher_of(L);
  EACH_LISTED(callback) for (int kind = 0; kind < 2; kind++) empty(L, &dispatcher->lists[callback][kind]);
  array_each (instance, instances_of(L)->pool) memset(instance->listed_at, 0, sizeof instance->listed_at);
  for (int slot = instance_next(L, 0); slot; slot = instance_next(L, slot)) {
    instance_push_class(L, slot);
    class_find_callbacks(L, -1);
    lua_pop(L, 1);
    dispatch_add(L, slot);
  }
  dispatcher->is_stale = false;
}

// Scripts that a `start` spawns wait for the next tick.
static void start_pending(lua_State *L, Sorter *order) {
  Dispatcher *dispatcher = dispatcher_of(L);
  sorter_clear(order);
  array_each (slot, dispatcher->pending) {
    Instance *instance = instance_at(L, *slot);
    if (instance->is_pending) sorter_add(order, (uint64_t)instance->class->is_system << 62 | instance->serial, *slot);
    instance->is_pending = false;
  }
  dispatcher->pending.count = 0;
  sorter_sort(order);
  array_each (entry, order->entries) {
    if (!instance_runs(L, entry->value)) continue;
    instance_at(L, entry->value)->gets_updates = true;
    dispatch_refresh(L, entry->value);
    instance_start(L, entry->value);
  }
}

void dispatch_begin_tick(lua_State *L, Sorter *sorter) {
  Dispatcher *dispatcher = dispatcher_of(L);
  if (dispatcher->is_stale) dispatch_rebuild(L);
  EACH_LISTED(callback) {
    for (DispatchList *list = dispatcher->lists[callback]; list < dispatcher->lists[callback] + 2; list++)
      if (list->gaps * 2 > list->slots.count) close_gaps(L, list, callback);
  }
  start_pending(L, sorter);
}

// Calls the scripts from `first` to `last` with the loop on top of the stack, until one fails.
// Returns the position that it reached.
static int call_range(lua_State *L, const DispatchList *list, int first, int last) {
  lua_pushvalue(L, -1);
  registry_push(L, list->selves);
  registry_push(L, list->classes);
  lua_pushinteger(L, first);
  lua_pushinteger(L, last);

  lua_pushnumber(L, scene_time(scene_of(L)).dt);
  if (vm_pcall(L, 5, 0)) return last;
  registry_push(L, dispatcher_of(L)->get_position);
  lua_call(L, 0, 1);
  int reached = (int)CLAMP(lua_tointeger(L, -1), first, last);
  lua_pop(L, 1);
  int slot = list->slots.items[reached - 1];
  vm_report_error(L, slot ? instance_owner_name(L, slot) : NULL);
  return reached;
}

// The profile and the watchdog time scripts one by one. Lua's stack and allocations are the same either way.
static void call_updates(lua_State *L, const DispatchList *list, Callback callback) {
  Vm *vm = vm_of(L);
  int last = list->slots.count;
  if (last == 0) return;
  registry_push(L, dispatcher_of(L)->loops);
  lua_getfield(L, -1, callback_names[callback]);
  for (int position = 1; position <= last; position++) {
    int slot = list->slots.items[position - 1];
    if (!model_of(L)->profile.enabled && !watchdog_overdue(vm)) {
      position = call_range(L, list, position, last);
    } else if (slot && instance_runs(L, slot)) {
      int outer = instance_enter_profile(L, slot);
      call_range(L, list, position, position);
      profile_leave(&model_of(L)->profile, outer);
    }
  }
  lua_pop(L, 2);
}

static void call_draws(lua_State *L, const DispatchList *list, Callback callback, Canvas *canvas) {
  canvas->is_open = true;
  for (int i = 0, count = list->slots.count; i < count; i++) {
    int slot = list->slots.items[i];
    if (!slot || !instance_at(L, slot)->gets_updates || !instance_runs(L, slot)) continue;
    ComponentId component = instance_at(L, slot)->component;
    if (callback == CALLBACK_DRAW_UI) {
      draw_list_begin_ui(&canvas->draw_list);
    } else {
      draw_list_begin_object(&canvas->draw_list,
                             id_is_none(component) ? NO_OBJECT : component_object(scene_of(L), component));
    }
    registry_push(L, canvas->graphics);
    instance_call(L, slot, callback, 1);
  }
  canvas->is_open = false;
}

void dispatch_update(lua_State *L, Callback callback) {
  for (int kind = 0; kind < 2; kind++) call_updates(L, &dispatcher_of(L)->lists[callback][kind], callback);
}

void dispatch_draw(lua_State *L, Callback callback, Canvas *canvas) {
  for (int kind = 0; kind < 2; kind++) call_draws(L, &dispatcher_of(L)->lists[callback][kind], callback, canvas);
}
