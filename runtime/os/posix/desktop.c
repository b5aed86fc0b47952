#include "desktop.h"

#include <stdlib.h>

bool desktop_may_exist(void) {
#ifdef __linux__
  return getenv("DISPLAY") || getenv("WAYLAND_DISPLAY") || getenv("XDG_RUNTIME_DIR");
#else
  return true;
#endif
}

// A desktop keeps a log of what its programs write.
void desktop_show_failure(const char *message) { (void)message; }
