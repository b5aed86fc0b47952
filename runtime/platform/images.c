#include "images.h"

#include <stdlib.h>

#include "heap.h"

#define SLIVER (1 / 64.0) // of an image's pixel: more than any rounding error, and too little to see

// One image on its way to the screen.
typedef struct Brush {
  Mesh *mesh;
  const Image *image;
  Affine to_screen; // from the image's pixels
  Color tint;
} Brush;

void image_painter_free(ImagePainter *painter) {
  array_each (entry, painter->textures) {
    if (entry->texture) SDL_DestroyTexture(entry->texture);
  }
  array_free(HEAP, painter->textures);
}

// Filtering mixes in the colour of clear pixels, which is usually black. So each takes that of a visible neighbour.
static Pixel without_fringe(const Image *image, int x, int y) {
  Pixel pixel = image->pixels[y * image->width + x];
  if (pixel.a > 0) return pixel;
  for (int row = MAX(y - 1, 0); row <= MIN(y + 1, image->height - 1); row++) {
    for (int column = MAX(x - 1, 0); column <= MIN(x + 1, image->width - 1); column++) {
      Pixel neighbour = image->pixels[row * image->width + column];
      if (neighbour.a > pixel.a) pixel = neighbour;
    }
  }
  pixel.a = 0;
  return pixel;
}

static SDL_Texture *make_texture(SDL_Renderer *target, const Image *image, bool pixelated) {
  SDL_Texture *texture =
      SDL_CreateTexture(target, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, image->width, image->height);
  if (!texture) return NULL;
  Uint32 *pixels = heap_alloc((size_t)image->width * (size_t)image->height * sizeof *pixels), *next = pixels;
  for (int y = 0; y < image->height; y++) {
    for (int x = 0; x < image->width; x++) {
      Pixel pixel = without_fringe(image, x, y);
      *next++ = (Uint32)pixel.a << 24 | (Uint32)pixel.r << 16 | (Uint32)pixel.g << 8 | pixel.b;
    }
  }
  SDL_UpdateTexture(texture, NULL, pixels, image->width * (int)sizeof *pixels);
  free(pixels);
  SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(texture, pixelated ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
  return texture;
}

static SDL_Texture *texture_of(Mesh *mesh, ImagePainter *painter, const Asset *asset, bool pixelated) {
  int index = 2 * asset->id + pixelated;
  if (index >= painter->textures.count) array_resize(HEAP, painter->textures, index + 1);
  ImageTexture *entry = &painter->textures.items[index];
  if (entry->version != asset->version) {
    mesh_use_texture(mesh, NULL);
    if (entry->texture) SDL_DestroyTexture(entry->texture);
    *entry = (ImageTexture){make_texture(mesh->target, &asset->content.image, pixelated), asset->version};
  }
  return entry->texture;
}

// From the image's pixels to the command's coordinates.
static Affine place_part(const DrawCommand *command, const Space *space) {
  ImagePart part = command->part;
  Vec2 right = {part.flags & IMAGE_FLIP_X ? -command->size.x : command->size.x, 0};
  Vec2 down = vec2_scale(space->up, part.flags & IMAGE_FLIP_Y ? command->size.y : -command->size.y);
  bool swapped = part.flags & IMAGE_SWAP_AXES;
  Affine place = {vec2_scale(swapped ? down : right, 1.0 / part.width),
                  vec2_scale(swapped ? right : down, 1.0 / part.height), command->at};
  place.origin = affine_point(place, (Vec2){-part.x - part.width / 2.0, -part.y - part.height / 2.0});
  return place;
}

static Vec2 corner_of(Bounds bounds, int corner) {
  return (Vec2){corner == 1 || corner == 2 ? bounds.max.x : bounds.min.x, corner >= 2 ? bounds.max.y : bounds.min.y};
}

// Gives the corners of `area` the colours at those of `sampled`, and returns their bounds on the screen.
static Bounds make_quad(const Brush *brush, Bounds area, Bounds sampled, Vertex quad[4]) {
  Bounds bounds;
  for (int i = 0; i < 4; i++) {
    Vec2 at = affine_point(brush->to_screen, corner_of(area, i)), texel = corner_of(sampled, i);
    quad[i] =
        (Vertex){at, brush->tint, {(float)(texel.x / brush->image->width), (float)(texel.y / brush->image->height)}};
    bounds = i == 0 ? (Bounds){at, at} : bounds_union(bounds, (Bounds){at, at});
  }
  return bounds;
}

// Sampling stays `inset` within the area, so that a sheet's neighbouring frames do not show at its edges.
static void paint_accelerated(const Brush *brush, Bounds area, double inset) {
  Vec2 margin = {inset, inset};
  Vertex quad[4];
  Bounds bounds = make_quad(brush, area, (Bounds){vec2_add(area.min, margin), vec2_sub(area.max, margin)}, quad);
  if (mesh_sees(brush->mesh, bounds)) mesh_quad(brush->mesh, quad);
}

// Corners must lie between the image's pixels, so an area that the mesh would cut is halved instead, down to single
// pixels. They land on the screen's own, or rounding would open seams between the pieces.
static void paint_in_software(const Brush *brush, Bounds area) { // NOLINT(misc-no-recursion): 26 deep at most
  Vec2 size = vec2_sub(area.max, area.min), nudge = {SLIVER, SLIVER};
  Vec2 far = {MIN(area.max.x + SLIVER, brush->image->width), MIN(area.max.y + SLIVER, brush->image->height)};
  Vertex quad[4];
  Bounds bounds = make_quad(brush, area, (Bounds){vec2_add(area.min, nudge), far}, quad);
  if (!mesh_sees(brush->mesh, bounds)) return;
  if (mesh_holds(brush->mesh, bounds) || size.x * size.y == 1) {
    for (int i = 0; i < 4; i++) quad[i].at = (Vec2){round(quad[i].at.x), round(quad[i].at.y)};
    mesh_quad(brush->mesh, quad);
    return;
  }
  Bounds first = area, second = area;
  if (size.x > size.y) {
    first.max.x = second.min.x = area.min.x + floor(size.x / 2);
  } else {
    first.max.y = second.min.y = area.min.y + floor(size.y / 2);
  }
  paint_in_software(brush, first);
  paint_in_software(brush, second);
}

void image_paint(Mesh *mesh, ImagePainter *painter, const DrawCommand *image, const Space *space) {
  ImagePart part = image->part;
  const Image *pixels = &part.asset->content.image;
  Bounds area = {{part.x, part.y},
                 {MIN(part.x + part.width, pixels->width), MIN(part.y + part.height, pixels->height)}};
  if (area.min.x >= area.max.x || area.min.y >= area.max.y) return;
  bool pixelated = part.flags & IMAGE_PIXELATED;
  SDL_Texture *texture = texture_of(mesh, painter, part.asset, pixelated);
  if (!texture) return;
  mesh_use_texture(mesh, texture);
  Brush brush = {mesh, pixels, affine_compose(space->to_pixels, place_part(image, space)), image->style.color};
  if (painter->is_software) {
    paint_in_software(&brush, area);
  } else {
    paint_accelerated(&brush, area, pixelated ? SLIVER : 0.5);
  }
}
