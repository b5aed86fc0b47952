// Follows the game's steps and lines, and stops where there is a reason to.
#include <stdio.h>

#include "clock.h"
#include "debugger/debugger_state.h"

static Game *game_of(const Debugger *debugger) { return debugger->session->game; }

static DebugDetail detail_needed(const Debugger *debugger) {
  if (debugger->data.active.count > 0) return DETAIL_INSTRUCTIONS;
  bool needs_lines = debugger->breakpoints.count > 0 || debugger->goal.mode != STEP_MODE_NONE;
  return MAX(needs_lines ? DETAIL_LINES : DETAIL_ERRORS, reversal_detail(debugger));
}

static void send_stopped(Debugger *debugger) {
  static const char *const reasons[] = {[STOP_STEP] = "step",
                                        [STOP_PAUSE] = "pause",
                                        [STOP_ENTRY] = "entry",
                                        [STOP_BREAKPOINT] = "breakpoint",
                                        [STOP_DATA] = "data breakpoint",
                                        [STOP_ERROR] = "exception"};
  const Stop *stop = &debugger->stop;
  if (stop->text[0] && stop->reason != STOP_ERROR) connection_log(&debugger->connection, "%s", stop->text);
  yajl_gen out = message_begin_event("stopped");
  json_put_string(out, "reason", reasons[stop->reason]);
  json_put_integer(out, "threadId", THREAD_ID);
  json_put_boolean(out, "allThreadsStopped", true);
  json_put_string(out, stop->reason == STOP_ERROR ? "text" : "description", stop->text[0] ? stop->text : NULL);
  json_begin_array(out, "hitBreakpointIds");
  array_each (id, debugger->hit_ids) json_put_integer(out, NULL, *id);
  json_end_array(out);
  connection_send(&debugger->connection, out);
}

static void wait_at(Debugger *debugger, const Stop *stop) {
  char title[384];
  if (stop->event && !stop->hides_frames) {
    snprintf(title, sizeof title, "Stopped at %.300s:%d - Perigee", stop->event->file, stop->event->line);
  } else {
    snprintf(title, sizeof title, "Stopped - Perigee");
  }
  debugger->stop = *stop;
  debugger->goal = (StepGoal){0};
  debugger->is_hurrying = false;
  debugger->next_hold_ms = 0;
  debugger_forget_containers(debugger);
  send_stopped(debugger);
  while (debugger->stop.reason) debugger_wait(debugger, title);
  session_notice_saves(debugger->session);
}

void debugger_resume(Debugger *debugger, StepMode mode, StopReason reason) {
  const Stop *stop = &debugger->stop;
  debugger->goal = step_goal_from(mode, stop->reason && !stop->hides_frames ? stop->event : NULL);
  debugger->goal_reason = reason;
  debugger->pause_deadline_ms = INFINITY;
  debugger->stop.reason = STOP_NONE;
  debugger_forget_containers(debugger);
}

static Visit visit_in(Debugger *debugger, int frame) {
  return (Visit){game_of(debugger), debugger->motion == MOTION_FORWARD ? &debugger->connection : NULL, debugger->step,
                 debugger->pass, frame};
}

// Returns why the game should stop at the event, apart from any step that is under way.
static StopReason find_reason(Debugger *debugger, const DebugEvent *event) {
  debugger->hit_ids.count = 0;
  if (event->kind == DEBUG_ERROR) return debugger->ignores_errors || debugger->refuses_failure ? STOP_NONE : STOP_ERROR;
  bool is_line = event->kind == DEBUG_LINE;
  Visit visit = visit_in(debugger, !is_line && event->follows_engine ? NO_FRAME : 0);
  if (is_line) breakpoints_visit(&debugger->breakpoints, debugger->session, event, &visit, &debugger->hit_ids);
  if (!is_line) data_breakpoints_visit(&debugger->data, &visit, &debugger->hit_ids);
  return debugger->hit_ids.count == 0 ? STOP_NONE : is_line ? STOP_BREAKPOINT : STOP_DATA;
}

static void describe_stop(const Debugger *debugger, Stop *stop, const char *error) {
  if (stop->reason == STOP_ERROR) snprintf(stop->text, sizeof stop->text, "%s", error);
  if (stop->reason == STOP_DATA)
    snprintf(stop->text, sizeof stop->text, "%s%s", debugger->data.change,
             stop->hides_frames ? ", outside any script" : "");
  if (stop->reason == STOP_ENTRY && debugger->goal_reason != STOP_ENTRY)
    snprintf(stop->text, sizeof stop->text, "This is the start of the history");
}

static void stop_at_event(Debugger *debugger, const DebugEvent *event, StopReason reason) {
  Stop stop = {
      reason, {debugger->step, event->position}, event, .hides_frames = reason == STOP_DATA && event->follows_engine};
  debugger->has_stopped_at_error |= reason == STOP_ERROR;
  describe_stop(debugger, &stop, event->message);
  wait_at(debugger, &stop);
}

static void stop_after_frame(Debugger *debugger, StopReason reason, const char *error) {
  debugger->due_stop = (Stop){reason, {debugger->session->position - 1, END_OF_STEP}, .hides_frames = true};
  describe_stop(debugger, &debugger->due_stop, error);
  debugger->session->held = true;
}

static void note_candidate(Debugger *debugger, RunPoint point) {
  Reversal *reversal = &debugger->reversal;
  if (run_point_compare(point, reversal->origin) >= 0) return;
  reversal->target = point;
  reversal->has_target = true;
}

// Ends the seek, and returns the reason to give.
static StopReason arrive(Debugger *debugger, StopReason found) {
  const Reversal *reversal = &debugger->reversal;
  reversal_arrive(debugger);
  if (!reversal->is_cancelled && reversal->has_target && debugger->goal.mode == STEP_MODE_NONE && found) return found;
  debugger->hit_ids.count = 0;
  return reversal->is_cancelled ? STOP_PAUSE : reversal->has_target ? STOP_STEP : STOP_ENTRY;
}

// Returns the reason to stop at this point, if there is one. `found` is what would stop a game that is running freely.
static StopReason decide(Debugger *debugger, RunPoint point, StopReason found, bool ends_step) {
  if (debugger->motion == MOTION_FORWARD) return found ? found : ends_step ? debugger->goal_reason : STOP_NONE;
  if (debugger->motion == MOTION_SEEKING)
    return run_point_compare(point, debugger->reversal.target) >= 0 ? arrive(debugger, found) : STOP_NONE;
  if (debugger->goal.mode == STEP_MODE_BACK ? ends_step : found != STOP_NONE) note_candidate(debugger, point);
  return STOP_NONE;
}

static bool is_listening(const Debugger *debugger) {
  return debugger->motion != MOTION_LEAVING && debugger->motion != MOTION_ENDING;
}

static void hear(void *context, const DebugEvent *event) {
  Debugger *debugger = context;
  if (!is_listening(debugger)) return;
  bool ends_step = step_goal_accepts(&debugger->goal, event);
  if (event->kind == DEBUG_COROUTINE_END) return;
  RunPoint point = {debugger->step, event->position};
  bool is_stepping_back = debugger->motion == MOTION_SEARCHING && debugger->goal.mode == STEP_MODE_BACK;
  StopReason reason = decide(debugger, point, is_stepping_back ? STOP_NONE : find_reason(debugger, event), ends_step);
  reversal_pass(debugger, point);
  if (!reason && event->kind == DEBUG_INSTRUCTION) return;
  reason ? stop_at_event(debugger, event, reason) : debugger_poll(debugger);
  game_debug_need_detail(game_of(debugger), detail_needed(debugger));
}

// The timeline also runs steps, to seek, to plot and to play a range again. Those are muted or write no files.
static bool should_follow(const Debugger *debugger) {
  const Session *session = debugger->session;
  if (debugger->motion != MOTION_FORWARD) return is_listening(debugger) && debugger->reversal.is_simulating;
  return !session->muted && !(session->journal && session->journal->drops_writes) && !debugger->is_editing;
}

static bool has_error(const Journal *journal) {
  array_each (run, journal->runs)
    if (run->flags.failed && run->kind != STEP_RELOAD) return true;
  return false;
}

static void before_step(void *context, Session *session, const Step *step) {
  Debugger *debugger = context;
  if (!debugger->session) debugger->is_hurrying = session->replaying && has_error(session->journal);
  debugger->session = session;
  debugger->is_following = should_follow(debugger);
  if (!debugger->is_following) return;
  debugger->step = session->position;
  debugger->pass++;
  debugger->has_stopped_at_error = false;
  debugger->refuses_failure = step->kind == STEP_EDIT && edit_is_undone_on_error(step->edit.kind);
  data_breakpoints_read(&debugger->data, session->game);
  game_debug_listen(session->game, (DebugListener){hear, debugger});
  game_debug_need_detail(session->game, detail_needed(debugger));
}

// Some errors leave no frames to stop in, such as running out of memory.
static void after_step(void *context, const Step *step, StepResult result) {
  Debugger *debugger = context;
  if (!debugger->is_following || !is_listening(debugger)) return;
  bool is_forward = debugger->motion == MOTION_FORWARD;
  if (is_forward && (step->kind == STEP_LOAD || result.reload == RELOAD_APPLIED))
    breakpoints_follow_saves(&debugger->breakpoints, &debugger->connection);
  Visit visit = visit_in(debugger, NO_FRAME);
  debugger->hit_ids.count = 0;
  data_breakpoints_visit(&debugger->data, &visit, &debugger->hit_ids);
  bool missed_error = is_forward && step->kind == STEP_TICK && result.status != GAME_OK &&
                      !debugger->has_stopped_at_error && !debugger->ignores_errors;
  StopReason found = missed_error ? STOP_ERROR : debugger->hit_ids.count > 0 ? STOP_DATA : STOP_NONE;
  // The first line of the history may be in a later step than the first.
  if (debugger->motion == MOTION_SEEKING && !debugger->reversal.has_target) return;
  StopReason reason = decide(debugger, (RunPoint){debugger->step, END_OF_STEP}, found, false);
  if (reason) stop_after_frame(debugger, reason, missed_error ? game_error(game_of(debugger))->message : "");
}

StepObserver debugger_observer(Debugger *debugger) {
  return debugger->launch.no_debug ? (StepObserver){0} : (StepObserver){before_step, after_step, debugger};
}

static void apply_edits_unheard(Debugger *debugger) {
  Session *session = debugger->session;
  bool was_held = session->held;
  session->held = false;
  debugger->is_editing = true;
  session_apply_edits(session);
  debugger->is_editing = debugger->has_queued_edit = false;
  session->held = was_held;
}

const char *debugger_run_statement(Debugger *debugger, int frame, const char *text) {
  Stop *stop = &debugger->stop;
  Session *session = debugger->session;
  if (debugger->motion != MOTION_FORWARD) return "the game cannot be changed while it is going back";
  if (stop->reason && stop->event) {
    if (stop->event->kind == DEBUG_ERROR) return "the error has already happened; step back to change what led to it";
    session_run_statement(session, stop->point.within, frame, text);
  } else {
    session_queue_edit(session, &(GameEdit){.kind = EDIT_STATEMENT, .text = text}, (EditReply){0});
    debugger->has_queued_edit = true;
    if (!stop->reason) return NULL;
    apply_edits_unheard(debugger);
    stop->point.step = session->position - 1;
  }
  data_breakpoints_read(&debugger->data, session->game);
  return NULL;
}

static void make_due_stop(Debugger *debugger) {
  Stop stop = debugger->due_stop;
  debugger->due_stop.reason = STOP_NONE;
  debugger->host.show(debugger->host.context);
  wait_at(debugger, &stop);
  if (debugger->motion == MOTION_FORWARD) debugger->session->held = false;
}

// A step or a pause ends at the next line, but there may be none to come.
static bool waits_in_vain(const Debugger *debugger) {
  if (debugger->goal.mode == STEP_MODE_NONE || !debugger->host.is_running(debugger->host.context)) return false;
  return !session_can_tick(debugger->session) || clock_ms() > debugger->pause_deadline_ms;
}

static void hurry(Debugger *debugger) {
  Session *session = debugger->session;
  debugger->is_hurrying = session->replaying && session_can_tick(session) && !debugger->ignores_errors;
  if (!debugger->is_hurrying) return;
  int count;
  session_tick(session);
  game_take_audio(session->game, &count);
  game_take_rumbles(session->game, &count);
  debugger_hold(debugger, "Playing to the error - Perigee");
}

bool debugger_between_frames(Debugger *debugger) {
  for (;;) {
    debugger_poll(debugger);
    if (debugger->motion == MOTION_ENDING) return false;
    if (debugger->motion == MOTION_LEAVING) {
      reversal_run(debugger);
      if (debugger->motion == MOTION_SEEKING) stop_after_frame(debugger, arrive(debugger, STOP_NONE), "");
    } else if (debugger->due_stop.reason) {
      make_due_stop(debugger);
    } else if (debugger->has_queued_edit) {
      apply_edits_unheard(debugger);
    } else if (waits_in_vain(debugger)) {
      debugger->hit_ids.count = 0;
      stop_after_frame(debugger, debugger->goal_reason, "");
    } else if (debugger->is_hurrying) {
      hurry(debugger);
    } else {
      return true;
    }
  }
}
