#include "machine.h"

#include <math.h>
#include <sched.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

#include "common.h"

int machine_core_count(void) {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return (int)MAX(online, 1);
}

uint32_t machine_random_seed(void) {
  uint32_t seed;
  if (getentropy(&seed, sizeof seed) != 0) fatal("the system gave no random seed");
  return seed;
}

double machine_thread_ms(void) {
  struct timespec used;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
}

void machine_sleep(double milliseconds) {
  if (milliseconds <= 0) return;
  struct timespec span = {(time_t)(milliseconds / 1e3), (long)(fmod(milliseconds, 1e3) * 1e6)};
  nanosleep(&span, NULL);
}
