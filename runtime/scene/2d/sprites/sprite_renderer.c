#include "sprite_renderer.h"

#include "2d/presenter/renderer_index.h"
#include "core/fields.h"
#include "sprite_collider.h"

#define MAX_FRAME ((double)IMAGE_MAX_SIDE * IMAGE_MAX_SIDE)
#define ROUNDING_ALLOWANCE 1e-6 // frames, so that one that is due exactly on a tick shows in that tick

static bool is_animated(const SpriteRenderer *sprite) { return !isnan(sprite->animation.x); }
static double frame_count(const SpriteRenderer *sprite) { return sprite->grid.x * sprite->grid.y; }
static double animation_length(const SpriteRenderer *sprite) { return sprite->animation.y - sprite->animation.x + 1; }

static double progress_now(const Scene *scene, const SpriteRenderer *sprite) {
  return sprite->progress + (scene->clock.now - sprite->since) * sprite->rate;
}

static double frames_passed(const Scene *scene, const SpriteRenderer *sprite) {
  return floor(progress_now(scene, sprite) + ROUNDING_ALLOWANCE);
}

// The frame that it shows now, from 1.
static int sprite_frame(const Scene *scene, const SpriteRenderer *sprite) {
  if (!is_animated(sprite)) return (int)sprite->frame;
  double passed = frames_passed(scene, sprite), length = animation_length(sprite);
  return (int)(sprite->animation.x +
               (sprite->loop ? (double)((int64_t)passed % (int64_t)length) : MIN(passed, length - 1)));
}

static ImagePart sprite_part(const Scene *scene, const SpriteRenderer *sprite) {
  ImagePart part = image_frame(sprite->asset, (int)sprite->grid.x, (int)sprite->grid.y, sprite_frame(scene, sprite));
  part.flags = (sprite->flip_x ? IMAGE_FLIP_X : 0) | (sprite->flip_y ? IMAGE_FLIP_Y : 0) |
               (sprite->pixelated ? IMAGE_PIXELATED : 0);
  return part;
}

Vec2 sprite_size(const SpriteRenderer *sprite) {
  if (!isnan(sprite->size.x)) return sprite->size;
  if (!sprite->asset) return (Vec2){1, 1};
  ImagePart part = image_frame(sprite->asset, (int)sprite->grid.x, (int)sprite->grid.y, 1);
  return (Vec2){(double)part.width / part.height, 1};
}

static void play_from(const Scene *scene, SpriteRenderer *sprite, double progress) {
  sprite->progress = progress;
  sprite->since = scene->clock.now;
  sprite->rate = sprite->base.running ? sprite->fps : 0;
}

static void show_frame(const Scene *scene, SpriteRenderer *sprite, double frame) {
  sprite->frame = frame;
  bool is_within = frame >= sprite->animation.x && frame <= sprite->animation.y;
  play_from(scene, sprite, is_within ? frame - sprite->animation.x : 0);
}

static void follow_rate(Scene *scene, void *owner) {
  SpriteRenderer *sprite = owner;
  if (sprite->rate != (sprite->base.running ? sprite->fps : 0)) play_from(scene, sprite, progress_now(scene, sprite));
}

static void resize(Scene *scene, void *sprite) { renderer_index_invalidate(scene, ((Component *)sprite)->object); }

static void find_image(Scene *scene, void *owner) {
  SpriteRenderer *sprite = owner;
  sprite->asset = asset_at_path(scene, ASSET_IMAGE, sprite->image);
  resize(scene, sprite);
}

#define BEYOND_GRID "the grid does not have that many frames"

static const char *check(const Scene *scene, const Component *component) {
  (void)scene;
  const SpriteRenderer *sprite = (const SpriteRenderer *)component;
  if (sprite->frame > frame_count(sprite)) return "frame cannot be used: " BEYOND_GRID;
  return sprite->animation.y > frame_count(sprite) ? "animation cannot be used: " BEYOND_GRID : NULL;
}

static Value get_size(Scene *scene, void *sprite) {
  (void)scene;
  return (Value){.vector = sprite_size(sprite)};
}

static Value get_frame(Scene *scene, void *sprite) { return (Value){.number = sprite_frame(scene, sprite)}; }

static Value get_finished(Scene *scene, void *owner) {
  const SpriteRenderer *sprite = owner;
  return (Value){.boolean = !sprite->loop && frames_passed(scene, sprite) >= animation_length(sprite)};
}

static const char *set_frame(Scene *scene, void *sprite, Value value) {
  if (value.number > frame_count(sprite)) return BEYOND_GRID;
  show_frame(scene, sprite, value.number);
  return NULL;
}

// Setting the current animation again does not restart it, so that a script can set one in every tick.
static const char *set_animation(Scene *scene, void *owner, Value value) {
  SpriteRenderer *sprite = owner;
  Vec2 animation = value.is_nil ? (Vec2){NAN, NAN} : value.vector;
  if (animation.y > frame_count(sprite)) return BEYOND_GRID;
  if (animation.x == sprite->animation.x && animation.y == sprite->animation.y) return NULL;
  double frame = value.is_nil ? sprite_frame(scene, sprite) : animation.x;
  sprite->animation = animation;
  show_frame(scene, sprite, frame);
  return NULL;
}

// A frame or animation that does not fit the new grid is reset, so that a script can change sprite sheets one property
// at a time.
static const char *set_grid(Scene *scene, void *owner, Value value) {
  SpriteRenderer *sprite = owner;
  sprite->grid = value.vector;
  resize(scene, sprite);
  if (sprite->animation.y > frame_count(sprite)) set_animation(scene, sprite, NIL_VALUE);
  if (sprite->frame > frame_count(sprite)) sprite->frame = 1;
  return NULL;
}

static const char *set_loop(Scene *scene, void *owner, Value value) {
  SpriteRenderer *sprite = owner;
  if (sprite->loop == value.boolean) return NULL;
  if (is_animated(sprite)) {
    double dropped = frames_passed(scene, sprite) - (sprite_frame(scene, sprite) - sprite->animation.x);
    play_from(scene, sprite, progress_now(scene, sprite) - dropped);
  }
  sprite->loop = value.boolean;
  return NULL;
}

static void sync(Scene *scene, Component *component) {
  follow_rate(scene, component);
  renderer_index_sync(scene, component);
}

static void asset_changed(Scene *scene, Component *component, const Asset *asset) {
  if (asset == ((SpriteRenderer *)component)->asset) resize(scene, component);
}

static void finish(Scene *scene, Component *component) {
  SpriteRenderer *sprite = (SpriteRenderer *)component;
  find_image(scene, sprite);
  show_frame(scene, sprite, sprite->frame);
}

static double reach_of(const Component *component) {
  const SpriteRenderer *sprite = (const SpriteRenderer *)component;
  return bounding_radius(component->object, sprite->offset,
                         bounds_around((Vec2){0, 0}, vec2_scale(sprite_size(sprite), 0.5)));
}

static void draw(const Scene *scene, Presenter *presenter, DrawList *list, const Component *component) {
  const SpriteRenderer *sprite = (const SpriteRenderer *)component;
  if (!sprite->asset) return;
  const Object *object = sprite->base.object;
  Pose pose = transform_world_pose(scene, object);
  double distance = distance_outside_view(presenter, pose.position);
  if (distance > 0 && distance > reach_of(component)) return;
  begin_object(scene, presenter, list, object, pose);
  draw_list_image(list, sprite_part(scene, sprite), sprite->offset, sprite_size(sprite),
                  paint_style(list, &sprite->paint, sprite->color));
  array_last(list->world).order = (int)sprite->paint.order;
}

static int order_of(const Component *component) { return (int)((const SpriteRenderer *)component)->paint.order; }

#define FIELD(name) .field = offsetof(SpriteRenderer, name)

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"image", PROPERTY_STRING, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .asset = ASSET_IMAGE, FIELD(image),
     .apply = find_image},
    {"size", PROPERTY_VECTOR, PROPERTY_OPTIONAL | PROPERTY_CLAMPED, .initial = {.is_nil = true}, .min = 0,
     .max = PHYSICS_MAX_POSITION, FIELD(size), .get = get_size, .apply = resize},
    {"offset", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, .min = -PHYSICS_MAX_POSITION,
     .max = PHYSICS_MAX_POSITION, FIELD(offset), .apply = resize},
    {"grid", PROPERTY_VECTOR, .initial = {.vector = {1, 1}}, .min = 1, .max = IMAGE_MAX_SIDE, FIELD(grid),
     .check = check_whole_vector, .set = set_grid},
    {"animation", PROPERTY_RANGE, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .min = 1, .max = MAX_FRAME,
     FIELD(animation), .check = check_whole_vector, .set = set_animation},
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
