// The textures of a game's images, made when first needed and again after a save.
#pragma once

#include "mesh.h"

typedef struct Texture {
  SDL_Texture *handle; // NULL if the renderer could not make it
  SDL_Point size;      // the image is at its top left
  int zoom;            // texels to each pixel of the image: 1, or an even number
  int version;         // of the asset
} Texture;

// A zeroed one is ready, but for `for_software`.
typedef struct Textures {
  ARRAY(Texture) list; // two for each asset: smooth, then pixelated
  // SDL's software renderer rounds texture coordinates down to whole texels, and in a turned or mirrored quad it
  // filters nothing and leaves out the last row and column.
  bool for_software;
} Textures;

void textures_free(Textures *textures);
Texture textures_get(Textures *textures, Mesh *mesh, const Asset *image, bool pixelated);
