#include "errors.h"

#include <stdarg.h>
#include <stdio.h>

#include "arguments.h"
#include "reports.h"
#include "source_text.h"
#include "watchdog.h"

// Finding a level of the stack takes time in proportion to its depth, so deep stacks are not searched to the end.
enum { LEVELS_SEARCHED = 200, TRACEBACK_LINES = 20 };
// Lua refuses to nest more than 200 calls through C, and a game that works stays far below this many.
enum { RUNAWAY_NESTING = 150 };

PlacePrefix place_prefix(const char *file, int line) {
  PlacePrefix prefix = {""};
  if (file[0]) snprintf(prefix.text, sizeof prefix.text, line > 0 ? "%s:%d: " : "%s: ", file, line);
  return prefix;
}

// The chunks of built-in Lua have names that begin with '='.
static bool is_from_file(const lua_Debug *frame) { return frame->source[0] == '@'; }

static ScriptPlace place_in(const lua_Debug *frame, int line) {
  ScriptPlace place = {.line = line};
  snprintf(place.file, sizeof place.file, "%s", frame->source + 1);
  return place;
}

// Moves `*level` outwards until it is at a call of one of the user's functions.
static bool find_script_frame(lua_State *L, int *level, lua_Debug *frame) {
  for (; *level < LEVELS_SEARCHED && lua_getstack(L, *level, frame); ++*level) {
    lua_getinfo(L, "Slnu", frame);
    if (is_from_file(frame)) return true;
  }
  return false;
}

ScriptPlace vm_current_place(lua_State *L) {
  lua_Debug frame;
  int level = 0;
  return find_script_frame(L, &level, &frame) ? place_in(&frame, frame.currentline) : (ScriptPlace){0};
}

ScriptPlace vm_function_place(lua_State *L, int index) {
  lua_Debug frame;
  if (!lua_isfunction(L, index)) return (ScriptPlace){0};
  lua_pushvalue(L, index);
  lua_getinfo(L, ">S", &frame);
  return is_from_file(&frame) ? place_in(&frame, frame.linedefined) : (ScriptPlace){0};
}

static _Noreturn void raise_top(lua_State *L) {
  lua_error(L);
  __builtin_unreachable();
}

void vm_error(lua_State *L, const char *format, ...) {
  char message[MESSAGE_MAX];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  ScriptPlace place = vm_current_place(L);
  PlacePrefix prefix = place_prefix(place.file, place.line);
  vm_reserve_stack(L, 2);
  lua_pushfstring(L, "%s%s", prefix.text, message);
  raise_top(L);
}

// Lua names a function after the variable that it was called through, which means nothing if the engine called it.
static bool is_named_by_script(lua_State *L, int level, const lua_Debug *frame) {
  lua_Debug caller;
  return frame->name && lua_getstack(L, level + 1, &caller) && lua_getinfo(L, "S", &caller) && is_from_file(&caller);
}

static void append_call(lua_State *L, char *traceback, const lua_Debug *frame, bool is_named) {
  size_t length = strlen(traceback), room = TRACEBACK_MAX - length;
  char *end = traceback + length;
  PlacePrefix prefix = place_prefix(frame->source + 1, frame->currentline);
  DeclaredName declared = declared_function(source_text_of(L, frame->source + 1), frame->linedefined, frame->nparams);
  if (strcmp(frame->what, "main") == 0) {
    snprintf(end, room, "%sin the file's top level\n", prefix.text);
  } else if (declared.text[0]) {
    snprintf(end, room, "%sin '%s'\n", prefix.text, declared.text);
  } else if (is_named) {
    snprintf(end, room, "%sin '%.60s'\n", prefix.text, frame->name);
  } else {
    snprintf(end, room, "%sin the function at line %d\n", prefix.text, frame->linedefined);
  }
}

void failure_take_stack(Failure *failure, lua_State *L) {
  failure->place = vm_current_place(L);
  failure->traceback[0] = '\0';
  lua_Debug frame;
  for (int level = 0, lines = 0; lines < TRACEBACK_LINES && find_script_frame(L, &level, &frame); level++, lines++)
    append_call(L, failure->traceback, &frame, is_named_by_script(L, level, &frame));
}

static void remember_stack(lua_State *L) {
  Reports *reports = vm_of(L)->reports;
  failure_take_stack(&reports->caught, L);
  reports->caught.cause = vm_of(L)->protected_calls > RUNAWAY_NESTING ? CAUSE_NESTING : CAUSE_OTHER;
}

static void remember_error(lua_State *L) {
  Reports *reports = vm_of(L)->reports;
  // A script's pcall may have caught the rethrown error, leaving `rethrown` set when an unrelated error arrives.
  const char *text = lua_type(L, 1) == LUA_TSTRING ? lua_tostring(L, 1) : "";
  if (!reports->rethrown || strncmp(text, reports->caught.message, MESSAGE_MAX - 1) != 0) remember_stack(L);
  snprintf(reports->caught.message, MESSAGE_MAX, "%s", text);
  reports->rethrown = false;
}

static int handle_passing_error(lua_State *L) {
  remember_error(L);
  watchdog_note_error(L, false);
  return 1;
}

static int error_to_text(lua_State *L) {
  if (lua_isstring(L, 1)) {
    lua_tostring(L, 1);
  } else if (!luaL_callmeta(L, 1, "__tostring") || lua_type(L, -1) != LUA_TSTRING) {
    TypeName type = describe_type(L, 1);
    lua_pushfstring(L, "%s was raised as an error", type.text);
  }
  return 1;
}

static int handle_error(lua_State *L) {
  remember_error(L);
  watchdog_note_error(L, true);
  return error_to_text(L);
}

// No script can reach the handlers, so they may be bare C functions, which cost no allocation.
static bool call_with_handler(lua_State *L, lua_CFunction handler, int argument_count, int result_count) {
  watchdog_before_call(L);
  int base = stack_count(L) - argument_count;
  stack_insert(L, base, &(ValueHead){{.function = handler}, VALUE_LIGHT_C_FUNCTION});
  Vm *vm = vm_of(L);
  vm->protected_calls++;
  int status = lua_pcall(L, argument_count, result_count, base);
  vm->protected_calls--;
  if (status == LUA_ERRMEM) vm->reports->caught.cause = CAUSE_MEMORY;
  stack_remove(L, base);
  if (status != LUA_OK) watchdog_explain_failure(L);
  return status == LUA_OK;
}

bool vm_pcall(lua_State *L, int argument_count, int result_count) {
  return call_with_handler(L, handle_error, argument_count, result_count);
}

bool vm_try(lua_State *L, int argument_count, int result_count) {
  return call_with_handler(L, handle_passing_error, argument_count, result_count);
}

bool vm_try_as_compiler(lua_State *L, int argument_count, int result_count) {
  unsigned outer = watchdog_enter_compiler(vm_of(L));
  bool succeeded = vm_try(L, argument_count, result_count);
  watchdog_leave(vm_of(L), outer);
  return succeeded;
}

static void call_and_leave(lua_State *L, int argument_count, int result_count, unsigned outer) {
  bool succeeded = vm_try(L, argument_count, result_count);
  watchdog_leave(vm_of(L), outer);
  if (!succeeded) vm_rethrow(L);
}

void vm_call_as_engine(lua_State *L, int argument_count, int result_count) {
  call_and_leave(L, argument_count, result_count, watchdog_enter_engine(vm_of(L)));
}

void vm_call_as_script(lua_State *L, int argument_count, int result_count) {
  call_and_leave(L, argument_count, result_count, watchdog_enter_script(vm_of(L)));
}

void vm_rethrow(lua_State *L) {
  vm_of(L)->reports->rethrown = true;
  raise_top(L);
}

void vm_report_error(lua_State *L, const char *object) { reports_add(L, object); }

void vm_report_coroutine_error(lua_State *L, lua_State *coroutine, const char *object) {
  watchdog_note_error(coroutine, true);
  lua_pushcfunction(L, error_to_text);
  lua_xmove(coroutine, L, 1);
  lua_pcall(L, 1, 1, 0);
  remember_stack(coroutine);
  if (lua_status(coroutine) == LUA_ERRMEM) vm_of(L)->reports->caught.cause = CAUSE_MEMORY;
  watchdog_explain_failure(L);
  reports_add(L, object);
}
