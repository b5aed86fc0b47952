// How much of the scene each call in the source has made, which says whose values a change there would change.
#pragma once

#include "model/call_sites.h"
#include "model/model.h"

// Zero-initialise one.
typedef struct CallUsage {
  KeyMap copies; // by call_path_key: how many objects and components those calls made
  KeyMap roots;  // by call_key: how many objects it made, other than descendants of those
} CallUsage;

// `L` is the game's inspection thread, here and below.
void call_usage_count(CallUsage *usage, lua_State *L);
void call_usage_free(CallUsage *usage);

// Names a call in the source, whatever led to it.
uint64_t call_key(const CallSite *site);
// Names a call together with the calls further in. `inner` is the key of those, or 0.
uint64_t call_path_key(uint64_t inner, const CallSite *site);

// The site that made the description on top of the stack, which is popped; 0 if it is anything else.
int site_of_description(lua_State *L);
// Whether the function's file has been saved since it was compiled.
bool function_is_stale(lua_State *L, const SourceFunction *function);
// Whether a call on the object's stack is not on that of its parent.
bool call_made_root(lua_State *L, ObjectId object, const CallSite *site);
