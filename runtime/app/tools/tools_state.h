// What Tools is made of, for the files that implement tools.h.
#pragma once

#include "console_panel.h"
#include "inspector_panel.h"
#include "profile_panel.h"
#include "scene.h"
#include "timeline_bar.h"
#include "tools.h"
#include "viewport.h"

// What a mouse button that is down is doing in the world. Zero while none is.
typedef struct Hand {
  int button;
  bool dragging; // it has moved too far for a click
  Vec2 pointer;
  ObjectId held; // none when panning
  Vec2 anchor;   // in that object's space
} Hand;

typedef void ToolAction(Tools *tools);

struct Tools {
  Session *session;
  Ui ui;
  Viewport viewport;
  Hand hand;
  TimelineBar bar;
  ToolAction *clicked_action; // of a button; it waits until the picture has been painted

  bool paused;
  int steps_owed;
  bool key_acted; // in this frame
  int slowdown;   // time runs at 1 / 2^slowdown

  bool help_open, debug_view_open, inspector_open, console_open, profile_open;
  bool console_just_opened;
  InspectorPanel *inspector;
  ConsolePanel *console;
  ProfilePanel *profile;
  ObjectId selected; // may be stale

  double first_painted_ms, notice_until_ms;
  char *notice; // or NULL
  int reloads_noticed;
  uint64_t painted_wording; // a hash of the tools' text in the last frame
};

static inline const Scene *tools_scene(const Tools *tools) { return game_scene(tools->session->game); }

static inline int64_t tools_ticks_per_second(const Tools *tools) {
  return MAX(llround(1 / game_tick_seconds(tools->session->game)), 1);
}

static inline const Stretch *tools_stretch(const Tools *tools) {
  return tools->session->timeline ? timeline_stretch(tools->session->timeline) : NULL;
}

// hand.c. A press returns whether it is kept from the game.
bool hand_press(Tools *tools, const WindowEvent *click);
void hand_move(Tools *tools, Vec2 pointer);
void hand_release(Tools *tools, const WindowEvent *click);
// Queues the edit that moves the held body, if there is one.
void hand_drag(Tools *tools, bool at_once);
void hand_draw(Tools *tools);

// travel.c. All but travel_tick_forward and travel_toggle_pause need a timeline. Going to a tick pauses.
void travel_to(Tools *tools, int64_t tick);
ToolAction travel_tick_back, travel_tick_forward, travel_second_back, travel_second_forward;
// These stop at the stretch's own start and end on the way.
ToolAction travel_to_start, travel_to_end;
// Marks one end of a stretch, then the other, and then clears it.
ToolAction travel_mark;
ToolAction travel_toggle_pause, travel_toggle_loop;

// timeline_bar.c
bool bar_is_shown(const Tools *tools);
// Off the foot of `room`; it takes none while it is hidden.
UiRect bar_take_room(Tools *tools, UiRect *room);
void bar_draw(Tools *tools, UiRect area);

// timeline_mouse.c. A click is any button going down or up.
void bar_click(Tools *tools, const WindowEvent *click);
void bar_drag(Tools *tools, Vec2 pointer);
// Chooses the ticks that the bar covers, after zooming by `wheel` notches.
void bar_fit(Tools *tools, double wheel);

// trails.c
void trails_follow_selection(Tools *tools);
void trails_draw(Tools *tools);

// status.c. A notice is shown for a while, and may have several lines.
void tools_notify(Tools *tools, const char *text);
void tools_draw_status(Tools *tools, UiRect area);

// key_map.c. Returns whether the key is a tool's.
bool tools_press_key(Tools *tools, const WindowEvent *key);
void tools_draw_help(Tools *tools, UiRect area);
