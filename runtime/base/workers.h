// A thread pool for parallel loops, with work stealing. Its threads start when a loop first needs them, and sleep soon
// after the last loop.
#pragma once

typedef struct Workers Workers;

// Does items `begin` to `end` - 1. `thread` is 0 for the caller and below the thread count for the others.
typedef void WorkFunction(void *context, int begin, int end, int thread);

// `threads` counts the caller's own.
Workers *workers_create(int threads);
void workers_destroy(Workers *workers);
int workers_count(const Workers *workers);

// Does `count` items in blocks of `grain`, and returns when all are done. The caller takes part, and waits only for
// blocks that were begun, so a thread that has no core delays nothing. With NULL it does them all. Not re-entrant.
void workers_run(Workers *workers, int count, int grain, WorkFunction *function, void *context);
