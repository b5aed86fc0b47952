#include "atomic_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "file.h"
#include "system.h"

enum { MAX_TEMPORARIES = 1000 };

struct AtomicFile {
  WidePath path, temporary;
  HANDLE handle;
  OsError error;
};

// A file that is open for writing cannot be opened again, so one that can is abandoned, and is taken over.
static OsError create_temporary(AtomicFile *file, const char *path) {
  const char *slash = strrchr(path, '/');
  for (int number = 0; number < MAX_TEMPORARIES; number++) {
    char name[PATH_CAPACITY];
    if (snprintf(name, sizeof name, "%.*s.perigee-%d.tmp", slash ? (int)(slash + 1 - path) : 0, path, number) >=
        PATH_CAPACITY)
      return OS_ERROR_NAME_TOO_LONG;
    OsError error = path_to_wide(name, &file->temporary);
    if (error) return error;
    DeleteFileW(file->temporary.text);
    file->handle = CreateFileW(file->temporary.text, GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
    if (file->handle != INVALID_HANDLE_VALUE) return OS_OK;
    if (GetLastError() != ERROR_FILE_EXISTS && GetLastError() != ERROR_SHARING_VIOLATION) break;
  }
  return windows_last_error();
}

// Whether a file can be run depends only on its name, so the kind makes no difference.
OsError atomic_file_open(AtomicFile **file, const char *path, AtomicFileKind kind) {
  (void)kind;
  FileStatus old;
  *file = calloc(1, sizeof **file);
  OsError error = *file ? path_to_wide(path, &(*file)->path) : OS_ERROR_NO_MEMORY;
  if (!error && file_status(path, &old) == OS_OK && old.type != FILE_TYPE_PLAIN) error = OS_ERROR_NOT_PLAIN_FILE;
  if (!error) error = create_temporary(*file, path);
  if (error) {
    free(*file);
    *file = NULL;
  }
  return error;
}

void atomic_file_write(AtomicFile *file, const void *bytes, size_t size) {
  if (!file->error) file->error = handle_write_all(file->handle, bytes, size);
}

OsError atomic_file_commit(AtomicFile *file) {
  OsError error = file->error;
  CloseHandle(file->handle);
  for (int attempts = 0; !error && !MoveFileExW(file->temporary.text, file->path.text, MOVEFILE_REPLACE_EXISTING);)
    if (!wait_while_in_use(&attempts)) error = windows_last_error();
  if (error) DeleteFileW(file->temporary.text);
  free(file);
  return error;
}

void atomic_file_discard(AtomicFile *file) {
  CloseHandle(file->handle);
  DeleteFileW(file->temporary.text);
  free(file);
}
