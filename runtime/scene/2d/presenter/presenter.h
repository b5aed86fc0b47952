// What the families' draw hooks use to interpolate and to cull. The functions are inline, as they run for every object.
#pragma once

#include "2d/transform/transform.h"
#include "core/component_index.h"
#include "core/fields.h"
#include "renderer_paint.h"
#include "scene_present.h"
#include "sorter.h"

#define MAX_ORDER 1e9 // the limit of an `order` property, in either direction

typedef struct PoseHistory {
  uint32_t generation;
  int64_t tick;
  Pose previous, current;
} PoseHistory;

// What a camera showed in the last tick that was presented.
typedef struct ViewHistory {
  ComponentId camera;
  ViewBox previous, current;
} ViewHistory;

typedef struct ViewHistories {
  ViewHistory items[MAX_VIEWS + 1];
  int count;
  int64_t tick;
} ViewHistories;

// The components of one kind that may be on screen. A search is quick if few are, and a walk over all if most are.
typedef struct Candidates {
  ComponentIndex all;
  int drawn; // in the last tick that was presented
} Candidates;

struct Presenter {
  Candidates renderers, colliders;
  ComponentIndex family_indices[FAMILY_COUNT]; // one for each family's own use in its draw hooks
  double aspect;                               // see presenter_set_culling
  Bounds seen[MAX_VIEWS + 1];                  // by each view, with a margin
  int seen_count;
  ARRAY(PoseHistory) pose_histories; // by object index
  ViewHistories views;
  bool has_lights;                // some light is running, on screen or not
  ARRAY(const Component *) found; // see presenter_begin_search
  Sorter sorter;
  DrawCommands scratch;
  Presenter3 *world3;
};

// These are for a renderer whose struct has a RendererPaint called `paint`.
// clang-format off
#define PAINT_PROPERTIES(owner_type)                                                                                   \
  {"order", PROPERTY_INTEGER, .initial = {.number = 0}, .min = -MAX_ORDER, .max = MAX_ORDER,                           \
   .field = offsetof(owner_type, paint.order)},                                                                        \
  PAINT_STYLE_PROPERTIES(owner_type)
#define PAINT_STYLE_PROPERTIES(owner_type)                                                                             \
  {"blend", PROPERTY_CHOICE, .initial = {.choice = BLEND_ALPHA}, .choices = blend_mode_names,                          \
   .field = offsetof(owner_type, paint.blend)},                                                                        \
  {"shader", PROPERTY_SHADER, PROPERTY_OPTIONAL, .initial = {.is_nil = true},                                          \
   .field = offsetof(owner_type, paint.shader)}
// clang-format on

// Fills in options for paint_style_with.
static inline void paint_options(DrawList *list, const RendererPaint *paint, DrawOptions *options) {
  memcpy(options, &default_draw_options, sizeof *options);
  if (paint->shader) options->material = draw_list_add_material(list, shader_instance_material(paint->shader));
}

static inline DrawStyle paint_style_with(DrawList *list, const RendererPaint *paint, Color color,
                                         const DrawOptions *options) {
  return (DrawStyle){.color = color, .blend = (uint8_t)paint->blend, .options = draw_list_add_options(list, options)};
}

// The style of a renderer's commands. Give them its order with set_order_from.
static inline DrawStyle paint_style(DrawList *list, const RendererPaint *paint, Color color) {
  if (!paint->shader) return (DrawStyle){.color = color, .blend = (uint8_t)paint->blend};
  DrawOptions options;
  paint_options(list, paint, &options);
  return paint_style_with(list, paint, color, &options);
}

// Something that has no `endColor` fades out.
static inline Color end_color_or_clear(Color color, Color end_color) {
  return color_is_nil(end_color) ? (Color){color.r, color.g, color.b, 0} : end_color;
}

// The simulated time at the end of the last step, or of this tick's once that has run.
static inline double time_after_step(const Scene *scene) {
  return scene->clock.now + (scene->clock.stepped_at_rate > 0 ? 1 / scene->clock.stepped_at_rate : 0);
}

// A search collects components with presenter_add_found, and presenter_sort_found leaves each once, in creation order.
static inline void presenter_begin_search(Presenter *presenter) { presenter->found.count = 0; }
static inline void presenter_add_found(Presenter *presenter, const Component *component) {
  array_push(HEAP, presenter->found, component);
}
void presenter_sort_found(Presenter *presenter);
// Adds the colliders that may be within the bounds.
void presenter_find_colliders(const Scene *scene, Presenter *presenter, Bounds bounds);

static inline bool candidates_are_few(const Presenter *presenter, const Candidates *candidates, int total) {
  return presenter->aspect > 0 && candidates->drawn < total / 4;
}

static inline const Component *walk_peek(const IndexWalk *walk, const Scene *scene, int ahead) {
  return component_lookup(scene, walk->index->ids.items[MIN(walk->read + ahead, walk->index->ids.count - 1)]);
}

// As index_walk_next. Drawing follows pointers from a component to its object and its body, so each of those is
// prefetched some steps before the next one is.
static inline const Component *walk_to_draw(IndexWalk *walk, const Scene *scene) {
  enum { STEPS = 6 };
  if (walk->read < walk->index->ids.count) {
    const Component *far = walk_peek(walk, scene, 3 * STEPS), *middle = walk_peek(walk, scene, 2 * STEPS),
                    *near = walk_peek(walk, scene, STEPS);
    prefetch_bytes(far, 2 * CACHE_LINE);
    if (middle && middle->running) PREFETCH((const Object2D *)middle->object);
    if (near && near->running) prefetch_bytes(transform_of(near->object)->attached_body, 2 * CACHE_LINE);
  }
  return index_walk_next(walk, scene);
}

// `pose` is the object's in the world.
static inline void fill_frame_at(const Scene *scene, Presenter *presenter, const Object *object, Pose pose,
                                 DrawFrame *frame) {
  if (object->id.index >= presenter->pose_histories.count)
    array_resize(HEAP, presenter->pose_histories, object->id.index + 1);
  PoseHistory *history = &presenter->pose_histories.items[object->id.index];
  int64_t tick = scene->clock.tick;
  bool known = history->generation == object->id.generation;
  if (!known || history->tick != tick) {
    Pose previous = known && history->tick == tick - 1 && object->teleported_in != tick ? history->current : pose;
    // Interpolate the short way round, in case a script wraps its angles.
    double angle_delta = pose.rotation - previous.rotation;
    if (fabs(angle_delta) > PI) previous.rotation = pose.rotation - remainder(angle_delta, 2 * PI);
    *history = (PoseHistory){object->id.generation, tick, previous, pose};
    *frame = (DrawFrame){id_pack(object->id), previous, pose, transform_of(object)->relative->scale};
  } else {
    *frame =
        (DrawFrame){id_pack(object->id), history->previous, history->current, transform_of(object)->relative->scale};
  }
}

static inline void fill_frame(const Scene *scene, Presenter *presenter, const Object *object, DrawFrame *frame) {
  fill_frame_at(scene, presenter, object, transform_world_pose(scene, object), frame);
}

static inline DrawFrame *begin_object(const Scene *scene, Presenter *presenter, DrawList *list, const Object *object,
                                      Pose pose) {
  DrawFrame *frame = array_add(HEAP, list->frames);
  fill_frame_at(scene, presenter, object, pose, frame);
  return frame;
}

// How far a point is outside what any view sees, along the axis where that is greatest. It is 0 or less inside.
static inline double distance_outside_view(const Presenter *presenter, Vec2 point) {
  double least = presenter->aspect > 0 ? INFINITY : 0;
  for (const Bounds *seen = presenter->seen; seen < presenter->seen + presenter->seen_count; seen++) {
    double distance =
        MAX(MAX(seen->min.x - point.x, point.x - seen->max.x), MAX(seen->min.y - point.y, point.y - seen->max.y));
    least = MIN(least, distance);
  }
  return least;
}

static inline bool presenter_sees(const Presenter *presenter, Bounds bounds) {
  for (int i = 0; i < presenter->seen_count; i++)
    if (bounds_intersect(presenter->seen[i], bounds)) return true;
  return presenter->aspect == 0;
}

// An upper bound on the distance from the object's origin to any point of a box at `offset`, at any rotation.
static inline double bounding_radius(const Object *object, Vec2 offset, Bounds box) {
  Affine scale = transform_of(object)->relative->scale;
  return (fabs(offset.x) + MAX(-box.min.x, box.max.x)) * (fabs(scale.x_axis.x) + fabs(scale.x_axis.y)) +
         (fabs(offset.y) + MAX(-box.min.y, box.max.y)) * (fabs(scale.y_axis.x) + fabs(scale.y_axis.y));
}

// Gives a sorting order to the commands from position `first` on.
static inline void set_order_from(DrawList *list, int first, double order) {
  for (int i = first; i < list->world.count; i++) list->world.items[i].order = (int)order;
}
