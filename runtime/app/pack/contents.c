#include "pack/contents.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "game.h"
#include "heap.h"
#include "pack/format.h"
#include "pack/mapped_file.h"
#include "recording/format.h"
#include "report.h"

typedef struct Folder {
  const char *place;  // with links followed
  const char *prefix; // of its files' paths
  const struct Folder *parent;
} Folder;

static bool list_folder(PathList *contents, const Folder *folder);

// Recordings, packs and the runtime are known by their bytes, since they can have any name.
static bool is_ours(const MappedFile *file) {
  return (file->size >= RECORDING_MAGIC_SIZE && memcmp(file->bytes, RECORDING_MAGIC, RECORDING_MAGIC_SIZE) == 0) ||
         pack_find_stamp(file->bytes, file->size);
}

static bool list_file(PathList *contents, const char *path, const char *place) {
  if (path_ends_with(path, TEST_SUFFIX)) return true;
  MappedFile file;
  const char *problem = mapped_file_open(&file, place);
  if (problem) report("cannot read %s: %s", place, problem);
  if (!problem && !is_ours(&file)) array_push(HEAP, *contents, heap_format("%s", path));
  mapped_file_close(&file);
  return !problem;
}

// Returns NULL, or why an entry of `folder` that leads to `place` must be left out.
static const char *objection_to(const Folder *folder, const char *place, struct stat *status) {
  if (!place || stat(place, status) != 0) return "it is a broken link";
  const char *root = NULL;
  for (; folder; folder = folder->parent) {
    if (strcmp(folder->place, place) == 0) return "it is a link to a folder that it is in";
    root = folder->place;
  }
  size_t length = strlen(root);
  if (strncmp(place, root, length) != 0 || place[length] != '/') return "it is a link that leaves the project";
  if (strstr(place + length, "/.")) return "it is a link to a hidden file";
  return S_ISREG(status->st_mode) || S_ISDIR(status->st_mode) ? NULL : "it is not a plain file";
}

static bool list_entry(PathList *contents, const Folder *folder, const char *name) {
  char *entry = heap_format("%s/%s", folder->place, name), *place = realpath(entry, NULL);
  struct stat status;
  const char *objection = objection_to(folder, place, &status);
  char *path = heap_format("%s%s%s", folder->prefix, name, !objection && S_ISDIR(status.st_mode) ? "/" : "");
  bool listed = true;
  if (objection)
    report("left out %s: %s", path, objection);
  else if (S_ISDIR(status.st_mode))
    listed = list_folder(contents, &(Folder){place, path, folder});
  else
    listed = list_file(contents, path, place);
  free(path);
  free(place);
  free(entry);
  return listed;
}

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }
static int by_name(const struct dirent **a, const struct dirent **b) { return strcmp((*a)->d_name, (*b)->d_name); }

static bool list_folder(PathList *contents, const Folder *folder) {
  struct dirent **entries;
  int count = scandir(folder->place, &entries, is_visible, by_name);
  if (count < 0) {
    report("cannot read %s: %s", folder->place, strerror(errno));
    return false;
  }
  bool listed = true;
  for (int i = 0; i < count; i++) {
    listed = listed && list_entry(contents, folder, entries[i]->d_name);
    free(entries[i]);
  }
  free(entries);
  return listed;
}

bool contents_list(PathList *contents, const char *folder) {
  *contents = (PathList){0};
  return list_folder(contents, &(Folder){folder, "", NULL});
}
