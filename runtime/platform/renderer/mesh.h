// Gathers quads, in pixels with y down, into as few draw calls as their states allow.
#pragma once

#include "draw_list.h"
#include "gl/device.h"

// Quads are cut this many pixels outside the area that is drawn on, since floats are too coarse further out.
enum { GUARD_BAND = 2048 };

typedef struct Vertex {
  Vec2 at, uv;
  Color color;
} Vertex;

// The points for which dot(point, normal) <= limit.
typedef struct HalfPlane {
  Vec2 normal;
  double limit;
} HalfPlane;

// For the guard band, the clips and a masked image's frame.
enum { MAX_PLANES = 4 * (MAX_CLIP_DEPTH + 2) };

typedef struct Mesh {
  Device device;
  DrawState state; // of the waiting quads
  QuadVertex vertices[4 * MAX_BATCH_QUADS];
  int quad_count;
  HalfPlane planes[MAX_PLANES]; // the guard band's four, and then those of the clips
  int plane_count;
} Mesh;

// Where a command's coordinates land.
typedef struct DrawSpace {
  Affine to_pixels;
  Vec2 up;             // in the command's coordinates: y is up in the world, and down in drawUI
  double default_unit; // the pixels in one drawUI unit, as the script has scaled it; default sizes go by this
} DrawSpace;

void mesh_flush(Mesh *mesh);
// Starts drawing on that part of a target, with no clip.
void mesh_set_target(Mesh *mesh, const Target *target, Bounds area);
void mesh_clear_clips(Mesh *mesh);
void mesh_add_clip(Mesh *mesh, Bounds rect, Affine to_pixels);

// `program` is PROGRAM_FLAT unless the quads are lights or shadows. The texture is kept.
void mesh_set_state(Mesh *mesh, ProgramKind program, int blend, Material material);
void mesh_set_texture(Mesh *mesh, Texture texture, bool nearest);

// Adds a convex quad whose corners are in order and may be anywhere. For a triangle, repeat a corner.
void mesh_quad(Mesh *mesh, const Vertex corners[4], const Fill *fill);
// Adds the rectangle `uv` under a transform, with a colour for each of its corners: min, (max.x, min.y), max and so on.
void mesh_rect(Mesh *mesh, Bounds uv, Affine to_pixels, const Color colors[4], const Fill *fill);
// Copies a target's pixels from `from` to `to`, with the current state.
void mesh_picture(Mesh *mesh, const Target *picture, Bounds from, Bounds to, bool nearest);

// False for bounds that are not finite.
static inline bool mesh_sees(const Mesh *mesh, Bounds bounds) {
  Vec2 size = vec2_sub(bounds.max, bounds.min);
  return isfinite(size.x * size.y) && bounds_intersect(bounds, mesh->device.area);
}

static inline uint8_t channel_to_byte(float channel) { return (uint8_t)(int)(CLAMP(channel, 0.0F, 1.0F) * 255 + 0.5F); }

static inline Vec2 bounds_corner(Bounds bounds, int corner) {
  return (Vec2){corner == 1 || corner == 2 ? bounds.max.x : bounds.min.x, corner >= 2 ? bounds.max.y : bounds.min.y};
}

// The colour at the bottom of a command.
static inline Color bottom_color(const DrawCommand *command, const DrawOptions *options) {
  return options->has_gradient ? options->gradient : command->style.color;
}

#define FOUR_TIMES(color) ((const Color[]){color, color, color, color})
