// Plays a game in a web page, which owns the event loop. Only the build for browsers links this.
#pragma once

#include "cli/loop.h"

// Runs a frame at each refresh of the display, and keeps the page told of errors and of the timeline.
_Noreturn void page_play(Loop *loop, Session *session, Window *window);

// The page's own buttons call these. Each takes effect in the next frame.
void page_toggle_pause(void);
void page_seek(double tick);
void page_save_recording(void);
