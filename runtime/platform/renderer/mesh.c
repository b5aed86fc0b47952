#include "mesh.h"

// Each plane can add one corner to a convex outline.
enum { GUARD_PLANES = 4, MAX_CORNERS = 4 + MAX_PLANES };

void mesh_flush(Mesh *mesh) {
  if (mesh->quad_count > 0) device_draw_quads(&mesh->device, &mesh->state, mesh->vertices, mesh->quad_count);
  mesh->quad_count = 0;
  if (mesh->state.program == PROGRAM_QUADS) mesh->state.program = PROGRAM_FLAT;
}

void mesh_set_target(Mesh *mesh, const Target *target, Bounds area) {
  mesh_flush(mesh);
  device_set_target(&mesh->device, target, area);
  mesh->state.texture = (Texture){0}; // It may be that of the target, which must not be read while it is drawn on.
  mesh->plane_count = 0;
  mesh_add_clip(mesh, bounds_grown(area, GUARD_BAND), AFFINE_IDENTITY);
}

void mesh_clear_clips(Mesh *mesh) { mesh->plane_count = GUARD_PLANES; }

void mesh_add_clip(Mesh *mesh, Bounds rect, Affine to_pixels) {
  const Vec2 sides[] = {to_pixels.x_axis, to_pixels.y_axis, vec2_scale(to_pixels.x_axis, -1),
                        vec2_scale(to_pixels.y_axis, -1)};
  double determinant = affine_determinant(to_pixels);
  for (int i = 0; i < 4; i++) {
    Vec2 outward = vec2_scale(vec2_normalized(vec2_left(sides[i])), determinant > 0 ? -1 : 1);
    double limit = vec2_dot(affine_point(to_pixels, bounds_corner(rect, i)), outward);
    mesh->planes[mesh->plane_count++] = (HalfPlane){outward, determinant != 0 ? limit : -INFINITY};
  }
}

void mesh_set_state(Mesh *mesh, ProgramKind program, int blend, Material material) {
  DrawState *state = &mesh->state;
  if (program == (state->program == PROGRAM_QUADS ? PROGRAM_FLAT : state->program) && blend == state->blend &&
      material.shader == state->material.shader && material.uniforms == state->material.uniforms)
    return;
  mesh_flush(mesh);
  state->program = program;
  state->blend = blend;
  state->material = material;
}

void mesh_set_texture(Mesh *mesh, Texture texture, bool nearest) {
  DrawState *state = &mesh->state;
  if (state->texture.handle && (texture.handle != state->texture.handle || nearest != state->nearest)) mesh_flush(mesh);
  state->texture = texture;
  state->nearest = nearest;
}

static inline QuadVertex *add_quad(Mesh *mesh, const Fill *fill) {
  if (mesh->quad_count == MAX_BATCH_QUADS) mesh_flush(mesh);
  if (fill->mode != FILL_FLAT && mesh->state.program == PROGRAM_FLAT) mesh->state.program = PROGRAM_QUADS;
  return &mesh->vertices[(ptrdiff_t)4 * mesh->quad_count++];
}

// Field by field: a whole vertex would be put together on the stack, and reading it back from there stalls.
static inline void set_corner(QuadVertex *corner, Vec2 at, Vec2 uv, const Color *color, const Fill *fill) {
  corner->x = (float)at.x;
  corner->y = (float)at.y;
  corner->u = (float)uv.x;
  corner->v = (float)uv.y;
  corner->color = *color;
  corner->fill = *fill;
}

static void add_convex(Mesh *mesh, const Vertex *corners, int count, const Fill *fill) {
  for (int first = 1; first + 1 < count; first += 2) {
    const Vertex *fan[] = {corners, &corners[first], &corners[first + 1], &corners[MIN(first + 2, count - 1)]};
    QuadVertex *quad = add_quad(mesh, fill);
    for (int i = 0; i < 4; i++) set_corner(&quad[i], fan[i]->at, fan[i]->uv, &fan[i]->color, fill);
  }
}

static double beyond(HalfPlane plane, Vec2 point) { return vec2_dot(point, plane.normal) - plane.limit; }

// It always goes from the inner end, so that two quads that share an edge cut it at the same point.
static Vertex crossing(HalfPlane plane, const Vertex *inner, const Vertex *outer) {
  double share = beyond(plane, inner->at) / (beyond(plane, inner->at) - beyond(plane, outer->at));
  Vec2 at = vec2_lerp(inner->at, outer->at, share);
  at = vec2_sub(at, vec2_scale(plane.normal, beyond(plane, at))); // Cutting an enormous edge loses precision.
  return (Vertex){at, vec2_lerp(inner->uv, outer->uv, share), color_lerp(inner->color, outer->color, (float)share)};
}

// One step of the Sutherland-Hodgman algorithm.
static int clip_to_plane(const Vertex *from, int count, HalfPlane plane, Vertex *to) {
  int kept = 0;
  for (int i = 0; i < count && kept + 2 <= MAX_CORNERS; i++) {
    const Vertex *corner = &from[i], *next = &from[(i + 1) % count];
    bool is_inside = beyond(plane, corner->at) <= 0;
    if (is_inside) to[kept++] = *corner;
    if (is_inside != (beyond(plane, next->at) <= 0))
      to[kept++] = is_inside ? crossing(plane, corner, next) : crossing(plane, next, corner);
  }
  return kept;
}

static inline bool needs_no_cut(const Mesh *mesh, Bounds bounds) {
  Bounds band = bounds_grown(mesh->device.area, GUARD_BAND);
  return mesh->plane_count == GUARD_PLANES && bounds_contain(band, bounds.min) && bounds_contain(band, bounds.max);
}

void mesh_quad(Mesh *mesh, const Vertex corners[4], const Fill *fill) {
  Bounds bounds = {corners[0].at, corners[0].at};
  for (int i = 1; i < 4; i++) bounds = bounds_union(bounds, (Bounds){corners[i].at, corners[i].at});
  if (!mesh_sees(mesh, bounds)) return;
  if (needs_no_cut(mesh, bounds)) {
    add_convex(mesh, corners, 4, fill);
    return;
  }
  Vertex outlines[2][MAX_CORNERS];
  int count = 4;
  for (int i = 0; i < mesh->plane_count; i++)
    count = clip_to_plane(i == 0 ? corners : outlines[(i + 1) % 2], count, mesh->planes[i], outlines[i % 2]);
  add_convex(mesh, outlines[(mesh->plane_count + 1) % 2], count, fill);
}

void mesh_rect(Mesh *mesh, Bounds uv, Affine to_pixels, const Color colors[4], const Fill *fill) {
  Bounds bounds = bounds_transformed(uv, to_pixels);
  if (!mesh_sees(mesh, bounds)) return;
  if (needs_no_cut(mesh, bounds)) {
    QuadVertex *quad = add_quad(mesh, fill);
    for (int i = 0; i < 4; i++)
      set_corner(&quad[i], affine_point(to_pixels, bounds_corner(uv, i)), bounds_corner(uv, i), &colors[i], fill);
    return;
  }
  Vertex corners[4];
  for (int i = 0; i < 4; i++)
    corners[i] = (Vertex){affine_point(to_pixels, bounds_corner(uv, i)), bounds_corner(uv, i), colors[i]};
  mesh_quad(mesh, corners, fill);
}

void mesh_picture(Mesh *mesh, const Target *picture, Bounds from, Bounds to, bool nearest) {
  Bounds sampled = bounds_grown(from, -0.5);
  Fill fill = {{(float)sampled.min.x, (float)sampled.min.y, (float)sampled.max.x, (float)sampled.max.y},
               {(uint16_t)from.min.x, (uint16_t)from.min.y, (uint16_t)from.max.x, (uint16_t)from.max.y},
               .mode = FILL_IMAGE};
  Vertex corners[4];
  for (int i = 0; i < 4; i++) corners[i] = (Vertex){bounds_corner(to, i), bounds_corner(from, i), COLOR_WHITE};
  mesh_set_texture(mesh, (Texture){picture->texture, picture->width, picture->height, 0}, nearest);
  mesh_quad(mesh, corners, &fill);
  mesh_flush(mesh);
  mesh->state.texture = (Texture){0};
}
