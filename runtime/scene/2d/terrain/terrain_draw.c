// Draws the pieces of a terrain that a view can see: in a plain colour, or as a mask over its repeated image.
#include "terrain_state.h"

// A leaf that would show more copies of the image than this is drawn in the plain colour.
enum { MAX_COPIES = 4096 };

static const Color earth = {0.55F, 0.42F, 0.3F, 1};

typedef struct TerrainPainter {
  const Terrain *terrain;
  DrawList *list;
  Bounds within;
  DrawStyle plain;
  const Asset *image;
} TerrainPainter;

static void draw_plain(void *context, const QuadNode *leaf) {
  const TerrainPainter *painter = context;
  for (int index = 0; index < leaf->pieces.ends.count; index++) {
    PolygonView piece = polygons_at(&leaf->pieces, index);
    if (bounds_intersect(polygon_bounds(piece), painter->within))
      draw_list_polygon(painter->list, piece.points, piece.count, painter->plain);
  }
}

void terrain_draw_pieces(const ColliderComponent *collider, DrawList *list, Bounds within, DrawStyle style) {
  const Terrain *terrain = (const Terrain *)collider;
  quadtree_visit(&terrain->tree, within, draw_plain, &(TerrainPainter){terrain, list, within, style, NULL});
}

// The copies of the image that show in the leaf, as a range of columns and rows. Copy (0, 0) is centred on the origin.
static Bounds copies_in(const TerrainPainter *painter, const QuadNode *leaf, Vec2 size) {
  Bounds own = polygon_bounds(polygon_view(&leaf->pieces.points)), seen = painter->within;
  return (Bounds){{floor(MAX(own.min.x, seen.min.x) / size.x + 0.5), floor(MAX(own.min.y, seen.min.y) / size.y + 0.5)},
                  {ceil(MIN(own.max.x, seen.max.x) / size.x - 0.5), ceil(MIN(own.max.y, seen.max.y) / size.y - 0.5)}};
}

static void draw_textured(void *context, const QuadNode *leaf) {
  const TerrainPainter *painter = context;
  const Terrain *terrain = painter->terrain;
  Vec2 size = terrain_image_size(terrain, painter->image);
  Bounds copies = copies_in(painter, leaf, size);
  if (terrain->points.count == 0) copies = (Bounds){{0, 0}, {0, 0}};
  Vec2 count = {copies.max.x - copies.min.x + 1, copies.max.y - copies.min.y + 1};
  if (count.x < 1 || count.y < 1) return;
  // What was filled in may lie where the image is clear.
  if (count.x * count.y > MAX_COPIES || (leaf->was_filled && terrain->points.count == 0)) draw_plain(context, leaf);
  if (count.x * count.y > MAX_COPIES) return;
  DrawOptions options;
  paint_options(painter->list, &terrain->paint, &options);
  for (int index = 0; index < leaf->pieces.ends.count; index++) {
    PolygonView piece = polygons_at(&leaf->pieces, index);
    draw_list_add_mask(painter->list, &options, piece.points, piece.count);
  }
  Color tint = color_is_nil(terrain->color) ? COLOR_WHITE : terrain->color;
  DrawStyle style = paint_style_with(painter->list, &terrain->paint, tint, &options);
  ImagePart part = image_frame(painter->image, 1, 1, 1);
  part.flags = terrain->pixelated ? IMAGE_PIXELATED : 0;
  for (int row = 0; row < (int)count.y; row++) {
    for (int column = 0; column < (int)count.x; column++) {
      Vec2 center = {(copies.min.x + column) * size.x, (copies.min.y + row) * size.y};
      draw_list_image(painter->list, part, center, size, style);
    }
  }
}

static void draw_terrain(const Scene *scene, Presenter *presenter, DrawList *list, const Terrain *terrain) {
  if (!begin_collider(scene, presenter, list, &terrain->collider)) return;
  TerrainPainter painter = {
      terrain, list, {terrain->corners[0], terrain->corners[1]}, .image = terrain_image(scene, terrain)};
  for (int i = 0; presenter->aspect > 0 && i < presenter->seen_count; i++) {
    Bounds seen = collider_local_bounds(scene, &terrain->collider, presenter->seen[i]);
    painter.within = i == 0 ? seen : bounds_union(painter.within, seen);
  }
  Color plain = painter.image ? terrain->fill_color : terrain->color;
  DrawOptions options;
  paint_options(list, &terrain->paint, &options);
  options.uv_is_position = terrain->paint.shader != NULL;
  painter.plain = paint_style_with(list, &terrain->paint, color_is_nil(plain) ? earth : plain, &options);
  int first = list->world.count;
  quadtree_visit(&terrain->tree, painter.within, painter.image ? draw_textured : draw_plain, &painter);
  set_order_from(list, first, terrain->paint.order);
}

void terrains_draw(const Scene *scene, Presenter *presenter, DrawList *list) {
  list_each (terrain, *running_terrains(scene), link) draw_terrain(scene, presenter, list, terrain);
}
