#include "common.h"

#include <stdio.h>
#include <stdlib.h>

#include "desktop.h"

void fatal(const char *message) {
  fflush(stdout);
  fprintf(stderr, "perigee: %s\n", message);
  desktop_show_failure(message);
  _Exit(1);
}
