// SDL_image drops some kinds of transparency. Each function takes the surface that it made of a whole file, and
// corrects the content's image, which was converted from that surface.
#pragma once

#include <SDL.h>

#include "assets.h"

void restore_png_alpha(const SDL_Surface *surface, AssetContent *content);
void restore_tga_alpha(const SDL_Surface *surface, AssetContent *content);
void restore_icon_alpha(const SDL_Surface *surface, AssetContent *content);
