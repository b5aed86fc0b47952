#include "tile_renderer.h"

#include <stdlib.h>

#include "2d/presenter/renderer_index.h"
#include "core/fields.h"

// While nothing is culled, a map up to this size is drawn whole, so that it is all there when the user pans away from
// the game's camera.
enum { CELLS_DRAWN_WHOLE = 4096 };

typedef struct TileRenderer {
  Component base;
  Vec2 offset;
  Color color;
  RendererPaint paint;
  bool pixelated;

  int columns, rows;
  Vec2 cell_size;
  uint16_t *cells; // each is 0, or an appearance's index + 1
  ARRAY(TileAppearance) appearances;
  double overhang; // the furthest that an appearance reaches from its cell's corner, in cells
} TileRenderer;

typedef struct CellRange {
  int first_column, end_column, first_height, end_height; // heights count rows from the bottom
} CellRange;

static int cell_count(const TileRenderer *renderer) { return renderer->columns * renderer->rows; }

static void release(Scene *scene, Component *component) {
  TileRenderer *renderer = (TileRenderer *)component;
  if (renderer->cells) arena_free(scene->arena, renderer->cells, (size_t)cell_count(renderer) * sizeof(uint16_t));
  array_free(scene->arena, renderer->appearances);
  renderer->cells = NULL;
  renderer->columns = renderer->rows = 0;
  renderer->overhang = 0;
}

bool tile_renderer_clear(Scene *scene, ComponentId id, int columns, int rows, Vec2 cell_size) {
  TileRenderer *renderer = (TileRenderer *)component_at(scene, id);
  size_t bytes = (size_t)columns * (size_t)rows * sizeof(uint16_t);
  release(scene, &renderer->base);
  if (bytes > arena_room(scene->arena)) return false;
  renderer->cells = bytes ? arena_alloc(scene->arena, bytes) : NULL;
  renderer->columns = columns;
  renderer->rows = rows;
  renderer->cell_size = cell_size;
  return true;
}

int tile_renderer_add_appearance(Scene *scene, ComponentId id, const TileAppearance *appearance) {
  TileRenderer *renderer = (TileRenderer *)component_at(scene, id);
  if (renderer->appearances.count == TILE_MAX_APPEARANCES) return 0;
  array_push(scene->arena, renderer->appearances, *appearance);
  renderer->overhang = MAX(renderer->overhang, vec2_length(appearance->corner) + vec2_length(appearance->size));
  return renderer->appearances.count;
}

bool tile_renderer_paint(Scene *scene, ComponentId id, int cell, int appearance) {
  TileRenderer *renderer = (TileRenderer *)component_at(scene, id);
  if (cell >= cell_count(renderer) || appearance > renderer->appearances.count) return false;
  renderer->cells[cell] = (uint16_t)appearance;
  return true;
}

static int cell_within(double coordinate, int count) { return (int)fmin(fmax(coordinate, 0), count); }

static CellRange cells_within(const TileRenderer *renderer, Affine to_world, Bounds seen) {
  Affine to_cells = affine_inverse(affine_compose(to_world, affine_make(renderer->offset, 0, renderer->cell_size)));
  Bounds cells = bounds_grown(bounds_transformed(seen, to_cells), renderer->overhang + 1);
  return (CellRange){cell_within(cells.min.x, renderer->columns), cell_within(cells.max.x, renderer->columns),
                     cell_within(cells.min.y, renderer->rows), cell_within(cells.max.y, renderer->rows)};
}

static Color tinted(Color a, Color b) { return (Color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a}; }

static void draw_tile_image(const TileRenderer *renderer, DrawList *list, const TileAppearance *appearance, Affine cell,
                            DrawStyle style) {
  ImagePart part = appearance->part;
  if (appearance->frame)
    part = image_frame(part.asset, appearance->grid_columns, appearance->grid_rows, appearance->frame);
  if (renderer->pixelated) part.flags |= IMAGE_PIXELATED;
  Vec2 center = affine_point(cell, vec2_add(appearance->corner, vec2_scale(appearance->size, 0.5)));
  draw_list_image(list, part, center, affine_vector(cell, appearance->size), style);
}

static void draw_polygon(DrawList *list, const TileAppearance *appearance, Affine cell, DrawStyle style) {
  Vec2 points[TILE_MAX_CORNERS];
  for (int i = 0; i < appearance->point_count; i++) points[i] = affine_point(cell, appearance->points[i]);
  draw_list_polygon(list, points, appearance->point_count, style);
}

// Whether a run of such tiles in a row can be drawn as a single wide polygon.
static bool is_band(const TileAppearance *appearance) {
  return !appearance->part.asset && appearance->point_count == TILE_MAX_CORNERS &&
         appearance->points[2].y == appearance->points[3].y;
}

static void draw_row(const TileRenderer *renderer, DrawList *list, int height, CellRange range) {
  const uint16_t *cells = renderer->cells + (ptrdiff_t)(renderer->rows - 1 - height) * renderer->columns;
  Vec2 size = renderer->cell_size;
  DrawStyle style = paint_style(list, &renderer->paint, renderer->color);
  for (int column = range.first_column, width; column < range.end_column; column += width) {
    width = 1;
    if (!cells[column]) continue;
    const TileAppearance *appearance = &renderer->appearances.items[cells[column] - 1];
    while (is_band(appearance) && column + width < range.end_column && cells[column + width] == cells[column]) width++;
    Affine cell = {.x_axis = {size.x * width, 0},
                   .y_axis = {0, size.y},
                   .origin = vec2_add(renderer->offset, (Vec2){column * size.x, height * size.y})};
    style.color = tinted(appearance->color, renderer->color);
    appearance->part.asset ? draw_tile_image(renderer, list, appearance, cell, style)
                           : draw_polygon(list, appearance, cell, style);
  }
}

static int compare_first_columns(const void *a, const void *b) {
  return ((const CellRange *)a)->first_column - ((const CellRange *)b)->first_column;
}

// From the top row down, so that a tall tile covers those behind it. A cell that several views see is drawn once.
static void draw_ranges(const TileRenderer *renderer, DrawList *list, CellRange *ranges, int count) {
  qsort(ranges, (size_t)count, sizeof *ranges, compare_first_columns);
  int top = 0, bottom = renderer->rows;
  for (int i = 0; i < count; i++) top = MAX(top, ranges[i].end_height), bottom = MIN(bottom, ranges[i].first_height);
  for (int height = top - 1; height >= bottom && !draw_list_full(list); height--) {
    for (int i = 0, drawn_to = 0; i < count; i++) {
      CellRange range = ranges[i];
      if (height < range.first_height || height >= range.end_height) continue;
      range.first_column = MAX(range.first_column, drawn_to);
      draw_row(renderer, list, height, range);
      drawn_to = MAX(drawn_to, range.end_column);
    }
  }
}

static void draw(const Scene *scene, Presenter *presenter, DrawList *list, const Component *component) {
  const TileRenderer *tiles = (const TileRenderer *)component;
  if (!tiles->cells) return;
  int first = list->world.count;
  const Object *object = tiles->base.object;
  begin_object(scene, presenter, list, object, transform_world_pose(scene, object));
  CellRange ranges[MAX_VIEWS + 1] = {{0, tiles->columns, 0, tiles->rows}};
  bool is_whole = presenter->aspect == 0 && cell_count(tiles) <= CELLS_DRAWN_WHOLE;
  for (int i = 0; i < presenter->seen_count && !is_whole; i++)
    ranges[i] = cells_within(tiles, transform_to_world(scene, object), presenter->seen[i]);
  draw_ranges(tiles, list, ranges, is_whole ? 1 : presenter->seen_count);
  set_order_from(list, first, tiles->paint.order);
}

#define FIELD(name) .field = offsetof(TileRenderer, name)

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"offset", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, .min = -PHYSICS_MAX_POSITION,
     .max = PHYSICS_MAX_POSITION, FIELD(offset)},
    {"color", PROPERTY_COLOR, .initial = {.color = {1, 1, 1, 1}}, FIELD(color)},
    PAINT_PROPERTIES(TileRenderer),
    {"pixelated", PROPERTY_BOOLEAN, .initial = {.boolean = true}, FIELD(pixelated)},
};

const ComponentType tile_renderer_type = {
    .name = "TileRenderer",
    .properties = TABLE_OF(properties),
    .hooks =
        &(const ComponentHooks){
            .size = sizeof(TileRenderer), .sync = renderer_index_sync, .draw = draw, .release = release},
};

const ComponentFamily family_tilemap = {.types = FAMILY_TYPES(&tile_renderer_type)};
