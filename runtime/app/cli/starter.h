// `perigee new` and `perigee definitions`.
#pragma once

#include <stdbool.h>

// Writes a starter game into the folder, which is made if need be. It writes every file or none, and replaces none.
// Returns the exit status.
int starter_write(const char *folder, bool in_3d);

// The LuaLS definitions, on standard output.
void starter_print_definitions(void);
