// Raising errors at the script's line, catching them, and reporting them to the user.
#pragma once

#include "vm.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// Raises "file:line: message" for the innermost line of the user's scripts. The format is printf's.
_Noreturn void vm_error(lua_State *L, const char *format, ...) PRINTF_LIKE(2);

typedef struct ScriptPlace {
  char file[256]; // "" if no script is running
  int line;
} ScriptPlace;

typedef struct PlacePrefix {
  char text[sizeof(ScriptPlace) + 16];
} PlacePrefix;

// "file:line: ", or as much of it as is known.
PlacePrefix place_prefix(const char *file, int line);

// The innermost line of the user's scripts on the stack.
ScriptPlace vm_current_place(lua_State *L);
// Where the function at `index` is defined.
ScriptPlace vm_function_place(lua_State *L, int index);

// Prints "file:line: warning: message", unless this very warning was given before.
void vm_warn(lua_State *L, const ScriptPlace *place, const char *format, ...) PRINTF_LIKE(3);
// The same for something that release 0.1.0 accepted in silence. `perigee check` prints it, but still succeeds.
void vm_advise(lua_State *L, const ScriptPlace *place, const char *message);

// Like lua_pcall. On failure it leaves the error's text pushed, and remembers the traceback for vm_report_error.
bool vm_pcall(lua_State *L, int argument_count, int result_count);

// Pops the error that vm_pcall left, prints it, and fails the current load, tick or reload, which still runs to its
// end. `object` names whose script it was, or is NULL.
void vm_report_error(lua_State *L, const char *object);

// The same for a coroutine whose vm_resume has just failed.
void vm_report_coroutine_error(lua_State *L, lua_State *coroutine, const char *object);

// For a caller that must tidy up before an error passes through it. Like lua_pcall, but if it returns false, the
// caller goes on to vm_rethrow, which raises the same value with its original traceback.
bool vm_try(lua_State *L, int argument_count, int result_count);
_Noreturn void vm_rethrow(lua_State *L);
// Like vm_try, for a compiler that is written in Lua. Only a share of its time counts.
bool vm_try_as_compiler(lua_State *L, int argument_count, int result_count);

// Like lua_call, for engine work such as building a scene, whose time is not charged as the script's.
void vm_call_as_engine(lua_State *L, int argument_count, int result_count);
// Like lua_call, for a script's function that the engine calls while it builds. Its time does count.
void vm_call_as_script(lua_State *L, int argument_count, int result_count);
