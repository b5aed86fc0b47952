// The web page that the program runs in. Only the build for browsers defines these functions, so every call to one is
// behind a test of IN_BROWSER.
#pragma once

#include <stdbool.h>

#ifdef __EMSCRIPTEN__
#define IN_BROWSER true
#else
#define IN_BROWSER false
#endif

// Gives control back to the page, which calls `frame` at each refresh of the display. The callers' frames stay on the
// stack, so `context` may point into them.
_Noreturn void browser_run_frames(void (*frame)(void *context), void *context);
// Ends those calls, and tells the page that the game is over.
void browser_end(int status);

// A browser may put this off until the player's next click or key.
void browser_set_fullscreen(bool wanted);
// The pixels are RGBA, in rows from the top.
void browser_set_icon(const void *pixels, int width, int height);
// False until the player has clicked or pressed a key.
bool browser_allows_sound(void);
// Asks the page to keep a file that has been written, for the next visit. The path is within the folder of saves.
void browser_keep_save(const char *path);

// Both are for the page to show. An empty message says that there is no error any more.
void browser_report_error(const char *file, int line, const char *message, const char *traceback);
void browser_report_timeline(double now, double first, double last, double tick_seconds, bool is_paused);
