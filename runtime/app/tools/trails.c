// The followed object's path through the marked range, over the path that it took before.
#include "tools_state.h"

enum { TRAIL_WIDTH = 3, RIM = 1, POSITION_RADIUS = 6, TICKS_PER_DOT = 6, DOT_RADIUS = 3, LEAST_STEP = 3 };

static const Color old_color = {1, 1, 1, 1}, rim_color = {0.06f, 0.07f, 0.1f, 1};

// `growth` widens every part. The dots are evenly spaced in time, so they show the speed.
static void stroke_trail(Tools *tools, const Trail *trail, Color color, float growth) {
  DrawList *list = &tools->ui.list;
  UiRect near = ui_inset(tools->ui.screen, -SCREEN_HEIGHT, -SCREEN_HEIGHT);
  Vec2 drawn = {0, 0};
  bool dot_due = true;
  for (int i = 0; i < trail->points.count; i++) {
    Vec2 point = viewport_to_screen(&tools->viewport, trail->points.items[i]);
    dot_due |= i % TICKS_PER_DOT == 0;
    if (i > 0 && vec2_distance(drawn, point) < LEAST_STEP) continue;
    if (ui_contains(near, point)) {
      if (i > 0) draw_list_line(list, drawn, point, (DrawStyle){.color = color, .size = TRAIL_WIDTH + 2 * growth});
      if (dot_due) draw_list_circle(list, point, DOT_RADIUS + growth, (DrawStyle){.color = color});
    }
    dot_due = false;
    drawn = point;
  }
}

// Draws the trail, with a disc at the object's position at the current tick. A dark rim makes it visible on any
// colours.
static void draw_trail(Tools *tools, const Trail *trail, Color color) {
  stroke_trail(tools, trail, rim_color, RIM);
  stroke_trail(tools, trail, color, 0);
  int64_t index = timeline_now(tools->session->timeline) - trail->first_tick;
  if (index < 0 || index >= trail->points.count) return;
  Vec2 point = viewport_to_screen(&tools->viewport, trail->points.items[index]);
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
