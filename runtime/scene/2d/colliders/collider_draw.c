#include "collider_draw.h"

#define TRIGGER_FILL_OPACITY 0.15F
#define SLEEP_DIMMING 0.45F

static const Color trigger_color = {0.99F, 0.87F, 0.35F, 1};

static void draw_path(DrawList *list, Outline outline, DrawStyle style) {
  int segments = outline.loop ? outline.point_count : outline.point_count - 1;
  for (int i = 0; i < segments; i++) {
    draw_list_line(list, outline.points[i], outline.points[(i + 1) % outline.point_count], style);
  }
}

static void draw_islands(DrawList *list, Outline outline, DrawStyle style) {
  for (int island = 0, first = 0; first < outline.point_count; first += outline_island_size(&outline, island++)) {
    draw_list_polygon(list, outline.points + first, outline_island_size(&outline, island), style);
  }
}

void collider_draw(const ColliderComponent *collider, DrawList *list, DrawStyle style) {
  const Vec2 center = {0, 0};
  Outline outline = collider_outline(collider);
  switch (outline.kind) {
  case OUTLINE_BOX: draw_list_rect(list, center, outline.size, style); break;
  case OUTLINE_CIRCLE: draw_list_circle(list, center, outline.radius, style); break;
  case OUTLINE_CAPSULE: draw_list_capsule(list, center, outline.radius, outline.height, style); break;
  case OUTLINE_POLYGON: draw_islands(list, outline, style); break;
  case OUTLINE_EDGE: draw_path(list, outline, style); break;
  }
}

static void collider_draw_as_trigger(const ColliderComponent *collider, DrawList *list) {
  DrawStyle fill = {.color = trigger_color};
  fill.color.a = TRIGGER_FILL_OPACITY;
  collider_draw(collider, list, fill);
  collider_draw(collider, list, (DrawStyle){.color = trigger_color, .outline = true});
}

static Color default_color(const Scene *scene, const Rigidbody *rigidbody) {
  static const Color static_color = {0.36F, 0.41F, 0.51F, 1}, kinematic = {0.56F, 0.66F, 0.82F, 1};
  if (!rigidbody || rigidbody->type == BODY_STATIC) return static_color;
  if (rigidbody->type == BODY_KINEMATIC) return kinematic;
  Color color = dynamic_body_color(rigidbody->base.object->serial - scene->last_serial_of_earlier_scenes);
  float light = physics_body_sleeping(world_of(scene), rigidbody->body) ? 1 - SLEEP_DIMMING : 1;
  return (Color){color.r * light, color.g * light, color.b * light, 1};
}

static void add_walls(const Scene *scene, DrawList *list) {
  WorldSettings world = physics_world_settings(world_of(scene));
  if (!world.has_bounds) return;
  draw_list_begin_object(list, NO_OBJECT);
  draw_list_rect(list, vec2_lerp(world.bounds.min, world.bounds.max, 0.5), vec2_sub(world.bounds.max, world.bounds.min),
                 (DrawStyle){default_color(scene, NULL), .outline = true});
}

static inline void draw_in_default_look(const Scene *scene, Presenter *presenter, DrawList *list,
                                        const Component *component) {
  static const DrawStyle shaded = {.shaded = true};
  const ColliderComponent *collider = (const ColliderComponent *)component;
  if (!component->running || !begin_collider(scene, presenter, list, collider)) return;
  if (collider->is_trigger) {
    collider_draw_as_trigger(collider, list);
    return;
  }
  // The colour is set afterwards. Passing a style that was only just written causes a store-forwarding stall.
  int first = list->world.count;
  collider_draw(collider, list, shaded);
  Color color = default_color(scene, transform_of(component->object)->attached_body);
  for (int i = first; i < list->world.count; i++) list->world.items[i].style.color = color;
}

void colliders_draw_default(const Scene *scene, Presenter *presenter, DrawList *list) {
  add_walls(scene, list);
  Candidates *colliders = &presenter->colliders;
  int frames_before = list->frames.count;
  if (candidates_are_few(presenter, colliders, collider_family_state(scene)->count_in_world)) {
    presenter_begin_search(presenter);
    for (int i = 0; i < presenter->seen_count; i++) presenter_find_colliders(scene, presenter, presenter->seen[i]);
    presenter_sort_found(presenter);
    array_each (collider, presenter->found) draw_in_default_look(scene, presenter, list, *collider);
  } else {
    component_index_extend(&colliders->all, scene, is_collider);
    IndexWalk walk = {.index = &colliders->all};
    for (const Component *collider; (collider = walk_to_draw(&walk, scene));)
      draw_in_default_look(scene, presenter, list, collider);
  }
  colliders->drawn = list->frames.count - frames_before;
}

double collider_reach(const Component *component) {
  const ColliderComponent *collider = (const ColliderComponent *)component;
  return id_is_none(collider->handle) ? INFINITY : collider_bounding_radius(collider);
}
