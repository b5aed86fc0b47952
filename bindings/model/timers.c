#include "timers.h"

#include "instances.h"
#include "vm/suggest.h"

// A repeating timer may fire several times in a tick. If that would exceed this many calls, it fires once per tick.
enum { MAX_CALLS_PER_TICK = 64, UNSCHEDULED = -1 };

typedef ARRAY(Timer *) TimerHeap; // the earliest is first

typedef struct Timers {
  TimerHeap scaled, unscaled;
  int64_t next_sequence;
  bool are_running;
  Timer *resumed;       // the coroutine from self:run that is executing
  lua_State *coroutine; // and its thread
  RegistryKey metatable, tween_owners;
} Timers;

static Timers *timers_of(lua_State *L) { return model_of(L)->timers; }

int timers_count(lua_State *L) { return timers_of(L)->scaled.count + timers_of(L)->unscaled.count; }
RegistryKey timers_tween_owners(lua_State *L) { return timers_of(L)->tween_owners; }

static TimerHeap *heap_of(lua_State *L, const Timer *timer) {
  return timer->is_unscaled ? &timers_of(L)->unscaled : &timers_of(L)->scaled;
}

const char *timer_kind_name(TimerKind kind) {
  static const char *const names[] = {"after", "every", "run", "tween"};
  return names[kind];
}

TimerClock timer_clock(lua_State *L, const Timer *timer) {
  SceneTime time = scene_time(scene_of(L));
  return timer->is_unscaled ? (TimerClock){time.unscaled_now, time.unscaled_dt} : (TimerClock){time.now, time.dt};
}

static bool is_before(const Timer *a, const Timer *b) {
  double due_a = a->since + a->interval, due_b = b->since + b->interval;
  if (due_a != due_b) return due_a < due_b;
  return a->sequence < b->sequence;
}

// Moves it up or down the heap from its position.
static void sift(TimerHeap *timers, Timer *timer) {
  Timer **heap = timers->items;
  for (;;) {
    int here = timer->position, other = 2 * here + 1;
    if (other + 1 < timers->count && is_before(heap[other + 1], heap[other])) other++;
    if (here > 0 && is_before(timer, heap[(here - 1) / 2])) {
      other = (here - 1) / 2;
    } else if (other >= timers->count || !is_before(heap[other], timer)) {
      heap[here] = timer;
      return;
    }
    heap[here] = heap[other];
    heap[here]->position = here;
    timer->position = other;
  }
}

static void unschedule(lua_State *L, Timer *timer) {
  if (timer->position == UNSCHEDULED) return;
  Timer *last = array_pop(*heap_of(L, timer));
  last->position = timer->position;
  if (last != timer) sift(heap_of(L, timer), last);
  timer->position = UNSCHEDULED;
}

static void schedule(lua_State *L, Timer *timer, double since) {
  TimerHeap *heap = heap_of(L, timer);
  unschedule(L, timer);
  timer->since = since;
  timer->position = heap->count;
  array_push(arena_of(L), *heap, timer);
  sift(heap, timer);
}

// A timer that is started while timers are running is delayed if necessary, so that it is not due before the next tick.
static void schedule_from_now(lua_State *L, Timer *timer) {
  TimerClock clock = timer_clock(L, timer);
  bool too_soon = timers_of(L)->are_running && timer->interval < clock.dt / 2;
  schedule(L, timer, too_soon ? clock.now + clock.dt / 2 - timer->interval : clock.now);
}

static void stop_waiting(Timer *waiter) {
  if (!waiter->awaited) return;
  Timer **link = &waiter->awaited->first_waiter;
  while (*link != waiter) link = &(*link)->next_waiter;
  *link = waiter->next_waiter;
  waiter->awaited = NULL;
}

// They go on in the same tick if they can, so that a sequence of tweens has no gaps.
static void release_waiters(lua_State *L, Timer *timer) {
  for (Timer *waiter; (waiter = timer->first_waiter);) {
    stop_waiting(waiter);
    waiter->has_outcome = true;
    waiter->outcome = timer->has_completed;
    schedule(L, waiter, timer_clock(L, waiter).now);
  }
}

void timer_end(lua_State *L, Timer *timer, bool has_completed) {
  if (!timer->slot) return;
  unschedule(L, timer);
  stop_waiting(timer);
  *(timer->previous ? &timer->previous->next : &instance_at(L, timer->slot)->timers) = timer->next;
  if (timer->next) timer->next->previous = timer->previous;
  timer->slot = 0;
  timer->has_completed = has_completed;
  release_waiters(L, timer);
  luaL_unref(L, LUA_REGISTRYINDEX, timer->anchor);
}

void timers_cancel_all(lua_State *L, int slot) {
  while (instance_at(L, slot)->timers) timer_end(L, instance_at(L, slot)->timers, false);
}

// Replaces the action on top of the stack with a function and `self`. A name is looked up anew, to find reloaded code.
static bool push_call(lua_State *L, int slot) {
  if (lua_isfunction(L, -1)) {
    instance_push_self(L, slot);
    return true;
  }
  if (!instance_push_method(L, slot, lua_tostring(L, -1))) return false;
  lua_remove(L, -3);
  return true;
}

void timer_check_action(lua_State *L, int index, int slot, const char *what) {
  if (lua_type(L, index) != LUA_TSTRING && !lua_isfunction(L, index))
    type_error(L, index, what, "a function or a method's name");
  lua_pushvalue(L, index);
  if (!push_call(L, slot)) {
    luaL_getmetafield(L, 1, "__index");
    unknown_key_error(L, what, "method", index, lua_gettop(L));
  }
  lua_pop(L, 2);
}

void timer_run_action(lua_State *L, int slot) {
  if (push_call(L, slot)) instance_run(L, slot, 1);
}

// What `wait` yields is the time to wait; a bare yield waits a tick.
static void sleep_after_yield(lua_State *L, Timer *timer, lua_State *coroutine, int result_count) {
  double seconds = result_count == 1 ? lua_tonumber(coroutine, -1) : 0;
  timer->interval = seconds > 0 ? MIN(seconds, TIMER_MAX_SECONDS) : 0;
  lua_pop(coroutine, result_count);
  if (!timer->awaited) schedule_from_now(L, timer);
}

// The timer is on top of the stack.
static void resume(lua_State *L, Timer *timer, lua_State *coroutine, int argument_count) {
  Timers *timers = timers_of(L);
  lua_State *outer = timers->coroutine;
  Timer *outer_timer = timers->resumed;
  int slot = timer->slot, result_count;
  timers->coroutine = coroutine;
  timers->resumed = timer;
  timer->interval = 0;
  int outer_class = instance_enter_profile(L, slot);
  int status = vm_resume(coroutine, L, argument_count, &result_count);
  profile_leave(&model_of(L)->profile, outer_class);
  timers->coroutine = outer;
  timers->resumed = outer_timer;
  if (status == LUA_YIELD && timer->slot) {
    sleep_after_yield(L, timer, coroutine, result_count);
    return;
  }
  timer_end(L, timer, status == LUA_OK);
  if (status > LUA_YIELD) vm_report_coroutine_error(L, coroutine, instance_owner_name(L, slot));
}

Timer *timer_push_new(lua_State *L, TimerKind kind, bool is_unscaled) {
  Timer *timer = lua_newuserdatauv(L, sizeof *timer, TIMER_LABEL);
  *timer = (Timer){.tag = TAG_TIMER, .kind = kind, .is_unscaled = is_unscaled, .position = UNSCHEDULED};
  registry_push(L, timers_of(L)->metatable);
  lua_setmetatable(L, -2);
  return timer;
}

// The timer is on top of the stack.
static Timer *give_to_script(lua_State *L, int slot) {
  Timer *timer = lua_touserdata(L, -1);
  lua_pushvalue(L, -1);
  timer->anchor = luaL_ref(L, LUA_REGISTRYINDEX);
  timer->sequence = timers_of(L)->next_sequence++;
  timer->slot = slot;
  timer->next = instance_at(L, slot)->timers;
  if (timer->next) timer->next->previous = timer;
  instance_at(L, slot)->timers = timer;
  return timer;
}

void timer_begin(lua_State *L, int slot, double delay) {
  Timer *timer = give_to_script(L, slot);
  timer->interval = delay;
  schedule_from_now(L, timer);
}

// Release 0.1.0 ignored whatever followed the action, so a mistake there is only a warning.
static bool read_unscaled_option(lua_State *L, int index, const char *method) {
  if (lua_isnoneornil(L, index)) return false;
  bool is_unscaled = false;
  const char *ignored = lua_istable(L, index) ? NULL : "its last argument";
  for (lua_pushnil(L); lua_istable(L, index) && lua_next(L, index); lua_pop(L, 1)) {
    const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "a key with no name";
    if (strcmp(key, "unscaled") == 0 && lua_isboolean(L, -1)) {
      is_unscaled = lua_toboolean(L, -1);
    } else {
      ignored = key;
    }
  }
  if (!lua_istable(L, index)) lua_pop(L, 1);
  if (!ignored) return is_unscaled;
  ScriptPlace place = vm_current_place(L);
  vm_advise(L, &place, lua_pushfstring(L, "%s: ignoring %s; the only option is { unscaled = true }", method, ignored));
  lua_pop(L, 1);
  return is_unscaled;
}

int timer_start(lua_State *L, int slot, TimerKind kind) {
  const char *method = timer_kind_name(kind);
  int action = kind == TIMER_COROUTINE ? 2 : 3;
  double interval = kind == TIMER_COROUTINE ? 0 : check_number_within(L, 2, method, 0, TIMER_MAX_SECONDS);
  timer_check_action(L, action, slot, method);
  timer_push_new(L, kind, read_unscaled_option(L, action + 1, method));
  if (lua_type(L, action) == LUA_TSTRING) {
    lua_pushvalue(L, action);
    lua_setiuservalue(L, -2, TIMER_LABEL);
  }
  lua_State *coroutine = kind == TIMER_COROUTINE ? lua_newthread(L) : NULL;
  if (!coroutine) lua_pushvalue(L, action);
  lua_setiuservalue(L, -2, TIMER_ACTION);
  if (!coroutine) {
    timer_begin(L, slot, interval);
    return 1;
  }
  Timer *timer = give_to_script(L, slot);
  lua_pushvalue(L, action);
  push_call(L, slot);
  lua_xmove(L, coroutine, 2);
  resume(L, timer, coroutine, 1);
  return 1;
}

// The timer is on top of the stack. It is rescheduled or ended first, so that its action can change that.
static void fire(lua_State *L, Timer *timer) {
  int slot = timer->slot;
  if (timer->kind == TIMER_TWEEN) timer->interval = 0;
  if (timer->kind == TIMER_ONCE) {
    timer_end(L, timer, true);
  } else if (timer->interval * MAX_CALLS_PER_TICK < timer_clock(L, timer).dt) {
    schedule_from_now(L, timer);
  } else {
    schedule(L, timer, timer->since + timer->interval);
  }
  lua_getiuservalue(L, -1, TIMER_ACTION);
  timer_run_action(L, slot);
}

// A script may have resumed or closed the coroutine itself, so check that it is still suspended.
static void wake(lua_State *L, Timer *timer) {
  unschedule(L, timer);
  lua_getiuservalue(L, -1, TIMER_ACTION);
  lua_State *coroutine = lua_tothread(L, -1);
  if (lua_status(coroutine) != LUA_YIELD) {
    timer_end(L, timer, false);
    return;
  }
  bool returns_outcome = timer->has_outcome && lua_checkstack(coroutine, 1);
  timer->has_outcome = false;
  if (returns_outcome) lua_pushboolean(coroutine, timer->outcome);
  resume(L, timer, coroutine, returns_outcome);
}

static void run_due(lua_State *L, const TimerHeap *heap) {
  if (heap->count == 0) return;
  TimerClock clock = timer_clock(L, heap->items[0]);
  for (int top = lua_gettop(L); heap->count; lua_settop(L, top)) {
    Timer *timer = heap->items[0];
    if (timer->since + timer->interval > clock.now + clock.dt * TIMER_EARLY_SHARE) break;
    lua_rawgeti(L, LUA_REGISTRYINDEX, timer->anchor);
    (timer->kind == TIMER_COROUTINE ? wake : fire)(L, timer);
  }
}

void timers_run(lua_State *L) {
  Timers *timers = timers_of(L);
  timers->are_running = true;
  if (!scene_time(scene_of(L)).paused) run_due(L, &timers->scaled);
  run_due(L, &timers->unscaled);
  timers->are_running = false;
}

static int wait_for_timer(lua_State *L, Timer *awaited) {
  Timer *waiter = timers_of(L)->resumed;
  if (awaited == waiter) vm_error(L, "wait: a coroutine cannot wait for itself");
  if (!awaited->slot) {
    lua_pushboolean(L, awaited->has_completed);
    return 1;
  }
  if (waiter->slot) {
    waiter->awaited = awaited;
    waiter->next_waiter = awaited->first_waiter;
    awaited->first_waiter = waiter;
  }
  return lua_yield(L, 0);
}

static int wait_for(lua_State *L) {
  Timer *awaited = vm_to_tagged(L, 1, TAG_TIMER);
  double seconds = awaited || lua_isnoneornil(L, 1) ? 0 : check_number_within(L, 1, "wait", 0, TIMER_MAX_SECONDS);
  if (timers_of(L)->coroutine != L || !lua_isyieldable(L))
    vm_error(L, "wait: it works only in a function that self:run started");
  if (awaited) return wait_for_timer(L, awaited);
  lua_pushnumber(L, seconds);
  return lua_yield(L, 1);
}

static int timer_cancel(lua_State *L) {
  Timer *timer = vm_to_tagged(L, 1, TAG_TIMER);
  if (!timer) vm_error(L, "cancel: call it with ':', as in timer:cancel()");
  timer_end(L, timer, false);
  return 0;
}

// Its upvalue is the table of methods.
static int timer_index(lua_State *L) {
  static const char *const members[] = {"interval", "cancel", NULL};
  if (check_name(L, 2, "Timer", "property", members) == 0) {
    lua_pushnumber(L, ((const Timer *)lua_touserdata(L, 1))->interval);
  } else {
    lua_getfield(L, lua_upvalueindex(1), "cancel");
  }
  return 1;
}

// The new interval counts from the last call, but the timer does not fire extra times for the time before the change.
static int timer_assign(lua_State *L) {
  Timer *timer = lua_touserdata(L, 1);
  check_name(L, 2, "Timer", "property", (const char *const[]){"interval", NULL});
  if (timer->kind == TIMER_TWEEN)
    vm_error(L, "Timer.interval: a tween runs in every tick, so it has no interval to set");
  double interval = check_number_within(L, 3, "Timer.interval", 0, TIMER_MAX_SECONDS);
  if (timer->awaited) return 0;
  timer->interval = interval;
  if (timer->position == UNSCHEDULED) return 0;
  TimerClock clock = timer_clock(L, timer);
  schedule(L, timer, MAX(timer->since, clock.now + clock.dt / 2 - timer->interval));
  return 0;
}

void timers_open(lua_State *L) {
  vm_new_metatable(L, "Timer", NULL);
  lua_newtable(L);
  vm_set_functions(L, (const luaL_Reg[]){{"cancel", timer_cancel}, {NULL, NULL}});
  luaL_setfuncs(L, (const luaL_Reg[]){{"__index", timer_index}, {"__newindex", timer_assign}, {NULL, NULL}}, 1);
  Timers *timers = model_of(L)->timers = arena_alloc(arena_of(L), sizeof *timers);
  timers->metatable = registry_add(L);
  timers->tween_owners = registry_add_weak_table(L);
  vm_push_function(L, wait_for);
  lua_setglobal(L, "wait");
}
