#include "vm/project.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define OUTSIDE "it is outside the project's folder"

// A file that a game has written to is never left executable.
enum { DATA_MODE = 0666 };

const char *project_normalize(const char *path, Path *normal) {
  if (path[0] == '/') return OUTSIDE "; give a relative path";
  if (strlen(path) >= sizeof normal->text) return strerror(ENAMETOOLONG);
  size_t length = 0;
  for (size_t part; *path; path += part + strspn(path + part, "/")) {
    part = strcspn(path, "/");
    if (part == 2 && strncmp(path, "..", 2) == 0) {
      if (length == 0) return OUTSIDE;
      while (length > 0 && normal->text[--length] != '/') continue;
    } else if (part != 1 || path[0] != '.') {
      if (length > 0) normal->text[length++] = '/';
      memcpy(normal->text + length, path, part);
      length += part;
    }
  }
  normal->text[length] = '\0';
  return length > 0 ? NULL : "it names no file";
}

static bool is_within(const char *folder, const char *place) {
  size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
  return strncmp(folder, place, length) == 0 && (place[length] == '/' || place[length] == '\0');
}

const char *project_place_of(const char *project, const char *path, Path *place, const char **within) {
  Path root, whole;
  if (!realpath(project, root.text)) return strerror(errno);
  if (snprintf(whole.text, PATH_MAX, "%s/%s", root.text, path) >= PATH_MAX) return strerror(ENAMETOOLONG);

  // Links can only be in the part that exists.
  Path existing = whole;
  struct stat status;
  for (char *slash; lstat(existing.text, &status) != 0 && (slash = strrchr(existing.text, '/'));) *slash = '\0';
  if (!realpath(existing.text, place->text)) return "it is a broken link";
  if (!is_within(root.text, place->text)) return OUTSIDE;

  size_t length = strlen(place->text), room = PATH_MAX - length;
  size_t rest = (size_t)snprintf(place->text + length, room, "%s", whole.text + strlen(existing.text));
  const char *after = place->text + strlen(root.text);
  *within = *after ? after + (*after == '/') : ".";
  return rest < room ? NULL : strerror(ENAMETOOLONG);
}

// Refuses pipes and devices, which could block for ever.
static const char *open_plain_file(const char *place, int flags, int *file, size_t *size) {
  *file = open(place, flags | O_NONBLOCK | O_CLOEXEC, DATA_MODE);
  if (*file < 0) return strerror(errno);
  struct stat status;
  if (fstat(*file, &status) == 0 && S_ISREG(status.st_mode)) {
    *size = (size_t)status.st_size;
    return NULL;
  }
  close(*file);
  return "it is not a plain file";
}

static const char *read_all(int file, size_t size, Text *text) {
  *text = (Text){malloc(size + 1), 0};
  if (!text->bytes) return strerror(ENOMEM);
  ssize_t count;
  while ((count = read(file, text->bytes + text->size, size - text->size)) > 0) text->size += (size_t)count;
  text->bytes[text->size] = '\0';
  if (count == 0) return NULL;
  const char *problem = strerror(errno);
  free(text->bytes);
  *text = (Text){0};
  return problem;
}

const char *file_read(const char *place, size_t limit, Text *text) {
  int file;
  size_t size = 0;
  *text = (Text){0};
  const char *problem = open_plain_file(place, O_RDONLY, &file, &size);
  if (problem) return problem;
  problem = size > limit ? strerror(EFBIG) : read_all(file, size, text);
  close(file);
  return problem;
}

// A failure here shows when the file is opened.
static void make_parent_folders(const char *place) {
  Path folder;
  snprintf(folder.text, sizeof folder.text, "%s", place);
  for (char *slash = folder.text; (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    mkdir(folder.text, 0777);
    *slash = '/';
  }
}

static const char *write_with(int flags, const char *place, const char *bytes, size_t size) {
  int file;
  size_t old_size;
  make_parent_folders(place);
  const char *problem = open_plain_file(place, O_WRONLY | O_CREAT | flags, &file, &old_size);
  if (problem) return problem;
  struct stat status;
  if (fstat(file, &status) == 0 && status.st_mode & 0111) fchmod(file, status.st_mode & DATA_MODE);
  for (size_t written = 0; written < size && !problem;) {
    ssize_t count = write(file, bytes + written, size - written);
    if (count < 0) problem = strerror(errno);
    written += (size_t)count;
  }
  if (close(file) != 0 && !problem) problem = strerror(errno);
  return problem;
}

const char *file_append(const char *place, const char *bytes, size_t size) {
  return write_with(O_APPEND, place, bytes, size);
}

const char *file_replace(const char *place, const char *bytes, size_t size) {
  struct stat old;
  bool exists = stat(place, &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) return "it is not a plain file";
  Path draft;
  int folder_length = (int)(strrchr(place, '/') - place);
  if (snprintf(draft.text, PATH_MAX, "%.*s/.perigee-%ld.tmp", folder_length, place, (long)getpid()) >= PATH_MAX)
    return strerror(ENAMETOOLONG);

  const char *problem = write_with(O_EXCL, draft.text, bytes, size);
  if (!problem && exists) chmod(draft.text, old.st_mode & DATA_MODE);
  if (!problem && rename(draft.text, place) != 0) problem = strerror(errno);
  if (problem) unlink(draft.text);
  return problem;
}
