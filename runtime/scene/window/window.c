#include "core/fields.h"
#include "registry/families.h"
#include "window_type.h"

enum { MIN_SIDE = 16, MAX_SIDE = 8192 };

typedef struct WindowComponent {
  Component base;
  const char *title, *icon, *cursor;
  Vec2 size, resolution, hotspot;
  double aspect;
  bool fullscreen, capture_mouse;
} WindowComponent;

// `true` and `false` stand for the first two.
static const char *const cursor_names[] = {
    [CURSOR_ARROW] = "arrow",         [CURSOR_NONE] = "none", [CURSOR_HAND] = "hand",
    [CURSOR_CROSSHAIR] = "crosshair", [CURSOR_TEXT] = "text", NULL};

static const WindowComponent *window_of(const Scene *scene) {
  return (const WindowComponent *)singleton_of(scene, &window_type);
}
static Vec2 zero_if_nil(Vec2 vector) { return isnan(vector.x) ? (Vec2){0, 0} : vector; }

WindowSettings scene_window_settings(const Scene *scene) {
  const WindowComponent *window = window_of(scene);
  WindowSettings settings = {.title = window->title,
                             .size = zero_if_nil(window->size),
                             .fullscreen = window->fullscreen,
                             .aspect = isnan(window->aspect) ? 0 : window->aspect,
                             .resolution = zero_if_nil(window->resolution),
                             .icon = asset_at_path(scene, ASSET_IMAGE, window->icon),
                             .cursor_image = asset_at_path(scene, ASSET_IMAGE, window->cursor),
                             .hotspot = window->hotspot,
                             .capture_mouse = window->capture_mouse};
  for (CursorShape shape = 0; shape < CURSOR_COUNT; shape++)
    if (strcmp(window->cursor, cursor_names[shape]) == 0) settings.cursor = shape;
  return settings;
}

double scene_screen_width(const Scene *scene, const Input *input) {
  const WindowComponent *window = window_of(scene);
  if (!isnan(window->resolution.x)) return SCREEN_HEIGHT * window->resolution.x / window->resolution.y;
  return isnan(window->aspect) ? input->ui_width : SCREEN_HEIGHT * window->aspect;
}

#define FIELD(name) .field = offsetof(WindowComponent, name)
#define UNSET PROPERTY_OPTIONAL, .initial = {.is_nil = true}

static const Property properties[] = {
    {"title", PROPERTY_STRING, UNSET, FIELD(title)},
    {"size", PROPERTY_VECTOR, UNSET, .min = MIN_SIDE, .max = MAX_SIDE, FIELD(size), .check = check_whole_vector},
    {"fullscreen", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FIELD(fullscreen)},
    {"aspect", PROPERTY_NUMBER, UNSET, .min = 0.1, .max = 10, FIELD(aspect)},
    {"resolution", PROPERTY_VECTOR, UNSET, .min = MIN_SIDE, .max = MAX_SIDE, FIELD(resolution),
     .check = check_whole_vector},
    {"icon", PROPERTY_STRING, UNSET, .asset = ASSET_IMAGE, FIELD(icon)},
    {"cursor", PROPERTY_STRING, .initial = {.string = "arrow"}, .choices = cursor_names, .asset = ASSET_IMAGE,
     FIELD(cursor)},
    {"hotspot", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, .min = 0, .max = IMAGE_MAX_SIDE, FIELD(hotspot)},
    {"captureMouse", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FIELD(capture_mouse)},
};

const ComponentType window_type = {
    .name = "Window",
    .singleton_name = "Window",
    .listed = true,
    .persistent = true,
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(WindowComponent)},
};

const ComponentFamily family_window = {.types = FAMILY_TYPES(&window_type)};
