#include "sprite_collider.h"

#include "2d/colliders/collider.h"
#include "hash.h"
#include "sprite_renderer.h"
#include "tracing.h"

typedef struct SpriteCollider {
  ColliderComponent collider; // its `points` are the tracing's
  const char *image;
  Vec2 size, grid; // NaN unless set
  double frame;    // NaN unless set
  double threshold, tolerance;

  Tracing tracing;
  uint64_t traced_from; // a hash of the last settings that were traced
  Problem refusal;      // storage for an error message that includes the image's path
} SpriteCollider;

static const SpriteRenderer *renderer_of(const Object *object) {
  list_each (component, object->components, sibling) {
    if (component->type == &sprite_renderer_type) return (const SpriteRenderer *)component;
  }
  return NULL;
}

// Returns NULL, or why there is nothing to trace.
static const char *find_settings(const Scene *scene, const SpriteCollider *sprite, TraceSettings *settings) {
  const SpriteRenderer *renderer = renderer_of(sprite->collider.base.object);
  const Asset *shown = renderer ? renderer->asset : NULL;
  const Asset *asset = sprite->image ? assets_find(scene->assets, ASSET_SHEET, sprite->image) : shown;
  if (!asset) return "it needs an image, or a SpriteRenderer with one on its object";
  bool shares_sheet = renderer && asset == shown && isnan(sprite->grid.x);
  Vec2 grid = shares_sheet ? renderer->grid : (Vec2){fmax(sprite->grid.x, 1), fmax(sprite->grid.y, 1)};
  double frame = shares_sheet && isnan(sprite->frame) ? renderer->frame : fmax(sprite->frame, 1);
  FrameSource source = {asset, (int)grid.x, (int)grid.y, shares_sheet ? sprite_frames(renderer).crop : (PixelRect){0}};
  if (frame > frame_source_count(source))
    return sheet_of(asset) ? "frame cannot be used: the sheet does not have that many frames"
                           : "frame cannot be used: the grid does not have that many frames";

  SpriteFrame traced = frame_source_get(source, (int)frame);
  Vec2 center = {0, 0}, size = {traced.canvas.x / traced.canvas.y, 1};
  if (renderer) {
    traced.part.flags = (renderer->flip_x ? IMAGE_FLIP_X : 0) | (renderer->flip_y ? IMAGE_FLIP_Y : 0);
    center = renderer->offset;
    size = sprite_size(renderer, (int)(asset == shown ? frame : renderer->frame));
  }
  if (!isnan(sprite->size.x)) size = sprite->size;
  sprite_frame_trim(&traced, 1, &center, &size);
  *settings = (TraceSettings){traced.part, center, size, sprite->threshold, sprite->tolerance};
  return NULL;
}

static uint64_t settings_hash(const TraceSettings *settings) {
  ImagePart part = settings->part;
  const double values[] = {part.asset->id,     part.asset->version, part.x,           part.y,
                           part.width,         part.height,         part.flags,       settings->center.x,
                           settings->center.y, settings->size.x,    settings->size.y, settings->threshold,
                           settings->tolerance};
  uint64_t hash = 0;
  for (size_t i = 0; i < COUNT_OF(values); i++) hash = hash_double(hash, values[i]);
  return hash;
}

static void set_tracing(SpriteCollider *sprite, Tracing tracing) {
  sprite->tracing = tracing;
  sprite->collider.points = (PointList){tracing.points.items, tracing.points.count};
}

// The check traces into a copy of the collider, because the edit may still be refused.
static const char *check(const Scene *scene, const Component *component) {
  Problem *refusal = &((SpriteCollider *)component_at(scene, component->id))->refusal;
  SpriteCollider trial = *(const SpriteCollider *)component;
  TraceSettings settings;
  const char *reason = collider_check_layers(scene, component);
  if (!reason) reason = find_settings(scene, &trial, &settings);
  if (reason || settings_hash(&settings) == trial.traced_from) return reason;
  Tracing tracing = {0};
  const char *fault = tracing_make(HEAP, &tracing, &settings);
  set_tracing(&trial, tracing);
  if (fault) refuse(refusal, "%s %s", settings.part.asset->path, fault);
  reason = fault ? refusal->text : collider_check_fit(&trial.collider.base);
  tracing_free(HEAP, &tracing);
  return reason;
}

static const char *check_fit(const Component *component) {
  return ((const ColliderComponent *)component)->points.count ? collider_check_fit(component) : NULL;
}

// When a saved image or an edited SpriteRenderer leaves nothing to trace, the outline stays as it was.
static void retrace(Scene *scene, void *owner) {
  SpriteCollider *sprite = owner;
  TraceSettings settings;
  if (find_settings(scene, sprite, &settings) || settings_hash(&settings) == sprite->traced_from) return;
  sprite->traced_from = settings_hash(&settings);
  Tracing tracing = {0};
  if (tracing_make(scene->arena, &tracing, &settings)) {
    tracing_free(scene->arena, &tracing);
    return;
  }
  tracing_free(scene->arena, &sprite->tracing);
  set_tracing(sprite, tracing);
  collider_apply_shape(scene, sprite);
}

void sprite_colliders_follow(Scene *scene, Component *renderer) {
  list_each (component, renderer->object->components, sibling) {
    if (component->type == &sprite_collider_type) retrace(scene, component);
  }
}

static Outline outline_of(const ColliderComponent *collider) {
  const Tracing *tracing = &((const SpriteCollider *)collider)->tracing;
  return (Outline){.kind = OUTLINE_POLYGON,
                   .points = tracing->points.items,
                   .point_count = tracing->points.count,
                   .island_sizes = tracing->island_sizes.items};
}

static void sync(Scene *scene, Component *component) {
  if (((const ColliderComponent *)component)->points.count == 0) retrace(scene, component);
  collider_sync(scene, component);
}

static void asset_changed(Scene *scene, Component *component, const Asset *asset) {
  (void)asset;
  retrace(scene, component);
}

static void release(Scene *scene, Component *component) {
  tracing_free(scene->arena, &((SpriteCollider *)component)->tracing);
}

static Value get_points(Scene *scene, void *collider) {
  (void)scene;
  return (Value){.points = ((const ColliderComponent *)collider)->points};
}

static Value get_islands(Scene *scene, void *sprite) {
  (void)scene;
  return (Value){.number = ((const SpriteCollider *)sprite)->tracing.island_sizes.count};
}

#define FIELD(name) .field = offsetof(SpriteCollider, name), .apply = retrace
#define UNSET PROPERTY_OPTIONAL, .initial = {.is_nil = true}

static const Property properties[] = {
    {"image", PROPERTY_STRING, UNSET, .asset = ASSET_SHEET, FIELD(image)},
    {"size", PROPERTY_VECTOR, UNSET, .min = PHYSICS_MIN_SIZE, .max = PHYSICS_MAX_SIZE, FIELD(size)},
    {"grid", PROPERTY_VECTOR, UNSET, .min = 1, .max = IMAGE_MAX_SIDE, .check = check_whole_vector, FIELD(grid)},
    {"frame", PROPERTY_INTEGER, UNSET, .min = 1, .max = (double)IMAGE_MAX_SIDE * IMAGE_MAX_SIDE, FIELD(frame)},
    {"threshold", PROPERTY_NUMBER, .initial = {.number = 0.5}, .min = 0, .max = 1, FIELD(threshold)},
    {"tolerance", PROPERTY_NUMBER, .initial = {.number = 1}, .min = 0, .max = IMAGE_MAX_SIDE, FIELD(tolerance)},
    {"points", PROPERTY_POINTS, PROPERTY_READ_ONLY, .get = get_points},
    {"islands", PROPERTY_INTEGER, PROPERTY_READ_ONLY, .get = get_islands},
    COLLIDER_PROPERTIES,
};

static const ColliderHooks hooks = {
    .base = {.size = sizeof(SpriteCollider),
             .check = check,
             .check_fit = check_fit,
             .sync = sync,
             .sync_with_dependents = collider_sync_with_connections,
             .finish = collider_finish,
             .asset_changed = asset_changed,
             .collider_reach = collider_reach,
             .is_retained = collider_is_retained,
             .release = release},
    .outline = outline_of,
};

const ComponentType sprite_collider_type = {.name = "SpriteCollider2D",
                                            .base_type = &collider_base_type,
                                            .properties = TABLE_OF(properties),
                                            .hooks = &hooks.base};
