// The mouse on the timeline bar, and which ticks the bar covers.
#include "keys.h"
#include "tools_state.h"

#define ZOOM_PER_STEP 1.3
enum { USUAL_SECONDS = 30, LEAST_SECONDS = 2, HANDLE_REACH = 6 };

static int64_t tick_under(const Tools *tools, Vec2 pointer) {
  const TimelineBar *bar = &tools->bar;
  const Timeline *timeline = tools->session->timeline;
  int64_t tick = llround(bar->first + bar->span * (pointer.x - bar->track.x) / bar->track.width);
  return CLAMP(tick, timeline_first(timeline), timeline_last(timeline));
}

static void grip_stretch(Tools *tools, Vec2 pointer) {
  TimelineBar *bar = &tools->bar;
  const Stretch *stretch = tools_stretch(tools);
  bar->grip = GRIP_STRETCH;
  bar->half_marked = true;
  bar->anchor = tick_under(tools, pointer);
  if (stretch && fabs(pointer.x - bar_x(bar, stretch->from)) <= HANDLE_REACH) bar->anchor = stretch->to;
  if (stretch && fabs(pointer.x - bar_x(bar, stretch->to)) <= HANDLE_REACH) bar->anchor = stretch->from;
}

void bar_drag(Tools *tools, Vec2 pointer) {
  if (tools->bar.grip != GRIP_NONE) travel_to(tools, tick_under(tools, pointer));
}

void bar_click(Tools *tools, const WindowEvent *click) {
  TimelineBar *bar = &tools->bar;
  if (click->button != MOUSE_LEFT) return;
  if (click->down && ui_contains(ui_inset(bar->lane, -UI_PADDING, 0), click->pointer))
    grip_stretch(tools, click->pointer);
  if (click->down && ui_contains(ui_inset(bar->track, -UI_PADDING, 0), click->pointer)) bar->grip = GRIP_PLAYHEAD;
  bar_drag(tools, click->pointer);
  if (click->down) return;
  if (bar->grip == GRIP_STRETCH) {
    Timeline *timeline = tools->session->timeline;
    timeline_mark_stretch(timeline, bar->anchor, timeline_now(timeline));
    bar->half_marked = false;
  }
  bar->grip = GRIP_NONE;
}

void bar_fit(Tools *tools, double wheel) {
  TimelineBar *bar = &tools->bar;
  const Timeline *timeline = tools->session->timeline;
  double second = (double)tools_ticks_per_second(tools), now = (double)timeline_now(timeline);
  double least = LEAST_SECONDS * second, whole = MAX((double)timeline_last(timeline), least);
  if (bar->span == 0) bar->widest = USUAL_SECONDS * second;
  if (wheel != 0) bar->widest = MAX(bar->span * pow(ZOOM_PER_STEP, -wheel), least);

  // Zooming leaves the playhead where it is. While a stretch is tuned the scale holds, though the ticks after it go.
  double share = bar->span > 0 ? (now - bar->first) / bar->span : 1;
  if (tools_stretch(tools) && wheel == 0) whole = MAX(whole, bar->first + bar->span);
  bar->span = MIN(bar->widest, whole);
  if (wheel != 0) bar->first = now - share * bar->span;
  bar->first = CLAMP(CLAMP(bar->first, now - bar->span, now), 0, whole - bar->span);
}
