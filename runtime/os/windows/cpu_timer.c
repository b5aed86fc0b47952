#include "cpu_timer.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "system.h"
#include "thread.h"

struct CpuTimer {
  CpuTimerCallbacks callbacks;
  DWORD period_ms;
  HANDLE sampled, stopping;
  Thread *thread;
  atomic_bool is_armed;
};

static _Thread_local CpuTimer *armed;

// Windows has no signals, so the callback runs on this thread while the sampled one is suspended.
static void interrupt(CpuTimer *timer) {
  if (SuspendThread(timer->sampled) == (DWORD)-1) return;
  CONTEXT context = {.ContextFlags = CONTEXT_CONTROL};
  GetThreadContext(timer->sampled, &context); // It returns only once the thread has really stopped.
  if (timer->is_armed) timer->callbacks.interrupt(timer->callbacks.context);
  ResumeThread(timer->sampled);
}

static void run(void *argument) {
  CpuTimer *timer = argument;
  double before = thread_processor_ms(timer->sampled);
  while (WaitForSingleObject(timer->stopping, timer->period_ms) == WAIT_TIMEOUT) {
    double now = thread_processor_ms(timer->sampled);
    if (timer->callbacks.sample(timer->callbacks.context, now - before)) interrupt(timer);
    before = now;
  }
}

static void destroy(CpuTimer *timer) {
  if (timer->sampled) CloseHandle(timer->sampled);
  if (timer->stopping) CloseHandle(timer->stopping);
  free(timer);
}

CpuTimer *cpu_timer_start(double period_ms, CpuTimerCallbacks callbacks) {
  CpuTimer *timer = malloc(sizeof *timer);
  if (!timer) return NULL;
  DWORD access = THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT | THREAD_QUERY_INFORMATION;
  *timer = (CpuTimer){callbacks, (DWORD)period_ms, OpenThread(access, FALSE, GetCurrentThreadId()),
                      .stopping = CreateEventW(NULL, TRUE, FALSE, NULL)};
  if (timer->sampled && timer->stopping) timer->thread = thread_start(run, timer);
  if (timer->thread) return timer;
  destroy(timer);
  return NULL;
}

void cpu_timer_arm(CpuTimer *timer) {
  if (armed) armed->is_armed = false;
  armed = timer;
  if (timer) timer->is_armed = true;
}

void cpu_timer_stop(CpuTimer *timer) {
  if (!timer) return;
  if (armed == timer) armed = NULL;
  SetEvent(timer->stopping);
  thread_join(timer->thread);
  destroy(timer);
}
