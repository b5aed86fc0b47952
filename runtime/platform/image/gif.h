// The first frame of a GIF file, through giflib.
#pragma once

#include "assets.h"

bool is_gif(const AssetContent *content);
AssetDecoder decode_gif;
