#include "sprite_renderer.h"

#include <stdio.h>

#include "2d/presenter/renderer_index.h"
#include "core/fields.h"
#include "sprite_animation.h"
#include "sprite_collider.h"

#define MAX_FRAME ((double)IMAGE_MAX_SIDE * IMAGE_MAX_SIDE)

Vec2 sprite_size(const SpriteRenderer *sprite, int frame) {
  if (!isnan(sprite->size.x)) return sprite->size;
  if (!sprite->asset) return (Vec2){1, 1};
  Vec2 canvas = frame_source_get(sprite_frames(sprite), frame).canvas;
  return (Vec2){canvas.x / canvas.y, 1};
}

static void follow_rate(Scene *scene, void *sprite) { sprite_follow_rate(scene, sprite); }
static void resize(Scene *scene, void *sprite) { renderer_index_invalidate(scene, ((Component *)sprite)->object); }

// What does not fit is reset and not refused, so that a script can change sprite sheets one property at a time.
static void refit(Scene *scene, void *sprite) {
  sprite_fit_frames(scene, sprite);
  resize(scene, sprite);
}

static void find_image(Scene *scene, void *owner) {
  SpriteRenderer *sprite = owner;
  sprite->asset = asset_at_path(scene, ASSET_SHEET, sprite->image);
  refit(scene, sprite);
}

// These return NULL, or why that cannot be shown.
static const char *check_frame(FrameSource source, double frame) {
  if (!(frame > frame_source_count(source))) return NULL;
  if (!sheet_of(source.asset)) return "the grid does not have that many frames";
  return asset_problem("'%s' has only %d frames", source.asset->path, frame_source_count(source));
}

static const char *check_tag(const Asset *asset, const char *name) {
  const SpriteSheet *sheet = sheet_of(asset);
  if (!sheet) return "a name needs an image that is Aseprite's JSON file; with a grid, give { first, last }";
  if (sheet_find_tag(sheet, name)) return NULL;
  char names[sizeof(Problem) / 2] = "none";
  for (int i = 0, length = 0; i < sheet->tag_count && length < (int)sizeof names; i++)
    length += snprintf(names + length, sizeof names - (size_t)length, "%s%s", i ? ", " : "", sheet->tags[i].name);
  return asset_problem("'%s' has no tag '%s'; it has %s", asset->path, name, names);
}

// Only a description is checked here. Each later edit checks itself.
static const char *check(const Scene *scene, const Component *component) {
  const SpriteRenderer *sprite = (const SpriteRenderer *)component;
  if (sprite->is_spawned) return NULL;
  FrameSource source = sprite_frames(sprite);
  source.asset = asset_at_path(scene, ASSET_SHEET, sprite->image);
  const char *key = "frame", *reason = check_frame(source, sprite->frame);
  if (!reason) {
    key = "animation";
    reason = sprite->tag_name ? check_tag(source.asset, sprite->tag_name) : check_frame(source, sprite->animation.y);
  }
  if (!reason) return NULL;
  Problem problem;
  refuse(&problem, "%s cannot be used: %s", key, reason);
  return asset_problem("%s", problem.text);
}

static Value get_size(Scene *scene, void *sprite) {
  return (Value){.vector = sprite_size(sprite, sprite_frame(scene, sprite))};
}
static Value get_frame(Scene *scene, void *sprite) { return (Value){.number = sprite_frame(scene, sprite)}; }
static Value get_finished(Scene *scene, void *sprite) { return (Value){.boolean = sprite_has_finished(scene, sprite)}; }

static Value get_animation(Scene *scene, void *owner) {
  (void)scene;
  const SpriteRenderer *sprite = owner;
  return sprite->tag_name ? (Value){.is_name = true, .string = sprite->tag_name} : (Value){.vector = sprite->animation};
}

static const char *set_frame(Scene *scene, void *sprite, Value value) {
  const char *reason = check_frame(sprite_frames(sprite), value.number);
  if (!reason) sprite_show_frame(scene, sprite, value.number);
  return reason;
}

// Setting the current animation again does not restart it, so that a script can set one in every tick.
static const char *set_animation(Scene *scene, void *owner, Value value) {
  SpriteRenderer *sprite = owner;
  Vec2 range = value.is_nil || value.is_name ? (Vec2){NAN, NAN} : value.vector;
  const char *reason =
      value.is_name ? check_tag(sprite->asset, value.string) : check_frame(sprite_frames(sprite), range.y);
  bool is_same = value.is_name ? sprite->tag_name && strcmp(sprite->tag_name, value.string) == 0
                               : vec2_equal(range, sprite->animation);
  if (reason || is_same) return reason;
  sprite->frame = sprite_frame(scene, sprite);
  scene_release_interned(scene, sprite->tag_name);
  sprite->tag_name = value.is_name ? string_intern(scene, value.string) : NULL;
  sprite->animation = range;
  sprite_restart(scene, sprite);
  return NULL;
}

static const char *set_loop(Scene *scene, void *sprite, Value value) {
  sprite_set_loop(scene, sprite, value.boolean);
  return NULL;
}

static void sync(Scene *scene, Component *component) {
  follow_rate(scene, component);
  renderer_index_sync(scene, component);
}

static void asset_changed(Scene *scene, Component *component, const Asset *asset) {
  if (asset == ((SpriteRenderer *)component)->asset) refit(scene, component);
}

// A tag may begin with any of its frames, so `frame` counts only if it is not the default.
static void finish(Scene *scene, Component *component) {
  SpriteRenderer *sprite = (SpriteRenderer *)component;
  sprite->is_spawned = true;
  find_image(scene, sprite);
  sprite->tag_name && sprite->frame == 1 ? sprite_restart(scene, sprite)
                                         : sprite_show_frame(scene, sprite, sprite->frame);
}

static double reach_of(const Component *component) {
  const SpriteRenderer *sprite = (const SpriteRenderer *)component;
  const SpriteSheet *sheet = sheet_of(sprite->asset);
  Vec2 size = sheet && isnan(sprite->size.x) ? (Vec2){sheet->widest, 1} : sprite_size(sprite, 1);
  return bounding_radius(component->object, sprite->offset, bounds_around((Vec2){0, 0}, vec2_scale(size, 0.5)));
}

static DrawStyle style_of(const SpriteRenderer *sprite, DrawList *list) {
  if (sprite->mask.count == 0) return paint_style(list, &sprite->paint, sprite->color);
  DrawOptions options;
  paint_options(list, &sprite->paint, &options);
  draw_list_add_mask(list, &options, sprite->mask.items, sprite->mask.count);
  return paint_style_with(list, &sprite->paint, options.mask_count ? sprite->color : (Color){0}, &options);
}

static void draw(const Scene *scene, Presenter *presenter, DrawList *list, const Component *component) {
  const SpriteRenderer *sprite = (const SpriteRenderer *)component;
  if (!sprite->asset) return;
  const Object *object = sprite->base.object;
  Pose pose = transform_world_pose(scene, object);
  double distance = distance_outside_view(presenter, pose.position);
  if (distance > 0 && distance > reach_of(component)) return;
  int number = sprite_frame(scene, sprite);
  SpriteFrame frame = frame_source_get(sprite_frames(sprite), number);
  if (frame.part.width == 0) return;
  frame.part.flags = (sprite->flip_x ? IMAGE_FLIP_X : 0) | (sprite->flip_y ? IMAGE_FLIP_Y : 0) |
                     (sprite->pixelated ? IMAGE_PIXELATED : 0);
  Vec2 center = sprite->offset, size = sprite_size(sprite, number);
  sprite_frame_trim(&frame, 1, &center, &size);
  begin_object(scene, presenter, list, object, pose);
  draw_list_image(list, frame.part, center, size, style_of(sprite, list));
  array_last(list->world).order = (int)sprite->paint.order;
}

static int order_of(const Component *component) { return (int)((const SpriteRenderer *)component)->paint.order; }

#define FIELD(name) .field = offsetof(SpriteRenderer, name)

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"image", PROPERTY_STRING, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .asset = ASSET_SHEET, FIELD(image),
     .apply = find_image},
    {"size", PROPERTY_VECTOR, PROPERTY_OPTIONAL | PROPERTY_CLAMPED, .initial = {.is_nil = true}, .min = 0,
     .max = PHYSICS_MAX_POSITION, FIELD(size), .get = get_size, .apply = resize},
    {"offset", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, .min = -PHYSICS_MAX_POSITION,
     .max = PHYSICS_MAX_POSITION, FIELD(offset), .apply = resize},
    {"grid", PROPERTY_VECTOR, .initial = {.vector = {1, 1}}, .min = 1, .max = IMAGE_MAX_SIDE, FIELD(grid),
     .check = check_whole_vector, .apply = refit},
    {"crop", PROPERTY_BOUNDS, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .min = 0, .max = IMAGE_MAX_SIDE,
     FIELD(crop), .apply = resize},
    {"mask", PROPERTY_POINTS, .initial = {.points = {NULL, 0}}, .min = -PHYSICS_MAX_POSITION,
     .max = PHYSICS_MAX_POSITION, FIELD(mask)},
    {"animation", PROPERTY_RANGE, PROPERTY_OPTIONAL | PROPERTY_MAY_BE_NAME, .initial = {.is_nil = true}, .min = 1,
     .max = MAX_FRAME, FIELD(animation), .name_field = offsetof(SpriteRenderer, tag_name), .check = check_whole_vector,
     .get = get_animation, .set = set_animation},
    {"frame", PROPERTY_INTEGER, .initial = {.number = 1}, .min = 1, .max = MAX_FRAME, FIELD(frame), .get = get_frame,
     .set = set_frame},
    {"fps", PROPERTY_NUMBER, PROPERTY_CLAMPED, .initial = {.number = 10}, .min = 0, .max = 1e4, FIELD(fps),
     .apply = follow_rate},
    {"loop", PROPERTY_BOOLEAN, .initial = {.boolean = true}, FIELD(loop), .set = set_loop},
    {"finished", PROPERTY_BOOLEAN, PROPERTY_READ_ONLY, .get = get_finished},
    {"flipX", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FIELD(flip_x)},
    {"flipY", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FIELD(flip_y)},
    {"pixelated", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FIELD(pixelated)},
    {"color", PROPERTY_COLOR, .initial = {.color = {1, 1, 1, 1}}, FIELD(color)},
    PAINT_PROPERTIES(SpriteRenderer),
};

const ComponentType sprite_renderer_type = {
    .name = "SpriteRenderer",
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(SpriteRenderer),
                                     .check = check,
                                     .sync = sync,
                                     .finish = finish,
                                     .edited = sprite_colliders_follow,
                                     .asset_changed = asset_changed,
                                     .draw = draw,
                                     .draw_reach = reach_of,
                                     .script_draw_order = order_of},
};

const ComponentFamily family_sprites = {.types = FAMILY_TYPES(&sprite_renderer_type, &sprite_collider_type)};
