// Detects saves by polling each file's path. It therefore makes no difference whether an editor writes in place,
// renames over the file, or deletes and creates it, nor whether the path is a link or does not exist yet.
#pragma once

#include <stdbool.h>

enum { FILE_WATCHER_INTERVAL_MS = 10 };

typedef struct FileWatcher FileWatcher;

// Paths are relative to `folder`.
FileWatcher *file_watcher_create(const char *folder);
void file_watcher_destroy(FileWatcher *watcher);

// Adds a file that was read since the last poll. If it may have been saved after it was read, it counts as changed.
void file_watcher_add(FileWatcher *watcher, const char *path);

// True once for each save, when every file has then been left alone for an interval. A deletion is not a save.
// `now_ms` is from any steady clock; calls less than an interval apart cost nothing.
bool file_watcher_poll(FileWatcher *watcher, double now_ms);
// The same, without waiting for the interval or for the files to stop changing.
bool file_watcher_poll_now(FileWatcher *watcher);
