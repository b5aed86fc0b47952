#include "sheet_image.h"

#include "heap.h"
#include "paths.h"

// Older versions wrote the path that they had been given: a whole path on the artist's machine, or one from the current
// folder, which then repeats the end of the sheet's own folder.
static bool is_from_elsewhere(const char *name, const char *sheet_path) {
  if (name[0] == '/' || (name[1] == ':' && name[2] == '/')) return true;
  size_t length = (size_t)(path_last_part(name) - name), own_length = (size_t)(path_last_part(sheet_path) - sheet_path);
  if (length > own_length) return false;
  const char *end = sheet_path + own_length - length;
  return strncmp(end, name, length) == 0 && (end == sheet_path || end[-1] == '/');
}

// Aseprite names no image if it exported only the JSON file.
char *sheet_image_path(const char *sheet_path, const char *name) {
  if (!name[0]) return heap_format("%.*s.png", (int)(strlen(sheet_path) - strlen(".json")), sheet_path);
  char *given = heap_format("%s", name);
  for (char *slash = given; (slash = strchr(slash, '\\'));) *slash = '/';
  char *path = heap_format("%.*s%s", (int)(path_last_part(sheet_path) - sheet_path), sheet_path,
                           is_from_elsewhere(given, sheet_path) ? path_last_part(given) : given);
  free(given);
  return path;
}
