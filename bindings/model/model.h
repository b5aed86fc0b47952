// The object model: descriptions, live objects and components, script classes and their instances.
//
// Unless it says otherwise, a function in this folder may raise a Lua error, and is called inside a protected call. An
// error in a script's callback is never raised: it is reported, and ends only that call.
#pragma once

#include "profile.h"
#include "scene.h"
#include "vm/arguments.h"

enum {
  TAG_OBJECT = TAG_OBJECT_MODEL,
  TAG_COMPONENT,
  TAG_RIGIDBODY,
  TAG_TYPE,
  TAG_DESCRIPTION,
  TAG_TIMER,
  TAG_HIT,
};

_Static_assert((int)TAG_HIT < (int)TAG_LIMIT, "a tag is an index into Shortcuts.indexing");

// The state of the object model. Each subsystem's struct is in the scene's arena, and most are private to one file.
typedef struct Model {
  Vm vm; // must be first, because model_of casts the Vm pointer
  Scene *scene;
  Arena *arena; // the scene's
  Assets *assets;
  PhysicsStepper *stepper;
  const Input *input; // of the current or the latest tick
  Profile profile;
  int recent_slot;              // only a hint for instance_slot, so it need not be in an arena
  struct CallSites *call_sites; // on the heap; NULL unless the game can be edited

  struct Classes *classes;
  struct CurrentScene *current_scene;
  struct Descriptions *descriptions;
  struct Dispatcher *dispatcher;
  struct Handles *handles;
  struct Hits *hits;
  struct Instances *instances;
  struct Origins *origins;
  struct Shaders *shaders;
  struct Timers *timers;
} Model;

static inline Model *model_of(lua_State *L) { return (Model *)vm_of(L); }
static inline Scene *scene_of(lua_State *L) { return model_of(L)->scene; }
static inline Arena *arena_of(lua_State *L) { return model_of(L)->arena; }
