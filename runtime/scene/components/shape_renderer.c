#include "shape_renderer.h"

#include "fields.h"

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"color", PROPERTY_COLOR, .initial = {.color = {1, 1, 1, 1}}, .field = offsetof(ShapeRenderer, color)},
    {"order", PROPERTY_INTEGER, .initial = {.number = 0}, .min = -MAX_ORDER, .max = MAX_ORDER,
     .field = offsetof(ShapeRenderer, order)},
};

const ComponentType shape_renderer_type = {
    .name = "ShapeRenderer",
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(ShapeRenderer)},
};
