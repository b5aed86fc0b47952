#include "folder.h"

#include <stdlib.h>
#include <string.h>

#include "file.h"
#include "file_path.h"

void folder_listing_free(FolderListing *listing) {
  for (int index = 0; index < listing->count; index++) free(listing->names[index]);
  free((void *)listing->names);
  *listing = (FolderListing){0};
}

OsError folder_make_parents(const char *path, FolderAccess access) {
  char folder[PATH_CAPACITY];
  if (snprintf(folder, sizeof folder, "%s", path) >= PATH_CAPACITY) return OS_ERROR_NAME_TOO_LONG;
  OsError first = OS_OK;
  for (char *slash = folder; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    OsError error = file_exists(folder) ? OS_OK : folder_make(folder, access);
    // The start of a path, such as a server's name, need not be a folder, as long as something after it is.
    first = !error || error == OS_ERROR_EXISTS ? OS_OK : first ? first : error;
  }
  return first;
}
