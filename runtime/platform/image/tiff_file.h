// TIFF, through libtiff. Of a file with several pages, the first is read.
#pragma once

#include "assets.h"

bool is_tiff(const AssetContent *content);
AssetDecoder decode_tiff;
