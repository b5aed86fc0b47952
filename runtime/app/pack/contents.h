// Which of a project's files belong in a pack.
#pragma once

#include "array.h"

typedef struct Contents {
  ARRAY(char *) paths; // relative to the project, in an order that depends only on their names
} Contents;

// `folder` is absolute, with no links in it. Reports what cannot be read and returns false. Free the contents either
// way.
bool contents_list(Contents *contents, const char *folder);
bool contents_has(const Contents *contents, const char *path);
void contents_free(Contents *contents);
