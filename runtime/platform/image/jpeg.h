// JPEG, through libjpeg and libexif.
#pragma once

#include "assets.h"

bool is_jpeg(const AssetContent *content);
AssetDecoder decode_jpeg;
