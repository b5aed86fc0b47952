// The resources of a Windows executable: its manifest, its icon, and the name that Windows shows for it.
#pragma once

#include "assets.h"
#include "pack/byte_array.h"

// Makes the contents of a `.rsrc` section that is loaded at `address`. The caller frees them.
ByteArray windows_resources_make(uint32_t address, const char *title, const Image *icon_or_null);
