// Fills a TileRenderer from the tables of scripts/lib/tilemap/plan.lua.
#include "maps.h"
#include "model/asset_files.h"
#include "model/handles.h"
#include "tile_renderer.h"

enum { TILED_FLIP_DIAGONAL = 1, TILED_FLIP_VERTICAL = 2, TILED_FLIP_HORIZONTAL = 4, MAX_TEXT_BYTES = 1 << 16 };
#define MAX_LENGTH 1e12 // metres or seconds; it keeps every product of these finite

// Most functions take a renderer and a table. What they read from the table is left on the stack.
enum { RENDERER = 1, TABLE };

static ComponentId check_renderer(lua_State *L) { return component_check(L, RENDERER, WHAT, &tile_renderer_type); }

static bool push_field(lua_State *L, const char *name) {
  vm_reserve_stack(L, LUA_MINSTACK);
  return lua_getfield(L, TABLE, name) != LUA_TNIL;
}

static bool flag_field(lua_State *L, const char *name) { return push_field(L, name) && lua_toboolean(L, -1); }

static double number_field(lua_State *L, const char *name) {
  return push_field(L, name) ? check_number_within(L, -1, WHAT, -MAX_LENGTH, MAX_LENGTH) : 0;
}

static int integer_field(lua_State *L, const char *name, lua_Integer most) {
  return push_field(L, name) ? (int)check_integer_within(L, -1, WHAT, 0, most) : 0;
}

static Vec2 vector_field(lua_State *L, const char *name, Vec2 otherwise) {
  return push_field(L, name) ? check_within(L, check_vec2(L, -1, WHAT), MAX_LENGTH, WHAT) : otherwise;
}

static Color color_field(lua_State *L, const char *name) {
  float rgba[4] = {1, 1, 1, 1};
  if (push_field(L, name)) check_color(L, -1, WHAT, rgba);
  return (Color){rgba[0], rgba[1], rgba[2], rgba[3]};
}

static int choice_field(lua_State *L, const char *name, const char *const *choices) {
  return push_field(L, name) ? check_choice(L, -1, WHAT, choices) : 0;
}

static int clear(lua_State *L) {
  static const char *const staggers[] = {[STAGGER_NONE] = "none", [STAGGER_COLUMNS] = "x", [STAGGER_ROWS] = "y", NULL};
  const Vec2 zero = {0, 0};
  TileLayout layout = {.columns = integer_field(L, "columns", MAX_CELLS)};
  layout.rows = integer_field(L, "rows", MAX_CELLS / MAX(layout.columns, 1));
  layout.cell_size = vector_field(L, "cell", zero);
  layout.origin = vector_field(L, "origin", zero);
  layout.column_step = vector_field(L, "columnStep", zero);
  layout.row_step = vector_field(L, "rowStep", zero);
  layout.stagger = (TileStagger)choice_field(L, "stagger", staggers);
  layout.stagger_parity = integer_field(L, "staggerParity", 1);
  layout.stagger_shift = vector_field(L, "staggerShift", zero);
  layout.is_isometric = flag_field(L, "isIsometric");
  layout.leftward = flag_field(L, "leftward");
  layout.upward = flag_field(L, "upward");
  layout.repeats_x = flag_field(L, "repeatsX");
  layout.repeats_y = flag_field(L, "repeatsY");
  layout.parallax_lag = vector_field(L, "parallaxLag", zero);
  layout.parallax_origin = vector_field(L, "parallaxOrigin", zero);
  layout.depth = (int)CLAMP(number_field(L, "depth"), -1, 1);
  if (!tile_renderer_clear(scene_of(L), check_renderer(L), &layout)) vm_error(L, WHAT ": the scene is out of memory");
  return 0;
}

static uint16_t source_pixels(lua_State *L, int source, int position) {
  lua_geti(L, source, position);
  return (uint16_t)check_integer_within(L, -1, WHAT ": a tile's place in its image", 0, IMAGE_MAX_SIDE);
}

static int read_image_flags(lua_State *L) {
  int flips = integer_field(L, "flips", TILED_FLIP_DIAGONAL | TILED_FLIP_VERTICAL | TILED_FLIP_HORIZONTAL);
  int flags = (flips & TILED_FLIP_HORIZONTAL ? IMAGE_FLIP_X : 0) | (flips & TILED_FLIP_VERTICAL ? IMAGE_FLIP_Y : 0) |
              (flips & TILED_FLIP_DIAGONAL ? IMAGE_SWAP_AXES : 0);
  if (!flag_field(L, "transparentColor")) return flags;
  Color key = color_field(L, "transparentColor");
  return flags | color_key_of((int)lroundf(key.r * 255), (int)lroundf(key.g * 255), (int)lroundf(key.b * 255))
                     << IMAGE_COLOR_KEY_SHIFT;
}

static void read_tile_image(lua_State *L, TileAppearance *appearance) {
  appearance->part.asset = check_asset(L, -1, WHAT, ASSET_IMAGE);
  appearance->part.flags = read_image_flags(L);
  appearance->corner = vector_field(L, "corner", (Vec2){0, 0});
  appearance->size = vector_field(L, "size", (Vec2){1, 1});
  appearance->rotation = number_field(L, "rotation");
  if (push_field(L, "source")) {
    int source = lua_gettop(L);
    appearance->part.x = source_pixels(L, source, 1);
    appearance->part.y = source_pixels(L, source, 2);
    appearance->part.width = source_pixels(L, source, 3);
    appearance->part.height = source_pixels(L, source, 4);
    return;
  }
  push_field(L, "grid");
  Vec2 grid = check_vec2(L, -1, WHAT);
  appearance->grid_columns = (int)fmin(fmax(grid.x, 1), IMAGE_MAX_SIDE);
  appearance->grid_rows = (int)fmin(fmax(grid.y, 1), IMAGE_MAX_SIDE);
  push_field(L, "frame");
  appearance->frame =
      (int)check_integer_within(L, -1, WHAT, 1, (lua_Integer)appearance->grid_columns * appearance->grid_rows);
}

static void read_polygon(lua_State *L, TileAppearance *appearance) {
  if (!push_field(L, "polygon")) return;
  int polygon = lua_gettop(L);
  while (appearance->point_count < TILE_MAX_CORNERS && lua_geti(L, polygon, appearance->point_count + 1) != LUA_TNIL)
    appearance->points[appearance->point_count++] = check_vec2(L, -1, WHAT);
}

static int add_appearance(lua_State *L) {
  TileAppearance appearance = {.color = color_field(L, "color"), .size = {1, 1}};
  push_field(L, "image") ? read_tile_image(L, &appearance) : read_polygon(L, &appearance);
  appearance.frame_count = integer_field(L, "frameCount", TILE_MAX_APPEARANCES);
  appearance.end_time = number_field(L, "endTime");
  int number = tile_renderer_add_appearance(scene_of(L), check_renderer(L), &appearance);
  if (!number) vm_error(L, WHAT ": a layer may have at most %d different tiles", TILE_MAX_APPEARANCES);
  lua_pushinteger(L, number);
  return 1;
}

static void paint_cell(lua_State *L, ComponentId renderer, int cell, int appearance) {
  if (!tile_renderer_paint(scene_of(L), renderer, cell, appearance))
    vm_error(L, WHAT ": the map could not be built, so its tiles cannot be set");
}

static int paint(lua_State *L) {
  int cell = (int)check_integer_within(L, 2, WHAT, 0, MAX_CELLS - 1);
  paint_cell(L, check_renderer(L), cell, (int)check_integer_within(L, 3, WHAT, 0, TILE_MAX_APPEARANCES));
  return 0;
}

static int paint_grid(lua_State *L) {
  enum { GRID = TABLE + 1 };
  ComponentId renderer = check_renderer(L);
  const TileGrid *grid = tile_grid_check(L, GRID);
  check_table(L, TABLE, WHAT);
  for (int cell = 0, appearance = 0; cell < grid->columns * grid->rows; cell++) {
    if (grid->cells[cell] == 0) continue;
    if (cell == 0 || grid->cells[cell] != grid->cells[cell - 1]) {
      lua_rawgeti(L, TABLE, grid->cells[cell]);
      appearance = (uint16_t)lua_tointeger(L, -1);
      lua_pop(L, 1);
    }
    paint_cell(L, renderer, cell, appearance);
  }
  return 0;
}

static const char *read_text(lua_State *L, TileItem *item) {
  static const char *const aligns[] = {[ALIGN_CENTER] = "center", [ALIGN_LEFT] = "left", [ALIGN_RIGHT] = "right", NULL};
  item->align = (TextAlign)choice_field(L, "align", aligns);
  item->font = push_field(L, "font") ? check_asset(L, -1, WHAT, ASSET_FONT) : NULL;
  const char *text = push_field(L, "text") ? check_string(L, -1, WHAT) : "";
  if (strlen(text) > MAX_TEXT_BYTES) vm_error(L, WHAT ": a text may have at most %d bytes", MAX_TEXT_BYTES);
  item->length = (int)strlen(text);
  return text;
}

static int add_item(lua_State *L) {
  TileItem item = {.appearance = (int)check_integer_within(L, TABLE + 1, WHAT, 0, TILE_MAX_APPEARANCES)};
  item.position = vector_field(L, "position", (Vec2){0, 0});
  item.size = vector_field(L, "size", (Vec2){0, 0});
  item.rotation = number_field(L, "rotation");
  item.color = color_field(L, "color");
  const char *text = read_text(L, &item);
  if (!tile_renderer_add_item(scene_of(L), check_renderer(L), item, text))
    vm_error(L, WHAT ": the scene is out of memory");
  return 0;
}

// Its first argument is the width at which to wrap, in ems.
static int count_lines(lua_State *L) {
  double wrap = check_number_within(L, 1, WHAT, 0, MAX_LENGTH);
  TileItem item = {0};
  const char *text = read_text(L, &item);
  TextShaper *shaper = assets_text_shaper(model_of(L)->assets);
  lua_pushinteger(L, text_shape(shaper, text, item.length, &(FontList){{item.font}}, (float)wrap)->lines.count);
  return 1;
}

static int extend_framing(lua_State *L) {
  Vec2 min = vector_field(L, "min", (Vec2){0, 0});
  tile_renderer_extend_framing(scene_of(L), check_renderer(L), (Bounds){min, vector_field(L, "max", min)});
  return 0;
}

const luaL_Reg map_drawing_functions[] = {
    {"clear", clear},
    {"addAppearance", add_appearance},
    {"paint", paint},
    {"paintGrid", paint_grid},
    {"addItem", add_item},
    {"countLines", count_lines},
    {"extendFraming", extend_framing},
    {NULL, NULL},
};
