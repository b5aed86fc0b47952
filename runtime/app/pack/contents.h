// Which of a project's files belong in a pack.
#pragma once

#include "paths.h"

// Lists them relative to the project, in an order that depends only on their names. `folder` is absolute, with no links
// in it. Reports what cannot be read and returns false. Free the list either way.
bool contents_list(PathList *contents, const char *folder);
