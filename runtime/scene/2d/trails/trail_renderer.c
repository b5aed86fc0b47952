#include "trail_renderer.h"

#include "2d/presenter/presenter.h"
#include "core/running_list.h"

enum { MAX_POINTS = 10000 };
#define MIN_STEP 1e-3 // as a fraction of the width; the direction of a shorter step is only noise

typedef struct Trail {
  ListedComponent listed;
  double duration, width, end_width;
  Color color, end_color;
  Vec2 offset;
  bool emitting;
  RendererPaint paint;

  ARRAY(RibbonPoint) points; // those before `first` have expired
  int first;
  RibbonPoint latest; // where its object was last seen, if `is_tracking`
  bool is_tracking;
  bool is_joined; // `latest` is the last of the points, or the object has stood still since that
} Trail;

static RunningList *running_trails(const Scene *scene) { return FAMILY_STATE(scene, trails); }

static void forget_path(Scene *scene, Component *component) {
  Trail *trail = (Trail *)component;
  array_free(scene->arena, trail->points);
  trail->first = 0;
  trail->is_tracking = trail->is_joined = false;
}

void trail_clear(Scene *scene, ComponentId id) { forget_path(scene, component_at(scene, id)); }

static void sync(Scene *scene, Component *trail) {
  if (running_list_sync(running_trails(scene), trail)) forget_path(scene, trail);
}

// It keeps what the picture of the tick's start still shows.
static void drop_expired(const Scene *scene, Trail *trail) {
  RibbonPoint *points = trail->points.items;
  int count = trail->points.count;
  while (trail->first + 1 < count &&
         (points[trail->first + 1].time <= scene->clock.now - trail->duration || count - trail->first > MAX_POINTS))
    trail->first++;
  if (trail->first * 2 <= count) return;
  trail->points.count -= trail->first;
  memmove(points, points + trail->first, (size_t)trail->points.count * sizeof *points);
  trail->first = 0;
}

// After a gap or a rest, the new segment begins where and when the object was last seen.
static void extend(Scene *scene, Trail *trail, RibbonPoint point) {
  if (!trail->is_joined || array_last(trail->points).time < trail->latest.time)
    array_push(scene->arena, trail->points, {trail->latest.position, trail->latest.time, .follows_gap = true});
  array_push(scene->arena, trail->points, point);
  trail->is_joined = true;
}

static void follow_object(Scene *scene, Trail *trail) {
  const Object *object = trail->listed.base.object;
  RibbonPoint point = {affine_point(transform_to_world(scene, object), trail->offset), .time = time_after_step(scene)};
  if (!trail->is_tracking || !trail->emitting || object->teleported_in == scene->clock.tick ||
      arena_exhausted(scene->arena)) {
    trail->is_joined = false;
  } else if (point.time > trail->latest.time &&
             vec2_distance(point.position, trail->latest.position) > MIN_STEP * MAX(trail->width, trail->end_width)) {
    extend(scene, trail, point);
  } else {
    point.position = trail->latest.position;
  }
  trail->latest = point;
  trail->is_tracking = true;
  drop_expired(scene, trail);
}

static void before_draw(Scene *scene, const Input *input) {
  (void)input;
  list_each (trail, *running_trails(scene), link) follow_object(scene, (Trail *)trail);
}

static void draw_trail(const Presenter *presenter, DrawList *list, const Trail *trail) {
  DrawRibbon ribbon = {trail->points.items + trail->first,
                       trail->points.count - trail->first,
                       {list->times[0], list->times[1]},
                       trail->duration,
                       trail->width,
                       trail->end_width,
                       trail->color,
                       end_color_or_clear(trail->color, trail->end_color)};
  Bounds bounds = {ribbon.points[0].position, ribbon.points[0].position};
  for (int i = 1; i < ribbon.count; i++)
    bounds = bounds_union(bounds, (Bounds){ribbon.points[i].position, ribbon.points[i].position});
  if (!presenter_sees(presenter, bounds_grown(bounds, MAX(trail->width, trail->end_width)))) return;
  draw_list_begin_object(list, NO_OBJECT);
  draw_list_ribbon(list, &ribbon, paint_style(list, &trail->paint, trail->color));
  array_last(list->world).order = (int)trail->paint.order;
}

static void draw(const Scene *scene, Presenter *presenter, DrawList *list) {
  list_each (trail, *running_trails(scene), link)
    if (((const Trail *)trail)->points.count > 1) draw_trail(presenter, list, (const Trail *)trail);
}

#define FIELD(name) .field = offsetof(Trail, name)

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"time", CLAMPED_NUMBER(0.5, 1e4), FIELD(duration)},
    {"width", CLAMPED_NUMBER(0.2, PHYSICS_MAX_SIZE), FIELD(width)},
    {"endWidth", CLAMPED_NUMBER(0, PHYSICS_MAX_SIZE), FIELD(end_width)},
    {"color", PROPERTY_COLOR, .initial = {.color = {1, 1, 1, 1}}, FIELD(color)},
    {"endColor", PROPERTY_COLOR, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, FIELD(end_color)},
    {"offset", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, POSITION_RANGE, FIELD(offset)},
    {"emitting", PROPERTY_BOOLEAN, .initial = {.boolean = true}, FIELD(emitting)},
    PAINT_PROPERTIES(Trail),
};

const ComponentType trail_renderer_type = {
    .name = "TrailRenderer",
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(Trail), .sync = sync, .release = forget_path},
};

const ComponentFamily family_trails = {
    .types = FAMILY_TYPES(&trail_renderer_type),
    .state_size = sizeof(RunningList),
    .before_draw = before_draw,
    .draw_behind = draw,
};
