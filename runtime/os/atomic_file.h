// Replacing a file all at once. The bytes go to a hidden temporary file in the same folder, which is renamed when it is
// complete, so a reader sees the old content or the new, and a failure leaves the old.
//
// A process that is killed cannot remove its temporary file. The next atomic write in that folder removes it.
#pragma once

#include <stddef.h>

#include "os_error.h"

typedef struct AtomicFile AtomicFile;

typedef enum AtomicFileKind {
  ATOMIC_FILE_DATA,   // keeps the permissions of the file that it replaces, except those to execute it
  ATOMIC_FILE_SOURCE, // keeps all of them, since a script may be run as a program
  ATOMIC_FILE_EXECUTABLE,
} AtomicFileKind;

// If this succeeds, end with either commit or discard, which free the file.
OsError atomic_file_open(AtomicFile **file, const char *path, AtomicFileKind kind);
// A failure here is kept, and returned by the commit.
void atomic_file_write(AtomicFile *file, const void *bytes, size_t size);
OsError atomic_file_commit(AtomicFile *file);
void atomic_file_discard(AtomicFile *file);
