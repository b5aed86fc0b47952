// The life of a debugging session, from the client's first request to its last.
#include <stdlib.h>

#include "clock.h"
#include "debugger/debugger_state.h"
#include "heap.h"
#include "interrupt.h"
#include "report.h"

// Polling is a system call, which a running game should not make in every tick or line.
#define POLL_INTERVAL_MS 5.0
// Showing the window's picture may wait for the display, which would slow the answers to the client.
#define HOLD_INTERVAL_MS 100.0

Debugger *debugger_create(void) {
  Debugger *debugger = heap_alloc(sizeof *debugger);
  if (connection_open(&debugger->connection)) return debugger;
  report("cannot use standard input and output for the debugger");
  free(debugger);
  return NULL;
}

void debugger_end_game(Debugger *debugger) {
  if (debugger->session && debugger->motion != MOTION_ENDING) debugger->session->held = true;
  debugger->motion = MOTION_ENDING;
  debugger->stop.reason = debugger->due_stop.reason = STOP_NONE;
}

static bool client_has_left(Debugger *debugger) {
  return debugger->farewell.message || connection_is_lost(&debugger->connection) || interrupt_requested();
}

static bool answer_one(Debugger *debugger, double wait_ms) {
  Request request;
  bool has_request = !debugger->farewell.message && connection_receive(&debugger->connection, wait_ms, &request);
  if (has_request) debugger_answer(debugger, &request);
  if (client_has_left(debugger)) debugger_end_game(debugger);
  return has_request;
}

void debugger_poll(Debugger *debugger) {
  if (clock_ms() < debugger->next_poll_ms) return;
  while (answer_one(debugger, 0)) continue;
  debugger->next_poll_ms = clock_ms() + POLL_INTERVAL_MS;
}

void debugger_hold(Debugger *debugger, const char *title) {
  const DebugHost *host = &debugger->host;
  if (!host->hold || clock_ms() < debugger->next_hold_ms) return;
  if (!host->hold(host->context, title)) debugger_end_game(debugger);
  debugger->next_hold_ms = clock_ms() + HOLD_INTERVAL_MS;
}

void debugger_wait(Debugger *debugger, const char *title) {
  debugger_hold(debugger, title);
  answer_one(debugger, HOLD_INTERVAL_MS);
}

const LaunchRequest *debugger_wait_for_launch(Debugger *debugger) {
  while (debugger->stage != STAGE_LAUNCHING && !client_has_left(debugger)) answer_one(debugger, HOLD_INTERVAL_MS);
  return debugger->stage == STAGE_LAUNCHING ? &debugger->launch : NULL;
}

void debugger_refuse_launch(Debugger *debugger) {
  char *reason = heap_format("%s", debugger->connection.last_error);
  connection_refuse(&debugger->connection, &debugger->launch_message, NULL, reason);
  free(reason);
  request_free(&debugger->launch_message);
  debugger->stage = STAGE_INITIALIZED;
}

bool debugger_accept_launch(Debugger *debugger) {
  connection_acknowledge(&debugger->connection, &debugger->launch_message);
  debugger->stage = STAGE_LAUNCHED;
  while (!debugger->is_configured && debugger->motion != MOTION_ENDING) answer_one(debugger, HOLD_INTERVAL_MS);
  if (debugger->motion == MOTION_ENDING) return false;
  if (debugger->launch.stop_on_entry && !debugger->launch.no_debug) debugger_resume(debugger, STEP_MODE_IN, STOP_ENTRY);
  return true;
}

void debugger_set_session(Debugger *debugger, Session *session) {
  debugger->session = session;
  if (session && debugger->motion == MOTION_ENDING) session->held = true;
}

void debugger_set_host(Debugger *debugger, DebugHost host) { debugger->host = host; }

void debugger_report_exit(Debugger *debugger, int status) {
  yajl_gen out = message_begin_event("exited");
  json_put_integer(out, "exitCode", status);
  connection_send(&debugger->connection, out);
}

static void free_debugger(Debugger *debugger) {
  debugger_forget_containers(debugger);
  breakpoints_free(&debugger->breakpoints);
  data_breakpoints_free(&debugger->data);
  source_list_free(&debugger->sources);
  array_free(HEAP, debugger->hit_ids);
  array_free(HEAP, debugger->launch.args);
  request_free(&debugger->launch_message);
  request_free(&debugger->farewell);
  free(debugger);
}

bool debugger_finish(Debugger *debugger) {
  Connection *connection = &debugger->connection;
  if (debugger->stage != STAGE_UNINITIALIZED) connection_send(connection, message_begin_event("terminated"));
  debugger->stage = STAGE_EXITED;
  while (!client_has_left(debugger)) answer_one(debugger, HOLD_INTERVAL_MS);
  if (debugger->farewell.message) connection_acknowledge(connection, &debugger->farewell);
  const char *violation = connection->violation;
  connection_close(connection);
  if (violation) report("the client does not follow the Debug Adapter Protocol: %s", violation);
  free_debugger(debugger);
  return !violation;
}
