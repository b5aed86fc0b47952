#include "lighting.h"

#include "shapes.h"

#define MAP_SCALE 0.5F        // the map holds half of the light, so that it can also brighten
#define SHADOW_FLATNESS 0.5   // pixels between a curve and the edges that cast its shadow
#define MIN_SOURCE_PIXELS 1.0 // a smaller light would give jagged shadows
#define CONE_FADE 0.25        // the share of a cone's angle over which it fades

typedef struct ShadowCaster {
  Mesh *mesh;
  Vec2 light;                   // in pixels
  double radius, source_radius; // likewise
  const DrawList *list;
  const DrawLight *source;
  Affine to_pixels;
  double blend; // between the last two ticks
  Contour *contour;
} ShadowCaster;

void lighting_free(Lighting *lighting) { array_free(HEAP, lighting->contour); }

static void add_shadow_quad(const ShadowCaster *caster, const Vec2 corners[4], const Fill *fill) {
  Vertex vertices[4];
  for (int i = 0; i < 4; i++) vertices[i] = (Vertex){.at = vec2_add(caster->light, corners[i]), .uv = corners[i]};
  mesh_quad(caster->mesh, vertices, fill);
}

// `a` and `b` are relative to the light, and the shape lies to the left of the way from `a` to `b`. The quad covers the
// sector of the light's circle in which the edge's umbra and penumbra lie.
static void cast_from_edge(const ShadowCaster *caster, Vec2 a, Vec2 b) {
  Vec2 along = vec2_normalized(vec2_sub(b, a));
  double inward = vec2_cross(a, along); // how far the light is on the shape's side of the edge
  double nearest = vec2_length(vec2_add(a, vec2_scale(along, CLAMP(-vec2_dot(a, along), 0, vec2_distance(a, b)))));
  if (inward < -caster->source_radius || nearest >= caster->radius) return;
  Fill fill = {{(float)a.x, (float)a.y, (float)b.x, (float)b.y}, .detail = (float)caster->source_radius};
  double penumbra = asin(MIN(caster->source_radius / nearest, 1));
  double sweep = atan2(vec2_cross(a, b), vec2_dot(a, b)), half = fabs(sweep) / 2 + penumbra, far = caster->radius;
  if (half > PI / 3) {
    add_shadow_quad(caster, (Vec2[]){{-far, -far}, {far, -far}, {far, far}, {-far, far}}, &fill);
    return;
  }
  double middle = atan2(a.y, a.x) + sweep / 2;
  Vec2 first = {cos(middle - half), sin(middle - half)}, last = {cos(middle + half), sin(middle + half)};
  double near = MAX(nearest - caster->source_radius, 0) * cos(half);
  far /= cos(half);
  add_shadow_quad(
      caster, (Vec2[]){vec2_scale(first, near), vec2_scale(first, far), vec2_scale(last, far), vec2_scale(last, near)},
      &fill);
}

static bool surrounds(const Contour *contour, Vec2 point) {
  bool is_inside = false;
  for (int i = 0; i < contour->count; i++) {
    Vec2 a = vec2_sub(contour->items[i], point), b = vec2_sub(contour->items[(i + 1) % contour->count], point);
    if ((a.y > 0) != (b.y > 0) && (vec2_cross(a, b) > 0) == (b.y > 0)) is_inside = !is_inside;
  }
  return is_inside;
}

// A line has two sides, so it is taken as a shape of two edges. A shape that the light is inside casts no shadow.
static void cast_from_shape(const ShadowCaster *caster, const Contour *contour) {
  if (contour->count < 2 || surrounds(contour, caster->light)) return;
  bool is_reversed = polygon_signed_area(contour->items, contour->count) < 0;
  for (int i = 0; i < contour->count; i++) {
    Vec2 a = vec2_sub(contour->items[i], caster->light);
    Vec2 b = vec2_sub(contour->items[(i + 1) % contour->count], caster->light);
    is_reversed ? cast_from_edge(caster, b, a) : cast_from_edge(caster, a, b);
  }
}

// The contour is convex. Black light adds nothing, and clears the shadow as any light does.
static void clear_shadows_on(const ShadowCaster *caster, const Contour *contour) {
  for (int i = 1; i + 1 < contour->count; i++) {
    Vertex corners[4] = {{.at = contour->items[0]},
                         {.at = contour->items[i]},
                         {.at = contour->items[i + 1]},
                         {.at = contour->items[i + 1]}};
    mesh_quad(caster->mesh, corners, &(Fill){.mode = FILL_FLAT});
  }
}

// Visits either the pieces of terrains or the other shapes, and returns whether there were any.
static bool each_occluder(const ShadowCaster *caster, bool are_pieces,
                          void (*visit)(const ShadowCaster *, const Contour *)) {
  const DrawList *list = caster->list;
  bool found = false;
  for (int i = 0; i < caster->source->occluder_count; i++) {
    const DrawCommand *shape = &list->occluders.items[caster->source->first_occluder + i];
    if (shape->style.shaded != are_pieces) continue;
    Affine to_world = draw_frame_to_world(&list->frames.items[shape->frame], caster->blend);
    contour_trace(caster->contour, list, shape, affine_compose(caster->to_pixels, to_world), SHADOW_FLATNESS);
    visit(caster, caster->contour);
    found = true;
  }
  return found;
}

static void add_glow(Mesh *mesh, const DrawLight *light, Affine to_pixels) {
  bool is_round = light->cone >= 2 * PI;
  Fill fill = {.shape = {(float)light->intensity * MAP_SCALE, is_round ? -3 : (float)cos(light->cone / 2) - 1e-6F,
                         is_round ? -2 : (float)cos(light->cone / 2 * (1 - CONE_FADE))}};
  mesh_set_state(mesh, PROGRAM_LIGHT, BLEND_LIGHT, (Material){0});
  mesh_rect(mesh, (Bounds){{-2, -2}, {2, 2}}, to_pixels, FOUR_TIMES(light->color), &fill);
}

static void add_light(Lighting *lighting, Mesh *mesh, Bounds area, const DrawList *list, const DrawLight *light,
                      Affine to_pixels, double blend) {
  Affine place = affine_compose(to_pixels, draw_frame_to_world(&list->frames.items[light->frame], blend));
  double zoom = vec2_length(to_pixels.x_axis);
  ShadowCaster caster = {
      mesh,      place.origin, light->radius * zoom, MAX(light->source_radius * zoom, MIN_SOURCE_PIXELS), list, light,
      to_pixels, blend,        &lighting->contour};
  Bounds reach = bounds_grown((Bounds){caster.light, caster.light}, caster.radius);
  Bounds lit = {{MAX(floor(reach.min.x), area.min.x), MAX(floor(reach.min.y), area.min.y)},
                {MIN(ceil(reach.max.x), area.max.x), MIN(ceil(reach.max.y), area.max.y)}};
  if (!(lit.min.x < lit.max.x && lit.min.y < lit.max.y && caster.radius >= 1)) return;
  // The light's quad covers all of this area, and so clears every shadow for the next light.
  mesh_set_target(mesh, &lighting->map, lit);
  mesh_set_state(mesh, PROGRAM_SHADOW, BLEND_OCCLUDE, (Material){0});
  if (each_occluder(&caster, true, cast_from_shape)) {
    mesh_set_state(mesh, PROGRAM_FLAT, BLEND_LIGHT, (Material){0});
    each_occluder(&caster, true, clear_shadows_on);
    mesh_set_state(mesh, PROGRAM_SHADOW, BLEND_OCCLUDE, (Material){0});
  }
  each_occluder(&caster, false, cast_from_shape);
  Vec2 forward = vec2_scale(vec2_normalized(place.x_axis), caster.radius);
  add_glow(mesh, light, (Affine){forward, vec2_left(forward), caster.light});
}

void lighting_apply(Lighting *lighting, Mesh *mesh, const DrawList *list, Color ambient, Affine to_pixels,
                    double blend) {
  const Target *picture = mesh->device.target;
  Bounds area = mesh->device.area;
  mesh_flush(mesh);
  target_resize(&lighting->map, picture->width, picture->height, false);
  mesh_set_target(mesh, &lighting->map, area);
  device_clear(&mesh->device, (Color){ambient.r * MAP_SCALE, ambient.g * MAP_SCALE, ambient.b * MAP_SCALE, 0});
  array_each (light, list->lights) add_light(lighting, mesh, area, list, light, to_pixels, blend);
  mesh_set_target(mesh, picture, area);
  mesh_set_state(mesh, PROGRAM_FLAT, BLEND_LIGHT_MAP, (Material){0});
  mesh_picture(mesh, &lighting->map, area, area, true);
}
