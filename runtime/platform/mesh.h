// Collects triangles, in pixels with y down, and hands them to SDL in as few calls as their textures allow.
#pragma once

#include <SDL.h>

#include "draw_list.h"

typedef struct Vertex {
  Vec2 at;
  Color color;
  SDL_FPoint texel; // from 0 to 1
} Vertex;

typedef struct Mesh {
  SDL_Renderer *target;
  SDL_Texture *texture; // of the waiting triangles; NULL for plain colour
  Vec2 screen;          // size in pixels
  ARRAY(SDL_Vertex) waiting;
  int draw_calls; // so far in this frame
  double sdl_ms;  // the processor time that they took
} Mesh;

SDL_Color color_to_sdl(Color color);

void mesh_free(Mesh *mesh);
void mesh_use_texture(Mesh *mesh, SDL_Texture *texture);
void mesh_flush(Mesh *mesh);

// Corners may be any distance off the screen.
void mesh_triangle(Mesh *mesh, const Vertex *a, const Vertex *b, const Vertex *c);
void mesh_quad(Mesh *mesh, const Vertex corners[4]);

// False for bounds that are not finite.
bool mesh_sees(const Mesh *mesh, Bounds bounds);
// Whether triangles within the bounds are passed on uncut.
bool mesh_holds(const Mesh *mesh, Bounds bounds);
