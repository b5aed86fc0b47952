// Refuses the glTF files that assimp would take for another format, or on which it would run out of stack or memory.
#pragma once

#include "assets.h"

// Returns NULL, or what is wrong with the file, which may be text or binary.
const char *gltf_check(const AssetContent *content);
