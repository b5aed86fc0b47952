#include "file_path.h"

#include <string.h>

#include "system.h"

#include <shlobj.h>

OsError path_resolve(const char *path, char resolved[PATH_CAPACITY]) {
  HANDLE handle;
  OsError error = handle_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, 0, &handle);
  if (error) return error;
  WidePath wide;
  DWORD length = GetFinalPathNameByHandleW(handle, wide.text, WIDE_PATH_CAPACITY, FILE_NAME_NORMALIZED);
  error = length == 0 ? windows_last_error() : length >= WIDE_PATH_CAPACITY ? OS_ERROR_NAME_TOO_LONG : OS_OK;
  CloseHandle(handle);
  return error ? error : path_from_wide(wide.text, resolved);
}

void path_use_slashes(char *path) {
  while ((path = strchr(path, '\\'))) *path = '/';
}

const char *path_check_usable(const char *path) { return path_problem_on_windows(path); }

bool file_names_equal_ignoring_case(const char *first, const char *second) {
  wchar_t a[PATH_CAPACITY], b[PATH_CAPACITY];
  return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, first, -1, a, PATH_CAPACITY) &&
         MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, second, -1, b, PATH_CAPACITY) &&
         CompareStringOrdinal(a, -1, b, -1, TRUE) == CSTR_EQUAL;
}

const char *path_of_own_executable(void) {
  static char path[PATH_CAPACITY];
  WidePath wide;
  if (!path[0] && GetModuleFileNameW(NULL, wide.text, WIDE_PATH_CAPACITY)) path_from_wide(wide.text, path);
  return path;
}

bool path_of_user_data(char folder[PATH_CAPACITY]) {
  wchar_t wide[MAX_PATH];
  return SHGetFolderPathW(NULL, CSIDL_APPDATA, NULL, SHGFP_TYPE_CURRENT, wide) == S_OK &&
         path_from_wide(wide, folder) == OS_OK;
}
