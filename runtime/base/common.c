#include "common.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void fatal(const char *message) {
  fflush(stdout);
  fprintf(stderr, "perigee: %s\n", message);
  _Exit(1);
}

static double read_ms(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

double clock_ms(void) { return read_ms(CLOCK_MONOTONIC); }

double other_threads_processor_ms(void) { return read_ms(CLOCK_PROCESS_CPUTIME_ID) - read_ms(CLOCK_THREAD_CPUTIME_ID); }
