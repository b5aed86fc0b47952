// From an image file to upright pixels. The format is told from the contents, whatever the file's name.
#pragma once

#include "assets.h"

AssetDecoder decode_image;
