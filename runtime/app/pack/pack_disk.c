// A packed game's reads and writes.
#include <stdlib.h>

#include "browser.h"
#include "file.h"
#include "folder.h"
#include "heap.h"
#include "pack/pack.h"

static const PackedFile *find_packed(const Pack *pack, const char *path) {
  array_each (file, pack->files)
    if (strcmp(file->path, path) == 0) return file;
  return NULL;
}

static bool is_saved(const Pack *pack, const char *path) {
  if (!pack->save_folder) return false;
  char *full_path = heap_format("%s/%s", pack->save_folder, path);
  bool exists = file_link_status(full_path, &(FileStatus){0}) == OS_OK;
  free(full_path);
  return exists;
}

static const char *serve_saved(const Pack *pack, DiskRequest request, Text *response) {
  request.project = pack->save_folder;
  return disk_live().serve(NULL, &request, response);
}

static const char *make_save_folder(const Pack *pack) {
  if (!pack->save_folder) return "there is nowhere to save, since neither HOME nor XDG_DATA_HOME is set";
  char *path = heap_format("%s/", pack->save_folder);
  OsError error = folder_make_parents(path, FOLDER_PRIVATE);
  free(path);
  return os_error_text(error);
}

static const char *serve_write(const Pack *pack, const DiskRequest *request, Text *response) {
  const char *problem = make_save_folder(pack);
  const PackedFile *packed = request->operation == DISK_APPEND ? find_packed(pack, request->path) : NULL;
  if (!problem && packed && !is_saved(pack, request->path)) {
    DiskRequest copy = {DISK_WRITE, NULL, request->path, (const char *)packed->bytes, packed->size};
    problem = serve_saved(pack, copy, response);
  }
  if (!problem) problem = serve_saved(pack, *request, response);
  if (IN_BROWSER && !problem) browser_keep_save(request->path);
  return problem;
}

static const char *respond_with(const void *bytes, size_t size, Text *response) {
  char *copy = malloc(size + 1);
  if (!copy) return os_error_text(OS_ERROR_NO_MEMORY);
  memcpy(copy, bytes, size);
  copy[size] = '\0';
  *response = (Text){copy, size};
  return NULL;
}

static const char *serve(void *context, const DiskRequest *request, Text *response) {
  const Pack *pack = context;
  if (disk_writes(request->operation)) return serve_write(pack, request, response);
  if (request->operation != DISK_READ_SCENE && is_saved(pack, request->path))
    return serve_saved(pack, *request, response);
  if (request->operation == DISK_RESOLVE) return respond_with(request->path, strlen(request->path), response);
  const PackedFile *file = find_packed(pack, request->path);
  if (!file) return os_error_text(OS_ERROR_NOT_FOUND);
  return file->size > request->size ? os_error_text(OS_ERROR_TOO_LARGE)
                                    : respond_with(file->bytes, file->size, response);
}

Disk pack_disk(Pack *pack) { return (Disk){serve, pack}; }
