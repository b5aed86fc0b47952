// Linked into sanitized builds, so that the leak check works with Mesa loaded.
#include <dlfcn.h>
#include <sanitizer/asan_interface.h>

// Unloading Mesa would make what its globals hold look like leaks, so nothing is unloaded.
int dlclose(void *handle) {
  (void)handle;
  return 0;
}

// ASan guesses the size of a loaded library's thread-local storage. Now and then it guesses wrongly, and the leak check
// crashes on reading it.
const char *__asan_default_options(void) { return "intercept_tls_get_addr=0"; }
