#pragma once

#include <stdbool.h>

// Whether a byte of UTF-8 is one after the first of its character.
static inline bool utf8_continues(int byte) { return (byte & 0xc0) == 0x80; }
