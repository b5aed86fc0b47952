// The lifecycle of a script instance, from the creation of its `self` to its release. An instance is identified by its
// slot, and slot 0 means none.
#pragma once

#include "classes.h"
#include "pool.h"

// A live script: a component or a system. Slots count from 1.
typedef struct Instance {
  ScriptClass *class;    // NULL while the slot is vacant
  ComponentId component; // none for a system
  struct Timer *timers;
  uint64_t serial;                         // in creation order
  int previous, next;                      // the slots of its class's other instances, in creation order
  int position;                            // among the parts of the description that made it; see origins.h
  int listed_at[LAST_LISTED_CALLBACK + 1]; // its positions in the dispatch lists, from 1; 0 where it is not listed
  bool enabled, destroyed;
  bool had_awake, had_start, had_on_destroy;
  bool had_on_enable; // and no onDisable since
  bool gets_updates;  // a tick has begun while it was running
  bool is_pending;    // it will get updates from the next tick on
} Instance;

typedef struct Instances {
  POOL(Instance) pool;
  IntArray systems; // slots, in listed order
  uint64_t last_serial;
  RegistryKey selves; // slot -> `self`
  RegistryKey slots;  // `self` -> slot
  RegistryKey names;  // a list of the callbacks' names, and then "__index"
} Instances;

static inline Instances *instances_of(lua_State *L) { return model_of(L)->instances; }
// Anything that may spawn a script moves the instances, so do not keep the pointer across it.
static inline Instance *instance_at(lua_State *L, int slot) { return &instances_of(L)->pool.items[slot]; }
static inline void instance_push_self(lua_State *L, int slot) { registry_get_at(L, instances_of(L)->selves, slot); }

// Like instance_slot, but it also gives 0 unless this is the script that was last asked for or the next one. Scripts
// mostly run in the order of their slots, and two guesses are far cheaper than hashing an address.
static inline int instance_guess_slot(lua_State *L, const ValueHead *self) {
  const ValueHead *selves = self->tag == VALUE_TABLE ? registry_peek(L, instances_of(L)->selves) : NULL;
  int *recent = &model_of(L)->recent_slot;
  for (int slot = *recent + 1; selves && slot >= *recent; slot--) {
    const ValueHead *guess = table_peek_item(selves, slot);
    if (guess && guess->as.object == self->as.object) return *recent = slot;
  }
  return 0;
}

void instances_open(lua_State *L);
// Mixes the plain data on each `self` into the hash. It allocates nothing in the VM, and raises nothing.
uint64_t instances_hash(lua_State *L, uint64_t hash);

// Makes `self` from the description at an absolute index, and calls nothing. The object is NO_OBJECT for a system.
int instance_create(lua_State *L, int description, ObjectId object);
// Calls `awake` and `onEnable`, unless it has been destroyed meanwhile.
void instance_awaken(lua_State *L, int slot);
// Calls `start`, unless it has been called already.
void instance_start(lua_State *L, int slot);
void instance_set_enabled(lua_State *L, int slot, bool enabled);
void instance_destroy(lua_State *L, int slot);
// Calls `onDestroy`.
void instance_call_on_destroy(lua_State *L, int slot);
void instance_release(lua_State *L, int slot);

// Call this after any edit that may have started, stopped or destroyed scripts. It calls `onEnable` and `onDisable`.
void instances_follow_scene(lua_State *L);

bool instance_runs(lua_State *L, int slot);
// Returns the slot of the `self` at `index`, or 0 for any other value or a released script.
int instance_slot(lua_State *L, int index);
// Walks the living scripts: components in creation order, then systems. Start with 0.
int instance_next(lua_State *L, int slot);

// Pushes the method and `self` and returns true, or pushes nothing.
bool instance_push_method(lua_State *L, int slot, const char *name);
// The same for a callback.
bool instance_push_callback(lua_State *L, int slot, Callback callback);
// Calls the callback, if there is one, with the arguments on top of the stack, which it pops. Reports an error.
void instance_call(lua_State *L, int slot, Callback callback, int argument_count);
// The name that error reports give: that of the script's object, or of a system's class.
const char *instance_owner_name(lua_State *L, int slot);
void instance_push_class(lua_State *L, int slot);
// Makes it an instance of the class that its description now has, which is of the same kind.
void instance_follow_class(lua_State *L, int slot);

// Counts time for the script's class, until profile_leave is given the result.
static inline int instance_enter_profile(lua_State *L, int slot) {
  const ScriptClass *class = instance_at(L, slot)->class;
  return profile_enter(&model_of(L)->profile, class, class->name);
}

// Calls the function below the arguments on the script's behalf, and reports its error.
void instance_run(lua_State *L, int slot, int argument_count);
