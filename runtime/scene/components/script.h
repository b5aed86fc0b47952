// The scene's side of a script component.
#pragma once

#include "state.h"

typedef struct Script {
  Component base;
  int slot;
  int collision_reports, trigger_reports; // the REPORT_ flags that it listens to
  bool known_running;                     // what its owner was last told
  bool announced;                         // its owner has seen it added
  bool queued;                            // in the scene's toggled_scripts
  OwedExitList owed_exits;
} Script;

static inline bool is_script(const Component *component) { return component->type == &script_type; }
