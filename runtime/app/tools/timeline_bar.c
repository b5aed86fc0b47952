// Draws the timeline: a row of buttons, the lane that holds the range, and the track with its ruler and marks.
#include <stdio.h>
#include <string.h>

#include "tools_state.h"

enum { CONTROLS_HEIGHT = 24, LANE_HEIGHT = 16, TRACK_HEIGHT = 28, GAP = 4 };
enum { BAR_HEIGHT = CONTROLS_HEIGHT + LANE_HEIGHT + TRACK_HEIGHT + GAP + 2 * UI_PADDING };
enum { ICON_WIDTH = 28, CLOCK_WIDTH = 72, TICK_WIDTH = 104, RULER_SPACING = 72, RAIL_HEIGHT = 8, HANDLE_WIDTH = 3 };
enum { CLOCK_BYTES = 32 };

static const Color past_color = {0.45f, 0.76f, 1, 0.7f}, future_color = {0.45f, 0.76f, 1, 0.25f};
static const Color range_tint = {1, 0.8f, 0.2f, 0.2f};
static const Color marker_colors[] = {
    [MARKER_RELOAD] = {0.4f, 1, 0.4f, 1}, [MARKER_EDIT] = {1, 0.5f, 1, 1}, [MARKER_ERROR] = {1, 0.2f, 0.2f, 1}};
static const char *const marker_names[] = {
    [MARKER_RELOAD] = "A save", [MARKER_EDIT] = "An edit", [MARKER_ERROR] = "An error"};

bool bar_is_shown(const Tools *tools) {
  const Timeline *timeline = tools->session->timeline;
  if (!timeline || tools->session->state == SESSION_UNLOADED || tools_are_editing(tools)) return false;
  return tools->bar.pinned || tools->bar.half_marked || tools_speed(tools) == 0 || timeline_in_past(timeline) ||
         tools->session->replaying || timeline_range(timeline);
}

// The part of `row` between two ticks.
static UiRect between(const TimelineBar *bar, UiRect row, int64_t a, int64_t b) {
  double left = CLAMP(bar_x(bar, MIN(a, b)), row.x, row.x + row.width);
  double right = CLAMP(bar_x(bar, MAX(a, b)), row.x, row.x + row.width);
  return (UiRect){left, row.y, right - left, row.height};
}

static bool covers(const TimelineBar *bar, int64_t tick) {
  return (double)tick >= bar->first && (double)tick <= bar->first + bar->span;
}

static void draw_vertical_line(Ui *ui, UiRect row, double x, double width, Color color) {
  ui_fill(ui, (UiRect){round(x - width / 2), row.y, width, row.height}, color);
}

static void format_clock(char text[CLOCK_BYTES], double seconds, int decimals) {
  seconds = round(seconds * 100) / 100;
  snprintf(text, CLOCK_BYTES, "%d:%0*.*f", (int)(seconds / 60), decimals ? decimals + 3 : 2, decimals,
           fmod(seconds, 60));
}

static void draw_ruler(Tools *tools, UiRect row) {
  static const double steps[] = {0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800};
  const TimelineBar *bar = &tools->bar;
  double dt = game_tick_seconds(tools->session->game), least = bar->span * dt * RULER_SPACING / row.width, step = 0;
  for (size_t i = 0; step < least; i++) step = i < sizeof steps / sizeof *steps ? steps[i] : 2 * step;
  for (int64_t i = (int64_t)ceil(bar->first * dt / step); (double)i * step <= (bar->first + bar->span) * dt; i++) {
    double x = bar_x(bar, llround((double)i * step / dt));
    char text[CLOCK_BYTES];
    format_clock(text, (double)i * step, step < 1 ? 1 : 0);
    draw_vertical_line(&tools->ui, row, x, 1, future_color);
    if (x + GAP + ui_text_width(&tools->ui, text, (int)strlen(text)) < row.x + row.width)
      ui_label(&tools->ui, (UiRect){x + GAP, row.y + 1, RULER_SPACING, row.height}, ui_dim_color, ALIGN_LEFT, "%s",
               text);
  }
}

// Returns the one under the pointer, if any.
static const TimelineMarker *draw_markers(Tools *tools, UiRect rail) {
  Ui *ui = &tools->ui;
  int count;
  const TimelineMarker *markers = timeline_markers(tools->session->timeline, &count), *pointed = NULL;
  double drawn_at[] = {
      [MARKER_RELOAD] = -1, [MARKER_EDIT] = -1, [MARKER_ERROR] = -1}; // a drag leaves an edit in every tick
  for (int i = 0; i < count; i++) {
    double x = round(bar_x(&tools->bar, markers[i].tick));
    if (!covers(&tools->bar, markers[i].tick) || x == drawn_at[markers[i].kind]) continue;
    drawn_at[markers[i].kind] = x;
    draw_vertical_line(ui, ui_inset(rail, 0, -2), x, GAP, marker_colors[markers[i].kind]);
    if (ui_contains(tools->bar.track, ui->pointer) && fabs(ui->pointer.x - x) <= GAP) pointed = &markers[i];
  }
  return pointed;
}

static void draw_range(Tools *tools, int64_t now) {
  Ui *ui = &tools->ui;
  const TimelineBar *bar = &tools->bar;
  const TickRange *range = tools_range(tools);
  UiRect lane = ui_inset(bar->lane, 0, 1);
  ui_fill(ui, lane, ui_well_color);
  if (!range && !bar->half_marked) {
    ui_label(ui, bar->lane, ui_dim_color, ALIGN_CENTER, "drag here to mark a stretch");
    return;
  }
  int64_t ends[] = {bar->half_marked ? bar->anchor : range->from, bar->half_marked ? now : range->to};
  UiRect both = {lane.x, lane.y, lane.width, bar->track.y + bar->track.height - lane.y};
  ui_fill(ui, between(bar, both, ends[0], ends[1]), range_tint);
  ui_fill(ui, between(bar, lane, ends[0], ends[1]), range_tint);
  for (int i = 0; i < 2; i++)
    if (covers(bar, ends[i])) draw_vertical_line(ui, lane, bar_x(bar, ends[i]), HANDLE_WIDTH, ui_range_color);
}

static const TimelineMarker *draw_track(Tools *tools, int64_t now) {
  Ui *ui = &tools->ui;
  const TimelineBar *bar = &tools->bar;
  const Timeline *timeline = tools->session->timeline;
  UiRect ruler = bar->track;
  ui_cut_top(&ruler, GAP);
  UiRect rail = ui_cut_top(&ruler, RAIL_HEIGHT);
  ui_fill(ui, rail, ui_well_color);
  ui_fill(ui, between(bar, rail, timeline_first(timeline), now), past_color);
  ui_fill(ui, between(bar, rail, now, timeline_last(timeline)), future_color);
  draw_ruler(tools, ruler);
  Vec2 knob = {bar_x(bar, now), rail.y + rail.height / 2};
  draw_vertical_line(ui, bar->track, knob.x, 2, ui_text_color);
  draw_list_circle(&ui->list, knob, RAIL_HEIGHT - 1, (DrawStyle){.color = ui_text_color});
  return draw_markers(tools, rail);
}

// A triangle that points along `direction` unless that is 0, and vertical lines at these offsets from the centre.
typedef struct Icon {
  double direction;
  int line_count;
  double line_offsets[2];
} Icon;

static void icon_button(Tools *tools, UiRect *row, Icon icon, ToolAction *action) {
  Ui *ui = &tools->ui;
  UiRect rect = ui_cut_left(row, ICON_WIDTH);
  if (ui_button(ui, rect, "")) tools->clicked_action = action;
  Vec2 at = {rect.x + rect.width / 2, rect.y + rect.height / 2};
  double reach = 4 * icon.direction;
  Vec2 corners[] = {{at.x - reach, at.y - 5}, {at.x + reach, at.y}, {at.x - reach, at.y + 5}};
  if (reach != 0) draw_list_polygon(&ui->list, corners, 3, (DrawStyle){.color = ui_text_color});
  for (int i = 0; i < icon.line_count; i++)
    draw_vertical_line(ui, (UiRect){.y = at.y - 5, .height = 10}, at.x + icon.line_offsets[i], 2, ui_text_color);
}

static void text_button(Tools *tools, UiRect *row, const char *label, bool lit, ToolAction *action) {
  Ui *ui = &tools->ui;
  UiRect rect = ui_cut_right(row, ceil(ui_text_width(ui, label, (int)strlen(label))) + 2 * UI_PADDING);
  if (lit) ui_fill(ui, ui_inset(rect, 1, 1), past_color);
  if (ui_button(ui, rect, label)) tools->clicked_action = action;
}

// What the user can do next.
static const char *advice(const Tools *tools) {
  const TickRange *range = tools_range(tools);
  if (tools->bar.half_marked) return tools->bar.drag ? "" : "Go to the other end, and press Shift+F11";
  if (range) return range->object ? "Save or drag a value to run it again" : "Click an object to see its trail";
  bool in_past = timeline_in_past(tools->session->timeline);
  if (tools->session->replaying) return in_past ? "Replaying a recording" : "The recording ends here";
  return in_past && !tools->session->retracing ? "F6 plays on from here, and drops what follows" : "";
}

static void draw_controls(Tools *tools, UiRect row, int64_t now, const TimelineMarker *pointed) {
  Ui *ui = &tools->ui;
  const TickRange *range = tools_range(tools);
  icon_button(tools, &row, (Icon){-1, 1, {-5}}, transport_to_start);
  icon_button(tools, &row, (Icon){-0.75, 1, {6}}, transport_tick_back);
  icon_button(tools, &row, tools->paused ? (Icon){.direction = 1.25} : (Icon){0, 2, {-3, 3}}, transport_toggle_pause);
  icon_button(tools, &row, (Icon){0.75, 1, {-6}}, transport_tick_forward);
  icon_button(tools, &row, (Icon){1, 1, {5}}, transport_to_end);
  char clock[CLOCK_BYTES];
  format_clock(clock, (double)now * game_tick_seconds(tools->session->game), 2);
  ui_label(ui, ui_cut_left(&row, CLOCK_WIDTH), ui_text_color, ALIGN_RIGHT, "%s", clock);
  ui_cut_left(&row, UI_PADDING);
  ui_label(ui, ui_cut_left(&row, TICK_WIDTH), ui_dim_color, ALIGN_LEFT, "tick %lld", (long long)now);

  if (range) text_button(tools, &row, "Unmark", false, transport_mark_range);
  if (range) text_button(tools, &row, "Loop", range->looping, transport_toggle_loop);
  if (pointed)
    ui_label(ui, row, marker_colors[pointed->kind], ALIGN_LEFT, "%s at tick %lld", marker_names[pointed->kind],
             (long long)pointed->tick);
  else
    ui_label(ui, row, ui_accent_color, ALIGN_LEFT, "%s", advice(tools));
}

UiRect bar_take_room(Tools *tools, UiRect *room) {
  tools->bar.lane = tools->bar.track = (UiRect){0};
  return ui_cut_bottom(room, bar_is_shown(tools) ? BAR_HEIGHT : 0);
}

void bar_draw(Tools *tools, UiRect area) {
  if (area.height < BAR_HEIGHT || area.width < RULER_SPACING) return;
  Ui *ui = &tools->ui;
  TimelineBar *bar = &tools->bar;
  int64_t now = timeline_now(tools->session->timeline);
  bar_fit(tools, ui_contains(area, ui->pointer) ? ui->wheel : 0);
  area = ui_panel(ui, area, NULL);
  UiRect controls = ui_cut_top(&area, CONTROLS_HEIGHT);
  bar->track = ui_inset(ui_cut_bottom(&area, TRACK_HEIGHT), UI_PADDING, 0);
  bar->lane = ui_inset(ui_cut_bottom(&area, LANE_HEIGHT), UI_PADDING, 0);
  draw_range(tools, now);
  draw_controls(tools, controls, now, draw_track(tools, now));
}
