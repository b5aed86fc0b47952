// Judges sound files without SDL_mixer, which needs a device: a game must fail alike with one and without.
#pragma once

#include "assets.h"

AssetDecoder check_sound;
