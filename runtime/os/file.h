// Files, beyond what <stdio.h> can do with them. Paths are UTF-8, with a slash between their parts.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "os_error.h"

typedef enum FileType { FILE_TYPE_PLAIN, FILE_TYPE_FOLDER, FILE_TYPE_LINK, FILE_TYPE_OTHER } FileType;

typedef struct FileStatus {
  FileType type;
  uint64_t device, inode; // together they identify the file
  int64_t size;
  int64_t changed_ns; // it moves even when a tool preserves the modification time
} FileStatus;

// The status of what the path leads to, once symbolic links are followed.
OsError file_status(const char *path, FileStatus *status);
// The status of the path's last part itself, even if that is a symbolic link.
OsError file_link_status(const char *path, FileStatus *status);
bool file_exists(const char *path);
// Whether both paths lead to one file, which exists.
bool file_is_same(const char *first, const char *second);

OsError file_check_readable(const char *path);
// Whether fopen could write there. It leaves the disk as it was.
OsError file_check_writable(const char *path);

// The next two refuse pipes and devices, which could block for ever.

// `*bytes` is from malloc and followed by a zero, or NULL after a failure. More than `limit` is OS_ERROR_TOO_LARGE.
OsError file_read_all(const char *path, size_t limit, char **bytes, size_t *size);
// Makes the file if need be, and takes away any permission to execute it.
OsError file_append_all(const char *path, const void *bytes, size_t size);

// Like fopen for writing bytes, but it fails with OS_ERROR_EXISTS if the name is in use.
FILE *file_create_new(const char *path);

// Removes a file or a symbolic link, but never a folder.
OsError file_remove(const char *path);

// Flush or close a stream, and return the cause if that or an earlier write failed. The C library forgets the cause of
// an earlier failure at its next one, so do nothing else that can fail between the writes and the call.
OsError file_flush(FILE *stream);
OsError file_close(FILE *stream);
