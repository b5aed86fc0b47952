// Stopping the game, inside a step or between two, and letting it go on.
#include <stdio.h>

#include "clock.h"
#include "debugger/debugger_state.h"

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

static void describe_stop(const Debugger *debugger, Stop *stop, const char *error) {
  if (stop->reason == STOP_ERROR) snprintf(stop->text, sizeof stop->text, "%s", error);
  if (stop->reason == STOP_DATA)
    snprintf(stop->text, sizeof stop->text, "%s%s", debugger->data.change,
             stop->hides_frames ? ", outside any script" : "");
  if (stop->reason == STOP_ENTRY && debugger->goal_reason != STOP_ENTRY)
    snprintf(stop->text, sizeof stop->text, "This is the start of the history");
}

void stop_at_event(Debugger *debugger, const DebugEvent *event, StopReason reason) {
  Stop stop = {
      reason, {debugger->step, event->position}, event, .hides_frames = reason == STOP_DATA && event->follows_engine};
  debugger->has_stopped_at_error |= reason == STOP_ERROR;
  describe_stop(debugger, &stop, event->message);
  wait_at(debugger, &stop);
}

void stop_after_frame(Debugger *debugger, StopReason reason, const char *error) {
  debugger->due_stop = (Stop){reason, {debugger->session->position - 1, END_OF_STEP}, .hides_frames = true};
  describe_stop(debugger, &debugger->due_stop, error);
  debugger->session->held = true;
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
      if (debugger->motion == MOTION_SEEKING) stop_after_frame(debugger, reversal_arrive(debugger, STOP_NONE), "");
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
