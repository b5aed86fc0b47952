// Validates sound files without SDL_mixer, which needs a device. A game must fail in the same way with a device and
// without.
#pragma once

#include "assets.h"

AssetDecoder check_sound;
// In hertz, for a file that check_sound accepts.
long sound_sample_rate(const AssetContent *content);
