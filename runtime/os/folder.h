// Listing and making folders.
#pragma once

#include "os_error.h"

typedef struct FolderListing {
  char **names; // in strcmp's order, without "." and ".."
  int count;
} FolderListing;

// After a failure the listing is empty.
OsError folder_list(const char *path, FolderListing *listing);
void folder_listing_free(FolderListing *listing);

// Makes it the process's current folder.
OsError folder_enter(const char *path);

typedef enum FolderAccess { FOLDER_SHARED, FOLDER_PRIVATE } FolderAccess;

// Makes one folder. If the name is in use, that is OS_ERROR_EXISTS.
OsError folder_make(const char *path, FolderAccess access);
// Makes whichever folders are missing on the way to the path's last part.
OsError folder_make_parents(const char *path, FolderAccess access);
