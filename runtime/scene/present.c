#include "scene_present.h"

#include <stdlib.h>

#include "component_index.h"
#include "components/camera.h"
#include "components/colliders/collider.h"
#include "components/joints/joint_state.h"
#include "components/rigidbody/rigidbody_state.h"
#include "components/shape_renderer.h"
#include "components/sprite_renderer.h"
#include "components/tile_renderer_state.h"
#include "components/verlet/verlet_state.h"
#include "heap.h"
#include "sorter.h"
#include "transform.h"

#define FRAMING_EASE 0.08  // the share of the way to a wider framing that the view goes in a tick
#define PIN_RADIUS 0.005   // of a joint, as a share of the view's height
#define UNSEEN_MARGIN 0.25 // of the view, on each side: room for strokes, and for a tick's motion
#define SLEEP_DIMMING 0.45F

typedef struct Sighting {
  uint32_t generation;
  int64_t tick;
  Pose previous, current;
} Sighting;

struct Presenter {
  ComponentIndex renderers, colliders, joints;
  double aspect;             // see presenter_limit
  Bounds stage;              // what lies wholly outside it is left out
  ARRAY(Sighting) sightings; // by object index
  int64_t view_tick;
  ViewBox view;
  Sorter ranks;
  DrawCommands spare;
};

Presenter *presenter_create(void) { return heap_alloc(sizeof(Presenter)); }

bool presenter_limit(Presenter *presenter, double aspect) {
  bool changed = aspect != presenter->aspect;
  presenter->aspect = aspect;
  return changed;
}

void presenter_forget_components(Presenter *presenter) {
  component_index_free(&presenter->renderers);
  component_index_free(&presenter->colliders);
  component_index_free(&presenter->joints);
}

void presenter_forget_motion(Presenter *presenter) {
  array_free(HEAP, presenter->sightings);
  presenter->view_tick = 0;
}

void presenter_destroy(Presenter *presenter) {
  if (!presenter) return;
  presenter_forget_components(presenter);
  array_free(HEAP, presenter->sightings);
  sorter_free(&presenter->ranks);
  array_free(HEAP, presenter->spare);
  free(presenter);
}

// `pose` is the object's in the world.
static inline void fill_frame_at(const Scene *scene, Presenter *presenter, const Object *object, Pose pose,
                                 DrawFrame *frame) {
  if (object->id.index >= presenter->sightings.count) array_resize(HEAP, presenter->sightings, object->id.index + 1);
  Sighting *sighting = &presenter->sightings.items[object->id.index];
  int64_t tick = scene->clock.tick;
  bool known = sighting->generation == object->id.generation;
  if (!known || sighting->tick != tick) {
    Pose previous = known && sighting->tick == tick - 1 && object->teleported_in != tick ? sighting->current : pose;
    // The short way round, for a script that wraps its angles.
    double turn = pose.rotation - previous.rotation;
    if (fabs(turn) > PI) previous.rotation = pose.rotation - remainder(turn, 2 * PI);
    *sighting = (Sighting){object->id.generation, tick, previous, pose};
    *frame = (DrawFrame){object->id, previous, pose, object->frame->stretch};
  } else {
    *frame = (DrawFrame){object->id, sighting->previous, sighting->current, object->frame->stretch};
  }
}

static void fill_frame(const Scene *scene, Presenter *presenter, const Object *object, DrawFrame *frame) {
  fill_frame_at(scene, presenter, object, transform_world_pose(scene, object), frame);
}

static inline DrawFrame *begin_object(const Scene *scene, Presenter *presenter, DrawList *list, const Object *object,
                                      Pose pose) {
  DrawFrame *frame = array_add(HEAP, list->frames);
  fill_frame_at(scene, presenter, object, pose, frame);
  return frame;
}

// How far outside the stage a point is, along the axis where that is furthest. Not above 0 inside it.
static inline double distance_off_stage(const Presenter *presenter, Vec2 point) {
  Bounds stage = presenter->stage;
  return MAX(MAX(stage.min.x - point.x, point.x - stage.max.x), MAX(stage.min.y - point.y, point.y - stage.max.y));
}

// No less than how far from the object's origin a box around `offset` reaches, however the object is turned.
static double reach_of(const Object *object, Vec2 offset, Bounds box) {
  Affine stretch = object->frame->stretch;
  return (fabs(offset.x) + MAX(-box.min.x, box.max.x)) * (fabs(stretch.x_axis.x) + fabs(stretch.x_axis.y)) +
         (fabs(offset.y) + MAX(-box.min.y, box.max.y)) * (fabs(stretch.y_axis.x) + fabs(stretch.y_axis.y));
}

static int order_of(const Object *object) {
  list_each (component, object->components, sibling) {
    if (component->type == &shape_renderer_type) return (int)((const ShapeRenderer *)component)->order;
    if (component->type == &sprite_renderer_type) return (int)((const SpriteRenderer *)component)->order;
  }
  return 0;
}

// Takes the scripts' commands out of the list, and drops what was drawn by an object that was then destroyed.
static void set_scripted_aside(const Scene *scene, Presenter *presenter, DrawList *list) {
  presenter->spare.count = 0;
  array_each (command, list->world) {
    DrawFrame *frame = &list->frames.items[command->frame];
    if (!id_is_none(frame->object)) {
      const Object *object = object_lookup(scene, frame->object);
      if (!object) continue;
      fill_frame(scene, presenter, object, frame);
      command->order = order_of(object);
    }
    *array_add(HEAP, presenter->spare) = *command;
  }
  list->world.count = 0;
}

// Returns false instead if it is off the stage.
static inline bool begin_collider(const Scene *scene, Presenter *presenter, DrawList *list, const Collider *collider) {
  const Object *object = collider->base.object;
  Pose pose = transform_world_pose(scene, object);
  double distance = distance_off_stage(presenter, pose.position);
  static const Affine unplaced = {{1, 0}, {0, 1}, {0, 0}};
  if (distance > 0 && distance > reach_of(object, collider->settings->offset, collider_bounds_in(collider, unplaced)))
    return false;
  DrawFrame *frame = begin_object(scene, presenter, list, object, pose);
  frame->local.origin = affine_point(object->frame->stretch, collider->settings->offset);
  return true;
}

static void add_shapes(const Scene *scene, Presenter *presenter, DrawList *list, const ShapeRenderer *renderer) {
  int first = list->world.count;
  list_each (shape, renderer->base.object->components, sibling) {
    if (is_collider(shape) && begin_collider(scene, presenter, list, (const Collider *)shape))
      collider_draw((const Collider *)shape, list, (DrawStyle){.color = renderer->color});
  }
  for (int i = first; i < list->world.count; i++) list->world.items[i].order = (int)renderer->order;
}

static void add_sprite(const Scene *scene, Presenter *presenter, DrawList *list, const SpriteRenderer *sprite) {
  if (!sprite->asset) return;
  const Object *object = sprite->base.object;
  Pose pose = transform_world_pose(scene, object);
  Vec2 size = sprite_size(sprite), half = vec2_scale(size, 0.5);
  double distance = distance_off_stage(presenter, pose.position);
  if (distance > 0 && distance > reach_of(object, sprite->offset, (Bounds){vec2_scale(half, -1), half})) return;
  begin_object(scene, presenter, list, object, pose);
  draw_list_image(list, sprite_part(scene, sprite), sprite->offset, size, sprite->color);
  array_last(list->world).order = (int)sprite->order;
}

static void add_tiles(const Scene *scene, Presenter *presenter, DrawList *list, const TileRenderer *tiles) {
  int first = list->world.count;
  const Object *object = tiles->base.object;
  begin_object(scene, presenter, list, object, transform_world_pose(scene, object));
  tile_renderer_draw(tiles, list, transform_to_world(scene, object), camera_view(camera_of(scene)));
  for (int i = first; i < list->world.count; i++) list->world.items[i].order = (int)tiles->order;
}

static bool is_renderer(const Component *component) {
  const ComponentType *type = component->type;
  return type == &sprite_renderer_type || type == &tile_renderer_type || type == &shape_renderer_type;
}

// Returns whether the scene has any renderer, running or not.
static bool add_rendered(const Scene *scene, Presenter *presenter, DrawList *list) {
  component_index_extend(&presenter->renderers, scene, is_renderer);
  IndexWalk walk = {.index = &presenter->renderers};
  for (const Component *component; (component = index_walk_next(&walk, scene));) {
    if (!component->running) continue;
    if (component->type == &sprite_renderer_type) {
      add_sprite(scene, presenter, list, (const SpriteRenderer *)component);
    } else if (component->type == &tile_renderer_type) {
      add_tiles(scene, presenter, list, (const TileRenderer *)component);
    } else {
      add_shapes(scene, presenter, list, (const ShapeRenderer *)component);
    }
  }
  return walk.kept > 0;
}

static Color default_color(const Scene *scene, const Rigidbody *rigidbody) {
  static const Color scenery = {0.36F, 0.41F, 0.51F, 1}, kinematic = {0.56F, 0.66F, 0.82F, 1};
  static const Color dynamic[] = {
      {0.96F, 0.45F, 0.40F, 1}, {0.99F, 0.74F, 0.31F, 1}, {0.47F, 0.81F, 0.50F, 1}, {0.29F, 0.76F, 0.85F, 1},
      {0.45F, 0.58F, 0.98F, 1}, {0.75F, 0.53F, 0.95F, 1}, {0.96F, 0.53F, 0.73F, 1},
  };
  if (!rigidbody || rigidbody->type == BODY_STATIC) return scenery;
  if (rigidbody->type == BODY_KINEMATIC) return kinematic;
  Color color = dynamic[(size_t)rigidbody->base.object->serial % COUNT_OF(dynamic)];
  float light = physics_body_sleeping(scene->world, rigidbody->body) ? 1 - SLEEP_DIMMING : 1;
  return (Color){color.r * light, color.g * light, color.b * light, 1};
}

static void add_walls(const Scene *scene, DrawList *list) {
  WorldSettings world = physics_world_settings(scene->world);
  if (!world.has_bounds) return;
  draw_list_begin_object(list, NO_OBJECT);
  draw_list_rect(list, vec2_lerp(world.bounds.min, world.bounds.max, 0.5), vec2_sub(world.bounds.max, world.bounds.min),
                 (DrawStyle){default_color(scene, NULL), .outline = true});
}

static void add_all_colliders(const Scene *scene, Presenter *presenter, DrawList *list) {
  static const DrawStyle shaded = {.shaded = true};
  add_walls(scene, list);
  component_index_extend(&presenter->colliders, scene, is_collider);
  IndexWalk walk = {.index = &presenter->colliders};
  for (const Component *component; (component = index_walk_next(&walk, scene));) {
    const Collider *collider = (const Collider *)component;
    if (!component->running || !begin_collider(scene, presenter, list, collider)) continue;
    if (collider->is_trigger) {
      collider_draw_as_trigger(collider, list);
      continue;
    }
    // Coloured afterwards, which spares passing a style that was only just written: reading that back stalls.
    int first = list->world.count;
    collider_draw(collider, list, shaded);
    Color color = default_color(scene, component->object->anchor);
    for (int i = first; i < list->world.count; i++) list->world.items[i].style.color = color;
  }
}

static void add_all_joints(const Scene *scene, Presenter *presenter, DrawList *list) {
  double pin_radius = PIN_RADIUS * camera_view(camera_of(scene)).size.y;
  component_index_extend(&presenter->joints, scene, is_joint);
  IndexWalk walk = {.index = &presenter->joints};
  for (const Component *component; (component = index_walk_next(&walk, scene));) {
    const Joint *joint = (const Joint *)component;
    if (!joint_holds(joint)) continue;
    DrawFrame own, other = {.local = AFFINE_IDENTITY};
    fill_frame(scene, presenter, component->object, &own);
    if (joint->other != &scene->root) fill_frame(scene, presenter, joint->other, &other);
    joint_draw(list, joint, &own, &other, pin_radius);
  }
}

static void sort_commands(Presenter *presenter, DrawList *list) {
  int count = list->world.count, ordered = 1;
  const DrawCommand *commands = list->world.items;
  while (ordered < count && commands[ordered - 1].order <= commands[ordered].order) ordered++;
  if (ordered >= count) return;
  Sorter *ranks = &presenter->ranks;
  sorter_clear(ranks);
  for (int i = 0; i < count; i++) sorter_add(ranks, (uint64_t)(commands[i].order + (int64_t)MAX_ORDER), i);
  sorter_sort(ranks);
  array_resize(HEAP, presenter->spare, count);
  for (int i = 0; i < count; i++) presenter->spare.items[i] = commands[ranks->entries.items[i].value];
  DrawCommands unsorted = list->world;
  list->world = presenter->spare;
  presenter->spare = unsorted;
}

static void fill_view(const Scene *scene, Presenter *presenter, DrawView *view) {
  const Camera *camera = camera_of(scene);
  int64_t tick = scene->clock.tick;
  ViewBox box = camera_view(camera);
  bool continues = presenter->view_tick > 0 && presenter->view_tick == tick - 1 && camera->cut_in != tick;
  if (continues && !camera->in_use) box = view_box_lerp(presenter->view, box, FRAMING_EASE);
  *view = (DrawView){continues ? presenter->view : box, box, camera->background};
  presenter->view = box;
  presenter->view_tick = tick;
}

static Bounds stage_around(const DrawView *view, double aspect) {
  if (aspect == 0) return (Bounds){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
  Bounds seen = bounds_union(draw_view_bounds(view, 0, aspect), draw_view_bounds(view, 1, aspect));
  return (Bounds){vec2_lerp(seen.min, seen.max, -UNSEEN_MARGIN), vec2_lerp(seen.min, seen.max, 1 + UNSEEN_MARGIN)};
}

// Leaves only what scripts recorded, and has every object looked at again.
static void take_back(const Scene *scene, Presenter *presenter, DrawList *list) {
  int kept = 0;
  array_each (command, list->world)
    if (command->frame < list->scripted_frames) list->world.items[kept++] = *command;
  list->world.count = kept;
  list->frames.count = list->scripted_frames;
  list->points.count = list->scripted_points;
  array_each (sighting, presenter->sightings) {
    if (sighting->tick != scene->clock.tick) continue;
    sighting->tick--;
    sighting->current = sighting->previous;
  }
}

void scene_present(Scene *scene, Presenter *presenter, DrawList *list) {
  if (list->presented) take_back(scene, presenter, list);
  list->presented = true;
  list->recording_ui = false;
  list->scripted_frames = list->frames.count;
  list->scripted_points = list->points.count;
  fill_view(scene, presenter, &list->view);
  presenter->stage = stage_around(&list->view, presenter->aspect);
  set_scripted_aside(scene, presenter, list);
  if (!add_rendered(scene, presenter, list)) {
    add_all_colliders(scene, presenter, list);
    add_all_joints(scene, presenter, list);
  }
  verlets_draw(scene, list);
  // The scripts' go over the built-in shapes of the same order.
  array_each (command, presenter->spare) *array_add(HEAP, list->world) = *command;
  sort_commands(presenter, list);
}
