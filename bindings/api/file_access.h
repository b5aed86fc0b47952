// What `Files` and `io` share: which of the project's files a script may use, and reading one.
#pragma once

#include "project/confinement.h"
#include "vm/output.h"
#include "vm/vm.h"

typedef struct FileAccess {
  Output *output;
  size_t max_read;
} FileAccess;

// Each returns NULL, or a phrase that says why it failed.

// Gives the path relative to the project, with symbolic links resolved.
const char *file_access_resolve(const FileAccess *access, const char *path, Path *place);
// Pushes the bytes of the file at a resolved path, or "" if it fails.
const char *file_access_push(lua_State *L, const FileAccess *access, const char *place);

// Adds the functions that read files to `io` and `package`.
void io_files_open(lua_State *L, const FileAccess *access);
