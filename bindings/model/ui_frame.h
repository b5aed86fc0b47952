// What the widgets of `UI` leave to be drawn once every drawUI has run. It is in the Lua arena.
#pragma once

#include "canvas.h"

typedef struct UiFrame {
  Canvas *canvas;
  RegistryKey library; // the table that the files of scripts/lib/ui/ share, or false until a script first uses `UI`
  RegistryKey finish;  // the function that lays out and draws this tick's widgets
  bool is_pending;     // that function has yet to be called
  bool is_finishing;   // it is running
} UiFrame;

// Draws the widgets, if any are waiting, and reports a script's error instead of raising it.
void ui_frame_finish(lua_State *L, UiFrame *frame);
