#include "mapped_file.h"

#include "system.h"

OsError mapped_file_open(MappedFile *file, const char *path) {
  *file = (MappedFile){0};
  HANDLE handle;
  size_t size;
  OsError error = plain_file_open(path, GENERIC_READ, OPEN_EXISTING, &handle, &size);
  if (error) return error;
  HANDLE mapping = size > 0 ? CreateFileMappingW(handle, NULL, PAGE_READONLY, 0, 0, NULL) : NULL;
  const uint8_t *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : NULL;
  if (size > 0 && !bytes) error = windows_last_error();
  if (bytes) *file = (MappedFile){bytes, size};
  if (mapping) CloseHandle(mapping);
  CloseHandle(handle);
  return error;
}

void mapped_file_close(MappedFile *file) {
  if (file->bytes) UnmapViewOfFile(file->bytes);
  *file = (MappedFile){0};
}
