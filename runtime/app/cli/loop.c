#include "cli/loop.h"

#include <stdlib.h>

#include "audio_device.h"
#include "cli/pacer.h"
#include "cli/terminal_console.h"
#include "clock.h"
#include "heap.h"
#include "interrupt.h"
#include "report.h"

// The share of the display's refresh interval after which the next frame is due. It limits the frame rate where there
// is no vertical sync, and is less than 1 so that no refresh is missed where there is.
#define FRAME_INTERVAL_SHARE 0.9
// After this long with no tick or input the loop is idle, and repaints only at this interval.
#define IDLE_PAINT_MS 250.0

struct Loop {
  Session *session;
  LoopMode mode;
  double previous_ms; // when the last frame began; NAN before the first, and after loop_hold
  Pacer pacer;
  double tick_cost_ms; // in the last frame that had ticks
  bool was_stopped;
  TerminalConsole terminal; // read only when headless

  Window *window; // NULL when headless, which leaves the rest unused
  WindowState shown;
  WindowEvents events;
  WindowEvents held_releases; // of keys and buttons, during loop_hold
  Tools *tools;
  AudioDevice *audio;
  double active_ms, painted_ms; // when something last happened, and when the window was last painted
};

static double tick_ms(const Loop *loop) { return game_tick_seconds(loop->session->game) * 1000; }

static void read_input(Loop *loop) {
  loop->events.count = 0;
  array_each (release, loop->held_releases) array_push(HEAP, loop->events, *release);
  loop->held_releases.count = 0;
  bool was_closed = loop->shown.close_requested;
  loop->shown = window_poll(loop->window, &loop->events);
  loop->shown.close_requested |= was_closed;
  tools_read_input(loop->tools, &loop->shown, &loop->events);
}

static double speed(const Loop *loop) {
  if (loop->tools) return tools_speed(loop->tools);
  return session_is_stopped(loop->session) ? 0 : 1;
}

static void tick(Loop *loop) {
  if (loop->tools) {
    tools_before_tick(loop->tools);
  } else {
    WindowSettings window = scene_window_settings(game_scene(loop->session->game));
    loop->session->input.ui_width = window_settings_width(&window);
  }
  session_tick(loop->session);
}

static void build_draw_list(Session *session) {
  double start_ms = clock_thread_ms();
  game_draw_list(session->game);
  stats_add_list(&session->stats, clock_thread_ms() - start_ms);
}

static void run_due_ticks(Loop *loop, double elapsed_ms) {
  int due = pacer_advance(&loop->pacer, elapsed_ms, tick_ms(loop), loop->tick_cost_ms);
  double start_ms = clock_ms();
  for (int done = 1; done <= due && session_can_tick(loop->session) && !interrupt_requested(); done++) {
    tick(loop);
    if (isnan(loop->previous_ms)) return; // The debugger has stopped in it, and a file may have been saved since.
    // The picture is interpolated between the last two ticks, so only their draw lists are needed.
    if (loop->window && done >= due - 1) build_draw_list(loop->session);
    loop->tick_cost_ms = (clock_ms() - start_ms) / done;
  }
}

static bool is_idle(const Loop *loop, double now_ms) { return now_ms >= loop->active_ms + IDLE_PAINT_MS; }

static void paint(Loop *loop, double now_ms) {
  double blend = speed(loop) > 0 ? pacer_blend(&loop->pacer, tick_ms(loop)) : 1;
  tools_paint(loop->tools, loop->shown.visible ? loop->window : NULL, blend, now_ms, is_idle(loop, now_ms));
  loop->painted_ms = now_ms;
}

static void play_sounds(Loop *loop) {
  int count;
  const AudioCommand *commands = game_take_audio(loop->session->game, &count);
  if (loop->audio) audio_device_update(loop->audio, game_scene(loop->session->game), commands, count, speed(loop) == 0);
}

static void rumble_pads(Loop *loop) {
  int count;
  const Rumble *rumbles = game_take_rumbles(loop->session->game, &count);
  for (int i = 0; loop->window && i < count; i++) window_rumble(loop->window, rumbles[i]);
}

static void report_pause(Loop *loop) {
  bool stopped = session_is_stopped(loop->session);
  if (session_in_past(loop->session) || loop->session->held || loop->session->project->packed) return;
  if (stopped && !loop->was_stopped && !session_finished(loop->session)) report("paused until a script is saved");
  loop->was_stopped = stopped;
}

// Returns how long after its start the next frame should begin.
static double run_real_time_frame(Loop *loop, double now_ms, double elapsed_ms) {
  loop->window ? read_input(loop) : terminal_console_poll(&loop->terminal);
  bool saved = session_apply_saves(loop->session, now_ms);
  bool edited = session_apply_edits(loop->session);
  bool running = speed(loop) > 0;
  if (running) run_due_ticks(loop, elapsed_ms * speed(loop));
  if (loop->tools && tools_take_step(loop->tools) && session_can_tick(loop->session)) tick(loop);
  play_sounds(loop);
  rumble_pads(loop);
  report_pause(loop);
  if (loop->window) {
    if (running || saved || edited || loop->shown.damaged || loop->events.count > 0) loop->active_ms = now_ms;
    if (!is_idle(loop, now_ms) || now_ms > loop->painted_ms + IDLE_PAINT_MS) paint(loop, now_ms);
    return loop->shown.frame_ms * FRAME_INTERVAL_SHARE;
  }
  double to_next_tick = running ? pacer_ms_to_next_tick(&loop->pacer, tick_ms(loop)) : INFINITY;
  return MIN(to_next_tick, FILE_WATCHER_INTERVAL_MS);
}

double loop_frame(Loop *loop, double now_ms) {
  double elapsed_ms = isnan(loop->previous_ms) ? 0 : now_ms - loop->previous_ms;
  loop->previous_ms = now_ms;
  if (loop->mode != LOOP_UNPACED) return now_ms + run_real_time_frame(loop, now_ms, elapsed_ms);
  tick(loop);
  play_sounds(loop);
  rumble_pads(loop);
  return now_ms;
}

// Presses are dropped. Releases are kept for the next frame, so that no key stays down in the game.
void loop_hold(Loop *loop, const char *title) {
  loop->previous_ms = NAN; // The time at a stop is not caught up.
  if (!loop->window) return;
  WindowEvents events = {0};
  loop->shown.close_requested |= window_poll(loop->window, &events).close_requested;
  array_each (event, events)
    if (!event->down && event->kind != EVENT_TEXT && event->kind != EVENT_WHEEL)
      array_push(HEAP, loop->held_releases, *event);
  array_free(HEAP, events);
  audio_device_update(loop->audio, game_scene(loop->session->game), NULL, 0, true);
  window_repeat_picture(loop->window, title);
  loop->active_ms = clock_ms();
}

void loop_show(Loop *loop, double now_ms) {
  if (!loop->window) return;
  tools_paint(loop->tools, loop->window, 1, now_ms, false);
  window_present(loop->window);
}

void loop_obey(Loop *loop, ToolCommand command, double now_ms) {
  tools_obey(loop->tools, command);
  loop->active_ms = now_ms;
}

bool loop_is_paused(const Loop *loop) { return speed(loop) == 0; }
bool loop_is_closing(const Loop *loop) { return interrupt_requested() || loop->shown.close_requested; }

bool loop_is_running(const Loop *loop) {
  if (loop_is_closing(loop)) return false;
  return loop->mode == LOOP_UNPACED ? session_can_tick(loop->session) : !session_finished(loop->session);
}

Loop *loop_create(Session *session, LoopMode mode, Window *window, double now_ms) {
  Loop *loop = heap_alloc(sizeof *loop);
  *loop = (Loop){.session = session, .mode = mode, .previous_ms = NAN, .window = window, .active_ms = now_ms};
  terminal_console_open(&loop->terminal, session);
  if (window) {
    loop->tools = tools_create(session, window);
    if (mode == LOOP_EDITING) tools_open_editor(loop->tools);
    loop->audio = audio_device_create();
    // The first tick needs a painted view, to turn the mouse's position into world coordinates.
    read_input(loop);
    paint(loop, now_ms);
  }
  return loop;
}

void loop_destroy(Loop *loop) {
  terminal_console_close(&loop->terminal);
  if (loop->tools) tools_destroy(loop->tools);
  if (loop->audio) audio_device_destroy(loop->audio);
  array_free(HEAP, loop->events);
  array_free(HEAP, loop->held_releases);
  free(loop);
}
