#include "clock.h"

#include <time.h>

#define NS_PER_SECOND INT64_C(1000000000)
// The kernel stamps files from a coarse clock, which is up to this far behind the precise one.
#define FILE_CLOCK_LAG_NS (NS_PER_SECOND / 100)

static double read_ms(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

double clock_ms(void) { return read_ms(CLOCK_MONOTONIC); }
double clock_thread_ms(void) { return read_ms(CLOCK_THREAD_CPUTIME_ID); }

int64_t clock_unix_seconds(void) { return time(NULL); }

int64_t clock_file_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return now.tv_sec * NS_PER_SECOND + now.tv_nsec - FILE_CLOCK_LAG_NS;
}
