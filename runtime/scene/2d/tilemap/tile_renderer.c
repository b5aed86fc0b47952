#include "tile_renderer.h"

#include "2d/camera/camera.h"
#include "2d/presenter/renderer_index.h"
#include "tile_layer.h"

static TileRenderer *renderer_at(const Scene *scene, ComponentId id) { return (TileRenderer *)component_at(scene, id); }
static int cell_count(const TileLayout *layout) { return layout->columns * layout->rows; }
static size_t cell_bytes(const TileLayout *layout) { return (size_t)cell_count(layout) * sizeof(uint16_t); }

static void release(Scene *scene, Component *component) {
  TileRenderer *renderer = (TileRenderer *)component;
  if (renderer->cells) arena_free(scene->arena, renderer->cells, cell_bytes(&renderer->layout));
  array_free(scene->arena, renderer->appearances);
  array_free(scene->arena, renderer->items);
  array_free(scene->arena, renderer->text);
  renderer->cells = NULL;
  renderer->layout = (TileLayout){0};
  renderer->overhang = 0;
}

bool tile_renderer_clear(Scene *scene, ComponentId id, const TileLayout *layout) {
  TileRenderer *renderer = renderer_at(scene, id);
  size_t bytes = cell_bytes(layout);
  release(scene, &renderer->base);
  if (bytes > arena_room(scene->arena)) return false;
  renderer->cells = bytes ? arena_alloc(scene->arena, bytes) : NULL;
  renderer->layout = *layout;
  return true;
}

int tile_renderer_add_appearance(Scene *scene, ComponentId id, const TileAppearance *appearance) {
  TileRenderer *renderer = renderer_at(scene, id);
  if (renderer->appearances.count == TILE_MAX_APPEARANCES) return 0;
  array_push(scene->arena, renderer->appearances, *appearance);
  renderer->overhang = MAX(renderer->overhang, vec2_length(appearance->corner) + vec2_length(appearance->size));
  return renderer->appearances.count;
}

bool tile_renderer_paint(Scene *scene, ComponentId id, int cell, int appearance) {
  TileRenderer *renderer = renderer_at(scene, id);
  if (cell >= cell_count(&renderer->layout) || appearance > renderer->appearances.count) return false;
  renderer->cells[cell] = (uint16_t)appearance;
  return true;
}

bool tile_renderer_add_item(Scene *scene, ComponentId id, TileItem item, const char *text) {
  TileRenderer *renderer = renderer_at(scene, id);
  size_t growth = 2 * (renderer->items.count * sizeof item + (size_t)renderer->text.count + (size_t)item.length);
  if (item.appearance > renderer->appearances.count || growth >= arena_room(scene->arena)) return false;
  item.first = renderer->text.count;
  for (int i = 0; i < item.length; i++) array_push(scene->arena, renderer->text, text[i]);
  array_push(scene->arena, renderer->items, item);
  return true;
}

void tile_renderer_extend_framing(Scene *scene, ComponentId id, Bounds bounds) {
  const Object *object = component_at(scene, id)->object;
  if (object_is_new(scene, object))
    camera_extend_framing(scene, bounds_transformed(bounds, transform_to_world(scene, object)));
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
            .size = sizeof(TileRenderer), .sync = renderer_index_sync, .draw = tile_layer_draw, .release = release},
};

const ComponentFamily family_tilemap = {.types = FAMILY_TYPES(&tile_renderer_type)};
