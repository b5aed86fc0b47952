#include "2d/colliders/collider_draw.h"
#include "2d/presenter/renderer_index.h"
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

static int order_of(const Component *component) { return (int)((const ShapeRenderer *)component)->paint.order; }

static double reach_of(const Component *component) {
  double reach = 0;
  list_each (shape, component->object->components, sibling)
    if (is_collider(shape)) reach = fmax(reach, collider_bounding_radius((const ColliderComponent *)shape));
  return reach;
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
                                     .sync = renderer_index_sync,
                                     .draw = draw,
                                     .draw_reach = reach_of,
                                     .script_draw_order = order_of},
};

const ComponentFamily family_shape_renderer = {.types = FAMILY_TYPES(&shape_renderer_type)};
