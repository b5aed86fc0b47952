#include "watchdog.h"

#include <math.h>
#include <stdio.h>

#include "clock.h"
#include "object.h"

// After a stop, each later callback may run at least this many instructions.
enum { INSTRUCTIONS_PER_CLOCK_READ = 1000 };
enum { SAMPLES_PER_LIMIT = 20, MIN_SAMPLE_MS = 1, MAX_SAMPLE_MS = 50 };
enum { MAX_EXCUSED_DESCRIPTIONS = 2 * SCENE_MAX_OBJECTS };

static double allowance_ms(const Vm *vm) { return ldexp(vm->watchdog->timeout * 1000, -vm->watchdog->stops - 1); }

static bool must_stop(Vm *vm) {
  Watchdog *watchdog = vm->watchdog;
  if (watchdog->stops == 0 || watchdog->lateness >= LONG_OVERDUE) return true;
  if (++watchdog->instructions < INSTRUCTIONS_PER_CLOCK_READ) return false;
  watchdog->instructions = 0;
  return clock_thread_ms() - watchdog->callback_start_ms > allowance_ms(vm);
}

static void begin_stop(lua_State *L) {
  Vm *vm = vm_of(L);
  Watchdog *watchdog = vm->watchdog;
  Failure *failure = &watchdog->failure;
  failure_take_stack(failure, L);
  PlacePrefix prefix = place_prefix(failure->place.file, failure->place.line);
  snprintf(failure->message, sizeof failure->message,
           watchdog->stops == 0 ? "%sstopped after %g s of script time: is this an endless loop? (see --timeout)"
                                : "%sstopped too, since scripts had already used their %g s",
           prefix.text, vm->watchdog->timeout);
  const HookClient *client = &watchdog->client;
  if (client->listener) client->listener->on_error(client->context, L, failure->message, true);
  watchdog->stops++;
  watchdog->stops_ever++;
  watchdog->stopping = true;
  watchdog->delivered = false;
}

static void on_instruction(lua_State *L, lua_Debug *frame);

// The timer's interrupt may set the hook at any moment, so whether the update is overdue is checked last.
static void set_hook(lua_State *L) {
  const Vm *vm = vm_of(L);
  int mask = vm->watchdog->client.mask;
  if (!watchdog_overdue(vm)) lua_sethook(L, watchdog_client_hook, mask, 1);
  if (watchdog_overdue(vm)) lua_sethook(L, on_instruction, mask | LUA_MASKCOUNT, 1);
}

static void tell_client(lua_State *L, const lua_Debug *event) {
  const HookClient *client = &vm_of(L)->watchdog->client;
  if (client->mask & 1 << event->event) client->listener->on_hook(client->context, L, event->event == LUA_HOOKLINE);
}

// A coroutine keeps its hook while it is suspended, so it may have one that is no longer wanted.
void watchdog_client_hook(lua_State *L, lua_Debug *event) {
  vm_of(L)->watchdog->client.mask ? tell_client(L, event) : set_hook(L);
}

static void on_instruction(lua_State *L, lua_Debug *frame) {
  Vm *vm = vm_of(L);
  if (!vm->watchdog->stopping) tell_client(L, frame);
  if (!watchdog_overdue(vm)) set_hook(L); // the hook was left on a coroutine by an earlier update
  if (!watchdog_overdue(vm) || frame->event != LUA_HOOKCOUNT) return;
  atomic_store_explicit(&vm->watchdog->has_progressed, true, memory_order_relaxed);
  if (!vm->watchdog->stopping && !must_stop(vm)) return;
  lua_getinfo(L, "S", frame);
  if (strcmp(frame->source, DISPATCH_CHUNK_NAME) == 0) return;
  if (!vm->watchdog->stopping) begin_stop(L);
  // An xpcall's handler would run inside this hook, where nothing could stop it. Lua raises this very text as a memory
  // error, for which it calls no handler.
  lua_pushliteral(L, "not enough memory");
  lua_error(L);
}

// Nothing here allocates, and the interrupted code is never returned to.
static _Noreturn void exit_stuck(Vm *vm) {
  Failure *failure = &vm->watchdog->failure;
  failure_take_stack(failure, vm->running);
  failure_print(&(GameError){failure->place.file, failure->place.line,
                             "stuck in a call that cannot be stopped, such as a pattern match (see --timeout)", "",
                             failure->traceback});
  fatal("the game cannot go on");
}

static bool take_sample(void *context, double elapsed_ms) {
  Watchdog *watchdog = ((Vm *)context)->watchdog;
  TimeSample sample = {watchdog->update,       elapsed_ms,
                       watchdog->is_paused,    watchdog->build,
                       watchdog->descriptions, atomic_exchange(&watchdog->has_progressed, false)};
  if (!time_budget_add(&watchdog->budget, sample)) return false;
  watchdog->verdict = (int)watchdog->budget.lateness;
  watchdog->late_update = sample.update;
  return true;
}

static void interrupt(void *context) {
  Vm *vm = context;
  Watchdog *watchdog = vm->watchdog;
  if (watchdog->late_update != watchdog->update) return;
  if (watchdog->verdict == STUCK) exit_stuck(vm);
  watchdog->lateness = watchdog->verdict;
  set_hook(vm->running);
}

void watchdog_open(Vm *vm, double timeout) {
  Watchdog *watchdog = vm->watchdog;
  watchdog->timeout = timeout;
  watchdog->budget.limit_ms = timeout * 1000;
  if (timeout == 0) return;
  double period_ms = CLAMP(timeout * 1000 / SAMPLES_PER_LIMIT, MIN_SAMPLE_MS, MAX_SAMPLE_MS);
  watchdog->timer = cpu_timer_start(period_ms, (CpuTimerCallbacks){take_sample, interrupt, vm});
  if (!watchdog->timer) fatal("the system has no thread to spare");
}

void watchdog_close(Vm *vm) { cpu_timer_stop(vm->watchdog->timer); }

static void push_failure(lua_State *L) {
  Vm *vm = vm_of(L);
  vm->reports->caught = vm->watchdog->failure;
  vm->watchdog->delivered = true;
  vm_push_string(L, vm->watchdog->failure.message);
}

// Reports a stop that never reached the engine as an error. That happens when a callback ends in `return pcall(...)`,
// which catches the error and has no further instruction at which to raise it again.
static void finish_stop(Vm *vm) {
  if (vm->watchdog->stopping && !vm->watchdog->delivered) {
    push_failure(vm->main);
    vm_report_error(vm->main, NULL);
  }
  vm->watchdog->stopping = false;
}

void watchdog_begin(Vm *vm) {
  Watchdog *watchdog = vm->watchdog;
  watchdog->stops = 0;
  atomic_store_explicit(&watchdog->descriptions, 0, memory_order_relaxed);
  watchdog_enter_script(vm);
  watchdog_pause(vm, false);
  if (watchdog->client.mask) set_hook(vm->running);
  watchdog->update++;
  cpu_timer_arm(watchdog->timer);
}

void watchdog_end(Vm *vm) {
  cpu_timer_arm(NULL);
  vm->watchdog->update++;
  if (!watchdog_overdue(vm)) return;
  finish_stop(vm);
  vm->watchdog->lateness = ON_TIME;
  lua_sethook(vm->main, NULL, 0, 0);
}

void watchdog_begin_nested(Vm *vm, lua_State *L, OuterUpdate *outer) {
  Watchdog *watchdog = vm->watchdog;
  bool is_under_way = watchdog->update % 2 == 1;
  watchdog->update += is_under_way; // From here on, an interrupt that was meant for the outer update is ignored.
  *outer = (OuterUpdate){is_under_way,         watchdog->is_paused, watchdog->is_disabled, watchdog->stopping,
                         watchdog->delivered,  watchdog->build,     watchdog->lateness,    watchdog->stops,
                         watchdog->stops_ever, watchdog->client,    vm->running,           watchdog->failure};
  watchdog->client = (HookClient){0};
  watchdog->is_disabled = watchdog->stopping = false;
  watchdog->lateness = ON_TIME;
  vm->running = L;
  watchdog_begin(vm);
}

void watchdog_end_nested(Vm *vm, const OuterUpdate *outer) {
  Watchdog *watchdog = vm->watchdog;
  watchdog->update += outer->is_under_way ? 2 : 1;
  if (!outer->is_under_way) cpu_timer_arm(NULL);
  watchdog->is_paused = outer->is_paused;
  watchdog->is_disabled = outer->is_disabled;
  watchdog->stopping = outer->stopping;
  watchdog->delivered = outer->delivered;
  watchdog->build = outer->build;
  watchdog->lateness = outer->lateness;
  watchdog->stops = outer->stops;
  watchdog->stops_ever = outer->stops_ever;
  watchdog->client = outer->client;
  watchdog->failure = outer->failure;
  vm->running = outer->running;
}

unsigned watchdog_enter_engine(Vm *vm) {
  Watchdog *watchdog = vm->watchdog;
  unsigned outer = atomic_load_explicit(&watchdog->build, memory_order_relaxed);
  if (!outer) watchdog_leave(vm, ++watchdog->builds);
  return outer;
}

void watchdog_note_description(Vm *vm) {
  unsigned count = atomic_load_explicit(&vm->watchdog->descriptions, memory_order_relaxed);
  if (count < MAX_EXCUSED_DESCRIPTIONS)
    atomic_store_explicit(&vm->watchdog->descriptions, count + 1, memory_order_relaxed);
}

static void follow(Vm *vm, lua_State *running) {
  vm->running = running;
  if (watchdog_overdue(vm) || vm->watchdog->client.mask) set_hook(running);
}

void watchdog_resume(Vm *vm, lua_State *coroutine) {
  const HookClient *client = &vm->watchdog->client;
  if (client->listener) client->listener->on_resume(client->context, vm->running, coroutine);
  follow(vm, coroutine);
}

void watchdog_return(Vm *vm, lua_State *resumer) {
  const HookClient *client = &vm->watchdog->client;
  if (client->listener) client->listener->on_return(client->context, resumer, vm->running);
  follow(vm, resumer);
}

void watchdog_set_client_mask(Vm *vm, int mask) {
  vm->watchdog->client.mask = mask;
  if (vm->watchdog->update % 2 == 1) set_hook(vm->running);
}

void watchdog_note_error(lua_State *L, bool is_final) {
  const Watchdog *watchdog = vm_of(L)->watchdog;
  if (!watchdog->client.listener || watchdog->stopping) return; // begin_stop has told of a timeout
  const char *message = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "an error that is not a string";
  watchdog->client.listener->on_error(watchdog->client.context, L, message, is_final);
}

static bool is_inside_script(lua_State *L) {
  if (L != vm_of(L)->main) return true;
  lua_Debug frame;
  for (int level = 0; lua_getstack(L, level, &frame); level++)
    if (lua_getinfo(L, "S", &frame) && strcmp(frame.what, "C") != 0) return true;
  return false;
}

void watchdog_before_call(lua_State *L) {
  Vm *vm = vm_of(L);
  const HookClient *client = &vm->watchdog->client;
  if (client->mask && !is_inside_script(L)) client->listener->on_engine_call(client->context);
  if (!watchdog_overdue(vm) || is_inside_script(L)) return;
  finish_stop(vm);
  vm->watchdog->callback_start_ms = clock_thread_ms();
  vm->watchdog->instructions = 0;
}

void watchdog_explain_failure(lua_State *L) {
  if (!vm_of(L)->watchdog->stopping) return;
  lua_pop(L, 1);
  push_failure(L);
}

bool watchdog_has_killed(lua_State *coroutine) {
  return lua_status(coroutine) == LUA_ERRMEM && lua_gethook(coroutine) == on_instruction;
}
