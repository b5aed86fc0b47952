// Linked into sanitized builds. Unloading Mesa would make what its globals hold look like leaks, so nothing is unloaded.
#include <dlfcn.h>

int dlclose(void *handle) {
  (void)handle;
  return 0;
}
