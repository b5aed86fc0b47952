#include "clock.h"

#include <time.h>

#include "system.h"

// Files are stamped from a coarse clock, which is up to this far behind the precise one.
#define FILE_CLOCK_LAG_NS INT64_C(20000000)

double clock_ms(void) {
  LARGE_INTEGER count, frequency;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&frequency);
  return (double)count.QuadPart * 1e3 / (double)frequency.QuadPart;
}

// Windows counts a thread's time in steps of 16 ms, which is too coarse to time a tick or a frame by.
double clock_thread_ms(void) { return clock_ms(); }

int64_t clock_unix_seconds(void) { return time(NULL); }

int64_t clock_file_ns(void) {
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  return file_time_to_ns(file_time_ticks(now)) - FILE_CLOCK_LAG_NS;
}
