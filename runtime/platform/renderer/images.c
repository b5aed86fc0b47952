#include "images.h"

#define MIPMAP_BIAS (-0.5)     // levels; it keeps a shrunken image sharp
#define UPRIGHT_TOLERANCE 1e-9 // of the slope of an edge
// In pixels. An edge that lies exactly on a pixel's centre always goes to the same side, whatever the rounding.
#define TIE_BREAK 1e-4

// From the image's pixels to the command's coordinates.
static Affine place_part(const DrawCommand *command, const DrawSpace *space) {
  ImagePart part = command->part;
  Vec2 right = {part.flags & IMAGE_FLIP_X ? -command->size.x : command->size.x, 0};
  Vec2 down = vec2_scale(space->up, part.flags & IMAGE_FLIP_Y ? command->size.y : -command->size.y);
  bool swapped = part.flags & IMAGE_SWAP_AXES;
  Affine place = {vec2_scale(swapped ? down : right, 1.0 / part.width),
                  vec2_scale(swapped ? right : down, 1.0 / part.height), command->at};
  place.origin = affine_point(place, (Vec2){-part.x - part.width / 2.0, -part.y - part.height / 2.0});
  return place;
}

// The centres of the mipmap's texels that lie wholly within the frame. Sampling between them never takes a colour from
// a neighbouring frame. Past the image's own last row and column there is only padding, which does no harm.
static Bounds safe_texels(Bounds frame, const Image *whole, int level) {
  double block = 1 << level;
  Vec2 last = {frame.max.x < whole->width ? floor(frame.max.x / block) : ceil(frame.max.x / block),
               frame.max.y < whole->height ? floor(frame.max.y / block) : ceil(frame.max.y / block)};
  return (Bounds){{(ceil(frame.min.x / block) + 0.5) * block, (ceil(frame.min.y / block) + 0.5) * block},
                  {(last.x - 0.5) * block, (last.y - 0.5) * block}};
}

static Fill fill_for(Bounds frame, const Image *whole, Affine to_pixels, int top_level) {
  double zoom = fabs(affine_determinant(to_pixels));
  double level = top_level > 0 && zoom < 0.5 ? MIN(-log2(zoom) / 2 + MIPMAP_BIAS, top_level) : 0;
  Bounds safe = level > 0 ? safe_texels(frame, whole, (int)ceil(level)) : bounds_grown(frame, -0.5);
  while (safe.min.x > safe.max.x || safe.min.y > safe.max.y) {
    level = ceil(level) - 1;
    safe = safe_texels(frame, whole, (int)level);
  }
  return (Fill){{(float)safe.min.x, (float)safe.min.y, (float)safe.max.x, (float)safe.max.y},
                {(uint16_t)frame.min.x, (uint16_t)frame.min.y, (uint16_t)frame.max.x, (uint16_t)frame.max.y},
                (float)level,
                FILL_IMAGE};
}

static bool is_along_an_axis(Vec2 side) {
  return MIN(fabs(side.x), fabs(side.y)) <= UPRIGHT_TOLERANCE * MAX(fabs(side.x), fabs(side.y));
}

// Each pixel is wholly covered or not at all, as its centre decides, so multisampling softens nothing.
static void paint_pixelated(Mesh *mesh, Bounds frame, Affine to_pixels, const Color colors[4], Fill fill) {
  if (!is_along_an_axis(to_pixels.x_axis) || !is_along_an_axis(to_pixels.y_axis)) {
    fill.mode = FILL_HARD_IMAGE;
    Vec2 pixel = {1 / vec2_length(to_pixels.x_axis), 1 / vec2_length(to_pixels.y_axis)};
    mesh_rect(mesh, (Bounds){vec2_sub(frame.min, pixel), vec2_add(frame.max, pixel)}, to_pixels, colors, &fill);
    return;
  }
  to_pixels.origin = vec2_add(to_pixels.origin, (Vec2){TIE_BREAK, TIE_BREAK});
  Affine to_texels = affine_inverse(to_pixels);
  Vertex corners[4];
  for (int i = 0; i < 4; i++) {
    Vec2 exact = affine_point(to_pixels, bounds_corner(frame, i)),
         snapped = {floor(exact.x + 0.5), floor(exact.y + 0.5)};
    corners[i] = (Vertex){snapped, affine_point(to_texels, snapped), colors[i]};
  }
  mesh_quad(mesh, corners, &fill);
}

// Gives the bottom colour to the corners that end up at the bottom of the command's rectangle.
static void color_corners(const DrawCommand *image, Color bottom, Color colors[4]) {
  int flags = image->part.flags;
  for (int i = 0; i < 4; i++) {
    bool is_far = flags & IMAGE_SWAP_AXES ? i == 1 || i == 2 : i >= 2;
    colors[i] = is_far != !!(flags & IMAGE_FLIP_Y) ? bottom : image->style.color;
  }
}

// `to_pixels` is from the image's pixels, and `mask_to_pixels` from the command's coordinates.
static void paint_masked(Mesh *mesh, const Vec2 *triangles, int count, Affine mask_to_pixels, Bounds frame,
                         Affine to_pixels, Color color, const Fill *fill) {
  Affine to_texels = affine_inverse(to_pixels);
  mesh_add_clip(mesh, frame, to_pixels);
  for (const Vec2 *triangle = triangles; triangle < triangles + count; triangle += 3) {
    Vertex corners[4];
    for (int i = 0; i < 4; i++) {
      Vec2 at = affine_point(mask_to_pixels, triangle[MIN(i, 2)]);
      corners[i] = (Vertex){at, affine_point(to_texels, at), color};
    }
    mesh_quad(mesh, corners, fill);
  }
  mesh->plane_count -= 4;
}

void image_paint(Mesh *mesh, const DrawList *list, const DrawCommand *image, const DrawSpace *space) {
  const DrawOptions *options = draw_list_options(list, image);
  ImagePart part = image->part;
  const Image *whole = &part.asset->content.image;
  Bounds frame = {{part.x, part.y}, {MIN(part.x + part.width, whole->width), MIN(part.y + part.height, whole->height)}};
  if (frame.min.x >= frame.max.x || frame.min.y >= frame.max.y) return;
  Affine to_pixels = affine_compose(space->to_pixels, place_part(image, space));
  if (!isnormal(affine_determinant(to_pixels)) || !mesh_sees(mesh, bounds_transformed(frame, to_pixels))) return;
  bool pixelated = part.flags & IMAGE_PIXELATED;
  Texture texture = texture_cache_get(&mesh->device.textures, part.asset, true, part.flags >> IMAGE_COLOR_KEY_SHIFT);
  mesh_set_texture(mesh, texture, pixelated);
  Fill fill = fill_for(frame, whole, to_pixels, pixelated ? 0 : texture.top_level);
  if (options->mask_count > 0) {
    paint_masked(mesh, list->points.items + options->mask_first, options->mask_count, space->to_pixels, frame,
                 to_pixels, image->style.color, &fill);
    return;
  }
  Color colors[4];
  color_corners(image, bottom_color(image, options), colors);
  pixelated ? paint_pixelated(mesh, frame, to_pixels, colors, fill) : mesh_rect(mesh, frame, to_pixels, colors, &fill);
}
