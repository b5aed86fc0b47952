// Temporary files are numbered from 0, and each writer takes the first number that is free. It holds a lock on its file
// for as long as the file has that name. The kernel drops the locks of a process that dies, so a temporary file that
// can be locked has been abandoned.
#include "atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "file_path.h"
#include "plain_file.h"

// Abandoned files are looked for by number, since listing a large folder at every write would be slow. The search ends
// after this many numbers in a row that are not in use.
enum { SEARCH_GAP = 8 };

struct AtomicFile {
  FILE *stream;
  OsError error; // of the first write that failed
  char path[PATH_CAPACITY], temporary[PATH_CAPACITY];
};

static bool name_temporary(AtomicFile *file, int number) {
  const char *slash = strrchr(file->path, '/');
  int folder_length = slash ? (int)(slash + 1 - file->path) : 0;
  return snprintf(file->temporary, PATH_CAPACITY, "%.*s.perigee-%d.tmp", folder_length, file->path, number) <
         PATH_CAPACITY;
}

// Another process may have renamed or removed the file between our opening it and locking it.
static bool still_has_name(int descriptor, const char *path) {
  struct stat opened, named;
  return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 && opened.st_ino == named.st_ino;
}

static void remove_abandoned(AtomicFile *file) {
  for (int number = 0, end = SEARCH_GAP; number < end && name_temporary(file, number); number++) {
    int descriptor;
    if (plain_file_open(file->temporary, O_RDONLY | O_NOFOLLOW, &descriptor, &(struct stat){0}) != OS_OK) continue;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && still_has_name(descriptor, file->temporary))
      unlink(file->temporary);
    close(descriptor);
    end = number + 1 + SEARCH_GAP;
  }
}

static OsError create_temporary(AtomicFile *file, mode_t mode, int *descriptor) {
  for (int number = 0; name_temporary(file, number); number++) {
    *descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (*descriptor < 0 && errno == EEXIST) continue;
    if (*descriptor < 0) return os_last_error();
    // Until it is locked, another process can take the new file for an abandoned one.
    bool taken = flock(*descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!taken && still_has_name(*descriptor, file->temporary)) return OS_OK;
    close(*descriptor);
  }
  return OS_ERROR_NAME_TOO_LONG;
}

static OsError open_stream(AtomicFile *file, const char *path, AtomicFileKind kind) {
  if (snprintf(file->path, PATH_CAPACITY, "%s", path) >= PATH_CAPACITY) return OS_ERROR_NAME_TOO_LONG;
  struct stat old;
  bool exists = stat(path, &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) return OS_ERROR_NOT_PLAIN_FILE;
  remove_abandoned(file);
  int descriptor;
  mode_t mode = kind == ATOMIC_FILE_EXECUTABLE ? S_IRWXU | S_IRWXG | S_IRWXO : DATA_FILE_MODE;
  OsError error = create_temporary(file, mode, &descriptor);
  if (error) return error;
  if (exists && kind == ATOMIC_FILE_DATA) fchmod(descriptor, old.st_mode & DATA_FILE_MODE);
  if (exists && kind == ATOMIC_FILE_SOURCE) fchmod(descriptor, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
  file->stream = fdopen(descriptor, "wb");
  if (file->stream) return OS_OK;
  unlink(file->temporary);
  close(descriptor);
  return OS_ERROR_NO_MEMORY;
}

OsError atomic_file_open(AtomicFile **file, const char *path, AtomicFileKind kind) {
  *file = calloc(1, sizeof **file);
  OsError error = *file ? open_stream(*file, path, kind) : OS_ERROR_NO_MEMORY;
  if (error) {
    free(*file);
    *file = NULL;
  }
  return error;
}

void atomic_file_write(AtomicFile *file, const void *bytes, size_t size) {
  if (size > 0 && !file->error && fwrite(bytes, 1, size, file->stream) != size) file->error = os_last_error();
}

OsError atomic_file_commit(AtomicFile *file) {
  // Closing can report a failed write, so it comes before the rename. A second descriptor keeps the lock meanwhile.
  int lock = fcntl(fileno(file->stream), F_DUPFD_CLOEXEC, 0);
  OsError error = file->error ? file->error : lock < 0 ? os_last_error() : OS_OK;
  if (error) {
    atomic_file_discard(file);
  } else {
    if (fclose(file->stream) != 0 || rename(file->temporary, file->path) != 0) error = os_last_error();
    if (error) unlink(file->temporary);
    free(file);
  }
  if (lock >= 0) close(lock);
  return error;
}

void atomic_file_discard(AtomicFile *file) {
  unlink(file->temporary);
  fclose(file->stream);
  free(file);
}
