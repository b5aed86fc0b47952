// Follows the game's steps and lines, and decides where to stop.
#include "debugger/debugger_state.h"

static Game *game_of(const Debugger *debugger) { return debugger->session->game; }

static DebugDetail detail_needed(const Debugger *debugger) {
  if (debugger->data.active.count > 0) return DETAIL_INSTRUCTIONS;
  bool needs_lines = debugger->breakpoints.count > 0 || debugger->goal.mode != STEP_MODE_NONE;
  return MAX(needs_lines ? DETAIL_LINES : DETAIL_ERRORS, reversal_detail(debugger));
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

static void note_candidate(Debugger *debugger, RunPoint point) {
  Reversal *reversal = &debugger->reversal;
  if (run_point_compare(point, reversal->origin) >= 0) return;
  reversal->target = point;
  reversal->has_target = true;
}

// Returns the reason to stop at this point, if there is one. `found` is what would stop a game that is running freely.
static StopReason decide(Debugger *debugger, RunPoint point, StopReason found, bool ends_step) {
  if (debugger->motion == MOTION_FORWARD) return found ? found : ends_step ? debugger->goal_reason : STOP_NONE;
  if (debugger->motion == MOTION_SEEKING)
    return run_point_compare(point, debugger->reversal.target) >= 0 ? reversal_arrive(debugger, found) : STOP_NONE;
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
  is_listening(debugger) ? game_debug_need_detail(game_of(debugger), detail_needed(debugger))
                         : game_debug_stop_listening(game_of(debugger));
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
