// An Ogg file is a chain of links, each a whole recording. Nearly every file has just one.
#pragma once

#include "array.h"

typedef struct OggLinks {
  IntArray ends;              // the offset at which each link ends
  int64_t last_page_granules; // how much sound the file's last page holds; for Vorbis, in frames
} OggLinks;

// Every page has a checksum and the last says that it is the last, so this finds damage with no decoding. Returns NULL,
// or a phrase that says what is wrong.
const char *ogg_find_links(const char *bytes, size_t size, OggLinks *links);
