// A TrueType file, which the build takes from the system's DejaVu package.
#pragma once

#include <stddef.h>

extern const unsigned char builtin_font[];
extern const size_t builtin_font_size;
