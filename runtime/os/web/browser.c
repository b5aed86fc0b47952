// `Module.host` is the object that scripts/web/player/runtime.js describes. EM_ASM would read a bool as a pointer,
// so each is passed as an int.
#include "browser.h"

#include <emscripten.h>
#include <emscripten/html5.h>

// This release of SDL calls these without saying so.
EM_JS_DEPS(sdl, "$autoResumeAudioContext,$dynCall,$stringToUTF8,$UTF8ToString")

void browser_run_frames(void (*frame)(void *context), void *context) {
  // SDL's handler is of no use here, and Emscripten throws an exception at the 64-bit pointer that it returns.
  emscripten_set_beforeunload_callback(NULL, NULL);
  emscripten_set_main_loop_arg(frame, context, 0, true);
  __builtin_unreachable();
}

void browser_end(int status) {
  emscripten_cancel_main_loop();
  EM_ASM(Module.host.onEnd($0), status);
}

void browser_set_fullscreen(bool wanted) { EM_ASM(Module.host.setFullscreen(Boolean($0)), (int)wanted); }
bool browser_allows_sound(void) { return EM_ASM_INT(return Module.host.allowsSound()); }
void browser_keep_save(const char *path) { EM_ASM(Module.host.onSave(UTF8ToString($0)), path); }

void browser_set_icon(const void *pixels, int width, int height) {
  EM_ASM(Module.host.setIcon(HEAPU8.slice($0, $0 + 4 * $1 * $2), $1, $2), pixels, width, height);
}

void browser_report_error(const char *file, int line, const char *message, const char *traceback) {
  EM_ASM(Module.host.onError(UTF8ToString($0), $1, UTF8ToString($2), UTF8ToString($3)), file, line, message, traceback);
}

void browser_report_timeline(double now, double first, double last, double tick_seconds, bool is_paused) {
  EM_ASM(Module.host.onTimeline($0, $1, $2, $3, Boolean($4)), now, first, last, tick_seconds, (int)is_paused);
}
