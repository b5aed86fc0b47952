#include "2d/colliders/collider_draw.h"
#include "2d/presenter/renderer_index.h"
#include "3d/colliders/collider3_draw.h"
#include "shape_renderer_type.h"

typedef struct ShapeRenderer {
  Component base;
  Color color;
  RendererPaint paint;
} ShapeRenderer;

static void draw(const Scene *scene, Presenter *presenter, DrawList *list, const Component *component) {
  const ShapeRenderer *renderer = (const ShapeRenderer *)component;
  int first = list->world.count;
  list_each (shape, renderer->base.object->components, sibling) {
    if (is_collider(shape) && begin_collider(scene, presenter, list, (const ColliderComponent *)shape))
      collider_draw((const ColliderComponent *)shape, list, paint_style(list, &renderer->paint, renderer->color));
  }
  set_order_from(list, first, renderer->paint.order);
}

static void draw3(const Scene *scene, Presenter3 *presenter, DrawList *list, const Component *component) {
  list_each (shape, component->object->components, sibling) {
    if (is_collider3(shape) && shape->running)
      collider3_draw(scene, presenter, list, (const Collider3Component *)shape,
                     ((const ShapeRenderer *)component)->color);
  }
}

static int order_of(const Component *component) { return (int)((const ShapeRenderer *)component)->paint.order; }

static double reach_of(const Component *component) {
  double reach = 0;
  list_each (shape, component->object->components, sibling)
    if (is_collider(shape)) reach = fmax(reach, collider_bounding_radius((const ColliderComponent *)shape));
  return reach;
}

static void sync_renderer(Scene *scene, Component *component) {
  if (!component->object->is_3d) renderer_index_sync(scene, component);
}

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"color", PROPERTY_COLOR, .initial = {.color = {1, 1, 1, 1}}, .field = offsetof(ShapeRenderer, color)},
    PAINT_PROPERTIES(ShapeRenderer),
};

const ComponentType shape_renderer_type = {
    .name = "ShapeRenderer",
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(ShapeRenderer),
                                     .sync = sync_renderer,
                                     .draw = draw,
                                     .draw3 = draw3,
                                     .replaces_default3 = true,
                                     .draw_reach = reach_of,
                                     .script_draw_order = order_of},
    .space = SPACE_ANY,
};

const ComponentFamily family_shape_renderer = {.types = FAMILY_TYPES(&shape_renderer_type)};
