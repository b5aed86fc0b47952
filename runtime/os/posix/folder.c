#include "folder.h"

#include <dirent.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int is_child(const struct dirent *entry) {
  return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int by_name(const struct dirent **a, const struct dirent **b) { return strcmp((*a)->d_name, (*b)->d_name); }

OsError folder_list(const char *path, FolderListing *listing) {
  *listing = (FolderListing){0};
  struct dirent **entries;
  int count = scandir(path, &entries, is_child, by_name);
  if (count < 0) return os_last_error();
  listing->names = calloc((size_t)count + 1, sizeof *listing->names);
  bool copied = listing->names != NULL;
  for (int index = 0; index < count; index++) {
    if (copied) copied = (listing->names[listing->count++] = strdup(entries[index]->d_name)) != NULL;
    free(entries[index]);
  }
  free((void *)entries);
  if (!copied) folder_listing_free(listing);
  return copied ? OS_OK : OS_ERROR_NO_MEMORY;
}

OsError folder_make(const char *path, FolderAccess access) {
  return mkdir(path, access == FOLDER_PRIVATE ? S_IRWXU : S_IRWXU | S_IRWXG | S_IRWXO) == 0 ? OS_OK : os_last_error();
}

OsError folder_enter(const char *path) { return chdir(path) == 0 ? OS_OK : os_last_error(); }
