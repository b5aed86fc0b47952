// What a collider looks like.
#include "collider.h"

#define TRIGGER_FILL_OPACITY 0.15F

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

void collider_draw(const Collider *collider, DrawList *list, DrawStyle style) {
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

void collider_draw_as_trigger(const Collider *collider, DrawList *list) {
  DrawStyle fill = {.color = trigger_color};
  fill.color.a = TRIGGER_FILL_OPACITY;
  collider_draw(collider, list, fill);
  collider_draw(collider, list, (DrawStyle){.color = trigger_color, .outline = true});
}
