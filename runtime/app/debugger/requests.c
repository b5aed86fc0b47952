// Passes each request to its handler, and handles those that set up and steer the game.
#include "clock.h"
#include "debugger/debugger_state.h"

#define ERROR_FILTER "error"
// If no line of a script runs for this long after a pause is asked for, the game stops between two ticks.
#define PAUSE_PATIENCE_MS 200.0

static void refuse(Debugger *debugger, const Request *request, const char *reason) {
  connection_refuse(&debugger->connection, request, NULL, reason);
}

static void put_capabilities(yajl_gen out) {
  static const char *const capabilities[] = {"supportsConfigurationDoneRequest",
                                             "supportsConditionalBreakpoints",
                                             "supportsHitConditionalBreakpoints",
                                             "supportsLogPoints",
                                             "supportsDataBreakpoints",
                                             "supportsStepBack",
                                             "supportsEvaluateForHovers",
                                             "supportsClipboardContext",
                                             "supportsSetVariable",
                                             "supportsSetExpression",
                                             "supportsExceptionInfoRequest",
                                             "supportsDelayedStackTraceLoading",
                                             "supportsTerminateRequest"};
  for (size_t i = 0; i < COUNT_OF(capabilities); i++) json_put_boolean(out, capabilities[i], true);
  json_begin_array(out, "exceptionBreakpointFilters");
  json_begin_object(out, NULL);
  json_put_string(out, "filter", ERROR_FILTER);
  json_put_string(out, "label", "Script errors");
  json_put_string(out, "description", "Stop at an error that no pcall catches");
  json_put_boolean(out, "default", true);
  json_end_object(out);
  json_end_array(out);
}

static void answer_initialize(Debugger *debugger, Request *request) {
  Connection *connection = &debugger->connection;
  const char *path_format = json_string(request->arguments, "pathFormat");
  if (debugger->stage != STAGE_UNINITIALIZED || (path_format && strcmp(path_format, "path") != 0)) {
    refuse(debugger, request,
           debugger->stage != STAGE_UNINITIALIZED ? "initialize may be sent only once" : "pathFormat must be 'path'");
    return;
  }
  debugger->stage = STAGE_INITIALIZED;
  debugger->wants_invalidation = json_boolean(request->arguments, "supportsInvalidatedEvent", false);
  debugger->wants_types = json_boolean(request->arguments, "supportsVariableType", false);
  connection->line_offset = json_boolean(request->arguments, "linesStartAt1", true) ? 0 : -1;
  connection->column_offset = json_boolean(request->arguments, "columnsStartAt1", true) ? 0 : -1;
  yajl_gen out = message_begin_response(request);
  put_capabilities(out);
  connection_send(connection, out);
  connection_send(connection, message_begin_event("initialized"));
}

static bool is_flag_or_missing(yajl_val arguments, const char *key) {
  return !json_has(arguments, key) || json_boolean(arguments, key, false) == json_boolean(arguments, key, true);
}

// Returns NULL, or what is wrong.
static const char *read_launch(LaunchRequest *launch, yajl_val arguments) {
  yajl_val args = json_member(arguments, "args", yajl_t_array);
  launch->program = json_string(arguments, "program");
  launch->cwd = json_string(arguments, "cwd");
  launch->headless = json_boolean(arguments, "headless", false);
  launch->stop_on_entry = json_boolean(arguments, "stopOnEntry", false);
  launch->no_debug = json_boolean(arguments, "noDebug", false);
  launch->args.count = 0;
  for (int i = 0; i < json_length(args) && YAJL_IS_STRING(json_item(args, i)); i++)
    array_push(HEAP, launch->args, json_item(args, i)->u.string);
  if (!launch->program || !launch->program[0])
    return "'program' must name a game's folder, a scene file or a recording";
  if (json_has(arguments, "args") && (!args || launch->args.count < json_length(args)))
    return "'args' must be a list of strings";
  if (json_has(arguments, "cwd") && !launch->cwd) return "'cwd' must be a string";
  if (!is_flag_or_missing(arguments, "headless") || !is_flag_or_missing(arguments, "stopOnEntry"))
    return "'headless' and 'stopOnEntry' must be true or false";
  return NULL;
}

static void answer_launch(Debugger *debugger, Request *request) {
  const char *problem = debugger->stage == STAGE_INITIALIZED ? read_launch(&debugger->launch, request->arguments)
                                                             : "a game has already been launched";
  if (problem) {
    refuse(debugger, request, problem);
    return;
  }
  debugger->stage = STAGE_LAUNCHING;
  debugger->launch_message = *request;
  *request = (Request){0};
}

static void answer_attach(Debugger *debugger, Request *request) {
  refuse(debugger, request,
         "Perigee cannot attach to a running game; launch the game, or a recording that F12 has saved");
}

static void answer_configuration_done(Debugger *debugger, Request *request) {
  debugger->is_configured = true;
  connection_acknowledge(&debugger->connection, request);
}

static void answer_disconnect(Debugger *debugger, Request *request) {
  debugger->farewell = *request;
  *request = (Request){0};
}

static void answer_terminate(Debugger *debugger, Request *request) {
  connection_acknowledge(&debugger->connection, request);
  debugger_end_game(debugger);
}

static void answer_set_breakpoints(Debugger *debugger, Request *request) {
  breakpoints_set(&debugger->breakpoints, &debugger->connection, &debugger->sources, request);
}

static void answer_set_data_breakpoints(Debugger *debugger, Request *request) {
  data_breakpoints_set(&debugger->data, &debugger->connection, request, &debugger->breakpoints.last_id);
  if (debugger->session) data_breakpoints_read(&debugger->data, debugger->session->game);
}

static void answer_set_exception_breakpoints(Debugger *debugger, Request *request) {
  yajl_val filters = json_member(request->arguments, "filters", yajl_t_array);
  debugger->ignores_errors = true;
  for (int i = 0; i < json_length(filters); i++) {
    yajl_val filter = json_item(filters, i);
    if (YAJL_IS_STRING(filter) && strcmp(filter->u.string, ERROR_FILTER) == 0) debugger->ignores_errors = false;
  }
  connection_acknowledge(&debugger->connection, request);
}

static void answer_threads(Debugger *debugger, Request *request) {
  yajl_gen out = message_begin_response(request);
  json_begin_array(out, "threads");
  json_begin_object(out, NULL);
  json_put_integer(out, "id", THREAD_ID);
  json_put_string(out, "name", "Scripts");
  json_end_object(out);
  json_end_array(out);
  connection_send(&debugger->connection, out);
}

static void answer_pause(Debugger *debugger, Request *request) {
  if (debugger->launch.no_debug) {
    refuse(debugger, request, "the game was launched without debugging");
    return;
  }
  connection_acknowledge(&debugger->connection, request);
  debugger->reversal.is_cancelled = true;
  if (debugger->stop.reason || debugger->motion != MOTION_FORWARD) return;
  debugger->goal = (StepGoal){.mode = STEP_MODE_IN};
  debugger->goal_reason = STOP_PAUSE;
  debugger->pause_deadline_ms = clock_ms() + PAUSE_PATIENCE_MS;
}

static void go_forward(Debugger *debugger, const Request *request, StepMode mode) {
  connection_acknowledge(&debugger->connection, request);
  debugger_resume(debugger, mode, STOP_STEP);
}

static void answer_continue(Debugger *debugger, Request *request) { go_forward(debugger, request, STEP_MODE_NONE); }
static void answer_next(Debugger *debugger, Request *request) { go_forward(debugger, request, STEP_MODE_OVER); }
static void answer_step_in(Debugger *debugger, Request *request) { go_forward(debugger, request, STEP_MODE_IN); }
static void answer_step_out(Debugger *debugger, Request *request) { go_forward(debugger, request, STEP_MODE_OUT); }

static void go_back(Debugger *debugger, const Request *request, StepMode mode) {
  const char *obstacle = reversal_obstacle(debugger);
  if (obstacle) {
    refuse(debugger, request, obstacle);
    return;
  }
  connection_acknowledge(&debugger->connection, request);
  reversal_begin(debugger, mode);
}

static void answer_step_back(Debugger *debugger, Request *request) { go_back(debugger, request, STEP_MODE_BACK); }
static void answer_reverse_continue(Debugger *debugger, Request *request) {
  go_back(debugger, request, STEP_MODE_NONE);
}

typedef enum Need { NEEDS_NOTHING, NEEDS_INITIALIZE, NEEDS_GAME, NEEDS_STOP } Need;

typedef struct RequestKind {
  const char *command;
  RequestHandler *handle;
  Need need;
} RequestKind;

static const RequestKind kinds[] = {
    {"initialize", answer_initialize, NEEDS_NOTHING},
    {"disconnect", answer_disconnect, NEEDS_NOTHING},
    {"launch", answer_launch, NEEDS_INITIALIZE},
    {"attach", answer_attach, NEEDS_INITIALIZE},
    {"configurationDone", answer_configuration_done, NEEDS_INITIALIZE},
    {"terminate", answer_terminate, NEEDS_INITIALIZE},
    {"setBreakpoints", answer_set_breakpoints, NEEDS_INITIALIZE},
    {"setDataBreakpoints", answer_set_data_breakpoints, NEEDS_INITIALIZE},
    {"setExceptionBreakpoints", answer_set_exception_breakpoints, NEEDS_INITIALIZE},
    {"threads", answer_threads, NEEDS_INITIALIZE},
    {"source", answer_source, NEEDS_INITIALIZE},
    {"pause", answer_pause, NEEDS_GAME},
    {"evaluate", answer_evaluate, NEEDS_GAME},
    {"variables", answer_variables, NEEDS_GAME},
    {"dataBreakpointInfo", answer_data_breakpoint_info, NEEDS_GAME},
    {"continue", answer_continue, NEEDS_STOP},
    {"next", answer_next, NEEDS_STOP},
    {"stepIn", answer_step_in, NEEDS_STOP},
    {"stepOut", answer_step_out, NEEDS_STOP},
    {"stepBack", answer_step_back, NEEDS_STOP},
    {"reverseContinue", answer_reverse_continue, NEEDS_STOP},
    {"stackTrace", answer_stack_trace, NEEDS_STOP},
    {"scopes", answer_scopes, NEEDS_STOP},
    {"exceptionInfo", answer_exception_info, NEEDS_STOP},
    {"setVariable", answer_set_variable, NEEDS_STOP},
    {"setExpression", answer_set_expression, NEEDS_STOP},
};

void debugger_answer(Debugger *debugger, Request *request) {
  const RequestKind *kind = kinds;
  while (kind < kinds + COUNT_OF(kinds) && strcmp(kind->command, request->command) != 0) kind++;
  if (kind == kinds + COUNT_OF(kinds)) {
    refuse(debugger, request, "Perigee does not support this request");
  } else if (kind->need >= NEEDS_INITIALIZE && debugger->stage == STAGE_UNINITIALIZED) {
    refuse(debugger, request, "the first request must be initialize");
  } else if (kind->need == NEEDS_STOP && !debugger->stop.reason) {
    connection_refuse(&debugger->connection, request, "notStopped", "the game is not stopped");
  } else if (kind->need == NEEDS_GAME && !debugger->session) {
    refuse(debugger, request, "no game is running");
  } else {
    kind->handle(debugger, request);
  }
  request_free(request);
}
