// Bytes that are read like a file, for the libraries that take callbacks.
#pragma once

#include <stdio.h>
#include <string.h>

#include "common.h"

typedef struct MemoryFile {
  const char *bytes; // borrowed
  int64_t size, position;
} MemoryFile;

static inline MemoryFile memory_file(const char *bytes, size_t size) { return (MemoryFile){bytes, (int64_t)size, 0}; }

// Returns how many bytes there were.
static inline int64_t memory_file_read(MemoryFile *file, void *bytes, int64_t wanted) {
  int64_t count = MIN(wanted, file->size - file->position);
  if (count <= 0) return 0;
  memcpy(bytes, file->bytes + file->position, (size_t)count);
  file->position += count;
  return count;
}

// `whence` is as for fseek. Returns the new position, which may be past the end, or -1.
static inline int64_t memory_file_seek(MemoryFile *file, int64_t offset, int whence) {
  int64_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file->position : file->size;
  if (offset < -origin || offset > INT64_MAX - origin) return -1;
  return file->position = origin + offset;
}
