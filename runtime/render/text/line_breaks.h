// Where a line may end. These are the commonest rules of Unicode's line breaking algorithm (UAX 14). They are fixed
// here because scripts can measure wrapped text, and a library's rules would change with its version.
#pragma once

#include "common.h"

static inline bool is_breaking_space(uint32_t letter) { return letter == ' ' || letter == 0x200b || letter == 0x3000; }

// Where the line that starts at `first` ends, if it may be at most `width` wide. Spaces at its end count as its own,
// and have no width. A word that is too long for a line is cut, but every line gets at least one letter.
int line_break_after(const uint32_t *letters, const double *advances, int first, int count, double width);
