// Stops scripts that run for too long in one update: a load, a tick or a reload. This is the only code that sets Lua's
// debug hook. It sets none until an update is overdue or the debugger asks for events, so scripts usually run at full
// speed.
//
// The callback that is running then is stopped: every further instruction raises an error, until none of its frames is
// left. The callbacks after it still run, each within an allowance that halves with every stop. If even that goes on
// for too long, they are stopped at their first instruction.
#pragma once

#include <stdatomic.h>

#include "cpu_timer.h"
#include "reports.h"
#include "time_budget.h"

// The engine's own loop over the scripts, which is never stopped.
#define DISPATCH_CHUNK_NAME "=dispatch"

// How the debugger follows scripts. None of these calls may allocate in the VM or leave anything on a stack.
typedef struct HookListener {
  void (*on_hook)(void *context, lua_State *L, bool is_line);
  // The engine is about to call a script while none is running. This is reported only while there is a hook.
  void (*on_engine_call)(void *context);
  void (*on_resume)(void *context, lua_State *resumer, lua_State *coroutine);
  void (*on_return)(void *context, lua_State *resumer, lua_State *coroutine);
  // The frames of `L` have not yet been unwound. Unless `is_final`, a script's pcall may still catch the error.
  void (*on_error)(void *context, lua_State *L, const char *message, bool is_final);
} HookListener;

typedef struct HookClient {
  const HookListener *listener; // NULL unless something is being debugged
  void *context;
  int mask; // the events that on_hook is called for, as for lua_sethook
} HookClient;

typedef struct Watchdog {
  double timeout; // in seconds; 0 for none
  bool is_disabled;
  CpuTimer *timer;
  HookClient client;

  // The scripts' thread writes these, and the timer's thread reads them into a TimeSample.
  atomic_uint update, build, descriptions;
  atomic_bool is_paused, has_progressed;

  // The timer's thread writes these. The verdict names its update, since the interrupt may arrive during a later one.
  TimeBudget budget;
  atomic_uint late_update;
  atomic_int verdict;

  atomic_int lateness; // of the current update, as the scripts' thread knows it
  unsigned builds;     // counts them, to number the next
  int stops;           // in the current update
  int stops_ever;
  double callback_start_ms; // in processor time
  int instructions;         // since the clock was last read
  bool stopping;            // the running callback is being stopped
  bool delivered;           // `failure` has reached the engine as an error
  Failure failure;
} Watchdog;

void watchdog_open(Vm *vm, double timeout);
void watchdog_close(Vm *vm);

// Call these around each update.
void watchdog_begin(Vm *vm);
void watchdog_end(Vm *vm);

// What an update that is under way needs in order to go on after a nested one.
typedef struct OuterUpdate {
  bool is_under_way, is_paused, is_disabled, stopping, delivered;
  unsigned build;
  int lateness, stops, stops_ever;
  HookClient client;
  lua_State *running;
  Failure failure;
} OuterUpdate;

// Call these around code that runs on `L` for the debugger, whether or not an update is under way. That code has a time
// limit of its own, and the client hears nothing of it.
void watchdog_begin_nested(Vm *vm, lua_State *L, OuterUpdate *outer);
void watchdog_end_nested(Vm *vm, const OuterUpdate *outer);

static inline bool watchdog_overdue(const Vm *vm) {
  return atomic_load_explicit(&vm->watchdog->lateness, memory_order_relaxed) != ON_TIME;
}

// No time counts while it is paused.
static inline void watchdog_pause(Vm *vm, bool paused) {
  atomic_store_explicit(&vm->watchdog->is_paused, paused || vm->watchdog->is_disabled, memory_order_relaxed);
}

// Building a large scene or map takes long, and is not the script's time. These say whose work begins, and return a
// value for watchdog_leave, which must be called whether or not that work raises an error.
unsigned watchdog_enter_engine(Vm *vm);

static inline void watchdog_leave(Vm *vm, unsigned outer) {
  atomic_store_explicit(&vm->watchdog->build, outer, memory_order_relaxed);
}

static inline unsigned watchdog_enter(Vm *vm, unsigned build) {
  unsigned outer = atomic_load_explicit(&vm->watchdog->build, memory_order_relaxed);
  watchdog_leave(vm, build);
  return outer;
}

static inline unsigned watchdog_enter_script(Vm *vm) { return watchdog_enter(vm, 0); }
static inline unsigned watchdog_enter_compiler(Vm *vm) { return watchdog_enter(vm, BUILD_COMPILER); }

// Credits the script with the time that it takes to describe one more object of a scene.
void watchdog_note_description(Vm *vm);

// These set Vm.running. Every switch between coroutines goes through them.
void watchdog_resume(Vm *vm, lua_State *coroutine);
void watchdog_return(Vm *vm, lua_State *resumer);

// Changes the events that the client gets, from the next instruction on.
void watchdog_set_client_mask(Vm *vm, int mask);
// The hook while only the client needs one. See hook_call.c.
void watchdog_client_hook(lua_State *L, lua_Debug *event);
// Calls the client's on_error for the error on top of `L`.
void watchdog_note_error(lua_State *L, bool is_final);

// Call this before the engine calls or resumes a script.
void watchdog_before_call(lua_State *L);
// Call this after that has failed, with the error on top of `L`. If the script was stopped, the error becomes one that
// says so.
void watchdog_explain_failure(lua_State *L);

// Whether the coroutine died by being stopped. Lua calls no hook in it again, so its __close handlers must not run.
bool watchdog_has_killed(lua_State *coroutine);
