#include "camera.h"

#include "2d/transform/transform.h"
#include "core/fields.h"
#include "window_type.h"

#define FRAMING_MARGIN 1.15
#define MIN_FRAMED_HEIGHT 4.0 // metres, so that a lone ball has room to move

static void follow(const Scene *scene, Camera *camera, const Object *target) {
  Vec2 goal = vec2_add(transform_world_pose(scene, target).position, camera->offset);
  if (camera->smoothing == 0 && target->teleported_in == scene->clock.tick) camera->cut_tick = scene->clock.tick;
  if (camera->smoothing == 0 || camera->cut_tick == scene->clock.tick) {
    camera->position = goal;
  } else {
    camera->position = vec2_lerp(goal, camera->position, portable_exp(-scene_time(scene).dt / camera->smoothing));
  }
}

// Clamps the view's centre along one axis. A view that is larger than the range is centred on it.
static double keep_within(double center, double size, double low, double high) {
  return size >= high - low ? (low + high) / 2 : CLAMP(center, low + size / 2, high - size / 2);
}

Bounds camera_viewport(const Camera *camera) {
  return camera->listed.base.type == &view_type ? camera->viewport : WHOLE_SCREEN;
}

// It is never empty, so that it has a shape.
static Bounds area_on_screen(const Scene *scene, const Camera *camera, const Input *input) {
  Bounds area =
      viewport_area(camera_viewport(camera), (Bounds){{0, 0}, {scene_screen_width(scene, input), SCREEN_HEIGHT}});
  return bounds_union(area, (Bounds){area.min, vec2_add(area.min, (Vec2){1, 1})});
}

static void keep_within_bounds(Camera *camera, Bounds area) {
  double aspect = (area.max.x - area.min.x) / (area.max.y - area.min.y);
  ViewBox box = {.size = {0, camera->height}, .rotation = camera->rotation};
  Vec2 size = vec2_scale(view_box_bounds(box, aspect).max, 2);
  Bounds bounds = camera->bounds;
  camera->position.x = keep_within(camera->position.x, size.x, bounds.min.x, bounds.max.x);
  camera->position.y = keep_within(camera->position.y, size.y, bounds.min.y, bounds.max.y);
}

static void update(Scene *scene, Camera *camera, const Input *input) {
  if (camera->cut_tick == 0) camera->cut_tick = scene->clock.tick;
  if (object_alive(scene, camera->follow)) {
    follow(scene, camera, object_at(scene, camera->follow));
  } else if (camera->follows_own_object) {
    follow(scene, camera, camera->listed.base.object);
  }
  if (!isnan(camera->bounds.min.x)) keep_within_bounds(camera, area_on_screen(scene, camera, input));
}

static void update_first(Scene *scene, Camera *camera, const Input *input) {
  camera->before_update = camera->position;
  update(scene, camera, input);
  camera->after_update = camera->position;
}

// lateUpdate may have moved what the camera follows. Starting from the same place keeps it from being smoothed twice.
static void update_again(Scene *scene, Camera *camera, const Input *input) {
  if (vec2_equal(camera->position, camera->after_update)) camera->position = camera->before_update;
  update(scene, camera, input);
  camera->before_update = camera->after_update = camera->position;
}

static void before_late_update(Scene *scene, const Input *input) {
  update_first(scene, camera_of(scene), input);
  list_each (view, camera_family_state(scene)->views, link) update_first(scene, (Camera *)view, input);
}

static void before_draw(Scene *scene, const Input *input) {
  update_again(scene, camera_of(scene), input);
  list_each (view, camera_family_state(scene)->views, link) update_again(scene, (Camera *)view, input);
}

void camera_extend_framing(Scene *scene, Bounds bounds) {
  Camera *camera = camera_of(scene);
  camera->extent = camera->has_extent ? bounds_union(camera->extent, bounds) : bounds;
  camera->has_extent = true;
}

ViewBox camera_view(const Camera *camera) {
  ViewBox box = {camera->position, {0, camera->height}, .rotation = camera->rotation};
  if (camera->is_controlled || !camera->has_extent) return box;
  box.center = vec2_lerp(camera->extent.min, camera->extent.max, 0.5);
  box.size = vec2_scale(vec2_sub(camera->extent.max, camera->extent.min), FRAMING_MARGIN);
  box.size.y = MAX(box.size.y, MIN_FRAMED_HEIGHT);
  return box;
}

Affine camera_to_screen(const Scene *scene, ComponentId id, const Input *input) {
  const Camera *camera = (const Camera *)component_at(scene, id);
  return view_box_to_area(camera_view(camera), area_on_screen(scene, camera, input));
}

void camera_shake(Scene *scene, ComponentId id, double strength, double seconds) {
  shake_begin(scene, &((Camera *)component_at(scene, id))->shake, strength, seconds);
}

static void use(Scene *scene, void *camera) {
  (void)scene;
  ((Camera *)camera)->is_controlled = true;
}

// A View's position is nil to make it follow its own object.
static void place(Scene *scene, void *owner) {
  Camera *camera = owner;
  use(scene, camera);
  camera->follows_own_object = isnan(camera->position.x);
  if (camera->follows_own_object) camera->position = transform_world_pose(scene, camera->listed.base.object).position;
}

static void finish(Scene *scene, Component *camera) {
  if (!((Camera *)camera)->follows_own_object) place(scene, camera);
}

static const char *check_view_count(const Scene *scene, const Component *view) {
  return camera_family_state(scene)->view_count < MAX_VIEWS || ((const Camera *)view)->is_counted
             ? NULL
             : "a scene can have at most 16 views";
}

static void sync_view(Scene *scene, Component *component) {
  Camera *view = (Camera *)component;
  CameraFamilyState *state = camera_family_state(scene);
  state->view_count += !component->destroyed - view->is_counted;
  view->is_counted = !component->destroyed;
  if (running_list_sync(&state->views, component)) view->cut_tick = 0;
}

#define FIELD(name) .field = offsetof(Camera, name)

// clang-format off
#define CAMERA_PROPERTIES                                                                                              \
  {"height", PROPERTY_NUMBER, PROPERTY_CLAMPED, .initial = {.number = 10}, .min = PHYSICS_MIN_SIZE,                    \
   .max = PHYSICS_MAX_POSITION, FIELD(height), .apply = use},                                                          \
  {"rotation", PROPERTY_NUMBER, .initial = {.number = 0}, .min = -1e9, .max = 1e9, FIELD(rotation)},                   \
  {"background", PROPERTY_COLOR, .initial = {.color = {0.09F, 0.10F, 0.14F, 1}}, FIELD(background)},                   \
  {"follow", PROPERTY_OBJECT, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, FIELD(follow), .apply = use},            \
  {"offset", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, POSITION_RANGE, FIELD(offset)},                           \
  {"smoothing", PROPERTY_NUMBER, PROPERTY_CLAMPED, .initial = {.number = 0}, .min = 0, .max = 1e6, FIELD(smoothing)},  \
  {"bounds", PROPERTY_BOUNDS, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, POSITION_RANGE, FIELD(bounds),           \
   .apply = use},                                                                                                      \
  {"ambient", PROPERTY_COLOR, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, FIELD(ambient)},                         \
  {"unlitOrder", PROPERTY_INTEGER, .initial = {.number = 1000}, .min = -1e9, .max = 1e9, FIELD(unlit_order)},          \
  {"effects", PROPERTY_SHADERS, .initial = {.shaders = {NULL, 0}}, FIELD(effects)}
// clang-format on

static const Property camera_properties[] = {
    {"position", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, POSITION_RANGE, FIELD(position), .apply = use},
    CAMERA_PROPERTIES,
};

const ComponentType camera_type = {
    .name = "Camera",
    .singleton_name = "Camera",
    .listed = true,
    .properties = TABLE_OF(camera_properties),
    .hooks = &(const ComponentHooks){.size = sizeof(Camera), .finish = finish},
};

static const Property view_properties[] = {
    ENABLED_PROPERTY,
    {"viewport", PROPERTY_VIEWPORT, .initial = {.bounds = {{0, 0}, {1, 1}}}, .min = 0, .max = 1, FIELD(viewport)},
    {"position", PROPERTY_VECTOR, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, POSITION_RANGE, FIELD(position),
     .apply = place},
    CAMERA_PROPERTIES,
};

const ComponentType view_type = {
    .name = "View",
    .listed = true,
    .properties = TABLE_OF(view_properties),
    .hooks =
        &(const ComponentHooks){.size = sizeof(Camera), .check = check_view_count, .sync = sync_view, .finish = finish},
};

const ComponentFamily family_camera = {
    .types = FAMILY_TYPES(&camera_type, &view_type),
    .state_size = sizeof(CameraFamilyState),
    .before_late_update = before_late_update,
    .before_draw = before_draw,
};
