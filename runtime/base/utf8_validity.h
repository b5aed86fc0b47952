// Tells text that is UTF-8 from other bytes.
#pragma once

#include <stddef.h>

#include "utf8.h"

// The size of the character that begins the bytes, or 0 if they do not begin with a whole and valid one.
static inline size_t utf8_valid_size(const char *text, size_t available) {
  const unsigned char *bytes = (const unsigned char *)text;
  if (bytes[0] < 0x80) return 1;
  size_t size = bytes[0] < 0xc2 ? 0 : bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : bytes[0] < 0xf5 ? 4 : 0;
  if (size == 0 || size > available) return 0;
  for (size_t i = 1; i < size; i++)
    if (!utf8_continues(bytes[i])) return 0;
  bool is_overlong = (bytes[0] == 0xe0 && bytes[1] < 0xa0) || (bytes[0] == 0xf0 && bytes[1] < 0x90);
  bool is_surrogate = bytes[0] == 0xed && bytes[1] >= 0xa0, is_too_large = bytes[0] == 0xf4 && bytes[1] >= 0x90;
  return is_overlong || is_surrogate || is_too_large ? 0 : size;
}
