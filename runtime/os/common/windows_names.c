// Which paths Windows takes for something other than a file of that name. Every system can ask, to warn in time.
#include <ctype.h>
#include <string.h>

#include "file_path.h"

static bool begins_with(const char *name, const char *capitals) {
  while (*capitals && toupper((unsigned char)*name) == *capitals) name++, capitals++;
  return !*capitals;
}

// A device is meant even with an extension, or spaces, after its name.
static bool is_device(const char *name) {
  static const char *const plain[] = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"};
  size_t length = strcspn(name, "./");
  while (length > 0 && name[length - 1] == ' ') length--;
  for (size_t i = 0; i < sizeof plain / sizeof *plain; i++)
    if (length == strlen(plain[i]) && begins_with(name, plain[i])) return true;
  if (!begins_with(name, "COM") && !begins_with(name, "LPT")) return false;
  bool has_superscript = length == 5 && name[3] == '\xc2' && strchr("\xb9\xb2\xb3", name[4]); // ¹, ² or ³
  return has_superscript || (length == 4 && isdigit((unsigned char)name[3]));
}

const char *path_problem_on_windows(const char *path) {
  if (strchr(path, '\\')) return "it has a backslash; separate folders with '/', which works on every system";
  if (strchr(path, ':')) return "it has a colon, which on Windows names a drive or a stream";
  for (const char *at = path; *at; at++)
    if ((unsigned char)*at < ' ' || strchr("<>\"|?*", *at))
      return "it has a character that Windows does not allow in a name";
  for (size_t length; *path; path += length + (path[length] == '/')) {
    length = strcspn(path, "/");
    if (length > 0 && strchr(". ", path[length - 1]))
      return "a name in it ends with a dot or a space, which Windows drops";
    if (is_device(path)) return "a name in it is that of a device on Windows";
  }
  return NULL;
}
