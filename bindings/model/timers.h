// Timers and coroutines, on simulated or unscaled time. They run on while their script is disabled, and end when it is
// destroyed.
#pragma once

#include "model.h"

typedef enum TimerKind { TIMER_ONCE, TIMER_REPEATING, TIMER_COROUTINE, TIMER_TWEEN } TimerKind;

// The fraction of a tick by which a timer may fire early, so that rounding does not make it a whole tick late.
#define TIMER_EARLY_SHARE 1e-6
#define TIMER_MAX_SECONDS 1e12

// A Timer's user values.
enum {
  TIMER_ACTION = 1, // a function or a method's name; for a coroutine, the thread
  TIMER_LABEL,      // a string that tells the inspector what it does, or nil
};

typedef struct Timer Timer;
struct Timer {
  uint32_t tag;
  TimerKind kind;
  bool is_unscaled;
  bool has_completed;     // it ran to its end, and was not cancelled
  double since, interval; // it is due at since + interval, in seconds
  double ends_at;         // for a tween
  int64_t sequence;       // orders those that are due together
  int position;           // in its heap
  int slot;               // 0 once it has ended
  int anchor;             // a registry reference, which keeps it alive until then
  Timer *previous, *next; // of the same script; the newest is first

  Timer *awaited;                    // what a coroutine is waiting for, until that ends
  Timer *first_waiter, *next_waiter; // the coroutines that wait for one timer
  bool has_outcome, outcome;         // what `wait` is to return
};

// The name of the method that starts one.
const char *timer_kind_name(TimerKind kind);

typedef struct TimerClock {
  double now, dt;
} TimerClock;

// The time that a timer follows.
TimerClock timer_clock(lua_State *L, const Timer *timer);

// The body of self:after, self:every and self:run, whose arguments are on the stack. Returns 1, for the handle.
int timer_start(lua_State *L, int slot, TimerKind kind);

// Pushes a timer that has no action, and that does nothing until timer_begin.
Timer *timer_push_new(lua_State *L, TimerKind kind, bool is_unscaled);
// Gives the timer on top of the stack to a script. It is due after `delay`; a tween is then due in every tick.
void timer_begin(lua_State *L, int slot, double delay);
// Does nothing if it has ended already.
void timer_end(lua_State *L, Timer *timer, bool has_completed);

// Raises unless the value is a function, or the name of a method of the `self` at index 1.
void timer_check_action(lua_State *L, int index, int slot, const char *what);
// Pops an action and calls it with `self`. It reports an error, and does not raise it.
void timer_run_action(lua_State *L, int slot);

// A table with weak keys, in which tweens note which of them moves each key of a target.
RegistryKey timers_tween_owners(lua_State *L);

void timers_cancel_all(lua_State *L, int slot);
// How many are waiting to be due.
int timers_count(lua_State *L);
// Calls those that are due, the earliest first, and the unscaled ones after the others.
void timers_run(lua_State *L);

// Defines `wait`.
void timers_open(lua_State *L);
