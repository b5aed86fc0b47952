#include "file.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "system.h"

enum { MAX_READ = 1 << 30 };

// A junction is a link too. Other reparse points, such as files in the cloud, are what they seem.
static bool is_link(HANDLE handle) {
  FILE_ATTRIBUTE_TAG_INFO tag;
  return GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag) &&
         tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate(tag.ReparseTag);
}

static OsError read_status(const char *path, DWORD flags, FileStatus *status) {
  *status = (FileStatus){.type = FILE_TYPE_OTHER};
  HANDLE handle;
  OsError error = handle_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, flags, &handle);
  if (error) return error;
  BY_HANDLE_FILE_INFORMATION file;
  FILE_BASIC_INFO times;
  if (GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &file) &&
      GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)) {
    FileType type = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_TYPE_FOLDER : FILE_TYPE_PLAIN;
    // FAT has no time of the last change.
    int64_t changed = max(times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart);
    *status = (FileStatus){flags && is_link(handle) ? FILE_TYPE_LINK : type, file.dwVolumeSerialNumber,
                           (uint64_t)file.nFileIndexHigh << 32 | file.nFileIndexLow,
                           (int64_t)file.nFileSizeHigh << 32 | file.nFileSizeLow, file_time_to_ns(changed)};
  }
  CloseHandle(handle);
  return OS_OK;
}

OsError file_status(const char *path, FileStatus *status) { return read_status(path, 0, status); }

OsError file_link_status(const char *path, FileStatus *status) {
  return read_status(path, FILE_FLAG_OPEN_REPARSE_POINT, status);
}

static OsError check_access(const char *path, DWORD access) {
  HANDLE handle;
  OsError error = handle_open(path, access, OPEN_EXISTING, 0, &handle);
  if (!error) CloseHandle(handle);
  return error;
}

bool file_exists(const char *path) { return check_access(path, FILE_READ_ATTRIBUTES) == OS_OK; }
OsError file_check_readable(const char *path) { return check_access(path, FILE_READ_DATA); }

OsError file_check_writable(const char *path) {
  FileStatus status;
  OsError error = file_status(path, &status);
  if (error == OS_OK) return status.type == FILE_TYPE_FOLDER ? OS_ERROR_IS_FOLDER : check_access(path, FILE_WRITE_DATA);
  if (error != OS_ERROR_NOT_FOUND) return error;
  HANDLE handle;
  error = handle_open(path, FILE_WRITE_DATA | DELETE, CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE, &handle);
  if (!error) CloseHandle(handle);
  return error;
}

static OsError read_handle(HANDLE handle, size_t capacity, char **bytes, size_t *size) {
  char *buffer = malloc(capacity + 1);
  if (!buffer) return OS_ERROR_NO_MEMORY;
  size_t filled = 0;
  for (DWORD count = 1; count > 0 && filled < capacity; filled += count) {
    if (ReadFile(handle, buffer + filled, (DWORD)min(capacity - filled, MAX_READ), &count, NULL)) continue;
    OsError error = windows_last_error();
    free(buffer);
    return error;
  }
  buffer[filled] = '\0';
  *bytes = buffer;
  *size = filled;
  return OS_OK;
}

OsError file_read_all(const char *path, size_t limit, char **bytes, size_t *size) {
  *bytes = NULL;
  *size = 0;
  HANDLE handle;
  size_t length;
  OsError error = plain_file_open(path, GENERIC_READ, OPEN_EXISTING, &handle, &length);
  if (error) return error;
  error = length > limit ? OS_ERROR_TOO_LARGE : read_handle(handle, length, bytes, size);
  CloseHandle(handle);
  return error;
}

OsError file_append_all(const char *path, const void *bytes, size_t size) {
  HANDLE handle;
  // Opening and creating in one call would follow a broken link.
  DWORD disposition = file_exists(path) ? OPEN_EXISTING : CREATE_NEW;
  OsError error = plain_file_open(path, FILE_APPEND_DATA | SYNCHRONIZE, disposition, &handle, &(size_t){0});
  if (error) return error;
  error = handle_write_all(handle, bytes, size);
  CloseHandle(handle);
  return error;
}

OsError file_remove(const char *path) {
  WidePath wide;
  OsError error = path_to_wide(path, &wide);
  return error || DeleteFileW(wide.text) ? error : windows_last_error();
}

FILE *file_create_new(const char *path) {
  WidePath wide;
  int descriptor = path_to_wide(path, &wide)
                       ? -1
                       : _wopen(wide.text, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}
