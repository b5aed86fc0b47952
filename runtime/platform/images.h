// Turns images into textured triangles, and keeps their textures up to date.
#pragma once

#include "mesh.h"
#include "space.h"

typedef struct ImageTexture {
  SDL_Texture *texture; // NULL if the renderer could not make it
  int version;          // of the asset
} ImageTexture;

// A zeroed one is ready, but for `is_software`.
typedef struct ImagePainter {
  ARRAY(ImageTexture) textures; // two for each asset: smooth, then pixelated
  bool is_software;             // SDL's software renderer, which rounds texture coordinates down to whole pixels
} ImagePainter;

void image_painter_free(ImagePainter *painter);
void image_paint(Mesh *mesh, ImagePainter *painter, const DrawCommand *image, const Space *space);
