// What Tools is made of, for the files that implement tools.h.
#pragma once

#include "console_panel.h"
#include "inspector_panel.h"
#include "profile_panel.h"
#include "scene.h"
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

struct Tools {
  Session *session;
  Ui ui;
  Viewport viewport;
  Hand hand;

  bool paused;
  int steps_owed;
  int slowdown; // time runs at 1 / 2^slowdown

  bool help_open, debug_view_open, inspector_open, console_open, profile_open;
  bool console_just_opened;
  InspectorPanel *inspector;
  ConsolePanel *console;
  ProfilePanel *profile;
  ObjectId selected; // may be stale

  double first_painted_ms, notice_until_ms;
  int reloads_noticed;
  uint64_t painted_wording; // a hash of the tools' text in the last frame
};

static inline const Scene *tools_scene(const Tools *tools) { return game_scene(tools->session->game); }

// hand.c. A press returns whether it is kept from the game.
bool hand_press(Tools *tools, const WindowEvent *click);
void hand_move(Tools *tools, Vec2 pointer);
void hand_release(Tools *tools, const WindowEvent *click);
// Queues the edit that moves the held body, if there is one.
void hand_drag(Tools *tools, bool at_once);
void hand_draw(Tools *tools);

// status.c
void tools_draw_status(Tools *tools, UiRect area);

// key_map.c. Returns whether the key is a tool's.
bool tools_press_key(Tools *tools, const WindowEvent *key);
void tools_draw_help(Tools *tools, UiRect area);
