#include "debugger/stepping.h"

static bool is_first_line_of_callback(const DebugEvent *event) {
  return event->kind == DEBUG_LINE && (event->begins_coroutine || (event->is_main_thread && event->follows_engine));
}

StepGoal step_goal_from(StepMode mode, const DebugEvent *from) {
  // An error ends the calls that a step forward would stay in.
  bool is_anywhere = !from || mode == STEP_MODE_IN ||
                     (mode == STEP_MODE_BACK ? is_first_line_of_callback(from) : from->kind == DEBUG_ERROR);
  if (is_anywhere) return (StepGoal){.mode = mode};
  return (StepGoal){mode, from->thread, from->is_main_thread, debug_event_depth(from), from->function};
}

bool step_goal_accepts(StepGoal *goal, const DebugEvent *event) {
  bool is_forward = goal->mode != STEP_MODE_BACK;
  if (event->kind == DEBUG_COROUTINE_END && is_forward && event->thread == goal->thread) goal->thread = NULL;
  if (goal->mode == STEP_MODE_NONE || event->kind != DEBUG_LINE) return false;
  if (!goal->thread || (is_forward && goal->is_main_thread && event->follows_engine)) return true;
  if (event->thread != goal->thread) return false;
  int depth = debug_event_depth(event);
  bool is_in_callee = event->is_tail_call && event->function != goal->function;
  return depth < goal->depth || (depth == goal->depth && goal->mode != STEP_MODE_OUT && !(is_forward && is_in_callee));
}
