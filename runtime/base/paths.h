// Paths as text. Nothing here looks at the disk.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "array.h"

// It owns its strings.
typedef ARRAY(char *) PathList;

static inline void path_list_free(PathList *paths) {
  array_each (path, *paths) free(*path);
  array_free(HEAP, *paths);
}

static inline bool path_list_has(const PathList *paths, const char *path) {
  array_each (listed, *paths)
    if (strcmp(*listed, path) == 0) return true;
  return false;
}

static inline bool path_ends_with(const char *path, const char *suffix) {
  size_t length = strlen(path);
  return length >= strlen(suffix) && strcmp(path + length - strlen(suffix), suffix) == 0;
}

// What follows the last slash, or all of it if there is none.
static inline const char *path_last_part(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}
