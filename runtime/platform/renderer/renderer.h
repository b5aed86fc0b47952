// The passes of a frame. A window and a screenshot both get their picture from here.
#pragma once

#include "gl/target.h"
#include "window.h"

typedef struct Renderer Renderer;

// An OpenGL context must be current for as long as the renderer lives.
Renderer *renderer_create(void);
void renderer_destroy(Renderer *renderer);

// Paints `scene` at `blend` of the way from its previous tick, then the `ui` of `overlay` unless NULL. The picture has
// that many pixels.
PaintCost renderer_paint(Renderer *renderer, Vec2 pixels, const DrawList *scene, double blend, const DrawList *overlay);
// What was painted last.
const Target *renderer_picture(const Renderer *renderer);

// The first mistake in a shader that has been drawn, or NULL.
const ShaderError *renderer_shader_error(Renderer *renderer);
// In ems, in the built-in font.
double renderer_text_width(const Renderer *renderer, const char *text, int length);
