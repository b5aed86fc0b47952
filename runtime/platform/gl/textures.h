// Textures, whose colours are always premultiplied by their alpha.
#pragma once

#include "api.h"
#include "assets.h"
#include "key_map.h"

typedef struct Texture {
  GLuint handle;
  int width, height;
  int top_level; // of its mipmaps
} Texture;

// Its content is undefined.
Texture texture_create(int width, int height);
void texture_update(Texture texture, int x, int y, const Image *premultiplied);

typedef struct AssetTexture {
  Texture texture;
  int version; // of the asset
} AssetTexture;

// The textures of a game's images. A zeroed cache is empty.
typedef struct TextureCache {
  ARRAY(AssetTexture) textures;
  KeyMap index; // by asset, padding and colour key
} TextureCache;

void texture_cache_free(TextureCache *cache);
// Makes the texture when it is first needed, and again after a save. In a padded one the image is at the top left, and
// its last row and column are repeated, so that each texel of a mipmap is the mean of an exact square of the image.
Texture texture_cache_get(TextureCache *cache, const Asset *image, bool padded, int color_key);
