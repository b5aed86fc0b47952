// From a glTF 2.0 or OBJ file to a ModelAsset. The format is told from the file's name.
#pragma once

#include "assets.h"

ModelDecoder decode_model;
