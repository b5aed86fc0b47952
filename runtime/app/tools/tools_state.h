// What Tools is made of, for the files that implement tools.h.
#pragma once

#include "console_panel.h"
#include "inspector_panel.h"
#include "profile_panel.h"
#include "tools.h"
#include "viewport.h"

struct Tools {
  Session *session;
  Ui ui;
  Viewport viewport;

  bool paused;
  int steps_owed;
  int slowdown; // time runs at 1 / 2^slowdown

  bool help_open, debug_view_open, inspector_open, console_open, profile_open;
  bool console_just_opened;
  InspectorPanel *inspector;
  ConsolePanel *console;
  ProfilePanel *profile;
  ObjectId selected; // may be stale
};

// key_map.c. Returns whether the key is a tool's.
bool tools_press_key(Tools *tools, const WindowEvent *key);
void tools_draw_help(Tools *tools, UiRect area);
