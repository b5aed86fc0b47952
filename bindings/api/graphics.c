// `g`, the drawing interface that `draw` and `drawUI` receive.
#include "api.h"

#include "model/asset_files.h"
#include "model/shaders.h"
#include "sprite_sheet.h"
#include "style.h"
#include "vm/suggest.h"

enum { POLYGON_POINTS_MAX = 10000, TEXT_BYTES_MAX = 1 << 16 };

typedef struct Graphics {
  uint32_t tag;
  Canvas *canvas;
} Graphics;

// Each callback starts with no transform and no clip.
static Canvas *check_graphics(lua_State *L, const char *what) {
  const Graphics *g = vm_to_tagged(L, 1, TAG_GRAPHICS);
  if (!g) vm_error(L, "%s: call it with ':', as in %s(...)", what, what);
  Canvas *canvas = g->canvas;
  if (!canvas->is_open) vm_error(L, "%s: g works only during draw and drawUI", what);
  if (draw_list_full(&canvas->draw_list)) vm_error(L, "%s: too much has been drawn in this tick", what);
  if (canvas->pens_target != canvas->draw_list.targets_begun) {
    canvas->pens_target = canvas->draw_list.targets_begun;
    canvas->pushes = 0;
    canvas->pens[0] = (Pen){AFFINE_IDENTITY, 0};
  }
  return canvas;
}

static Pen *pen_of(Canvas *canvas) { return &canvas->pens[canvas->pushes]; }

// Angles turn anticlockwise on the screen, although y is down in drawUI.
static double oriented(const Canvas *canvas, double angle) { return canvas->draw_list.recording_ui ? -angle : angle; }

// Completes the style of the next command, which turns about `pivot`.
static DrawStyle finish_style(Canvas *canvas, Style *style, Vec2 pivot) {
  DrawOptions *options = &style->options;
  options->transform = pen_of(canvas)->transform;
  options->clip = pen_of(canvas)->clip;
  if (style->rotation != 0) {
    Affine turn = affine_make((Vec2){0, 0}, oriented(canvas, style->rotation), (Vec2){1, 1});
    turn.origin = vec2_sub(pivot, affine_vector(turn, pivot));
    options->transform = affine_compose(options->transform, turn);
  }
  if (style->shader)
    options->material = draw_list_add_material(&canvas->draw_list, shader_instance_material(style->shader));
  style->draw.options = draw_list_add_options(&canvas->draw_list, options);
  return style->draw;
}

// Gives the command that has just been recorded its order, and returns the number of Lua results.
static int finish_command(Canvas *canvas, const Style *style) {
  DrawList *list = &canvas->draw_list;
  DrawCommands *commands = list->recording_ui ? &list->ui : &list->world;
  array_last(*commands).order = style->order;
  return 0;
}

// A negative size counts as 0, so that a tween may overshoot.
static Vec2 check_size(lua_State *L, int *index, const char *what) {
  Vec2 size = check_xy(L, index, what);
  return (Vec2){MAX(size.x, 0), MAX(size.y, 0)};
}

static int graphics_rect(lua_State *L) {
  Canvas *canvas = check_graphics(L, "g:rect");
  int next = 2;
  Vec2 center = check_xy(L, &next, "g:rect");
  Vec2 size = check_size(L, &next, "g:rect");
  Style style;
  style_check(L, next, "g:rect", &style);
  draw_list_rect(&canvas->draw_list, center, size, finish_style(canvas, &style, center));
  return finish_command(canvas, &style);
}

static int graphics_circle(lua_State *L) {
  Canvas *canvas = check_graphics(L, "g:circle");
  int next = 2;
  Vec2 center = check_xy(L, &next, "g:circle");
  double radius = check_number(L, next, "g:circle's radius");
  Style style;
  style_check(L, next + 1, "g:circle", &style);
  draw_list_circle(&canvas->draw_list, center, MAX(radius, 0), finish_style(canvas, &style, center));
  return finish_command(canvas, &style);
}

static int graphics_arc(lua_State *L) {
  Canvas *canvas = check_graphics(L, "g:arc");
  int next = 2;
  Vec2 center = check_xy(L, &next, "g:arc");
  double radius = check_number(L, next, "g:arc's radius");
  double from = check_number(L, next + 1, "g:arc's first angle"), to = check_number(L, next + 2, "g:arc's last angle");
  Style style;
  style_check(L, next + 3, "g:arc", &style);
  draw_list_arc(&canvas->draw_list, center, MAX(radius, 0), oriented(canvas, from),
                oriented(canvas, CLAMP(to - from, -2 * PI, 2 * PI)), finish_style(canvas, &style, center));
  return finish_command(canvas, &style);
}

static int graphics_line(lua_State *L) {
  Canvas *canvas = check_graphics(L, "g:line");
  int next = 2;
  Vec2 from = check_xy(L, &next, "g:line");
  Vec2 to = check_xy(L, &next, "g:line");
  Style style;
  style_check(L, next, "g:line", &style);
  draw_list_line(&canvas->draw_list, from, to, finish_style(canvas, &style, vec2_lerp(from, to, 0.5)));
  return finish_command(canvas, &style);
}

typedef void PointRecorder(DrawList *list, const Vec2 *points, int count, DrawStyle style);

// Metamethods are respected, so that a collider's read-only list of points is accepted. They may run any script, so the
// style is read after them.
static int draw_points(lua_State *L, const char *what, int fewest, PointRecorder *record) {
  check_graphics(L, what);
  if (!lua_istable(L, 2) && !lua_isuserdata(L, 2)) type_error(L, 2, what, "a list of points");
  lua_settop(L, 3);
  lua_Integer count = luaL_len(L, 2);
  if (count < fewest || count > POLYGON_POINTS_MAX)
    vm_error(L, "%s: expected %d to %d points, got %lld", what, fewest, POLYGON_POINTS_MAX, count);
  luaL_Buffer scratch;
  Vec2 *points = (Vec2 *)luaL_buffinitsize(L, &scratch, (size_t)count * sizeof *points);
  Bounds bounds = {{0, 0}, {0, 0}};
  for (int index = 0; index < count; index++) {
    lua_geti(L, 2, index + 1);
    Vec2 point = points[index] = check_vec2(L, -1, what);
    bounds = index == 0 ? (Bounds){point, point} : bounds_union(bounds, (Bounds){point, point});
    lua_pop(L, 1);
  }
  Canvas *canvas = check_graphics(L, what);
  Style style;
  style_check(L, 3, what, &style);
  record(&canvas->draw_list, points, (int)count, finish_style(canvas, &style, vec2_lerp(bounds.min, bounds.max, 0.5)));
  return finish_command(canvas, &style);
}

static int graphics_polygon(lua_State *L) { return draw_points(L, "g:polygon", 3, draw_list_polygon); }
static int graphics_polyline(lua_State *L) { return draw_points(L, "g:polyline", 0, draw_list_polyline); }

static const char *check_text(lua_State *L, const char *what, int *length) {
  if (!lua_isstring(L, 2)) type_error(L, 2, what, "a string or a number");
  size_t bytes;
  const char *text = lua_tolstring(L, 2, &bytes);
  if (bytes > TEXT_BYTES_MAX) vm_error(L, "%s: the text is longer than %d bytes", what, TEXT_BYTES_MAX);
  *length = (int)bytes;
  return text;
}

// In the units of the running callback. In the world, the default size is that of the Camera's screen.
static double em_of(lua_State *L, const Canvas *canvas, const Style *style) {
  if (style->draw.size > 0) return style->draw.size;
  if (canvas->draw_list.recording_ui) return TEXT_DEFAULT_SIZE;
  Affine to_screen = camera_to_screen(scene_of(L), singleton_id(scene_of(L), &camera_type), model_of(L)->input);
  return TEXT_DEFAULT_SIZE / vec2_length(to_screen.x_axis);
}

static void check_text_style(lua_State *L, int index, const char *what, const Canvas *canvas, Style *style) {
  style_check(L, index, what, style);
  if (style->wrap > 0) style->options.wrap = (float)MIN(style->wrap / em_of(L, canvas, style), TEXT_BYTES_MAX * 100.0);
}

static int graphics_text(lua_State *L) {
  Canvas *canvas = check_graphics(L, "g:text");
  int length, next = 3;
  const char *text = check_text(L, "g:text", &length);
  Vec2 at = check_xy(L, &next, "g:text");
  Style style;
  check_text_style(L, next, "g:text", canvas, &style);
  draw_list_text(&canvas->draw_list, text, length, at, finish_style(canvas, &style, at));
  return finish_command(canvas, &style);
}

static int graphics_measure(lua_State *L) {
  Canvas *canvas = check_graphics(L, "g:measure");
  int length;
  const char *text = check_text(L, "g:measure", &length);
  Style style;
  check_text_style(L, 3, "g:measure", canvas, &style);
  const TextLayout *layout =
      text_shape(assets_text_shaper(model_of(L)->assets), text, length, &style.options.fonts, style.options.wrap);
  return push_xy(L,
                 vec2_scale((Vec2){layout->width, layout->lines.count * TEXT_LINE_SPACING}, em_of(L, canvas, &style)));
}

static int graphics_image(lua_State *L) {
  Canvas *canvas = check_graphics(L, "g:image");
  const Asset *image = check_asset(L, 2, "g:image", ASSET_SHEET);
  int next = 3;
  Vec2 center = check_xy(L, &next, "g:image");
  Vec2 size = check_size(L, &next, "g:image");
  Style style;
  style_check(L, next, "g:image", &style);
  FrameSource source = {image, style.columns, style.rows, {0}};
  if (style.frame > frame_source_count(source) && sheet_of(image))
    vm_error(L, "g:image: '%s' has no frame %d", image->path, style.frame);
  if (style.frame > frame_source_count(source))
    vm_error(L, "g:image: a grid of %d by %d has no frame %d", style.columns, style.rows, style.frame);
  SpriteFrame frame = frame_source_get(source, style.frame);
  if (frame.part.width == 0) return 0;
  frame.part.flags = style.image_flags;
  DrawStyle draw = finish_style(canvas, &style, center);
  sprite_frame_trim(&frame, canvas->draw_list.recording_ui ? -1 : 1, &center, &size);
  draw_list_image(&canvas->draw_list, frame.part, center, size, draw);
  return finish_command(canvas, &style);
}

static int graphics_push(lua_State *L) {
  Canvas *canvas = check_graphics(L, "g:push");
  if (canvas->pushes == MAX_PUSHES) vm_error(L, "g:push: more than %d are open; is a g:pop missing?", MAX_PUSHES);
  canvas->pens[canvas->pushes + 1] = *pen_of(canvas);
  canvas->pushes++;
  return 0;
}

static int graphics_pop(lua_State *L) {
  Canvas *canvas = check_graphics(L, "g:pop");
  if (canvas->pushes == 0) vm_error(L, "g:pop: there is no g:push to undo in this callback");
  canvas->pushes--;
  return 0;
}

static int transform_by(Canvas *canvas, Affine change) {
  pen_of(canvas)->transform = affine_compose(pen_of(canvas)->transform, change);
  return 0;
}

static int graphics_translate(lua_State *L) {
  Canvas *canvas = check_graphics(L, "g:translate");
  return transform_by(canvas, (Affine){{1, 0}, {0, 1}, check_xy(L, &(int){2}, "g:translate")});
}

static int graphics_rotate(lua_State *L) {
  Canvas *canvas = check_graphics(L, "g:rotate");
  return transform_by(canvas,
                      affine_make((Vec2){0, 0}, oriented(canvas, check_number(L, 2, "g:rotate")), (Vec2){1, 1}));
}

static int graphics_scale(lua_State *L) {
  Canvas *canvas = check_graphics(L, "g:scale");
  if (lua_type(L, 2) == LUA_TNUMBER && lua_isnoneornil(L, 3)) {
    lua_settop(L, 2);
    lua_pushvalue(L, 2);
  }
  Vec2 scale = check_xy(L, &(int){2}, "g:scale");
  return transform_by(canvas, (Affine){{scale.x, 0}, {0, scale.y}, {0, 0}});
}

static int graphics_clip(lua_State *L) {
  Canvas *canvas = check_graphics(L, "g:clip");
  int next = 2;
  Vec2 center = check_xy(L, &next, "g:clip");
  Bounds rect = bounds_around(center, vec2_scale(check_size(L, &next, "g:clip"), 0.5));
  Pen *pen = pen_of(canvas);
  if (pen->clip && canvas->draw_list.clips.items[pen->clip - 1].depth == MAX_CLIP_DEPTH)
    vm_error(L, "g:clip: at most %d clips can apply at once; end one with g:push and g:pop", MAX_CLIP_DEPTH);
  pen->clip = draw_list_add_clip(&canvas->draw_list, pen->clip, pen->transform, rect);
  return 0;
}

// Its upvalue is the table of methods.
static int graphics_index(lua_State *L) {
  lua_pushvalue(L, 2);
  if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) return 1;
  const char *name = check_string(L, 2, "g");
  bool is_width = strcmp(name, "width") == 0;
  if (is_width || strcmp(name, "height") == 0) {
    lua_pushnumber(L, is_width ? scene_screen_width(scene_of(L), model_of(L)->input) : SCREEN_HEIGHT);
    return 1;
  }
  Suggestion suggestion = suggestion_for(name);
  suggestion_offer(&suggestion, "width");
  suggestion_offer(&suggestion, "height");
  suggestion_offer_keys(&suggestion, L, lua_upvalueindex(1));
  unknown_name_error(L, "g", "name", &suggestion);
}

static int refuse_change(lua_State *L) { vm_error(L, "g.%s: g is read-only", check_string(L, 2, "g")); }

void graphics_open(lua_State *L, Canvas *canvas) {
  static const luaL_Reg methods[] = {{"rect", graphics_rect},       {"circle", graphics_circle},
                                     {"arc", graphics_arc},         {"line", graphics_line},
                                     {"polygon", graphics_polygon}, {"polyline", graphics_polyline},
                                     {"text", graphics_text},       {"measure", graphics_measure},
                                     {"image", graphics_image},     {"push", graphics_push},
                                     {"pop", graphics_pop},         {"translate", graphics_translate},
                                     {"rotate", graphics_rotate},   {"scale", graphics_scale},
                                     {"clip", graphics_clip},       {NULL, NULL}};
  static const luaL_Reg metamethods[] = {{"__newindex", refuse_change}, {NULL, NULL}};
  *(Graphics *)lua_newuserdatauv(L, sizeof(Graphics), 0) = (Graphics){TAG_GRAPHICS, canvas};
  vm_new_metatable(L, "Graphics", metamethods);
  lua_newtable(L);
  vm_set_functions(L, methods);
  lua_pushcclosure(L, graphics_index, 1);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
  canvas->graphics = registry_add(L);
}
