// The formats that SDL_image reads.
#pragma once

#include "assets.h"

// Call it before decode_with_sdl, and the first time before SDL has started a thread.
void limit_sdl_allocations(void);
AssetDecoder decode_with_sdl;
