#include "disk.h"

#include <string.h>

#include "confinement.h"
#include "file.h"
#include "hash.h"
#include "heap.h"
#include "key_map.h"

static const char *read_file(const DiskRequest *request, const char *place, Text *text) {
  OsError error = file_read_all(place, request->size, &text->bytes, &text->size);
  bool is_script = request->operation == DISK_READ_SCENE || request->operation == DISK_READ_SCRIPT;
  return error == OS_ERROR_TOO_LARGE && is_script ? "a script can be at most 64 MB" : os_error_text(error);
}

// Such a file is found only where the system ignores letter case, and not in a pack.
static void warn_of_wrong_case(const char *asked, const char *spelled) {
  static KeyMap warned;
  uint64_t key = hash_text(0, asked) | 1;
  if (strcmp(asked, spelled) == 0 || !file_names_equal_ignoring_case(asked, spelled)) return;
  if (key_map_get(&warned, key) != KEY_MAP_ABSENT) return;
  key_map_set(HEAP, &warned, key, 0);
  fprintf(stderr, "%s: warning: the file is spelled '%s', so it will not be found in a pack or on another system\n",
          asked, spelled);
}

static const char *serve_live(void *context, const DiskRequest *request, Text *response) {
  (void)context;
  Path place;
  const char *within, *problem = project_place_of(request->project, request->path, &place, &within);
  if (problem) return problem;
  warn_of_wrong_case(request->path, within);
  if (request->operation == DISK_WRITE) return file_replace(place.text, request->bytes, request->size);
  if (request->operation == DISK_APPEND) return file_append(place.text, request->bytes, request->size);
  if (request->operation != DISK_RESOLVE) return read_file(request, place.text, response);
  *response = (Text){heap_format("%s", within), strlen(within)};
  return NULL;
}

Disk disk_live(void) { return (Disk){serve_live, NULL}; }

static const char *serve_without_writes(void *context, const DiskRequest *request, Text *response) {
  return disk_writes(request->operation) ? NULL : serve_live(context, request, response);
}

Disk disk_without_writes(void) { return (Disk){serve_without_writes, NULL}; }

const char *disk_read(const ProjectDisk *files, DiskOperation operation, const char *path, size_t limit, Text *text) {
  *text = (Text){0};
  return files->disk.serve(files->disk.context, &(DiskRequest){operation, files->project, path, NULL, limit}, text);
}

const char *disk_write(const ProjectDisk *files, DiskOperation operation, const char *path, const char *bytes,
                       size_t size) {
  DiskRequest request = {operation, files->project, path, bytes, size};
  return files->disk.serve(files->disk.context, &request, &(Text){0});
}
