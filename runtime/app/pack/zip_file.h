// Makes a .zip in memory. The same files always give the same bytes.
#pragma once

#include "pack/byte_array.h"

typedef struct NamedBytes {
  const char *name;
  char *bytes;
  size_t size;
} NamedBytes;

// The files must come to less than a gigabyte. The caller frees the result.
ByteArray zip_file_make(const NamedBytes *files, int count, const char *comment);
