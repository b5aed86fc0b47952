#include "thread.h"

#include <process.h>
#include <stdlib.h>

#include "system.h"

#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

struct Thread {
  HANDLE handle;
  void (*run)(void *context);
  void *context;
};

struct Mutex {
  SRWLOCK lock;
};

struct Condition {
  CONDITION_VARIABLE variable;
};

static unsigned WINAPI run_thread(void *argument) {
  const Thread *thread = argument;
  thread->run(thread->context);
  return 0;
}

Thread *thread_start(void (*run)(void *context), void *context) {
  Thread *thread = malloc(sizeof *thread);
  if (!thread) return NULL;
  *thread = (Thread){.run = run, .context = context};
  thread->handle = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
  if (thread->handle) return thread;
  free(thread);
  return NULL;
}

void thread_join(Thread *thread) {
  WaitForSingleObject(thread->handle, INFINITE);
  CloseHandle(thread->handle);
  free(thread);
}

void thread_yield(void) { SwitchToThread(); }

// Sleep may round up to 16 ms, which is a whole frame.
void thread_sleep(double milliseconds) {
  if (milliseconds <= 0) return;
  HANDLE timer = CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
  LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(milliseconds * 1e4)};
  if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE))
    WaitForSingleObject(timer, INFINITE);
  else
    Sleep((DWORD)milliseconds);
  if (timer) CloseHandle(timer);
}

int thread_core_count(void) {
  DWORD_PTR allowed, all;
  return GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed ? __builtin_popcountll(allowed) : 1;
}

// Windows' locks and condition variables start as zeros, and hold nothing to release.
Mutex *mutex_create(void) { return calloc(1, sizeof(Mutex)); }
void mutex_destroy(Mutex *mutex) { free(mutex); }
void mutex_lock(Mutex *mutex) { AcquireSRWLockExclusive(&mutex->lock); }
void mutex_unlock(Mutex *mutex) { ReleaseSRWLockExclusive(&mutex->lock); }

Condition *condition_create(void) { return calloc(1, sizeof(Condition)); }
void condition_destroy(Condition *condition) { free(condition); }
void condition_wake_all(Condition *condition) { WakeAllConditionVariable(&condition->variable); }

void condition_wait(Condition *condition, Mutex *mutex) {
  SleepConditionVariableSRW(&condition->variable, &mutex->lock, INFINITE, 0);
}
