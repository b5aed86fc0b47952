#include "workers.h"

#include <stdatomic.h>
#include <string.h>

#include "address_space.h"
#include "clock.h"
#include "common.h"
#include "thread.h"

// How long a worker spins before it sleeps: longer than the serial parts of a step, but shorter than the pause between
// ticks.
#define SPIN_MS 0.5
enum { SPINS_PER_YIELD = 256 };

typedef struct Worker {
  // The blocks of this thread's share that nobody has claimed: first in the low half, end in the high half. A thread
  // gets the same share of each loop, whose data is then still in its cache; others steal from the end.
  _Alignas(64) _Atomic uint64_t blocks;
  Workers *team;
  Thread *handle;
} Worker;

struct Workers {
  WorkFunction *function;
  void *context;
  int count, grain;
  int threads, started;
  Mutex *lock;
  Condition *wake;
  _Alignas(64) atomic_int unfinished;
  _Alignas(64) atomic_uint loops;
  atomic_int sleepers;
  atomic_bool quitting;
  Worker members[];
};

static void spin(int spins) {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
  if (spins % SPINS_PER_YIELD == 0) thread_yield();
}

static int claim(Worker *owner, bool stealing) {
  uint64_t blocks = atomic_load_explicit(&owner->blocks, memory_order_relaxed);
  while ((uint32_t)blocks < blocks >> 32) {
    uint64_t rest = stealing ? blocks - (UINT64_C(1) << 32) : blocks + 1;
    if (atomic_compare_exchange_weak(&owner->blocks, &blocks, rest))
      return (int)(stealing ? rest >> 32 : (uint32_t)blocks);
  }
  return -1;
}

// The loop's description is read only while holding a block, when it cannot change.
static void work(Workers *team, int thread) {
  int finished = 0;
  for (int offset = 0; offset < team->threads; offset++) {
    Worker *owner = &team->members[(thread + offset) % team->threads];
    for (int block; (block = claim(owner, offset > 0)) >= 0; finished++) {
      int begin = block * team->grain;
      team->function(team->context, begin, MIN(begin + team->grain, team->count), thread);
    }
  }
  if (finished) atomic_fetch_sub(&team->unfinished, finished);
}

static void await_loop(Workers *team, unsigned seen) {
  double deadline = 0;
  for (int spins = 1; atomic_load(&team->loops) == seen; spins++) {
    spin(spins);
    if (spins == SPINS_PER_YIELD) deadline = clock_ms() + SPIN_MS;
    if (spins % SPINS_PER_YIELD || clock_ms() < deadline) continue;
    mutex_lock(team->lock);
    atomic_fetch_add(&team->sleepers, 1);
    if (atomic_load(&team->loops) == seen) condition_wait(team->wake, team->lock);
    mutex_unlock(team->lock);
    return;
  }
}

static void worker_main(void *argument) {
  Worker *self = argument;
  Workers *team = self->team;
  for (;;) {
    unsigned seen = atomic_load(&team->loops);
    if (atomic_load(&team->quitting)) return;
    work(team, (int)(self - team->members));
    await_loop(team, seen);
  }
}

// If a thread fails to start, the others steal its share.
static void start_threads(Workers *team) {
  for (team->started = 1; team->started < team->threads; team->started++) {
    Worker *member = &team->members[team->started];
    member->team = team;
    member->handle = thread_start(worker_main, member);
    if (!member->handle) break;
  }
}

static void announce(Workers *team) {
  atomic_fetch_add(&team->loops, 1);
  if (atomic_load(&team->sleepers) == 0) return;
  mutex_lock(team->lock);
  atomic_store(&team->sleepers, 0);
  condition_wake_all(team->wake);
  mutex_unlock(team->lock);
}

Workers *workers_create(int threads) {
  size_t size = sizeof(Workers) + (size_t)threads * sizeof(Worker);
  Workers *team = aligned_block_alloc(size, _Alignof(Workers));
  if (!team) fatal("out of memory");
  memset(team, 0, size);
  team->threads = threads;
  team->lock = mutex_create();
  team->wake = condition_create();
  if (!team->lock || !team->wake) fatal("out of memory");
  return team;
}

void workers_destroy(Workers *workers) {
  atomic_store(&workers->quitting, true);
  announce(workers);
  for (int thread = 1; thread < workers->started; thread++) thread_join(workers->members[thread].handle);
  mutex_destroy(workers->lock);
  condition_destroy(workers->wake);
  aligned_block_free(workers);
}

int workers_count(const Workers *workers) { return workers->threads; }

void workers_run(Workers *workers, int count, int grain, WorkFunction *function, void *context) {
  if (!workers || workers->threads == 1 || count <= grain) {
    if (count > 0) function(context, 0, count, 0);
    return;
  }
  if (!workers->started) start_threads(workers);
  workers->function = function;
  workers->context = context;
  workers->count = count;
  workers->grain = grain;
  uint64_t blocks = (uint64_t)(count + grain - 1) / (uint64_t)grain, threads = (uint64_t)workers->threads;
  atomic_store_explicit(&workers->unfinished, (int)blocks, memory_order_relaxed);
  for (uint64_t thread = 0; thread < threads; thread++) {
    uint64_t first = (blocks * thread + threads - 1) / threads, end = (blocks * (thread + 1) + threads - 1) / threads;
    atomic_store_explicit(&workers->members[thread].blocks, first | end << 32, memory_order_release);
  }
  announce(workers);
  work(workers, 0);
  for (int spins = 1; atomic_load(&workers->unfinished) > 0; spins++) spin(spins);
}
