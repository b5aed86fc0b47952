#include "file_path.h"

#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "browser.h"

_Static_assert(PATH_CAPACITY >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

OsError path_resolve(const char *path, char resolved[PATH_CAPACITY]) {
  return realpath(path, resolved) ? OS_OK : os_last_error();
}

void path_use_slashes(char *path) { (void)path; }

const char *path_check_usable(const char *path) {
  (void)path;
  return NULL;
}

static bool is_absolute(const char *path) { return path[0] == '/'; }

static locale_t utf8_locale; // zero if the system has none, which leaves the thread's locale in use

static void load_utf8_locale(void) { utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0); }

bool file_names_equal_ignoring_case(const char *first, const char *second) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_utf8_locale);
  locale_t before = uselocale(utf8_locale);
  enum { CAPACITY = FILE_NAME_MAX_LENGTH + 1 };
  wchar_t a[CAPACITY], b[CAPACITY];
  bool equal =
      mbstowcs(a, first, CAPACITY) < CAPACITY && mbstowcs(b, second, CAPACITY) < CAPACITY && wcscasecmp(a, b) == 0;
  uselocale(before);
  return equal;
}

// A game's page puts the pack there.
const char *path_of_own_executable(void) { return IN_BROWSER ? "/game.pack" : "/proc/self/exe"; }

bool path_of_user_data(char folder[PATH_CAPACITY]) {
  const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
  if (data && is_absolute(data)) return snprintf(folder, PATH_CAPACITY, "%s", data) < PATH_CAPACITY;
  return home && is_absolute(home) && snprintf(folder, PATH_CAPACITY, "%s/.local/share", home) < PATH_CAPACITY;
}
