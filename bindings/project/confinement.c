#include "confinement.h"

#include <stdio.h>
#include <string.h>

#include "atomic_file.h"
#include "file.h"
#include "folder.h"
#include "paths.h"

#define OUTSIDE "it is outside the project's folder"

const char *project_normalize(const char *path, Path *normal) {
  // What only one system refuses is left to project_place_of, since a recording keeps the disk's answers.
  if (path[0] == '/') return OUTSIDE "; give a relative path";
  if (strlen(path) >= sizeof normal->text) return os_error_text(OS_ERROR_NAME_TOO_LONG);
  size_t length = 0;
  for (size_t part; *path; path += part + strspn(path + part, "/")) {
    part = strcspn(path, "/");
    if (part == 2 && strncmp(path, "..", 2) == 0) {
      if (length == 0) return OUTSIDE;
      while (length > 0 && normal->text[--length] != '/') continue;
    } else if (part != 1 || path[0] != '.') {
      if (length > 0) normal->text[length++] = '/';
      memcpy(normal->text + length, path, part);
      length += part;
    }
  }
  normal->text[length] = '\0';
  return length > 0 ? NULL : "it names no file";
}

static bool is_within(const char *folder, const char *place) {
  size_t length = strlen(folder) - path_ends_with(folder, "/");
  return strncmp(folder, place, length) == 0 && (place[length] == '/' || place[length] == '\0');
}

const char *project_place_of(const char *project, const char *path, Path *place, const char **within) {
  Path root, whole;
  if (path_check_usable(path)) return path_check_usable(path);
  OsError error = path_resolve(project, root.text);
  if (error) return os_error_text(error);
  if (snprintf(whole.text, PATH_CAPACITY, "%s/%s", root.text, path) >= PATH_CAPACITY)
    return os_error_text(OS_ERROR_NAME_TOO_LONG);

  // Resolve the longest prefix that exists, since only that can contain symbolic links.
  Path existing = whole;
  FileStatus status;
  for (char *slash; file_link_status(existing.text, &status) != OS_OK && (slash = strrchr(existing.text, '/'));)
    *slash = '\0';
  if (path_resolve(existing.text, place->text) != OS_OK) return "it is a broken link";
  if (!is_within(root.text, place->text)) return OUTSIDE;

  size_t length = strlen(place->text), room = PATH_CAPACITY - length;
  size_t rest = (size_t)snprintf(place->text + length, room, "%s", whole.text + strlen(existing.text));
  const char *after = place->text + strlen(root.text);
  *within = *after ? after + (*after == '/') : ".";
  return rest < room ? NULL : os_error_text(OS_ERROR_NAME_TOO_LONG);
}

const char *file_append(const char *place, const char *bytes, size_t size) {
  OsError error = folder_make_parents(place, FOLDER_SHARED);
  return os_error_text(error ? error : file_append_all(place, bytes, size));
}

const char *file_replace(const char *place, const char *bytes, size_t size) {
  AtomicFile *file;
  OsError error = folder_make_parents(place, FOLDER_SHARED);
  if (!error) error = atomic_file_open(&file, place, ATOMIC_FILE_DATA);
  if (error) return os_error_text(error);
  atomic_file_write(file, bytes, size);
  return os_error_text(atomic_file_commit(file));
}
