// What the timeline's keys and buttons do. None may be called while a picture is being drawn, since a seek replaces it.
#include "tools_state.h"

static Timeline *timeline_of(const Tools *tools) { return tools->session->timeline; }

void travel_to(Tools *tools, int64_t tick) {
  Timeline *timeline = timeline_of(tools);
  tools->paused = true;
  tools->steps_owed = 0;
  tick = CLAMP(tick, timeline_first(timeline), timeline_last(timeline));
  if (tick != timeline_now(timeline)) timeline_seek(timeline, tick);
}

static void travel_by(Tools *tools, int64_t ticks) { travel_to(tools, timeline_now(timeline_of(tools)) + ticks); }

void travel_tick_back(Tools *tools) { travel_by(tools, -1); }
void travel_second_back(Tools *tools) { travel_by(tools, -tools_ticks_per_second(tools)); }
void travel_second_forward(Tools *tools) { travel_by(tools, tools_ticks_per_second(tools)); }

void travel_tick_forward(Tools *tools) {
  tools->paused = true;
  if (timeline_of(tools) && timeline_in_past(timeline_of(tools)))
    travel_by(tools, 1);
  else
    tools->steps_owed++;
}

void travel_to_start(Tools *tools) {
  const Stretch *stretch = tools_stretch(tools);
  travel_to(tools, stretch && timeline_now(timeline_of(tools)) > stretch->from ? stretch->from : 0);
}

void travel_to_end(Tools *tools) {
  const Stretch *stretch = tools_stretch(tools);
  travel_to(tools, stretch && timeline_now(timeline_of(tools)) < stretch->to ? stretch->to : INT64_MAX);
}

void travel_toggle_pause(Tools *tools) {
  const Stretch *stretch = tools_stretch(tools);
  tools->paused = !tools->paused;
  // Were it still marked in live play, the next save would drop all that had been played since.
  if (!tools->paused && stretch && !stretch->looping && !tools->session->replaying)
    timeline_clear_stretch(timeline_of(tools));
}

void travel_mark(Tools *tools) {
  Timeline *timeline = timeline_of(tools);
  TimelineBar *bar = &tools->bar;
  if (tools_stretch(tools)) {
    // A loop would otherwise turn into live play, and drop what follows.
    if (timeline_in_past(timeline)) tools->paused = true;
    timeline_clear_stretch(timeline);
  } else if (bar->half_marked) {
    timeline_mark_stretch(timeline, bar->anchor, timeline_now(timeline));
    bar->half_marked = false;
    tools->paused = true;
  } else {
    bar->anchor = timeline_now(timeline);
    bar->half_marked = true;
  }
}

void travel_toggle_loop(Tools *tools) {
  const Stretch *stretch = tools_stretch(tools);
  if (!stretch) {
    tools_notify(tools, "Mark a stretch of the timeline to loop it");
    return;
  }
  tools->paused = stretch->looping;
  timeline_set_looping(timeline_of(tools), !stretch->looping);
}
