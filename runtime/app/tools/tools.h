// Everything that the runtime shows over a game, and the keys and mouse that work it. The tools live outside the
// simulation: they read it, and change it only by queueing edits on the session.
#pragma once

#include "session/session.h"
#include "window.h"

typedef struct Tools Tools;

Tools *tools_create(Session *session, const Window *window);
void tools_destroy(Tools *tools);

// Stops the game with its scene as the files describe it, and shows the editing tools.
void tools_open_editor(Tools *tools);

// Acts on the events that are meant for the tools, and passes the rest to the session.
void tools_read_input(Tools *tools, const WindowState *shown, const WindowEvents *events);

// What a button outside the window can ask for.
typedef struct ToolCommand {
  enum { TOOL_TOGGLE_PAUSE, TOOL_SEEK, TOOL_SAVE_RECORDING } kind;
  int64_t tick; // to seek
} ToolCommand;

// It is ignored while the editor is open. Do not call it while a frame is being drawn.
void tools_obey(Tools *tools, ToolCommand command);

// Simulated seconds for each real one; 0 while the user or an error has paused the game.
double tools_speed(const Tools *tools);
// Whether the user has asked for a single tick since the last call.
bool tools_take_step(Tools *tools);
// Samples the plots, and applies the edit of a drag that is under way.
void tools_before_tick(Tools *tools);

// Paints the game, `blend` of the way from its previous tick, and the tools over it. With no window it only keeps the
// tools up to date. While `idle`, it paints only if the tools' text has changed since the last frame.
void tools_paint(Tools *tools, Window *window_or_null, double blend, double now_ms, bool idle);
