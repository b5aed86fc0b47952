// Going back. The past is simulated again in ever longer parts, latest first, until one has a point to stop at. Then
// that part is simulated once more, as far as its last such point.
#include "debugger/debugger_state.h"
#include "session/timeline_state.h"

// Each part starts from a keyframe, so long parts waste less on getting there, and short ones less on what is too
// early.
enum { PART_GROWTH = 4, MAX_PART_STEPS = 1024 };

#define FIRST_LINE ((ScriptPosition){.lines = 1})

const char *reversal_obstacle(const Debugger *debugger) {
  const Timeline *timeline = debugger->session->timeline;
  if (!timeline) return "there is no history to go back in, because --history is 0";
  if (timeline_oldest_position(timeline) <= debugger->stop.point.step) return NULL;
  return "the history does not reach back to here; a larger --history would";
}

void reversal_begin(Debugger *debugger, StepMode mode) {
  Session *session = debugger->session;
  Reversal *reversal = &debugger->reversal;
  reversal->origin = debugger->stop.point;
  reversal->has_target = reversal->is_cancelled = false;
  if (debugger->stop.event && !session_in_past(session)) {
    reversal->frontier = reversal->origin;
    reversal->frontier_revision = timeline_revision(session->timeline);
    reversal->has_frontier = true;
  }
  debugger_resume(debugger, mode, STOP_STEP);
  debugger->motion = MOTION_LEAVING;
  session_set_muted(session, true);
  session->journal->drops_writes = session->held = true;
}

static void simulate_step(Debugger *debugger) {
  debugger->reversal.is_simulating = true;
  timeline_simulate_step(debugger->session->timeline);
  debugger->reversal.is_simulating = false;
}

static bool is_searching(const Debugger *debugger) {
  return debugger->motion == MOTION_SEARCHING && !debugger->reversal.is_cancelled;
}

static void search_part(Debugger *debugger, int start, int end) {
  Session *session = debugger->session;
  timeline_go_to(session->timeline, start);
  while (session->position < end && session_in_past(session) && is_searching(debugger)) {
    simulate_step(debugger);
    debugger_poll(debugger);
    debugger_hold(debugger, "Going back - Perigee");
  }
}

static void search(Debugger *debugger) {
  Reversal *reversal = &debugger->reversal;
  const Timeline *timeline = debugger->session->timeline;
  int end = reversal->origin.step + 1;
  for (int steps = 1; end > timeline_oldest_position(timeline) && !reversal->has_target && is_searching(debugger);
       steps = MIN(steps * PART_GROWTH, MAX_PART_STEPS)) {
    int start = MAX(end - steps, timeline_oldest_position(timeline));
    search_part(debugger, start, end);
    end = start;
  }
  if (reversal->is_cancelled) reversal->target = reversal->origin;
  reversal->has_target |= reversal->is_cancelled;
  if (!reversal->has_target) reversal->target = (RunPoint){timeline_oldest_position(timeline), FIRST_LINE};
}

// If the target is not reached, the game is left between two steps, still in MOTION_SEEKING.
static void seek(Debugger *debugger) {
  Session *session = debugger->session;
  const Reversal *reversal = &debugger->reversal;
  int last_step = reversal->origin.step;
  if (reversal->target.step > last_step || reversal->target.step < timeline_oldest_position(session->timeline)) return;
  timeline_go_to(session->timeline, reversal->target.step);
  debugger->host.show(debugger->host.context);
  while (debugger->motion == MOTION_SEEKING && session->position <= last_step && session_in_past(session)) {
    // An endless loop is stopped at a different line each time, and this time it must get as far as the target.
    game_set_timeout_disabled(session->game, reversal->has_target && reversal->target.within.errors == 0);
    simulate_step(debugger);
    game_set_timeout_disabled(session->game, false);
  }
}

void reversal_run(Debugger *debugger) {
  Session *session = debugger->session;
  session->journal->drops_writes = session->held = false;
  debugger->motion = MOTION_SEARCHING;
  search(debugger);
  if (debugger->motion == MOTION_SEARCHING) {
    debugger->motion = MOTION_SEEKING;
    seek(debugger);
  }
  session->stats.ticks = journal_ticks_before(session->journal, session->position); // for --ticks
}

StopReason reversal_arrive(Debugger *debugger, StopReason found) {
  const Reversal *reversal = &debugger->reversal;
  Session *session = debugger->session;
  debugger->motion = MOTION_FORWARD;
  session_set_muted(session, false);
  session->retracing = !session->replaying;
  if (session_in_past(session) && journal_flags(session->journal, session->position).timed_out)
    game_set_timeout_disabled(session->game, false);
  if (!reversal->is_cancelled && reversal->has_target && debugger->goal.mode == STEP_MODE_NONE && found) return found;
  debugger->hit_ids.count = 0;
  return reversal->is_cancelled ? STOP_PAUSE : reversal->has_target ? STOP_STEP : STOP_ENTRY;
}

static bool is_frontier_in_step(const Debugger *debugger) {
  const Reversal *reversal = &debugger->reversal;
  return reversal->has_frontier && reversal->frontier.step == debugger->step &&
         reversal->frontier_revision == timeline_revision(debugger->session->timeline);
}

DebugDetail reversal_detail(const Debugger *debugger) {
  const Reversal *reversal = &debugger->reversal;
  DebugDetail for_target =
      debugger->motion == MOTION_SEEKING ? script_position_detail(reversal->target.within) : DETAIL_ERRORS;
  DebugDetail for_frontier =
      is_frontier_in_step(debugger) ? script_position_detail(reversal->frontier.within) : DETAIL_ERRORS;
  return MAX(for_target, for_frontier);
}

void reversal_pass(Debugger *debugger, RunPoint point) {
  Reversal *reversal = &debugger->reversal;
  if (debugger->motion != MOTION_FORWARD || !is_frontier_in_step(debugger) ||
      run_point_compare(point, reversal->frontier) < 0)
    return;
  reversal->has_frontier = false;
  session_branch(debugger->session, point.within);
}
