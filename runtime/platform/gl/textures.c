#include "textures.h"

#include <stdlib.h>

#include "draw_list.h"
#include "heap.h"

// Enough to shrink an image 128 times. Each further level would double the padding.
enum { MAX_LEVEL = 7 };

Texture texture_create(int width, int height) {
  Texture texture = {.width = width, .height = height};
  gl.GenTextures(1, &texture.handle);
  gl.BindTexture(GL_TEXTURE_2D, texture.handle);
  gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  return texture;
}

void texture_update(Texture texture, int x, int y, const Image *premultiplied) {
  gl.BindTexture(GL_TEXTURE_2D, texture.handle);
  gl.TexSubImage2D(GL_TEXTURE_2D, 0, x, y, premultiplied->width, premultiplied->height, GL_RGBA, GL_UNSIGNED_BYTE,
                   premultiplied->pixels);
}

static uint8_t times_alpha(int channel, int alpha) { return (uint8_t)((channel * alpha + UINT8_MAX / 2) / UINT8_MAX); }

static Image padded_and_premultiplied(const Image *image, int multiple, int color_key) {
  int width = (image->width + multiple - 1) / multiple * multiple;
  int height = (image->height + multiple - 1) / multiple * multiple;
  Image padded = {width, height, heap_alloc((size_t)width * (size_t)height * sizeof(Pixel))};
  Pixel *next = padded.pixels;
  for (int y = 0; y < height; y++) {
    const Pixel *row = image->pixels + (ptrdiff_t)MIN(y, image->height - 1) * image->width;
    for (int x = 0; x < width; x++) {
      Pixel pixel = row[MIN(x, image->width - 1)];
      if (color_key == color_key_of(pixel.r, pixel.g, pixel.b)) pixel.a = 0;
      *next++ =
          (Pixel){times_alpha(pixel.r, pixel.a), times_alpha(pixel.g, pixel.a), times_alpha(pixel.b, pixel.a), pixel.a};
    }
  }
  return padded;
}

static Texture texture_of_image(const Image *image, bool is_padded, int color_key) {
  int top_level = 0;
  while (top_level < MAX_LEVEL && 2 << top_level <= MIN(image->width, image->height)) top_level++;
  Image padded = padded_and_premultiplied(image, is_padded ? 1 << top_level : 1, color_key);
  Texture texture = texture_create(padded.width, padded.height);
  texture_update(texture, 0, 0, &padded);
  free(padded.pixels);
  texture.top_level = top_level;
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, top_level);
  gl.GenerateMipmap(GL_TEXTURE_2D);
  return texture;
}

void texture_cache_free(TextureCache *cache) {
  array_free(HEAP, cache->textures);
  key_map_free(HEAP, &cache->index);
}

Texture texture_cache_get(TextureCache *cache, const Asset *image, bool padded, int color_key) {
  uint64_t key = (uint64_t)(2 * image->id + padded + 1) << 32 | (uint32_t)color_key;
  int index = key_map_get(&cache->index, key);
  if (index == KEY_MAP_ABSENT) {
    index = cache->textures.count;
    key_map_set(HEAP, &cache->index, key, index);
    array_resize(HEAP, cache->textures, index + 1);
  }
  AssetTexture *cached = &cache->textures.items[index];
  if (cached->version != image->version && image->version > 0) {
    gl.DeleteTextures(1, &cached->texture.handle);
    *cached = (AssetTexture){texture_of_image(&image->content.image, padded, color_key), image->version};
  }
  return cached->texture;
}
