#include "common.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void fatal(const char *message) {
  fflush(stdout);
  fprintf(stderr, "perigee: %s\n", message);
  _Exit(1);
}

double clock_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}
