#include "cli/run.h"

#include <inttypes.h>

#include "browser.h"
#include "cli/loop.h"
#include "cli/page.h"
#include "clock.h"
#include "debugger/debugger.h"
#include "file.h"
#include "file_path.h"
#include "interrupt.h"
#include "pack/pack.h"
#include "report.h"
#include "screenshot.h"
#include "session/recording/recorder.h"
#include "session/recording/replay.h"
#include "standard_streams.h"
#include "thread.h"

// When there is no display, a game runs for this long and saves a screenshot.
enum { NO_DISPLAY_SECONDS = 10 };
#define NO_DISPLAY_SCREENSHOT "perigee-screenshot.png"

static bool check_written(const char *path, const char *problem) {
  if (problem) report("cannot write %s: %s", path, problem);
  return !problem;
}

// Checks an output path before the run, so that a long run does not end by losing its results.
static bool check_writable(const Options *options, const char *path) {
  const char *played = pack_is_present() ? path_of_own_executable() : options->paths.items[0];
  if (path && file_is_same(path, played)) return check_written(path, "it is what is being played");
  return !path || check_written(path, os_error_text(file_check_writable(path)));
}

static bool save_stats(const Session *session, const Options *options) {
  FILE *file = fopen(options->stats_path, "wb");
  if (file) stats_write_json(&session->stats, session->game, &options->game, file);
  return check_written(options->stats_path, os_error_text(file ? file_close(file) : os_last_error()));
}

// A replay draws at the width of the window that it was recorded in.
static double drawn_width(const Session *session) {
  int ticks = session->replaying ? journal_ticks_before(session->journal, session->position) : 0;
  if (ticks == 0) return session->input.ui_width;
  return journal_step(session->journal, journal_position_of_tick(session->journal, ticks - 1)).input.ui_width;
}

// The picture is as high as the window would open, and a screen with no fixed shape is as wide as it was last drawn.
static Vec2 screenshot_size(const Session *session, const WindowSettings *window) {
  enum { MAX_WIDTH = 8192 };
  Vec2 size = window_settings_size(window);
  bool was_drawn = session->replaying || session->stats.ticks > 0;
  if (window->aspect == 0 && window->resolution.y == 0 && was_drawn)
    size.x = CLAMP(round(drawn_width(session) * size.y / SCREEN_HEIGHT), 1, MAX_WIDTH);
  return size;
}

static int save_screenshot(Session *session, const char *path) {
  WindowSettings window = scene_window_settings(game_scene(session->game));
  Vec2 size = screenshot_size(session, &window);
  Bounds screen = window_settings_screen(&window, size);
  game_cull_draw_list(session->game, (screen.max.x - screen.min.x) / (screen.max.y - screen.min.y));
  bool shader_failed = false;
  if (!check_written(path, screenshot_save(game_draw_list(session->game), size, path, &shader_failed)))
    return STATUS_BAD_USAGE;
  return shader_failed ? STATUS_SCRIPT_ERROR : STATUS_OK;
}

// Returns the exit status.
static int write_results(Session *session, const Options *options) {
  if (session->state == SESSION_UNLOADED) return session_exit_status(session);
  bool written = !game_has_lost_write(session->game);
  if (options->stats_path) written &= save_stats(session, options);
  int status = options->screenshot_path ? save_screenshot(session, options->screenshot_path) : STATUS_OK;
  if (session->trace) written &= trace_finish(session->trace, session->game);
  if (options->hash) {
    game_end_output_line(session->game);
    standard_output_print("hash %016" PRIx64 "\n", game_hash(session->game));
  }
  if (!written) return STATUS_BAD_USAGE;
  return status != STATUS_OK ? status : session_exit_status(session);
}

static bool hold_loop(void *loop, const char *title) {
  loop_hold(loop, title);
  return !loop_is_closing(loop);
}

static void show_loop(void *loop) { loop_show(loop, clock_ms()); }
static bool check_loop(void *loop) { return loop_is_running(loop); }

static void run_loop(Session *session, Debugger *debugger, LoopMode mode, Window *window) {
  Loop *loop = loop_create(session, mode, window, clock_ms());
  if (window) window_present(window);
  if (IN_BROWSER && window) page_play(loop, session, window);
  if (debugger) debugger_set_host(debugger, (DebugHost){hold_loop, show_loop, check_loop, loop});
  while ((!debugger || debugger_between_frames(debugger)) && loop_is_running(loop)) {
    double next_ms = loop_frame(loop, clock_ms());
    if (window) window_present(window);
    thread_sleep(next_ms - clock_ms());
  }
  if (debugger) debugger_set_host(debugger, (DebugHost){0});
  loop_destroy(loop);
}

static void play_without_display(Session *session, Options *options, const char *problem) {
  if (session->state == SESSION_UNLOADED && !options->debugger) return;
  if (options->command == COMMAND_REPLAY || options->debugger) {
    report("%s; playing it headless", problem);
    run_loop(session, options->debugger, LOOP_UNPACED, NULL);
    return;
  }
  if (!options->screenshot_path) {
    options->screenshot_path = NO_DISPLAY_SCREENSHOT;
    // A downloaded game could hold a link of that name, which must not be written through.
    file_remove(NO_DISPLAY_SCREENSHOT);
  }
  if (options->ticks == NO_TICK_LIMIT) {
    session->seconds_limit = NO_DISPLAY_SECONDS;
    report("%s; running %d simulated seconds and saving %s", problem, NO_DISPLAY_SECONDS, options->screenshot_path);
  } else {
    report("%s; running %" PRId64 " ticks and saving %s", problem, options->ticks, options->screenshot_path);
  }
  run_loop(session, options->debugger, LOOP_UNPACED, NULL);
}

// Returns false if there is no display, and running headless would be of no use.
static bool play_in_window(Session *session, Options *options) {
  const char *problem;
  WindowSettings settings = scene_window_settings(game_scene(session->game));
  Window *window = window_open(session->project->title, &settings, &problem);
  if (!window && IN_BROWSER) {
    report("%s", problem);
    return false;
  }
  if (!window && (session->project->packed || options->edit)) {
    report("%s; %s needs a desktop to open its window on", problem, options->edit ? "the editor" : "this game");
    return false;
  }
  if (!window) {
    play_without_display(session, options, problem);
    return true;
  }
  run_loop(session, options->debugger, options->edit ? LOOP_EDITING : LOOP_REAL_TIME, window);
  window_close(window);
  return true;
}

static int play(Session *session, Options options) {
  if (!options.headless) {
    if (!play_in_window(session, &options)) return STATUS_BAD_USAGE;
  } else if (options.watch) {
    run_loop(session, options.debugger, LOOP_REAL_TIME, NULL);
  } else {
    run_loop(session, options.debugger, LOOP_UNPACED, NULL);
  }
  interrupt_acknowledge();
  return write_results(session, &options);
}

static int open_and_play(const Options *options, const Project *project, Journal *journal, Trace *trace) {
  Session session;
  StepObserver observer = options->debugger ? debugger_observer(options->debugger) : (StepObserver){0};
  size_t history_bytes = options->headless && !observer.before ? 0 : options->history_bytes;
  SessionOptions settings = {options->game, options->ticks, history_bytes,
                             journal,       observer,       .is_editable = !options->headless && !project->packed};
  bool opened = session_open(&session, project, settings);
  session.trace = trace;
  if (options->headless && session.timeline) session_economize(&session);
  if (options->debugger) debugger_set_session(options->debugger, &session);
  int status = opened ? play(&session, *options) : STATUS_BAD_USAGE;
  if (options->record_path) session_add_checkpoint(&session);
  if (options->debugger) debugger_set_session(options->debugger, NULL);
  session_close(&session);
  return status;
}

static int play_recorded(const Options *options, const Project *project, Trace *trace) {
  Journal *journal = journal_create(project->scene);
  Recorder recorder;
  recorder_open(&recorder, options->record_path, &options->game, journal);
  int status = open_and_play(options, project, journal, trace);
  if (!recorder_close(&recorder)) status = STATUS_BAD_USAGE;
  journal_destroy(journal);
  return status;
}

static int run_project(const Options *options, Trace *trace) {
  Project project;
  if (!project_locate(&project, options->paths.items[0])) return STATUS_BAD_USAGE;
  int status =
      options->record_path ? play_recorded(options, &project, trace) : open_and_play(options, &project, NULL, trace);
  project_free(&project);
  return status;
}

static int run_replay(Options options, Trace *trace) {
  Replay replay;
  int status = STATUS_BAD_USAGE;
  if (replay_open(&replay, options.paths.items[0], options.with_path)) {
    options.game = recording_options(&replay.recording, options.game);
    status = open_and_play(&options, &replay.project, replay.recording.journal, trace);
    if (status != STATUS_BAD_USAGE && !verifier_accepts(&replay.verifier)) status = STATUS_SCRIPT_ERROR;
  }
  replay_close(&replay);
  return status;
}

int run_command(const Options *options) {
  if ((options->record_path && !recorder_accepts_path(options->record_path)) ||
      !check_writable(options, options->stats_path) || !check_writable(options, options->screenshot_path) ||
      !check_writable(options, options->trace_path) || !check_writable(options, options->record_path))
    return STATUS_BAD_USAGE;
  Trace *trace = NULL;
  if (options->trace_path && !(trace = trace_create(options->trace_path, options->traced.items, options->traced.count)))
    return STATUS_BAD_USAGE;
  int status = options->command == COMMAND_REPLAY ? run_replay(*options, trace) : run_project(options, trace);
  trace_destroy(trace);
  return status;
}

int run_packed(const Options *options) {
  Pack pack;
  int status = STATUS_BAD_USAGE;
  if (pack_open(&pack) && check_writable(options, options->screenshot_path)) {
    Disk disk = pack_disk(&pack);
    Project project = {.folder = "", .scene = (char *)pack.scene, .title = (char *)pack.name, .packed = &disk};
    status = open_and_play(options, &project, NULL, NULL);
  }
  pack_close(&pack);
  return status;
}
