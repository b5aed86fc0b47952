// `perigee new` and `perigee definitions`. Each returns the exit status.
#pragma once

// Writes the starter game into the folder, which is made if need be. It writes every file or none, and replaces none.
int starter_write(const char *folder);

// The LuaLS definitions, on standard output.
int starter_print_definitions(void);
