#include "camera3.h"

#include "3d/transform/transform.h"
#include "core/fields.h"
#include "window_type.h"

#define USUAL_ASPECT (16.0 / 9)
#define EVERYDAY_SCALE 14.0 // metres; see View3
#define LEAST_SCALE 0.01

static bool is_nil(Vec3 point) { return isnan(point.x); }

bool camera3_is_automatic(const Scene *scene) { return world3_of(scene) && is_nil(camera3_of(scene)->position); }

Bounds camera3_screen(const Scene *scene, const Input *input) {
  return (Bounds){{0, 0}, {scene_screen_width(scene, input), SCREEN_HEIGHT}};
}

static Vec3 target_of(const Scene *scene, const Camera3 *camera) {
  return is_nil(camera->target) ? bounds3_center(camera3_subject(scene)) : camera->target;
}

static View3 framed_view(const Scene *scene, const Camera3 *camera) {
  return view_framing(camera3_subject(scene), is_nil(camera->target) ? NULL : &camera->target, camera->field_of_view,
                      camera->aspect > 0 ? camera->aspect : USUAL_ASPECT);
}

// A first-person view looks at a point just ahead, so the distance to the target is not always the scale.
View3 camera3_view(const Scene *scene) {
  const Camera3 *camera = camera3_of(scene);
  if (is_nil(camera->position)) return view3_orbited(framed_view(scene, camera), camera->orbit);
  Vec3 span = vec3_sub(target_of(scene, camera), camera->position);
  Vec3 forward = vec3_is_zero(span) ? (Vec3){0, 0, -1} : vec3_direction(span);
  double distance = vec3_length(span), size = vec3_length(bounds3_size(camera3_extent(scene)));
  return (View3){{camera->position, quat_look_along(forward, vec3_direction(camera->up))},
                 distance,
                 camera->field_of_view,
                 MAX(MAX(distance, LEAST_SCALE), MIN(size, EVERYDAY_SCALE))};
}

void camera3_shake(Scene *scene, double strength, double seconds) {
  shake_begin(scene, &camera3_of(scene)->shake, strength, seconds);
}

// With no offset it is at the object, and so looks the way that faces.
static void follow(const Scene *scene, Camera3 *camera) {
  int64_t tick = scene->clock.tick;
  if (camera->cut_tick == 0) camera->cut_tick = tick;
  if (!object_alive(scene, camera->follow)) return;
  const Object *object = object_at(scene, camera->follow);
  Pose3 pose = transform3_world_pose(scene, object);
  bool is_first_person = vec3_is_zero(camera->offset);
  Vec3 goal = is_first_person ? pose3_point(pose, (Vec3){0, 0, -1}) : pose.position;
  if (camera->smoothing == 0 && object->teleported_in == tick) camera->cut_tick = tick;
  if (camera->smoothing > 0 && camera->cut_tick != tick && !is_nil(camera->target))
    goal = vec3_lerp(goal, camera->target, portable_exp(-scene_time(scene).dt / camera->smoothing));
  camera->target = goal;
  camera->position = is_first_person ? pose.position : vec3_add(goal, camera->offset);
}

static bool drags(const Input *input, int button) { return input_held(input, button) && !input_pressed(input, button); }

static void orbit(const Scene *scene, Camera3 *camera, const Input *input) {
  Vec2 drag = vec2_sub(input->pointer, camera->last_pointer);
  if (!(drags(input, INPUT_MOUSE1) || drags(input, INPUT_MOUSE1 + 1)) || camera->cut_tick == 0) drag = (Vec2){0, 0};
  camera->last_pointer = input->pointer;
  camera->aspect = scene_screen_width(scene, input) / SCREEN_HEIGHT;
  if (!is_nil(camera->position) || (vec2_equal(drag, (Vec2){0, 0}) && input->wheel == 0)) return;
  View3 framed = framed_view(scene, camera);
  camera->orbit = orbit_moved(camera->orbit, &framed, drag, input->wheel);
}

static void before_late_update(Scene *scene, const Input *input) {
  if (!world3_of(scene)) return;
  Camera3 *camera = camera3_of(scene);
  orbit(scene, camera, input);
  camera->before_update = camera->target;
  follow(scene, camera);
  camera->after_update = camera->target;
}

// lateUpdate may have moved what the camera follows. Starting from the same place keeps it from being smoothed twice.
static void before_draw(Scene *scene, const Input *input) {
  (void)input;
  if (!world3_of(scene)) return;
  Camera3 *camera = camera3_of(scene);
  if (object_alive(scene, camera->follow) && camera->cut_tick != 0 && vec3_equal(camera->target, camera->after_update))
    camera->target = camera->before_update;
  follow(scene, camera);
}

static Value get_position(Scene *scene, void *owner) {
  (void)owner;
  return (Value){.vector3 = camera3_view(scene).pose.position};
}

static Value get_target(Scene *scene, void *owner) {
  const Camera3 *camera = owner;
  View3 view = camera3_view(scene);
  return (Value){.vector3 = is_nil(camera->target) ? view3_target(&view) : camera->target};
}

static Value get_forward(Scene *scene, void *owner) {
  (void)owner;
  View3 view = camera3_view(scene);
  return (Value){.vector3 = view3_forward(&view)};
}

static Value get_right(Scene *scene, void *owner) {
  (void)owner;
  return (Value){.vector3 = quat_rotate(camera3_view(scene).pose.rotation, (Vec3){1, 0, 0})};
}

static const char *check_up(Value value) { return vec3_is_zero(value.vector3) ? "it must not be zero" : NULL; }

// A scene that describes the camera is in 3D, even before it has an object.
static void finish(Scene *scene, Component *camera) {
  (void)camera;
  scene_world3(scene);
}

#define FIELD(name) .field = offsetof(Camera3, name)
#define UNSET .initial = {.is_nil = true}

static const Property properties[] = {
    {"position", PROPERTY_VECTOR3, PROPERTY_OPTIONAL, UNSET, WORLD_RANGE, FIELD(position), .get = get_position},
    {"target", PROPERTY_VECTOR3, PROPERTY_OPTIONAL, UNSET, WORLD_RANGE, FIELD(target), .get = get_target},
    {"follow", PROPERTY_OBJECT, PROPERTY_OPTIONAL | PROPERTY_OF_3D, UNSET, FIELD(follow)},
    {"offset", PROPERTY_VECTOR3, .initial = {.vector3 = {0, 4, 8}}, WORLD_RANGE, FIELD(offset)},
    {"smoothing", CLAMPED_NUMBER(0, 1e6), FIELD(smoothing)},
    {"fieldOfView", PROPERTY_NUMBER, .initial = {.number = 0.8}, .min = 0.01, .max = 3, FIELD(field_of_view)},
    {"up", PROPERTY_VECTOR3, .initial = {.vector3 = {0, 1, 0}}, WORLD_RANGE, FIELD(up), .check = check_up},
    {"background", PROPERTY_COLOR, PROPERTY_OPTIONAL, UNSET, FIELD(background)},
    {"ambient", PROPERTY_COLOR, PROPERTY_OPTIONAL, UNSET, FIELD(ambient)},
    {"grid", PROPERTY_BOOLEAN, .initial = {.boolean = true}, FIELD(grid)},
    {"forward", PROPERTY_VECTOR3, PROPERTY_READ_ONLY, .get = get_forward},
    {"right", PROPERTY_VECTOR3, PROPERTY_READ_ONLY, .get = get_right},
};

const ComponentType camera3_type = {
    .name = "Camera3D",
    .singleton_name = "Camera3D",
    .listed = true,
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(Camera3), .finish = finish},
    .space = SPACE_3D,
};

const ComponentFamily family_camera3 = {
    .types = FAMILY_TYPES(&camera3_type),
    .before_late_update = before_late_update,
    .before_draw = before_draw,
};
