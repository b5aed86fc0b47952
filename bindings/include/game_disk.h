// The interface through which a game does all file access. An implementation can record the responses or replay them.
#pragma once

#include "common.h"

// Recordings store these numbers.
typedef enum DiskOperation {
  DISK_READ_SCENE, // the script that the user named
  DISK_READ_SCRIPT,
  DISK_READ_ASSET,
  DISK_READ_DATA, // Files.read
  DISK_RESOLVE,   // gives the path with symbolic links resolved, still relative to the project
  DISK_WRITE,
  DISK_APPEND,
  DISK_OPERATION_COUNT
} DiskOperation;

typedef struct DiskRequest {
  DiskOperation operation;
  const char *project, *path; // the path is relative to the project, and normalized
  const char *bytes;          // to write
  size_t size;                // of `bytes`, or the most to read
} DiskRequest;

typedef struct Text {
  char *bytes; // from malloc, followed by a zero
  size_t size;
} Text;

// Returns NULL, or a phrase that says why it failed, valid until the next request. `response` is empty on entry, and
// stays empty after a failure or a write.
typedef const char *DiskServer(void *context, const DiskRequest *request, Text *response);

typedef struct Disk {
  DiskServer *serve;
  void *context;
} Disk;

// The real files, which a new game uses.
Disk disk_live(void);
// The same, except that a write succeeds without being made.
Disk disk_without_writes(void);

static inline bool disk_writes(DiskOperation operation) { return operation == DISK_WRITE || operation == DISK_APPEND; }
