#include "loop.h"

#include "interrupt.h"
#include "machine.h"
#include "overlay.h"
#include "pacer.h"
#include "report.h"

// Where painting does not wait for the display, we sleep instead. Waking early never costs a frame where it does.
#define FRAME_SHARE_TO_SLEEP 0.9

typedef struct Loop {
  Session *session;
  Pacer pacer;
  double tick_cost_ms; // in the last frame that had ticks
  bool was_stopped;

  Window *window; // NULL when headless, which leaves the rest unused
  WindowState shown;
  Bounds view; // the part of the world in the last picture
  DrawList overlay;
} Loop;

void loop_flat_out(Session *session) {
  while (session_can_tick(session) && !interrupt_requested()) session_tick(session);
}

static double tick_ms(const Loop *loop) { return game_tick_seconds(loop->session->game) * 1000; }

static void read_input(Loop *loop) {
  Session *session = loop->session;
  loop->shown = window_poll(loop->window, &session->buttons);
  if (session->state != SESSION_RUNNING) button_queue_drain(&session->buttons, &session->input);

  Vec2 pointer = loop->shown.pointer;
  double metres_per_unit = (loop->view.max.y - loop->view.min.y) / UI_HEIGHT;
  session->input.pointer = pointer;
  session->input.ui_width = loop->shown.ui_width;
  session->input.mouse =
      (Vec2){loop->view.min.x + pointer.x * metres_per_unit, loop->view.max.y - pointer.y * metres_per_unit};
}

static void run_due_ticks(Loop *loop, double elapsed_ms) {
  int due = pacer_advance(&loop->pacer, elapsed_ms, tick_ms(loop), loop->tick_cost_ms);
  double start_ms = clock_ms();
  for (int done = 1; done <= due && session_can_tick(loop->session) && !interrupt_requested(); done++) {
    session_tick(loop->session);
    // The picture moves between the last two ticks, so only theirs are completed.
    if (loop->window && done >= due - 1) game_draw_list(loop->session->game);
    loop->tick_cost_ms = (clock_ms() - start_ms) / done;
  }
}

static void paint(Loop *loop) {
  const DrawList *scene = game_draw_list(loop->session->game);
  double blend = loop->session->state == SESSION_RUNNING ? pacer_blend(&loop->pacer, tick_ms(loop)) : 1;
  loop->view = draw_view_bounds(&scene->view, blend, loop->shown.ui_width / UI_HEIGHT);
  if (!loop->shown.visible) return;
  overlay_draw(&loop->overlay, loop->session, loop->shown.ui_width);
  window_paint(loop->window, scene, blend, &loop->overlay);
}

static void announce_stop(Loop *loop) {
  bool stopped = loop->session->state != SESSION_RUNNING;
  if (stopped && !loop->was_stopped && !session_finished(loop->session)) report("paused until a script is saved");
  loop->was_stopped = stopped;
}

// Returns how long after its start the next frame should begin.
static double run_frame(Loop *loop, double now_ms, double elapsed_ms) {
  if (loop->window) read_input(loop);
  bool saved = session_apply_saves(loop->session, now_ms);
  bool edited = session_apply_edits(loop->session);
  bool running = loop->session->state == SESSION_RUNNING;
  if (running) run_due_ticks(loop, elapsed_ms);
  announce_stop(loop);
  if (loop->window) {
    if (running || saved || edited || loop->shown.damaged) paint(loop);
    return loop->shown.frame_ms * FRAME_SHARE_TO_SLEEP;
  }
  double to_next_tick = running ? pacer_ms_to_next_tick(&loop->pacer, tick_ms(loop)) : INFINITY;
  return MIN(to_next_tick, FILE_WATCHER_INTERVAL_MS);
}

void loop_real_time(Session *session, Window *window_or_null) {
  Loop loop = {.session = session, .window = window_or_null};
  if (loop.window) { // The first tick needs a picture for the mouse to point into.
    read_input(&loop);
    paint(&loop);
  }
  double previous_ms = clock_ms();
  while (!session_finished(session) && !loop.shown.close_requested && !interrupt_requested()) {
    double now_ms = clock_ms();
    double next_ms = now_ms + run_frame(&loop, now_ms, now_ms - previous_ms);
    previous_ms = now_ms;
    machine_sleep(next_ms - clock_ms());
  }
  draw_list_free(&loop.overlay);
}
