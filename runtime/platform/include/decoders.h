// Reads the formats of asset files. It needs neither a display nor a sound device.
#pragma once

#include "assets.h"

AssetDecoders platform_decoders(void);
