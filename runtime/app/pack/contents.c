#include "pack/contents.h"

#include <stdlib.h>

#include "file.h"
#include "file_path.h"
#include "folder.h"
#include "game.h"
#include "heap.h"
#include "mapped_file.h"
#include "pack/format.h"
#include "pack/web_site.h"
#include "report.h"
#include "session/recording/format.h"

typedef struct VisitedFolder {
  const char *real_path; // with links followed
  const char *prefix;    // of its files' paths
  const struct VisitedFolder *parent;
} VisitedFolder;

static bool list_folder(PathList *contents, const VisitedFolder *folder);

static bool begins_with(const MappedFile *file, const char *bytes, size_t size) {
  return file->size >= size && memcmp(file->bytes, bytes, size) == 0;
}

// Recordings, packs and the runtime are recognised by their content, since they can have any name.
static bool is_perigee_file(const MappedFile *file) {
  return begins_with(file, RECORDING_MAGIC, RECORDING_MAGIC_SIZE) || pack_find_stamp(file->bytes, file->size);
}

static bool list_file(PathList *contents, const char *path, const char *real_path) {
  if (path_ends_with(path, TEST_SUFFIX)) return true;
  MappedFile file;
  OsError error = mapped_file_open(&file, real_path);
  if (error) report("cannot read %s: %s", real_path, os_error_text(error));
  if (!error && !is_perigee_file(&file)) array_push(HEAP, *contents, heap_format("%s", path));
  // It is packed all the same, since a game may keep its levels this way.
  if (!error && begins_with(&file, SAVE_NAME, strlen(SAVE_NAME)))
    report("packed %s, which Files.save wrote; delete it and pack again unless players should start with it", path);
  mapped_file_close(&file);
  return !error;
}

// Returns NULL, or why an entry of `folder` that leads to `place` must be left out.
static const char *reason_to_leave_out(const VisitedFolder *folder, const char *real_path, FileStatus *status) {
  if (!real_path || file_status(real_path, status) != OS_OK) return "it is a broken link";
  const char *root = NULL;
  for (; folder; folder = folder->parent) {
    if (strcmp(folder->real_path, real_path) == 0) return "it is a link to a folder that it is in";
    root = folder->real_path;
  }
  size_t length = strlen(root);
  if (strncmp(real_path, root, length) != 0 || real_path[length] != '/') return "it is a link that leaves the project";
  if (strstr(real_path + length, "/.")) return "it is a link to a hidden file";
  return status->type == FILE_TYPE_OTHER ? os_error_text(OS_ERROR_NOT_PLAIN_FILE) : NULL;
}

static bool list_entry(PathList *contents, const VisitedFolder *folder, const char *name) {
  char *entry = heap_format("%s/%s", folder->real_path, name), resolved[PATH_CAPACITY];
  char *real_path = path_resolve(entry, resolved) == OS_OK ? heap_format("%s", resolved) : NULL;
  FileStatus status;
  const char *reason = reason_to_leave_out(folder, real_path, &status);
  char *path = heap_format("%s%s%s", folder->prefix, name, !reason && status.type == FILE_TYPE_FOLDER ? "/" : "");
  bool listed = true;
  if (reason)
    report("left out %s: %s", path, reason);
  else if (!web_site_is_at(real_path))
    listed = status.type == FILE_TYPE_FOLDER ? list_folder(contents, &(VisitedFolder){real_path, path, folder})
                                             : list_file(contents, path, real_path);
  free(path);
  free(real_path);
  free(entry);
  return listed;
}

static bool list_folder(PathList *contents, const VisitedFolder *folder) {
  FolderListing listing;
  OsError error = folder_list(folder->real_path, &listing);
  if (error) report("cannot read %s: %s", folder->real_path, os_error_text(error));
  bool listed = !error;
  for (int i = 0; listed && i < listing.count; i++)
    if (listing.names[i][0] != '.') listed = list_entry(contents, folder, listing.names[i]);
  folder_listing_free(&listing);
  return listed;
}

bool contents_list(PathList *contents, const char *folder) {
  *contents = (PathList){0};
  return list_folder(contents, &(VisitedFolder){folder, "", NULL});
}
