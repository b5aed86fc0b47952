// SDL_image crashes on an XPM file that is too large, or that uses a colour which it does not define.
#pragma once

#include "assets.h"

// Returns NULL if the file is safe to give it, or else a phrase that says what is wrong.
const char *check_xpm(const AssetContent *content);
