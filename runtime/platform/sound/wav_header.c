#include "wav_header.h"

#include <string.h>

#include "little_endian.h"

// A chunk is a name, a size and the contents. The file is one chunk, which has "WAVE" and then the others.
enum { FIELD = 4, CHUNK_HEADER = 2 * FIELD, FIRST_CHUNK = CHUNK_HEADER + FIELD };
// Placeholders are near 2 or 4 GB, and no file that can be loaded is nearly as large.
enum { LEAST_PLACEHOLDER = 1 << 30 };

WavSizes wav_header_settle(uint8_t *bytes, size_t size) {
  WavSizes sizes = {.is_cut = true};
  for (uint64_t at = FIRST_CHUNK; at + CHUNK_HEADER <= size;) {
    uint64_t start = at + CHUNK_HEADER, length = little_endian_get(bytes + at + FIELD, FIELD);
    if (memcmp(bytes + at, "fact", FIELD) == 0 && start + FIELD <= size)
      sizes.stated_frames = (int64_t)little_endian_get(bytes + start, FIELD);
    if (memcmp(bytes + at, "data", FIELD) != 0) {
      at = start + length + length % 2;
      continue;
    }
    uint64_t stated_end = CHUNK_HEADER + little_endian_get(bytes + FIELD, FIELD);
    bool is_piped = length >= LEAST_PLACEHOLDER || (length == 0 && (stated_end <= start || stated_end > size));
    if (!is_piped) return (WavSizes){start + length > size, sizes.stated_frames};
    little_endian_put(bytes + FIELD, FIELD, size - CHUNK_HEADER);
    little_endian_put(bytes + at + FIELD, FIELD, size - start);
    return (WavSizes){0};
  }
  return sizes;
}
