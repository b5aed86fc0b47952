#include "draw_list.h"

#include <string.h>

#include "polygons.h"
#include "triangulate.h"

// Far more than a screen can show, and small enough to stop a script that draws without end before memory runs out.
enum { MAX_COMMANDS = 2000000, MAX_POINTS = 8000000, MAX_TEXT_BYTES = 16000000 };

const char *const blend_mode_names[BLEND_MODE_COUNT + 1] = {"alpha", "add", "multiply", "screen", NULL};
const DrawOptions default_draw_options = {.transform = {{1, 0}, {0, 1}, {0, 0}}};

#define PRESENTED_ARRAYS(X)                                                                                            \
  X(emitters) X(ribbons) X(liquids) X(drops) X(lights) X(occluders) X(extra_views) DRAW_LIST3_ARRAYS(X)
#define ALL_ARRAYS(X) X(world) X(ui) X(clips) DRAW_LIST_SHARED_ARRAYS(X) PRESENTED_ARRAYS(X)
#define USED_BYTES(array) ((size_t)(array).count * array_item_size(array))

#define EMPTY(name) list->name.count = 0;
void draw_list_clear(DrawList *list) {
  ALL_ARRAYS(EMPTY)
  list->recording_ui = list->presented = list->world3.is_shown = false;
}

#define FREE(name) array_free(HEAP, list->name);
void draw_list_free(DrawList *list) { ALL_ARRAYS(FREE) }

#define UNSHARE(name) array_detach(to->name);
void draw_list_copy(DrawList *to, const DrawList *from) {
  draw_list_free(to);
  *to = *from;
  ALL_ARRAYS(UNSHARE)
}

#define ADD_BYTES(name) bytes += USED_BYTES(list->name);
size_t draw_list_bytes(const DrawList *list) {
  size_t bytes = 0;
  ALL_ARRAYS(ADD_BYTES)
  return bytes;
}

#define REMEMBER_COUNT(name) list->scripted.name = list->name.count;
#define RESTORE_COUNT(name) list->name.count = list->scripted.name;
void draw_list_begin_presenting(DrawList *list) {
  list->recording_ui = false;
  if (!list->presented) {
    DRAW_LIST_SHARED_ARRAYS(REMEMBER_COUNT)
    list->presented = true;
    return;
  }
  int kept = 0;
  array_each (command, list->world)
    if (command->frame < list->scripted.frames) list->world.items[kept++] = *command;
  list->world.count = kept;
  DRAW_LIST_SHARED_ARRAYS(RESTORE_COUNT)
  PRESENTED_ARRAYS(EMPTY)
}

void draw_list_begin_frame(DrawList *list, uint64_t owner) {
  array_push(HEAP, list->frames, {.owner = owner, .local = AFFINE_IDENTITY});
  list->recording_ui = false;
  list->targets_begun++;
}

void draw_list_begin_ui(DrawList *list) {
  list->recording_ui = true;
  list->targets_begun++;
}

bool draw_list_full(const DrawList *list) {
  return list->world.count + list->ui.count + list->clips.count >= MAX_COMMANDS || list->points.count >= MAX_POINTS ||
         list->text.count >= MAX_TEXT_BYTES || list->uniforms.count >= MAX_COMMANDS;
}

// The caller fills in the fields that depend on the kind. It does so in place, because copying a command costs more
// than the rest of recording it.
static inline DrawCommand *add_command(DrawList *list, DrawKind kind, Vec2 at) {
  if (!list->recording_ui && list->frames.count == 0) draw_list_begin_frame(list, 0);
  DrawCommands *commands = list->recording_ui ? &list->ui : &list->world;
  DrawCommand *command = array_add(HEAP, *commands);
  command->kind = kind;
  command->frame = list->frames.count - 1;
  command->order = 0;
  command->at = at;
  return command;
}

static inline DrawCommand *record(DrawList *list, DrawKind kind, DrawStyle style, Vec2 at) {
  DrawCommand *command = add_command(list, kind, at);
  command->style = style;
  return command;
}

void draw_list_rect(DrawList *list, Vec2 center, Vec2 size, DrawStyle style) {
  record(list, DRAW_RECT, style, center)->size = size;
}

void draw_list_circle(DrawList *list, Vec2 center, double radius, DrawStyle style) {
  record(list, DRAW_CIRCLE, style, center)->radius = radius;
}

void draw_list_capsule(DrawList *list, Vec2 center, double radius, double height, DrawStyle style) {
  record(list, DRAW_CAPSULE, style, center)->size = (Vec2){2 * radius, height};
}

void draw_list_line(DrawList *list, Vec2 from, Vec2 to, DrawStyle style) {
  record(list, DRAW_LINE, style, from)->to = to;
}

static void record_points(DrawList *list, DrawKind kind, const Vec2 *points, int count, DrawStyle style) {
  DrawCommand *command = record(list, kind, style, (Vec2){0, 0});
  command->first = list->points.count;
  command->count = count;
  for (int i = 0; i < count; i++) array_push(HEAP, list->points, points[i]);
}

void draw_list_polygon(DrawList *list, const Vec2 *points, int count, DrawStyle style) {
  record_points(list, DRAW_POLYGON, points, count, style);
}

void draw_list_polyline(DrawList *list, const Vec2 *points, int count, DrawStyle style) {
  record_points(list, DRAW_POLYLINE, points, count, style);
}

void draw_list_arc(DrawList *list, Vec2 center, double radius, double start, double sweep, DrawStyle style) {
  DrawCommand *arc = record(list, DRAW_ARC, style, center);
  arc->radius = radius;
  arc->start = start;
  arc->sweep = sweep;
}

void draw_list_image(DrawList *list, ImagePart part, Vec2 center, Vec2 size, DrawStyle style) {
  DrawCommand *image = record(list, DRAW_IMAGE, style, center);
  image->size = size;
  image->part = part;
}

void draw_list_text(DrawList *list, const char *text, int length, Vec2 at, DrawStyle style) {
  int first = list->text.count;
  length = MIN(length, MAX_TEXT_BYTES);
  DrawCommand *command = record(list, DRAW_TEXT, style, at);
  command->first = first;
  command->count = length;
  array_resize(HEAP, list->text, first + length + 1);
  memcpy(list->text.items + first, text, (size_t)length);
  array_last(list->text) = '\0';
}

void draw_list_emitter(DrawList *list, const DrawEmitter *emitter, DrawStyle style) {
  record(list, DRAW_EMITTER, style, emitter->origin)->first = list->emitters.count;
  array_push(HEAP, list->emitters, *emitter);
}

void draw_list_ribbon(DrawList *list, const DrawRibbon *ribbon, DrawStyle style) {
  record(list, DRAW_RIBBON, style, (Vec2){0, 0})->first = list->ribbons.count;
  array_push(HEAP, list->ribbons, *ribbon);
}

LiquidDrop *draw_list_liquid(DrawList *list, DrawLiquid liquid, DrawStyle style) {
  if (liquid.count == 0) return NULL;
  liquid.first = list->drops.count;
  liquid.blend = style.blend;
  liquid.options = style.options;
  DrawLiquid *last = list->liquids.count ? &array_last(list->liquids) : NULL;
  if (last && last->spacing == liquid.spacing && last->order == liquid.order && last->blend == liquid.blend &&
      last->options == liquid.options) {
    last->count += liquid.count;
  } else {
    record(list, DRAW_LIQUID, style, (Vec2){0, 0})->first = list->liquids.count;
    array_push(HEAP, list->liquids, liquid);
  }
  array_resize(HEAP, list->drops, liquid.first + liquid.count);
  return list->drops.items + liquid.first;
}

static bool same_bytes(const void *a, const void *b, size_t size) { return size == 0 || memcmp(a, b, size) == 0; }

int draw_list_add_options(DrawList *list, const DrawOptions *options) {
  if (same_bytes(options, &default_draw_options, sizeof *options)) return 0;
  if (list->options.count == 0 || !same_bytes(options, &array_last(list->options), sizeof *options))
    memcpy(array_add(HEAP, list->options), options, sizeof *options);
  return list->options.count;
}

static void add_triangles(DrawList *list, const Vec2 *points, int count) {
  Triangulator triangulator = {0};
  IntArray corners = {0};
  array_reserve(HEAP, corners, 3 * count);
  corners.count = 3 * polygon_triangulate(&triangulator, points, count, corners.items);
  array_each (corner, corners) array_push(HEAP, list->points, points[*corner]);
  array_free(HEAP, corners);
  triangulator_free(&triangulator);
}

void draw_list_add_mask(DrawList *list, DrawOptions *options, const Vec2 *points, int count) {
  if (options->mask_count == 0) options->mask_first = list->points.count;
  if (!polygon_is_convex((PolygonView){points, count})) {
    add_triangles(list, points, count);
  } else {
    for (int i = 3; i < 3 * (count - 1); i++) array_push(HEAP, list->points, points[i % 3 ? i / 3 + i % 3 - 1 : 0]);
  }
  options->mask_count = list->points.count - options->mask_first;
}

Material draw_list_material(const DrawList *list, int index) {
  DrawMaterial kept = list->materials.items[index];
  return (Material){kept.shader, kept.uniform_count ? &list->uniforms.items[kept.first_uniform] : NULL,
                    kept.uniform_count};
}

static void copy_material(DrawList *list, Material material) {
  array_push(HEAP, list->materials, {material.shader, list->uniforms.count, material.uniform_count});
  for (int i = 0; i < material.uniform_count; i++) array_push(HEAP, list->uniforms, material.uniforms[i]);
}

int draw_list_add_material(DrawList *list, Material material) {
  Material last = list->materials.count ? draw_list_material(list, list->materials.count - 1) : (Material){0};
  if (last.shader != material.shader || last.uniform_count != material.uniform_count ||
      !same_bytes(last.uniforms, material.uniforms, (size_t)last.uniform_count * sizeof(Uniform)))
    copy_material(list, material);
  return list->materials.count;
}

void draw_list_add_effect(DrawList *list, DrawView *view, Material material) {
  if (view->effect_count++ == 0) view->first_effect = list->materials.count;
  copy_material(list, material);
}

int draw_list_add_clip(DrawList *list, int parent, Affine transform, Bounds rect) {
  array_push(HEAP, list->clips, {transform, rect, parent, parent ? list->clips.items[parent - 1].depth + 1 : 1});
  return list->clips.count;
}

Affine draw_frame_to_world(const DrawFrame *frame, double blend) {
  Vec2 position = vec2_lerp(frame->previous.position, frame->current.position, blend);
  double rotation = frame->previous.rotation + (frame->current.rotation - frame->previous.rotation) * blend;
  // No script sees this, so it can use the C library's trigonometry, which is quicker than the portable one.
  Vec2 turn = rotation == 0 ? (Vec2){1, 0} : (Vec2){cos(rotation), sin(rotation)};
  return affine_compose((Affine){turn, vec2_left(turn), position}, frame->local);
}

Affine draw_list_screen_to_world(const DrawList *list, double blend, double width, Vec2 point) {
  Bounds screen = {{0, 0}, {width, SCREEN_HEIGHT}}, area = screen;
  const DrawView *topmost = &list->view;
  array_each (view, list->extra_views) {
    if (!bounds_contain(viewport_area(view->viewport, screen), point)) continue;
    topmost = view;
    area = viewport_area(view->viewport, screen);
  }
  ViewBox box = view_box_lerp(topmost->previous, topmost->current, blend);
  box.shake = (Vec2){0, 0};
  return affine_inverse(view_box_to_area(box, area));
}

static bool is_behind_opaque_view(const DrawList *list, Vec2 point) {
  array_each (view, list->extra_views) {
    Bounds viewport = view->viewport;
    if (view->background.a == 1 && bounds_contain(viewport, point) && point.x < viewport.max.x &&
        point.y < viewport.max.y)
      return true;
  }
  return false;
}

// The top left corner of an uncovered part would lie on the screen's left edge or a view's right edge, and likewise
// vertically, so only those points need testing.
bool draw_list_hides_camera(const DrawList *list) {
  const DrawView *views = list->extra_views.items;
  for (int i = -1; i < list->extra_views.count; i++) {
    for (int j = -1; j < list->extra_views.count; j++) {
      Vec2 corner = {i < 0 ? 0 : views[i].viewport.max.x, j < 0 ? 0 : views[j].viewport.max.y};
      if (corner.x < 1 && corner.y < 1 && !is_behind_opaque_view(list, corner)) return false;
    }
  }
  return true;
}
