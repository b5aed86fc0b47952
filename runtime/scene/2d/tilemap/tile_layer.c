// Adds the visible part of a TileRenderer to a draw list.
#include "tile_layer.h"

// While nothing is culled, a map up to this size is drawn whole, so that it is all there when the user pans away from
// the game's camera.
enum { CELLS_DRAWN_WHOLE = 4096 };
// A repeating grid has at most this many columns or rows in one view, none further than the second from its origin.
enum { MAX_REPEATS = 1024, FURTHEST_REPEAT = 1 << 28 };

typedef struct LayerDrawing {
  const TileRenderer *renderer;
  DrawList *list;
  DrawOptions options;
  DrawStyle style;            // with those options
  Bounds seen[MAX_VIEWS + 1]; // in the object's space, less the layer's offset
  int seen_count;
  bool is_whole; // nothing is culled
} LayerDrawing;

typedef struct CellRange {
  int first, end;
} CellRange;

static Color tinted(Color a, Color b) { return (Color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a}; }

static const TileAppearance *appearance_now(const LayerDrawing *drawing, int number) {
  const TileRenderer *renderer = drawing->renderer;
  const TileAppearance *frame = &renderer->appearances.items[number - 1];
  if (frame->frame_count < 2) return frame;
  const TileAppearance *last = frame + MIN(frame->frame_count - 1, renderer->appearances.count - number);
  double time = last->end_time > 0 ? fmod(drawing->list->times[0], last->end_time) : 0;
  while (frame < last && frame->end_time <= time) frame++;
  return frame;
}

// The style for a command that is centred on its origin, and is then turned and moved to `center`.
static DrawStyle turned_style(const LayerDrawing *drawing, const DrawOptions *base, Vec2 center, double rotation) {
  DrawOptions options;
  memcpy(&options, base, sizeof options);
  options.transform = affine_make(center, rotation, (Vec2){1, 1});
  DrawStyle style = drawing->style;
  style.options = draw_list_add_options(drawing->list, &options);
  return style;
}

static void draw_image(const LayerDrawing *drawing, const TileAppearance *appearance, const TileItem *place) {
  ImagePart part = appearance->part;
  if (appearance->frame)
    part = image_frame(part.asset, appearance->grid_columns, appearance->grid_rows, appearance->frame);
  if (drawing->renderer->pixelated) part.flags |= IMAGE_PIXELATED;
  Vec2 center = vec2_add(drawing->renderer->offset, place->position);
  bool is_turned = place->rotation != 0;
  DrawStyle style = is_turned ? turned_style(drawing, &drawing->options, center, place->rotation) : drawing->style;
  style.color = tinted(place->color, style.color);
  draw_list_image(drawing->list, part, is_turned ? (Vec2){0, 0} : center, place->size, style);
}

static void draw_text(const LayerDrawing *drawing, const TileItem *item) {
  if (item->length == 0 || item->size.y <= 0) return;
  DrawOptions options;
  memcpy(&options, &drawing->options, sizeof options);
  options.fonts.fonts[0] = item->font;
  options.wrap = (float)(item->size.x / item->size.y);
  DrawStyle style =
      turned_style(drawing, &options, vec2_add(drawing->renderer->offset, item->position), item->rotation);
  style.color = tinted(item->color, style.color);
  style.size = (float)item->size.y;
  style.align = item->align;
  draw_list_text(drawing->list, drawing->renderer->text.items + item->first, item->length, (Vec2){0, 0}, style);
}

static bool sees(const LayerDrawing *drawing, Bounds bounds) {
  for (int i = 0; i < drawing->seen_count; i++)
    if (bounds_intersect(drawing->seen[i], bounds)) return true;
  return drawing->is_whole;
}

static void draw_item(const LayerDrawing *drawing, const TileItem *item) {
  double reach = item->appearance ? item->size.x + item->size.y : 2 * item->size.y * (item->length + 1);
  if (!sees(drawing, bounds_around(item->position, (Vec2){reach, reach}))) return;
  if (!item->appearance) {
    draw_text(drawing, item);
    return;
  }
  const TileAppearance *appearance = appearance_now(drawing, item->appearance);
  if (appearance->part.asset) draw_image(drawing, appearance, item);
}

static bool is_shifted(const TileLayout *layout, int column, int row) {
  return layout->stagger && ((layout->stagger == STAGGER_COLUMNS ? column : row) & 1) == layout->stagger_parity;
}

// A tile that is `width` cells wide.
static void draw_cell(const LayerDrawing *drawing, const TileAppearance *appearance, int column, int row, int width) {
  const TileLayout *layout = &drawing->renderer->layout;
  Vec2 corner = affine_point((Affine){layout->column_step, layout->row_step, layout->origin}, (Vec2){column, row});
  if (is_shifted(layout, column, row)) corner = vec2_add(corner, layout->stagger_shift);
  Affine cell = {{layout->cell_size.x * width, 0}, {0, layout->cell_size.y}, corner};
  if (appearance->part.asset) {
    Vec2 center = affine_point(cell, vec2_add(appearance->corner, vec2_scale(appearance->size, 0.5)));
    draw_image(
        drawing, appearance,
        &(TileItem){center, affine_vector(cell, appearance->size), appearance->rotation, .color = appearance->color});
    return;
  }
  cell.origin = vec2_add(cell.origin, drawing->renderer->offset);
  Vec2 points[TILE_MAX_CORNERS];
  for (int i = 0; i < appearance->point_count; i++) points[i] = affine_point(cell, appearance->points[i]);
  DrawStyle style = drawing->style;
  style.color = tinted(appearance->color, style.color);
  draw_list_polygon(drawing->list, points, appearance->point_count, style);
}

// The cells between two coordinates, along an axis that has `count`.
static CellRange cells_between(double low, double high, int count, bool repeats) {
  double least = repeats ? -FURTHEST_REPEAT : 0, most = repeats ? FURTHEST_REPEAT : count;
  CellRange range = {(int)fmin(fmax(floor(low), least), most), (int)fmin(fmax(ceil(high) + 1, least), most)};
  if (repeats) range.end = MIN(range.end, range.first + MAX_REPEATS);
  return range;
}

static int wrapped(int index, int count) {
  return index >= 0 && index < count ? index : (index % count + count) % count;
}

// A cell's key holds the number of its line on the screen above its column, each in the order of drawing.
#define KEY_BIAS (INT64_C(1) << 30)

static uint64_t key_of_cell(const TileLayout *layout, int column, int row) {
  int line = 2 * row + (layout->stagger == STAGGER_COLUMNS && is_shifted(layout, column, row));
  if (layout->is_isometric) line = row + column;
  return (uint64_t)(KEY_BIAS + (layout->upward ? -line : line)) << 32 |
         (uint64_t)(KEY_BIAS + (layout->leftward ? -column : column));
}

static void cell_of_key(const TileLayout *layout, uint64_t key, int *column, int *row) {
  int line = (int)((int64_t)(key >> 32) - KEY_BIAS) * (layout->upward ? -1 : 1);
  *column = (int)((int64_t)(uint32_t)key - KEY_BIAS) * (layout->leftward ? -1 : 1);
  *row = layout->is_isometric ? line - *column : (line - (line & 1)) / 2;
}

static void collect_cells(const TileRenderer *renderer, CellRange columns, CellRange rows, Sorter *sorter) {
  const TileLayout *layout = &renderer->layout;
  for (int row = rows.first; row < rows.end; row++) {
    const uint16_t *cells = renderer->cells + (ptrdiff_t)wrapped(row, layout->rows) * layout->columns;
    for (int column = columns.first; column < columns.end; column++) {
      int number = cells[wrapped(column, layout->columns)];
      if (number) sorter_add(sorter, key_of_cell(layout, column, row), number);
    }
  }
}

// A cell that several views see is collected for each of them.
static void collect_seen_cells(const LayerDrawing *drawing, Sorter *sorter) {
  const TileRenderer *renderer = drawing->renderer;
  const TileLayout *layout = &renderer->layout;
  if (drawing->is_whole) {
    collect_cells(renderer, (CellRange){0, layout->columns}, (CellRange){0, layout->rows}, sorter);
    return;
  }
  Affine to_cells = affine_inverse((Affine){layout->column_step, layout->row_step, layout->origin});
  double reach = (renderer->overhang + 1) * MAX(layout->cell_size.x, layout->cell_size.y);
  for (int i = 0; i < drawing->seen_count; i++) {
    Bounds cells = bounds_transformed(bounds_grown(drawing->seen[i], reach), to_cells);
    collect_cells(renderer, cells_between(cells.min.x, cells.max.x, layout->columns, layout->repeats_x),
                  cells_between(cells.min.y, cells.max.y, layout->rows, layout->repeats_y), sorter);
  }
}

// Whether a run of such tiles in a row can be drawn as a single wide polygon.
static bool is_band(const TileAppearance *appearance) {
  return !appearance->part.asset && appearance->point_count == TILE_MAX_CORNERS &&
         appearance->points[2].y == appearance->points[3].y;
}

static void draw_cells(const LayerDrawing *drawing, Sorter *sorter) {
  sorter_clear(sorter);
  collect_seen_cells(drawing, sorter);
  sorter_sort(sorter);
  const Keyed *cells = sorter->entries.items;
  for (int i = 0, count = sorter->entries.count; i < count && !draw_list_full(drawing->list);) {
    Keyed first = cells[i];
    const TileAppearance *appearance = appearance_now(drawing, first.value);
    uint64_t reach = is_band(appearance), last = first.key;
    while (++i < count && cells[i].value == first.value && cells[i].key <= last + reach) last = cells[i].key;
    int column, row;
    cell_of_key(&drawing->renderer->layout, first.key, &column, &row);
    draw_cell(drawing, appearance, column, row, (int)(last - first.key) + 1);
  }
}

static void set_style(LayerDrawing *drawing, Affine to_world) {
  const TileRenderer *renderer = drawing->renderer;
  drawing->style = paint_style(drawing->list, &renderer->paint, renderer->color);
  drawing->style.depth = (int8_t)renderer->layout.depth;
  memcpy(&drawing->options, draw_list_options(drawing->list, &(DrawCommand){.style = drawing->style}),
         sizeof drawing->options);
  if (vec2_equal(renderer->layout.parallax_lag, (Vec2){0, 0})) return;
  drawing->options.parallax_lag = renderer->layout.parallax_lag;
  drawing->options.parallax_origin = affine_point(to_world, renderer->layout.parallax_origin);
  drawing->style.options = draw_list_add_options(drawing->list, &drawing->options);
}

static void find_seen(LayerDrawing *drawing, const Presenter *presenter, Affine to_world) {
  const TileLayout *layout = &drawing->renderer->layout;
  drawing->is_whole = presenter->aspect == 0 && layout->columns * layout->rows <= CELLS_DRAWN_WHOLE &&
                      !layout->repeats_x && !layout->repeats_y;
  for (int i = 0; i < presenter->seen_count; i++) {
    Bounds seen = presenter->seen[i];
    Vec2 shift = parallax_shift(&drawing->options, vec2_lerp(seen.min, seen.max, 0.5));
    Affine placed = {to_world.x_axis, to_world.y_axis,
                     vec2_add(affine_point(to_world, drawing->renderer->offset), shift)};
    drawing->seen[drawing->seen_count++] = bounds_transformed(seen, affine_inverse(placed));
  }
}

void tile_layer_draw(const Scene *scene, Presenter *presenter, DrawList *list, const Component *component) {
  const TileRenderer *renderer = (const TileRenderer *)component;
  if (!renderer->cells && renderer->items.count == 0) return;
  int first = list->world.count;
  const Object *object = renderer->base.object;
  begin_object(scene, presenter, list, object, transform_world_pose(scene, object));
  LayerDrawing drawing = {renderer, .list = list};
  Affine to_world = transform_to_world(scene, object);
  set_style(&drawing, to_world);
  find_seen(&drawing, presenter, to_world);
  if (renderer->cells) draw_cells(&drawing, &presenter->sorter);
  for (int i = 0; i < renderer->items.count && !draw_list_full(list); i++)
    draw_item(&drawing, &renderer->items.items[i]);
  set_order_from(list, first, renderer->paint.order);
}
