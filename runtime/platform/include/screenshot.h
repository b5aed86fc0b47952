#pragma once

#include "draw_list.h"

// Saves the list's tick as a PNG with one pixel to a drawUI unit. It needs no display. Returns NULL, or why it failed.
const char *screenshot_save(const DrawList *list, double ui_width, const char *path);
