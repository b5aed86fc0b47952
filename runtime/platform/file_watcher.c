#include "file_watcher.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "array.h"
#include "clock.h"
#include "file.h"
#include "heap.h"

// All zero for a missing file.
typedef struct FileVersion {
  int64_t inode, size, changed_ns;
} FileVersion;

typedef struct WatchedFile {
  char *path;
  FileVersion version;
} WatchedFile;

struct FileWatcher {
  char *folder;
  ARRAY(WatchedFile) files;
  double next_poll_ms;
  int64_t last_poll_ns; // on the files' clock
  bool saved;           // and not yet reported
};

static FileVersion version_of(const char *path) {
  FileStatus status;
  if (file_status(path, &status) != OS_OK) return (FileVersion){0};
  return (FileVersion){(int64_t)status.inode, status.size, status.changed_ns};
}

FileWatcher *file_watcher_create(const char *folder) {
  FileWatcher *watcher = heap_alloc(sizeof *watcher);
  watcher->folder = heap_format("%s", folder);
  watcher->next_poll_ms = -INFINITY;
  watcher->last_poll_ns = clock_file_ns();
  return watcher;
}

void file_watcher_destroy(FileWatcher *watcher) {
  array_each (file, watcher->files) free(file->path);
  array_free(HEAP, watcher->files);
  free(watcher->folder);
  free(watcher);
}

void file_watcher_add(FileWatcher *watcher, const char *path) {
  WatchedFile file = {.path = heap_format("%s/%s", watcher->folder, path)};
  array_each (watched, watcher->files) {
    if (strcmp(watched->path, file.path) != 0) continue;
    free(file.path);
    return;
  }
  file.version = version_of(file.path);
  if (file.version.changed_ns >= watcher->last_poll_ns) watcher->saved = true;
  array_push(HEAP, watcher->files, file);
}

// Returns whether no file has changed since the last look.
static bool look_at_files(FileWatcher *watcher) {
  watcher->last_poll_ns = clock_file_ns();
  bool settled = true;
  array_each (file, watcher->files) {
    FileVersion version = version_of(file->path);
    if (memcmp(&version, &file->version, sizeof version) == 0) continue;
    file->version = version;
    settled = false;
    if (version.changed_ns != 0) watcher->saved = true;
  }
  return settled;
}

static bool take_save(FileWatcher *watcher) {
  bool saved = watcher->saved;
  watcher->saved = false;
  return saved;
}

bool file_watcher_poll(FileWatcher *watcher, double now_ms) {
  if (now_ms < watcher->next_poll_ms) return false;
  watcher->next_poll_ms = now_ms + FILE_WATCHER_INTERVAL_MS;
  return look_at_files(watcher) && take_save(watcher);
}

bool file_watcher_poll_now(FileWatcher *watcher) {
  look_at_files(watcher);
  return take_save(watcher);
}
