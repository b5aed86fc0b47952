// A whole plain file in memory, for reading only.
#pragma once

#include "common.h"

typedef struct MappedFile {
  const uint8_t *bytes;
  size_t size;
} MappedFile;

// Returns NULL, or a phrase that says why it failed.
const char *mapped_file_open(MappedFile *file, const char *path);
void mapped_file_close(MappedFile *file);
