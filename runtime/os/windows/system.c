#include "system.h"

#include <errno.h>
#include <wchar.h>

#define LONG_PREFIX L"\\\\?\\"
#define LONG_SHARE_PREFIX L"\\\\?\\UNC"

enum { IN_USE_ATTEMPTS = 25, IN_USE_WAIT_MS = 10, MAX_WRITE = 1 << 30 };

// Messages then read as they do on other systems.
OsError windows_last_error(void) {
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_NAME:
  case ERROR_INVALID_DRIVE:
  case ERROR_BAD_NETPATH:
  case ERROR_BAD_NET_NAME:
  case ERROR_DELETE_PENDING: return OS_ERROR_NOT_FOUND;
  case ERROR_FILE_EXISTS:
  case ERROR_ALREADY_EXISTS: return OS_ERROR_EXISTS;
  case ERROR_FILENAME_EXCED_RANGE:
  case ERROR_INSUFFICIENT_BUFFER: return OS_ERROR_NAME_TOO_LONG;
  case ERROR_NOT_ENOUGH_MEMORY:
  case ERROR_OUTOFMEMORY: return OS_ERROR_NO_MEMORY;
  case ERROR_ACCESS_DENIED:
  case ERROR_WRITE_PROTECT: return (OsError)(OS_ERROR_NATIVE + EACCES);
  case ERROR_SHARING_VIOLATION:
  case ERROR_LOCK_VIOLATION: return (OsError)(OS_ERROR_NATIVE + EBUSY);
  case ERROR_DISK_FULL:
  case ERROR_HANDLE_DISK_FULL: return (OsError)(OS_ERROR_NATIVE + ENOSPC);
  case ERROR_DIRECTORY: return (OsError)(OS_ERROR_NATIVE + ENOTDIR);
  case ERROR_NO_UNICODE_TRANSLATION: return (OsError)(OS_ERROR_NATIVE + EILSEQ);
  default: return (OsError)(OS_ERROR_NATIVE + EIO);
  }
}

static bool begins_with(const wchar_t *text, const wchar_t *prefix) {
  return wcsncmp(text, prefix, wcslen(prefix)) == 0;
}

OsError path_to_wide(const char *path, WidePath *wide) {
  wchar_t given[PATH_CAPACITY], full[PATH_CAPACITY];
  if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, PATH_CAPACITY)) return windows_last_error();
  DWORD length = GetFullPathNameW(given, PATH_CAPACITY, full, NULL);
  if (length == 0 || length >= PATH_CAPACITY) return length ? OS_ERROR_NAME_TOO_LONG : OS_ERROR_NOT_FOUND;
  bool is_share = begins_with(full, L"\\\\"),
       has_prefix = begins_with(full, LONG_PREFIX) || begins_with(full, L"\\\\.\\");
  wcscpy(wide->text, has_prefix ? L"" : is_share ? LONG_SHARE_PREFIX : LONG_PREFIX);
  wcscat(wide->text, full + (is_share && !has_prefix));
  return OS_OK;
}

OsError path_from_wide(const wchar_t *wide, char path[PATH_CAPACITY]) {
  bool is_share = begins_with(wide, LONG_SHARE_PREFIX L"\\");
  wide += is_share ? wcslen(LONG_SHARE_PREFIX) : begins_with(wide, LONG_PREFIX) ? wcslen(LONG_PREFIX) : 0;
  path[0] = '/';
  if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path + is_share, PATH_CAPACITY - is_share, NULL, NULL))
    return windows_last_error();
  path_use_slashes(path);
  return OS_OK;
}

bool wait_while_in_use(int *attempts) {
  DWORD error = GetLastError();
  bool may_pass = error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION || error == ERROR_ACCESS_DENIED;
  if (!may_pass || ++*attempts > IN_USE_ATTEMPTS) return false;
  Sleep(IN_USE_WAIT_MS);
  return true;
}

// Windows does not tell a missing folder from a file that stands in its place. It cuts the path short.
static bool leads_through_file(wchar_t *path) {
  DWORD attributes = INVALID_FILE_ATTRIBUTES;
  for (wchar_t *end; attributes == INVALID_FILE_ATTRIBUTES && (end = wcsrchr(path, L'\\'));
       attributes = GetFileAttributesW(path))
    *end = L'\0';
  return attributes != INVALID_FILE_ATTRIBUTES && !(attributes & FILE_ATTRIBUTE_DIRECTORY);
}

OsError handle_open(const char *path, DWORD access, DWORD disposition, DWORD flags, HANDLE *handle) {
  WidePath wide;
  OsError error = path_to_wide(path, &wide);
  if (error) return error;
  int attempts = 0;
  do
    *handle = CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, disposition,
                          flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
  while (*handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION && wait_while_in_use(&attempts));
  if (*handle != INVALID_HANDLE_VALUE) return OS_OK;
  bool lacks_folder = GetLastError() == ERROR_PATH_NOT_FOUND;
  error = windows_last_error();
  return lacks_folder && leads_through_file(wide.text) ? (OsError)(OS_ERROR_NATIVE + ENOTDIR) : error;
}

OsError plain_file_open(const char *path, DWORD access, DWORD disposition, HANDLE *handle, size_t *size) {
  OsError error = handle_open(path, access | FILE_READ_ATTRIBUTES, disposition, 0, handle);
  if (error) return error;
  BY_HANDLE_FILE_INFORMATION information;
  if (GetFileType(*handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(*handle, &information) ||
      information.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
    CloseHandle(*handle);
    return OS_ERROR_NOT_PLAIN_FILE;
  }
  *size = (size_t)information.nFileSizeHigh << 32 | information.nFileSizeLow;
  return OS_OK;
}

OsError handle_write_all(HANDLE handle, const void *bytes, size_t size) {
  for (DWORD count; size > 0; bytes = (const char *)bytes + count, size -= count)
    if (!WriteFile(handle, bytes, size < MAX_WRITE ? (DWORD)size : MAX_WRITE, &count, NULL))
      return windows_last_error();
  return OS_OK;
}

double thread_processor_ms(HANDLE thread) {
  FILETIME created, ended, kernel, user;
  if (!GetThreadTimes(thread, &created, &ended, &kernel, &user)) return 0;
  return (double)(file_time_ticks(kernel) + file_time_ticks(user)) * 1e-4;
}
