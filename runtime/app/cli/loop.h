// The main loop, as one frame that its caller repeats. A frame never sleeps or waits, so it can also be called by a
// host that owns the event loop, as a browser does.
#pragma once

#include "session/session.h"
#include "tools/tools.h"
#include "window.h"

typedef enum LoopMode {
  LOOP_UNPACED,   // one tick in each frame, and the first error ends it; it has no window
  LOOP_REAL_TIME, // ticks follow the clock, saves are applied, and an error pauses the game until the next save
  LOOP_EDITING,   // the same, in a window that opens with the editor
} LoopMode;

typedef struct Loop Loop;

// `window` is NULL when headless. Times are on any one monotonic clock.
Loop *loop_create(Session *session, LoopMode mode, Window *window, double now_ms);
void loop_destroy(Loop *loop);

// Whether the window has been closed or the process has been interrupted.
bool loop_is_closing(const Loop *loop);
// False once the session has finished, the window has been closed or the process has been interrupted.
bool loop_is_running(const Loop *loop);
// Whether the user, an error or the end of a replay keeps ticks from running.
bool loop_is_paused(const Loop *loop);
// For a loop with a window, between frames.
void loop_obey(Loop *loop, ToolCommand command, double now_ms);
// For a game that is stopped in the middle of a frame. Keeps the window and its last picture alive, under that title,
// without running or reading anything of the game's. It presents by itself.
void loop_hold(Loop *loop, const char *title);
// Paints and presents the game as it is now, between two steps.
void loop_show(Loop *loop, double now_ms);
// Reads input, runs the ticks that are due and paints, but leaves window_present to the caller. Returns the time at
// which the next frame should begin.
double loop_frame(Loop *loop, double now_ms);
