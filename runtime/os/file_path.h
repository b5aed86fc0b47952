// What only the system knows about paths: where they lead, how names compare, and where its special places are.
#pragma once

#include <stdbool.h>

#include "os_error.h"

enum {
  PATH_CAPACITY = 4096, // bytes, with the final zero
  FILE_NAME_MAX_LENGTH = 255,
};

// The absolute path of something that exists, with no symbolic link, "." or ".." in it.
OsError path_resolve(const char *path, char resolved[PATH_CAPACITY]);
// Rewrites a path that the user has typed, where the system has another separator too.
void path_use_slashes(char *path);

// For a relative path with no "." or "..". Each returns NULL, or why it would not name a file of that name in its
// folder.
const char *path_check_usable(const char *path);
const char *path_problem_on_windows(const char *path);

// Letter case is compared in Unicode where the system has a UTF-8 locale, and otherwise in ASCII. A name that is not
// valid text equals nothing.
bool file_names_equal_ignoring_case(const char *first, const char *second);

// A path that opens the running executable.
const char *path_of_own_executable(void);
// The folder in which programs keep the user's data. It need not exist. Returns false if the user has no home.
bool path_of_user_data(char folder[PATH_CAPACITY]);
