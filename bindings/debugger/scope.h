// Runs Lua text so that it sees a frame's locals and upvalues, and can assign to them.
#pragma once

#include "debug_state.h"

// The text may also call these, which name what Lua has no syntax for.
#define OBJECT_FUNCTION "__object"       // (id)
#define COMPONENT_FUNCTION "__component" // (object, position from 1)
#define ENTRY_FUNCTION "__entry"         // (table, position from 1 in the order of `next`)
#define METATABLE_FUNCTION "__metatable" // (value)

// Runs an expression, or else statements, on a thread that is not the frame's. Pushes the results, and returns how many
// there are. It raises the text's errors.
int scope_run(Game *game, lua_State *L, int frame, const char *text);
// The same, pushing exactly one result.
void scope_push_value(Game *game, lua_State *L, int frame, const char *expression);

// Runs it for real during an event. An error is printed, and does not fail the step.
void scope_run_statement(Game *game, const DebugStatement *statement);
