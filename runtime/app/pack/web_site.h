// A game for browsers: the files of its page, as a folder or a .zip.
#pragma once

#include "pack/byte_array.h"

// The file that has the game. It is a pack whose runtime is only a stamp.
#define WEB_PACK_FILE "game.pack"
// A browser holds all of it in memory.
enum { WEB_PACK_MAX_BYTES = 500000000 };

// Whether that folder or file was written by web_site_write.
bool web_site_is_at(const char *path);

// Writes the files of the `runtime` folder and the pack. If `output` ends in .zip it is that, and otherwise a folder.
// Returns the number of bytes, or reports why and returns 0.
size_t web_site_write(const char *output, const char *runtime, const char *title, ByteArray pack);
