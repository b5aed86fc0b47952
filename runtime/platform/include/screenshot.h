#pragma once

#include "draw_list.h"

// Saves the list's tick as a PNG of that many pixels. It needs OpenGL, but no display, and no window may be open.
// Returns NULL, or why it failed. A shader with a mistake in it is reported and left out, and sets `shader_failed`.
const char *screenshot_save(const DrawList *list, Vec2 pixels, const char *path, bool *shader_failed);
