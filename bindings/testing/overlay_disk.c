#include "overlay_disk.h"

#include <stdlib.h>
#include <string.h>

#include "file.h"
#include "heap.h"
#include "project/confinement.h"

#define OVERLAY_MAX_BYTES ((size_t)1 << 30)
#define OVERLAY_FULL "a test's files can take at most 1 GB; use --write-files"
#define NOT_A_FOLDER "a part of its path is not a folder"

void overlay_disk_free(OverlayDisk *overlay) {
  array_each (file, overlay->files) {
    free(file->place);
    free(file->text.bytes);
  }
  array_free(HEAP, overlay->files);
}

static OverlayFile *find_file(const OverlayDisk *overlay, const char *place) {
  array_each (file, overlay->files)
    if (strcmp(file->place, place) == 0) return file;
  return NULL;
}

static bool is_below(const char *place, const char *folder) {
  size_t length = strlen(folder);
  return strncmp(place, folder, length) == 0 && place[length] == '/';
}

// Says why a real disk could hold no file there, or returns NULL.
static const char *obstacle_at(const OverlayDisk *overlay, const char *place) {
  FileStatus status;
  OsError error = file_status(place, &status);
  if (error && error != OS_ERROR_NOT_FOUND) return os_error_text(error);
  if (!error && status.type != FILE_TYPE_PLAIN) return os_error_text(OS_ERROR_NOT_PLAIN_FILE);
  array_each (file, overlay->files) {
    if (is_below(file->place, place)) return os_error_text(OS_ERROR_NOT_PLAIN_FILE);
    if (is_below(place, file->place)) return NOT_A_FOLDER;
  }
  return NULL;
}

// Keeps the first `kept` bytes of the text, and puts the new ones after them. Returns false for want of memory.
static bool replace_end(Text *text, size_t kept, const char *bytes, size_t size) {
  char *resized = realloc(text->bytes, kept + size + 1);
  if (!resized) return false;
  if (size > 0) memcpy(resized + kept, bytes, size);
  resized[kept + size] = '\0';
  *text = (Text){resized, kept + size};
  return true;
}

static const char *store(OverlayDisk *overlay, Text *text, const DiskRequest *request) {
  size_t kept = request->operation == DISK_APPEND ? text->size : 0, others = overlay->bytes - text->size;
  if (others + kept + request->size > OVERLAY_MAX_BYTES) return OVERLAY_FULL;
  if (!replace_end(text, kept, request->bytes, request->size)) return os_error_text(OS_ERROR_NO_MEMORY);
  overlay->bytes = others + text->size;
  return NULL;
}

static const char *add_file(OverlayDisk *overlay, const char *place, const DiskRequest *request) {
  const char *problem = obstacle_at(overlay, place);
  Text text = {0};
  if (!problem && request->operation == DISK_APPEND && file_exists(place))
    problem = os_error_text(file_read_all(place, OVERLAY_MAX_BYTES, &text.bytes, &text.size));
  if (problem) return problem;
  overlay->bytes += text.size;
  problem = store(overlay, &text, request);
  if (problem) {
    overlay->bytes -= text.size;
    free(text.bytes);
  } else {
    array_push(HEAP, overlay->files, ((OverlayFile){heap_format("%s", place), text}));
  }
  return problem;
}

static const char *serve(void *context, const DiskRequest *request, Text *response) {
  OverlayDisk *overlay = context;
  Path place;
  const char *within, *problem = project_place_of(request->project, request->path, &place, &within);
  if (problem) return problem;
  OverlayFile *file = find_file(overlay, place.text);
  if (disk_writes(request->operation))
    return file ? store(overlay, &file->text, request) : add_file(overlay, place.text, request);
  if (!file || request->operation == DISK_RESOLVE) return disk_live().serve(NULL, request, response);
  if (file->text.size > request->size) return os_error_text(OS_ERROR_TOO_LARGE);
  return replace_end(response, 0, file->text.bytes, file->text.size) ? NULL : os_error_text(OS_ERROR_NO_MEMORY);
}

Disk overlay_disk(OverlayDisk *overlay) { return (Disk){serve, overlay}; }
