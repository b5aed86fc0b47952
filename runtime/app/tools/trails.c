// The followed object's path through the marked range, over the path that it took before.
#include "tools_state.h"

enum { TRAIL_WIDTH = 3, RIM = 1, POSITION_RADIUS = 6, TICKS_PER_DOT = 6, DOT_RADIUS = 3, LEAST_STEP = 3 };

static const Color old_color = {1, 1, 1, 1}, rim_color = {0.06f, 0.07f, 0.1f, 1};

// Returns false for a point of a 3D trail that is behind the view.
static bool place_point(const Viewport *viewport, const Trail *trail, int index, Vec2 *at) {
  if (trail->is_3d) return viewport3_is_active(viewport) && viewport3_project(viewport, trail->points.items[index], at);
  *at = viewport_to_screen(viewport, vec3_xy(trail->points.items[index]));
  return true;
}

// `growth` widens every part. The dots are evenly spaced in time, so they show the speed.
static void stroke_trail(Tools *tools, const Trail *trail, Color color, float growth) {
  DrawList *list = &tools->ui.list;
  UiRect near = ui_inset(tools->ui.screen, -SCREEN_HEIGHT, -SCREEN_HEIGHT);
  Vec2 drawn = {0, 0};
  bool dot_due = true, has_begun = false;
  for (int i = 0; i < trail->points.count; i++) {
    Vec2 point;
    if (!place_point(&tools->viewport, trail, i, &point)) {
      has_begun = false;
      continue;
    }
    dot_due |= i % TICKS_PER_DOT == 0;
    if (has_begun && vec2_distance(drawn, point) < LEAST_STEP) continue;
    if (ui_contains(near, point)) {
      if (has_begun) draw_list_line(list, drawn, point, (DrawStyle){.color = color, .size = TRAIL_WIDTH + 2 * growth});
      if (dot_due) draw_list_circle(list, point, DOT_RADIUS + growth, (DrawStyle){.color = color});
    }
    dot_due = false;
    has_begun = true;
    drawn = point;
  }
}

// Draws the trail, with a disc at the object's position at the current tick. A dark rim makes it visible on any
// colours.
static void draw_trail(Tools *tools, const Trail *trail, Color color) {
  stroke_trail(tools, trail, rim_color, RIM);
  stroke_trail(tools, trail, color, 0);
  int64_t index = timeline_now(tools->session->timeline) - trail->first_tick;
  Vec2 point;
  if (index < 0 || index >= trail->points.count || !place_point(&tools->viewport, trail, (int)index, &point)) return;
  draw_list_circle(&tools->ui.list, point, POSITION_RADIUS + RIM, (DrawStyle){.color = rim_color});
  draw_list_circle(&tools->ui.list, point, POSITION_RADIUS, (DrawStyle){.color = color});
}

void trails_draw(Tools *tools) {
  const TickRange *range = tools_range(tools);
  if (!range) return;
  draw_trail(tools, &range->old_trail, old_color);
  draw_trail(tools, &range->trail, ui_range_color);
}

void trails_follow_selection(Tools *tools) {
  // An object that does not exist at this tick keeps its trail.
  if (tools_range(tools) && object_alive(tools_scene(tools), tools->selected))
    timeline_follow(tools->session->timeline, object_serial(tools_scene(tools), tools->selected));
}
