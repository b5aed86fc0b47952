#include "3d/camera/camera3.h"
#include "core/fields.h"
#include "presenter3.h"

#define FRAMING_EASE 0.08 // the fraction of the way to a new automatic framing that the view moves in a tick

static const Color sun_color = {1, 0.975F, 0.93F, 1}, day_ambient = {0.7F, 0.7F, 0.7F, 1},
                   night_ambient = {0.22F, 0.24F, 0.32F, 1};

void presenter3_forget_components(Presenter3 *presenter) {
  component_index_free(&presenter->renderers);
  component_index_free(&presenter->colliders);
  component_index_free(&presenter->joints);
}

void presenter3_forget_motion(Presenter3 *presenter) {
  array_free(HEAP, presenter->pose_histories);
  presenter->view_tick = 0;
}

void presenter3_free(Presenter3 *presenter) {
  presenter3_forget_components(presenter);
  presenter3_forget_motion(presenter);
  presenter3_free_meshes(presenter);
}

const PoseHistory3 *presenter3_poses(const Scene *scene, Presenter3 *presenter, const Object *object) {
  if (object->id.index >= presenter->pose_histories.count)
    array_resize(HEAP, presenter->pose_histories, object->id.index + 1);
  PoseHistory3 *history = &presenter->pose_histories.items[object->id.index];
  int64_t tick = scene->clock.tick;
  bool known = history->generation == object->id.generation;
  if (known && history->tick == tick) return history;
  Pose3 pose = transform3_world_pose(scene, object);
  bool continues = known && history->tick == tick - 1 && object->teleported_in != tick;
  *history = (PoseHistory3){object->id.generation, tick, continues ? history->current : pose, pose};
  return history;
}

DrawInstance *presenter3_add_instance(const Scene *scene, Presenter3 *presenter, DrawList *list, const Object *object,
                                      int mesh, Color color) {
  const PoseHistory3 *poses = presenter3_poses(scene, presenter, object);
  DrawInstance *instance = array_add(HEAP, list->world3.instances);
  *instance = (DrawInstance){poses->previous, poses->current, transform3_of(object)->relative.stretch, .color = color,
                             .mesh = mesh};
  return instance;
}

// Makes every object's pose be read again.
static void forget_this_tick(const Scene *scene, Presenter3 *presenter) {
  array_each (history, presenter->pose_histories) {
    if (history->tick != scene->clock.tick) continue;
    history->tick--;
    history->current = history->previous;
  }
}

static View3 shaken(View3 view, Vec2 shake) {
  view.pose.position = pose3_point(view.pose, vec3_in_plane(shake));
  return view;
}

// The mouse turns an automatic view at once, and only its target and distance are eased.
static void present_view(const Scene *scene, Presenter3 *presenter, DrawList3 *world) {
  const Camera3 *camera = camera3_of(scene);
  int64_t tick = scene->clock.tick;
  View3 view = camera3_view(scene), before = presenter->view_tick == tick ? presenter->previous_view : presenter->view;
  bool continues = presenter->view_tick > 0 && camera->cut_tick != tick && camera->cut_tick != 0 &&
                   (presenter->view_tick == tick || presenter->view_tick == tick - 1);
  if (continues && camera3_is_automatic(scene)) {
    Vec3 target = vec3_lerp(view3_target(&before), view3_target(&view), FRAMING_EASE);
    view.distance = before.distance + (view.distance - before.distance) * 2 * FRAMING_EASE;
    view.pose.position = vec3_along(target, view3_forward(&view), -view.distance);
  }
  if (presenter->view_tick != tick) presenter->previous_shake = presenter->shake;
  presenter->shake = shake_offset(scene, camera->shake);
  presenter->previous_view = continues ? before : view;
  presenter->view = view;
  world->previous = shaken(presenter->previous_view, continues ? presenter->previous_shake : presenter->shake);
  world->current = shaken(view, presenter->shake);
  presenter->view_tick = tick;
}

// What a script draws on a 3D object is in a frame that faces the view.
static void place_billboards(const Scene *scene, Presenter3 *presenter, DrawList *list) {
  for (int i = 0; i < list->scripted.frames; i++) {
    uint64_t owner = list->frames.items[i].owner;
    const Object *object = owner ? object_lookup(scene, id_unpack(ObjectId, owner)) : NULL;
    Billboard billboard = {0};
    if (object && object->is_3d) {
      const PoseHistory3 *poses = presenter3_poses(scene, presenter, object);
      billboard = (Billboard){poses->previous.position, poses->current.position, true};
    }
    array_push(HEAP, list->world3.billboards, billboard);
  }
}

static bool is_renderer3(const Component *component) {
  return component->type->hooks->draw3 && component->object->is_3d;
}

// Returns whether any of them, running or not, replaces the default look.
static bool add_rendered(const Scene *scene, Presenter3 *presenter, DrawList *list) {
  bool replaces = false;
  component_index_extend(&presenter->renderers, scene, is_renderer3);
  IndexWalk walk = {.index = &presenter->renderers};
  for (const Component *component; (component = index_walk_next(&walk, scene));) {
    replaces |= component->type->hooks->replaces_default3;
    if (component->running) component->type->hooks->draw3(scene, presenter, list, component);
  }
  return replaces;
}

// A scene with no light has a sun. The sky and the ambient light follow the suns, so a scene with only lamps is at
// night.
static void settle_daylight(DrawList3 *world, Color ambient) {
  if (world->lights.count == 0) {
    Pose3 pose = {.rotation = quat_look_along(vec3_normalized(USUAL_SUN_DIRECTION), (Vec3){0, 1, 0})};
    array_push(HEAP, world->lights, {LIGHT_SUN, pose, pose, sun_color, 1, .shadows = true});
  }
  double suns = 0;
  array_each (light, world->lights)
    if (light->kind == LIGHT_SUN) suns += light->intensity;
  world->daylight = MIN(suns, 1);
  world->ambient = color_is_nil(ambient) ? color_lerp(night_ambient, day_ambient, (float)world->daylight) : ambient;
}

void scene_present3(const Scene *scene, Presenter3 *presenter, DrawList *list, bool is_again) {
  DrawList3 *world = &list->world3;
  world->is_shown = world3_of(scene) != NULL;
  if (!world->is_shown) return;
  if (is_again) forget_this_tick(scene, presenter);
  const Camera3 *camera = camera3_of(scene);
  presenter3_begin_meshes(presenter);
  present_view(scene, presenter, world);
  place_billboards(scene, presenter, list);
  if (!add_rendered(scene, presenter, list)) FAMILIES_CALL(scene, draw_default3, scene, presenter, list);
  settle_daylight(world, camera->ambient);
  world->background = color_is_nil(camera->background) ? (Color){0} : camera->background;
  world->has_grid = camera->grid;
  Bounds3 extent = camera3_extent(scene);
  world->grid_height = MIN(extent.min.y, 0);
  world->size = vec3_length(bounds3_size(extent));
}
