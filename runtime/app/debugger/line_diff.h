// Compares two versions of a file by their lines. Line endings, a byte-order mark and indentation make no difference.
#pragma once

#include "array.h"

bool lines_are_equal(const char *first, const char *second);

// Gives the number in `after` for each line of `before`, indexed by its number. An edited line keeps its place among
// the edited lines around it, and a deleted line gets that of the line after it.
void lines_map(const char *before, const char *after, IntArray *numbers);
