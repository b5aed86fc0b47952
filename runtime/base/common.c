#include "common.h"

#include <stdio.h>
#include <stdlib.h>

#include "browser.h"
#include "desktop.h"

void fatal(const char *message) {
  fflush(stdout);
  fprintf(stderr, "perigee: %s\n", message);
  desktop_show_failure(message);
  if (IN_BROWSER) browser_end(1);
  _Exit(1);
}
