#include "sheet_image.h"

#include "heap.h"
#include "paths.h"

// Aseprite names no image if it exported only the JSON file. Older versions wrote the whole path on the artist's
// machine. In both cases the image is taken to lie beside the sheet.
char *sheet_image_path(const char *sheet_path, const char *name) {
  if (!name[0]) return heap_format("%.*s.png", (int)(strlen(sheet_path) - strlen(".json")), sheet_path);
  char *given = heap_format("%s", name);
  for (char *slash = given; (slash = strchr(slash, '\\'));) *slash = '/';
  bool is_absolute = given[0] == '/' || (given[1] == ':' && given[2] == '/');
  char *path = heap_format("%.*s%s", (int)(path_last_part(sheet_path) - sheet_path), sheet_path,
                           is_absolute ? path_last_part(given) : given);
  free(given);
  return path;
}
