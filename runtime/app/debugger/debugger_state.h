// What a Debugger is made of, for the files that implement debugger.h.
#pragma once

#include <limits.h>

#include "debugger/breakpoints.h"
#include "debugger/data_breakpoints.h"
#include "debugger/debugger.h"
#include "debugger/stepping.h"

// The client sees one thread. Coroutines appear as frames on top of the ones that resumed them.
enum { THREAD_ID = 1 };

// A moment in the run.
typedef struct RunPoint {
  int step;
  ScriptPosition within;
} RunPoint;

#define END_OF_STEP ((ScriptPosition){.errors = INT_MAX})

static inline int run_point_compare(RunPoint a, RunPoint b) {
  return a.step != b.step ? (a.step > b.step) - (a.step < b.step) : script_position_compare(a.within, b.within);
}

typedef enum StopReason {
  STOP_NONE,
  STOP_STEP,
  STOP_PAUSE,
  STOP_ENTRY,
  STOP_BREAKPOINT,
  STOP_DATA,
  STOP_ERROR
} StopReason;

typedef struct Stop {
  StopReason reason; // STOP_NONE while the game is not stopped
  RunPoint point;
  const DebugEvent *event; // NULL between two steps
  bool hides_frames;       // the engine caused it, and the script that is about to run has nothing to do with it
  char text[1024];         // an error's message, or what has changed
} Stop;

typedef enum Motion {
  MOTION_FORWARD,
  MOTION_LEAVING,   // the rest of a step runs unheard, so that the past can be restored
  MOTION_SEARCHING, // the past runs unheard, to find where going back should end
  MOTION_SEEKING,   // the past runs unheard, up to that point
  MOTION_ENDING,
} Motion;

// A step back, or a reverse continue.
typedef struct Reversal {
  RunPoint origin, target;
  bool has_target, is_cancelled;
  bool is_simulating; // the step that is running is one of its own
  // The furthest point that has really been played. The rest of that step ran with its writes dropped, so it is played
  // afresh when the game gets there again.
  RunPoint frontier;
  int frontier_revision; // the timeline's; the frontier is void if that has changed
  bool has_frontier;
} Reversal;

typedef enum Stage { STAGE_UNINITIALIZED, STAGE_INITIALIZED, STAGE_LAUNCHING, STAGE_LAUNCHED, STAGE_EXITED } Stage;

struct Debugger {
  Connection connection;
  Stage stage;
  bool is_configured, wants_invalidation, wants_types;
  Request launch_message; // owns the texts of `launch`
  LaunchRequest launch;
  Request farewell; // the disconnect request, which is answered once the game has ended
  double next_poll_ms, next_hold_ms;

  Session *session; // NULL while there is no game
  DebugHost host;
  SourceList sources;
  Breakpoints breakpoints;
  DataBreakpoints data;
  bool ignores_errors;
  ARRAY(Container) containers; // by variablesReference, from 1; they are forgotten when the game goes on

  Motion motion;
  StepGoal goal;
  StopReason goal_reason;
  double pause_deadline_ms;
  bool is_hurrying; // a recording is being played to its error as fast as possible
  bool has_queued_edit;
  Stop stop;
  Stop due_stop;    // to be made when the frame has ended
  IntArray hit_ids; // of the breakpoints that caused either
  Reversal reversal;

  // Of the step that is running.
  bool is_following, has_stopped_at_error;
  bool refuses_failure; // it is an edit whose error is only a typing mistake
  bool is_editing;      // it is the debugger's own edit
  int step;
  uint64_t pass;
};

// debugger.c

// Answers the requests that have arrived, if it is some time since it last did.
void debugger_poll(Debugger *debugger);
// Answers one request, if it arrives in time, and keeps the window alive.
void debugger_wait(Debugger *debugger, const char *title);
// Keeps the window alive, if it is some time since it last did.
void debugger_hold(Debugger *debugger, const char *title);
// Lets the step that is running finish, and then ends the game.
void debugger_end_game(Debugger *debugger);

// requests.c

typedef void RequestHandler(Debugger *debugger, Request *request);
// Frees the request.
RequestHandler debugger_answer;

// inspection.c

RequestHandler answer_stack_trace, answer_scopes, answer_variables, answer_source, answer_exception_info;
RequestHandler answer_evaluate, answer_set_variable, answer_set_expression, answer_data_breakpoint_info;
void debugger_forget_containers(Debugger *debugger);

// stops.c

// Tells the client, and answers it until it lets the game go on.
void stop_at_event(Debugger *debugger, const DebugEvent *event, StopReason reason);
// Holds the session after the step that has just ended, for debugger_between_frames to do the same.
void stop_after_frame(Debugger *debugger, StopReason reason, const char *error);
// Ends the stop, if there is one. With STEP_MODE_NONE, the game runs until something stops it.
void debugger_resume(Debugger *debugger, StepMode mode, StopReason reason);
// Changes the game for real. Returns NULL, or why it cannot be done now.
const char *debugger_run_statement(Debugger *debugger, int frame, const char *text);

// reversal.c

// Returns NULL, or why the game cannot go back from this stop.
const char *reversal_obstacle(const Debugger *debugger);
// Ends the stop. The mode is STEP_MODE_BACK, or STEP_MODE_NONE to go back until something stops the game.
void reversal_begin(Debugger *debugger, StepMode mode);
// Call it between steps, in MOTION_LEAVING.
void reversal_run(Debugger *debugger);
// Ends MOTION_SEEKING, and returns the reason to give for stopping. `found` is any breakpoint or error that is there.
StopReason reversal_arrive(Debugger *debugger, StopReason found);
// The detail that is needed in this step to notice the target or the frontier.
DebugDetail reversal_detail(const Debugger *debugger);
// Call it at each event that is heard.
void reversal_pass(Debugger *debugger, RunPoint point);
