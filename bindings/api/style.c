#include "style.h"

#include <float.h>

#include "model/asset_files.h"
#include "model/shaders.h"

static void check_grid(lua_State *L, Style *style) {
  Vec2 grid = check_vec2(L, -1, "grid");
  if (MIN(grid.x, grid.y) < 1 || MAX(grid.x, grid.y) > IMAGE_MAX_SIDE || grid.x != floor(grid.x) ||
      grid.y != floor(grid.y))
    vm_error(L, "grid: expected { columns, rows }, whole numbers from 1 to %d", IMAGE_MAX_SIDE);
  style->columns = (int)grid.x;
  style->rows = (int)grid.y;
}

static void check_fonts(lua_State *L, FontList *list) {
  if (!lua_istable(L, -1)) {
    list->fonts[0] = check_asset(L, -1, "font", ASSET_FONT);
    return;
  }
  if (lua_rawlen(L, -1) > MAX_FONTS) vm_error(L, "font: a list can have at most %d fonts", MAX_FONTS);
  for (int i = 0; i < (int)lua_rawlen(L, -1); i++, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, i + 1);
    list->fonts[i] = check_asset(L, -1, "font", ASSET_FONT);
  }
}

// It is clamped, so that a tween may overshoot.
static float check_length(lua_State *L, const char *key) {
  double length = check_number(L, -1, key);
  return (float)CLAMP(length, 0, PHYSICS_MAX_POSITION);
}

static Color check_style_color(lua_State *L, const char *key) {
  float rgba[4];
  check_color(L, -1, key, rgba);
  return (Color){rgba[0], rgba[1], rgba[2], rgba[3]};
}

// Reads the key and value on top of the stack.
static void check_entry(lua_State *L, const char *what, Style *style) {
  enum {
    COLOR,
    SIZE,
    ALIGN,
    OUTLINE,
    RADIUS,
    BLUR,
    GRADIENT,
    ROTATION,
    ORDER,
    BLEND,
    SHADER,
    WRAP,
    FONT,
    GRID,
    FRAME,
    FLIP_X,
    FLIP_Y,
    PIXELATED
  };
  static const char *const keys[] = {"color",    "size",  "align", "outline",   "radius", "blur", "gradient",
                                     "rotation", "order", "blend", "shader",    "wrap",   "font", "grid",
                                     "frame",    "flipX", "flipY", "pixelated", NULL};
  static const int image_flags[] = {[FLIP_X] = IMAGE_FLIP_X, [FLIP_Y] = IMAGE_FLIP_Y, [PIXELATED] = IMAGE_PIXELATED};
  static const char *const alignments[] = {
      [ALIGN_CENTER] = "center", [ALIGN_LEFT] = "left", [ALIGN_RIGHT] = "right", NULL};
  if (lua_type(L, -2) != LUA_TSTRING)
    vm_error(L, "%s: a style has only named keys, as in { color = \"#ff8800\" }", what);
  int key = check_name(L, -2, what, "key", keys);
  switch (key) {
  case COLOR: style->draw.color = check_style_color(L, "color"); break;
  case SIZE: // A size that has overshot below 0 must not turn into the default, which 0 selects.
    style->draw.size = check_length(L, "size");
    if (lua_tonumber(L, -1) < 0) style->draw.size = FLT_MIN;
    break;
  case ALIGN: style->draw.align = (TextAlign)check_choice(L, -1, "align", alignments); break;
  case OUTLINE: style->draw.outline = check_boolean(L, -1, "outline"); break;
  case RADIUS: style->options.corner_radius = check_length(L, "radius"); break;
  case BLUR: style->options.blur = check_length(L, "blur"); break;
  case GRADIENT:
    style->options.gradient = check_style_color(L, "gradient");
    style->options.has_gradient = true;
    break;
  case ROTATION: style->rotation = check_number_within(L, -1, "rotation", -1e9, 1e9); break;
  case ORDER:
    style->order = (int)check_integer_within(L, -1, "order", -1000000000, 1000000000);
    style->options.has_order = true;
    break;
  case BLEND: style->draw.blend = (uint8_t)check_choice(L, -1, "blend", blend_mode_names); break;
  case SHADER: style->shader = lua_toboolean(L, -1) ? shader_check(L, -1, "shader") : NULL; break;
  case WRAP: style->wrap = check_length(L, "wrap"); break;
  case FONT: check_fonts(L, &style->options.fonts); break;
  case GRID: check_grid(L, style); break;
  case FRAME: style->frame = (int)check_integer_within(L, -1, "frame", 1, INT32_MAX); break;
  default: style->image_flags |= check_boolean(L, -1, keys[key]) ? image_flags[key] : 0;
  }
}

void style_check(lua_State *L, int index, const char *what, Style *style) {
  *style = (Style){.draw.color = COLOR_WHITE, .columns = 1, .rows = 1, .frame = 1};
  memcpy(&style->options, &default_draw_options, sizeof style->options);
  if (lua_isnoneornil(L, index)) return;
  if (!lua_istable(L, index)) type_error(L, index, what, "a style such as { color = \"#ff8800\" }");
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) check_entry(L, what, style);
}
