#include "file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "file_path.h"
#include "plain_file.h"

static FileType type_of(mode_t mode) {
  if (S_ISREG(mode)) return FILE_TYPE_PLAIN;
  if (S_ISDIR(mode)) return FILE_TYPE_FOLDER;
  return S_ISLNK(mode) ? FILE_TYPE_LINK : FILE_TYPE_OTHER;
}

static OsError read_status(const char *path, int flags, FileStatus *status) {
  *status = (FileStatus){.type = FILE_TYPE_OTHER};
  struct stat native;
  if (fstatat(AT_FDCWD, path, &native, flags) != 0) return os_last_error();
#ifdef __APPLE__
  struct timespec changed = native.st_ctimespec;
#else
  struct timespec changed = native.st_ctim;
#endif
  *status = (FileStatus){type_of(native.st_mode), (uint64_t)native.st_dev, native.st_ino, native.st_size,
                         changed.tv_sec * INT64_C(1000000000) + changed.tv_nsec};
  return OS_OK;
}

OsError file_status(const char *path, FileStatus *status) { return read_status(path, 0, status); }
OsError file_link_status(const char *path, FileStatus *status) {
  return read_status(path, AT_SYMLINK_NOFOLLOW, status);
}
bool file_exists(const char *path) { return access(path, F_OK) == 0; }

static OsError check_access(const char *path, int mode) { return access(path, mode) == 0 ? OS_OK : os_last_error(); }

OsError file_check_readable(const char *path) { return check_access(path, R_OK); }

OsError file_check_writable(const char *path) {
  FileStatus status;
  OsError error = file_status(path, &status);
  if (error == OS_OK) return status.type == FILE_TYPE_FOLDER ? OS_ERROR_IS_FOLDER : check_access(path, W_OK);
  if (error != OS_ERROR_NOT_FOUND) return error;
  if (file_link_status(path, &status) == OS_OK) return OS_OK; // a link to a file that is yet to be made
  const char *slash = strrchr(path, '/');
  char folder[PATH_CAPACITY];
  snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
  return check_access(folder, W_OK | X_OK);
}

static OsError read_descriptor(int descriptor, size_t capacity, char **bytes, size_t *size) {
  char *buffer = malloc(capacity + 1);
  if (!buffer) return OS_ERROR_NO_MEMORY;
  size_t filled = 0;
  ssize_t count;
  while ((count = read(descriptor, buffer + filled, capacity - filled)) > 0) filled += (size_t)count;
  if (count < 0) {
    OsError error = os_last_error();
    free(buffer);
    return error;
  }
  buffer[filled] = '\0';
  *bytes = buffer;
  *size = filled;
  return OS_OK;
}

OsError file_read_all(const char *path, size_t limit, char **bytes, size_t *size) {
  *bytes = NULL;
  *size = 0;
  int descriptor;
  struct stat status;
  OsError error = plain_file_open(path, O_RDONLY, &descriptor, &status);
  if (error) return error;
  size_t length = (size_t)status.st_size;
  error = length > limit ? OS_ERROR_TOO_LARGE : read_descriptor(descriptor, length, bytes, size);
  close(descriptor);
  return error;
}

OsError file_append_all(const char *path, const void *bytes, size_t size) {
  int descriptor;
  struct stat status;
  OsError error = plain_file_open(path, O_WRONLY | O_CREAT | O_APPEND, &descriptor, &status);
  if (error) return error;
  if (status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) fchmod(descriptor, status.st_mode & DATA_FILE_MODE);
  for (size_t written = 0; written < size && !error;) {
    ssize_t count = write(descriptor, (const char *)bytes + written, size - written);
    if (count < 0) error = os_last_error();
    written += (size_t)count;
  }
  if (close(descriptor) != 0 && !error) error = os_last_error();
  return error;
}

OsError file_remove(const char *path) { return unlink(path) == 0 ? OS_OK : os_last_error(); }

FILE *file_create_new(const char *path) { return fopen(path, "wbx"); }
