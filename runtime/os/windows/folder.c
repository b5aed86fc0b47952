#include "folder.h"

#include <stdlib.h>
#include <string.h>

#include "system.h"

static int compare_names(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

static bool add_name(FolderListing *listing, const wchar_t *wide) {
  char name[PATH_CAPACITY];
  if (path_from_wide(wide, name) != OS_OK || strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return true;
  char **names = realloc((void *)listing->names, ((size_t)listing->count + 1) * sizeof *names);
  if (!names) return false;
  listing->names = names;
  return (names[listing->count++] = _strdup(name)) != NULL;
}

OsError folder_list(const char *path, FolderListing *listing) {
  *listing = (FolderListing){0};
  WidePath pattern;
  OsError error = path_to_wide(path, &pattern);
  if (error) return error;
  size_t length = wcslen(pattern.text);
  if (length + wcslen(L"\\*") >= WIDE_PATH_CAPACITY) return OS_ERROR_NAME_TOO_LONG;
  wcscat(pattern.text, pattern.text[length - 1] == L'\\' ? L"*" : L"\\*");
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileW(pattern.text, &entry);
  if (search == INVALID_HANDLE_VALUE) return windows_last_error();
  bool has_room;
  while ((has_room = add_name(listing, entry.cFileName)) && FindNextFileW(search, &entry)) continue;
  FindClose(search);
  if (!has_room) folder_listing_free(listing);
  if (listing->count > 0) qsort((void *)listing->names, (size_t)listing->count, sizeof *listing->names, compare_names);
  return has_room ? OS_OK : OS_ERROR_NO_MEMORY;
}

// The current folder cannot have the prefix of a long path.
OsError folder_enter(const char *path) {
  wchar_t wide[PATH_CAPACITY];
  return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, PATH_CAPACITY) && SetCurrentDirectoryW(wide)
             ? OS_OK
             : windows_last_error();
}

// A folder takes its permissions from its parent, and the user's own folders are private.
OsError folder_make(const char *path, FolderAccess access) {
  (void)access;
  WidePath wide;
  OsError error = path_to_wide(path, &wide);
  return error || CreateDirectoryW(wide.text, NULL) ? error : windows_last_error();
}
