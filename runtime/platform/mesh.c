#include "mesh.h"

#include "machine.h"

// Triangles are cut this many pixels outside the screen: further out, SDL's floats and fixed point go wrong.
enum { GUARD_BAND = 64 };
// Each of the screen's four sides adds a corner to a triangle; rounding can at worst double them instead.
enum { MAX_CLIPPED_CORNERS = 3 << 4 };
enum { MAX_WAITING_VERTICES = 3 << 16 };

static Uint8 channel_to_byte(float channel) { return (Uint8)(CLAMP(channel, 0.0f, 1.0f) * 255 + 0.5f); }

SDL_Color color_to_sdl(Color color) {
  return (SDL_Color){channel_to_byte(color.r), channel_to_byte(color.g), channel_to_byte(color.b),
                     channel_to_byte(color.a)};
}

void mesh_free(Mesh *mesh) { array_free(HEAP, mesh->waiting); }

void mesh_flush(Mesh *mesh) {
  if (mesh->waiting.count == 0) return;
  double start_ms = machine_thread_ms();
  SDL_RenderGeometry(mesh->target, mesh->texture, mesh->waiting.items, mesh->waiting.count, NULL, 0);
  mesh->sdl_ms += machine_thread_ms() - start_ms;
  mesh->draw_calls++;
  mesh->waiting.count = 0;
}

void mesh_use_texture(Mesh *mesh, SDL_Texture *texture) {
  if (texture == mesh->texture) return;
  mesh_flush(mesh);
  mesh->texture = texture;
}

bool mesh_sees(const Mesh *mesh, Bounds bounds) {
  Vec2 size = vec2_sub(bounds.max, bounds.min);
  return isfinite(size.x * size.y) && bounds.max.x >= 0 && bounds.max.y >= 0 && bounds.min.x <= mesh->screen.x &&
         bounds.min.y <= mesh->screen.y;
}

static bool within_guard_band(const Mesh *mesh, Vec2 at) {
  return at.x >= -GUARD_BAND && at.x <= mesh->screen.x + GUARD_BAND && at.y >= -GUARD_BAND &&
         at.y <= mesh->screen.y + GUARD_BAND;
}

bool mesh_holds(const Mesh *mesh, Bounds bounds) {
  return within_guard_band(mesh, bounds.min) && within_guard_band(mesh, bounds.max);
}

static SDL_Vertex vertex_to_sdl(const Vertex *vertex) {
  return (SDL_Vertex){{(float)vertex->at.x, (float)vertex->at.y}, color_to_sdl(vertex->color), vertex->texel};
}

static void append_triangle(Mesh *mesh, const Vertex *a, const Vertex *b, const Vertex *c) {
  if (mesh->waiting.count >= MAX_WAITING_VERTICES) mesh_flush(mesh);
  array_push(HEAP, mesh->waiting, vertex_to_sdl(a));
  array_push(HEAP, mesh->waiting, vertex_to_sdl(b));
  array_push(HEAP, mesh->waiting, vertex_to_sdl(c));
}

static float mix(float a, float b, double t) { return (float)(a + (b - a) * t); }

static Vertex vertex_lerp(const Vertex *a, const Vertex *b, double t) {
  Color color = {mix(a->color.r, b->color.r, t), mix(a->color.g, b->color.g, t), mix(a->color.b, b->color.b, t),
                 mix(a->color.a, b->color.a, t)};
  SDL_FPoint texel = {mix(a->texel.x, b->texel.x, t), mix(a->texel.y, b->texel.y, t)};
  return (Vertex){vec2_lerp(a->at, b->at, t), color, texel};
}

// Keeps the part of a convex outline where dot(at, outward) <= limit, and returns its number of corners.
static int clip_to_side(const Vertex *corners, int count, Vec2 outward, double limit, Vertex *kept) {
  int kept_count = 0;
  for (int i = 0; i < count; i++) {
    const Vertex *from = &corners[i], *to = &corners[(i + 1) % count];
    double from_room = limit - vec2_dot(from->at, outward), to_room = limit - vec2_dot(to->at, outward);
    if (from_room >= 0) kept[kept_count++] = *from;
    // Always from the inside out, so that two triangles cut their common edge at the same point.
    if (from_room >= 0 && to_room < 0) kept[kept_count++] = vertex_lerp(from, to, from_room / (from_room - to_room));
    if (from_room < 0 && to_room >= 0) kept[kept_count++] = vertex_lerp(to, from, to_room / (to_room - from_room));
  }
  return kept_count;
}

static void append_clipped(Mesh *mesh, const Vertex *a, const Vertex *b, const Vertex *c) {
  Vertex corners[MAX_CLIPPED_CORNERS], spare[MAX_CLIPPED_CORNERS];
  corners[0] = *a;
  corners[1] = *b;
  corners[2] = *c;
  int count = clip_to_side(corners, 3, (Vec2){-1, 0}, GUARD_BAND, spare);
  count = clip_to_side(spare, count, (Vec2){1, 0}, mesh->screen.x + GUARD_BAND, corners);
  count = clip_to_side(corners, count, (Vec2){0, -1}, GUARD_BAND, spare);
  count = clip_to_side(spare, count, (Vec2){0, 1}, mesh->screen.y + GUARD_BAND, corners);
  for (int i = 0; i < count; i++) { // Cutting an enormous triangle loses precision.
    corners[i].at.x = CLAMP(corners[i].at.x, -GUARD_BAND, mesh->screen.x + GUARD_BAND);
    corners[i].at.y = CLAMP(corners[i].at.y, -GUARD_BAND, mesh->screen.y + GUARD_BAND);
  }
  for (int i = 2; i < count; i++) append_triangle(mesh, &corners[0], &corners[i - 1], &corners[i]);
}

void mesh_triangle(Mesh *mesh, const Vertex *a, const Vertex *b, const Vertex *c) {
  if (within_guard_band(mesh, a->at) && within_guard_band(mesh, b->at) && within_guard_band(mesh, c->at))
    append_triangle(mesh, a, b, c);
  else
    append_clipped(mesh, a, b, c);
}

void mesh_quad(Mesh *mesh, const Vertex corners[4]) {
  mesh_triangle(mesh, &corners[0], &corners[1], &corners[2]);
  mesh_triangle(mesh, &corners[0], &corners[2], &corners[3]);
}
