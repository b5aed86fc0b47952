// A page has no signals, and no threads unless its host sends special headers. So Lua is built to count down wherever a
// script can repeat something, and to call cpu_timer_poll at zero (see scripts/cross/libraries/lua.cmake).
#include "cpu_timer.h"

#include <math.h>
#include <stdlib.h>

#include "clock.h"

// The clock is read about this often. Reading it takes as long as dozens of Lua's instructions.
#define POLL_MS 1.0
enum { MAX_STEPS = 1024 };

struct CpuTimer {
  CpuTimerCallbacks callbacks;
  double period_ms, sampled_ms;
};

static CpuTimer *armed;
int cpu_timer_countdown;
void cpu_timer_poll(void);

// Steps can be slow, as when each is a call of the engine. Then the clock is read at each, until they are quick again.
static void wind_up(double now_ms) {
  static double polled_ms;
  static int steps = 1;
  steps = now_ms - polled_ms > 2 * POLL_MS ? 1 : now_ms - polled_ms < POLL_MS && steps < MAX_STEPS ? 2 * steps : steps;
  polled_ms = now_ms;
  cpu_timer_countdown = steps - 1;
}

void cpu_timer_poll(void) {
  double now_ms = clock_ms();
  wind_up(now_ms);
  CpuTimer *timer = armed;
  if (!timer || now_ms - timer->sampled_ms < timer->period_ms) return;
  // Most of a long gap was spent outside Lua, on work that may not be the script's.
  double elapsed_ms = fmin(now_ms - timer->sampled_ms, 2 * timer->period_ms);
  timer->sampled_ms = now_ms;
  if (timer->callbacks.sample(timer->callbacks.context, elapsed_ms))
    timer->callbacks.interrupt(timer->callbacks.context);
}

CpuTimer *cpu_timer_start(double period_ms, CpuTimerCallbacks callbacks) {
  CpuTimer *timer = malloc(sizeof *timer);
  if (timer) *timer = (CpuTimer){callbacks, period_ms, clock_ms()};
  return timer;
}

void cpu_timer_arm(CpuTimer *timer) { armed = timer; }
void cpu_timer_stop(CpuTimer *timer) { free(timer); }
