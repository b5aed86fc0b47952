#include "strict_disk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "file_path.h"
#include "folder.h"
#include "heap.h"

// Returns the folder's own spelling of the name, from malloc, or NULL if nothing matches even when case is ignored.
static char *spelling_in(const char *folder, const char *name) {
  FolderListing listing;
  folder_list(folder, &listing);
  const char *match = NULL;
  for (int index = 0; index < listing.count; index++) {
    const char *listed = listing.names[index];
    if (strcmp(listed, name) == 0 || (!match && file_names_equal_ignoring_case(listed, name))) match = listed;
  }
  char *spelling = match ? heap_format("%s", match) : NULL;
  folder_listing_free(&listing);
  return spelling;
}

// The whole path of the file as the disk spells it, from malloc; or NULL if there is none like it.
static char *spelling_of(const char *project, const char *path) {
  char *whole = heap_format("%s", project), *parts = heap_format("%s", path);
  for (char *part = parts, *slash; whole && part; part = slash ? slash + 1 : NULL) {
    slash = strchr(part, '/');
    if (slash) *slash = '\0';
    char *folder = whole, *name = spelling_in(folder, part);
    whole = name ? heap_format("%s/%s", folder, name) : NULL;
    free(name);
    free(folder);
  }
  free(parts);
  return whole;
}

static bool is_wrongly_cased(StrictDisk *state, const DiskRequest *request) {
  char *whole = spelling_of(request->project, request->path);
  const char *right = whole ? whole + strlen(request->project) + 1 : request->path;
  bool differs = strcmp(right, request->path) != 0;
  if (differs) snprintf(state->problem, sizeof state->problem, "wrong case: the file is spelled '%s'", right);
  free(whole);
  return differs;
}

static const char *serve_strictly(void *context, const DiskRequest *request, Text *response) {
  StrictDisk *state = context;
  bool names_code_or_asset = request->operation == DISK_READ_SCRIPT || request->operation == DISK_READ_ASSET;
  if (names_code_or_asset && is_wrongly_cased(state, request)) return state->problem;
  Disk live = disk_without_writes();
  return live.serve(live.context, request, response);
}

Disk strict_disk(StrictDisk *state) { return (Disk){serve_strictly, state}; }
