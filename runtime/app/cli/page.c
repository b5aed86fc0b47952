#include "cli/page.h"

#include "browser.h"
#include "clock.h"
#include "hash.h"
#include "tools/error_panel.h"

// A page has one game.
static struct {
  Loop *loop;
  Session *session;
  Window *window;
  ARRAY(ToolCommand) commands;
  uint64_t reported_error; // a hash
} page;

void page_toggle_pause(void) { array_push(HEAP, page.commands, {.kind = TOOL_TOGGLE_PAUSE}); }
void page_save_recording(void) { array_push(HEAP, page.commands, {.kind = TOOL_SAVE_RECORDING}); }

// A slider moves more often than there are frames, and only its last place matters.
void page_seek(double tick) {
  if (page.commands.count > 0 && array_last(page.commands).kind == TOOL_SEEK) page.commands.count--;
  array_push(HEAP, page.commands, {TOOL_SEEK, (int64_t)tick});
}

static void report_error(void) {
  GameError error;
  if (!error_to_show(page.session, page.window, &error)) error = (GameError){"", 0, "", "", ""};
  uint64_t hash = hash_bytes((uint64_t)error.line, error.file, strlen(error.file));
  hash = hash_bytes(hash, error.message, strlen(error.message));
  if (hash != page.reported_error) browser_report_error(error.file, error.line, error.message, error.traceback);
  page.reported_error = hash;
}

static void report_timeline(void) {
  const Timeline *timeline = page.session->timeline;
  if (!timeline || page.session->state == SESSION_UNLOADED) return;
  browser_report_timeline((double)timeline_now(timeline), (double)timeline_first(timeline),
                          (double)timeline_last(timeline), game_tick_seconds(page.session->game),
                          loop_is_paused(page.loop));
}

static void run_frame(void *unused) {
  (void)unused;
  array_each (command, page.commands) loop_obey(page.loop, *command, clock_ms());
  page.commands.count = 0;
  loop_frame(page.loop, clock_ms());
  window_present(page.window);
  report_error();
  report_timeline();
  if (loop_is_running(page.loop)) return;
  loop_destroy(page.loop); // That ends the sound.
  browser_end(session_exit_status(page.session));
}

void page_play(Loop *loop, Session *session, Window *window) {
  page.loop = loop;
  page.session = session;
  page.window = window;
  browser_run_frames(run_frame, NULL);
}
