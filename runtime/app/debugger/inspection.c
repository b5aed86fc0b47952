// The requests that look at the game's frames and values, or set them.
#include <stdio.h>
#include <stdlib.h>

#include "debugger/debugger_state.h"
#include "heap.h"

static Game *game_of(const Debugger *debugger) { return debugger->session->game; }

// Refuses the request if there is an error, which it frees. Returns whether there was.
static bool refuse_on_error(Debugger *debugger, const Request *request, char *error) {
  if (error) connection_refuse(&debugger->connection, request, NULL, error);
  bool failed = error != NULL;
  free(error);
  return failed;
}

// Returns the member, or refuses the request.
static const char *require_string(Debugger *debugger, const Request *request, const char *key) {
  const char *text = json_string(request->arguments, key);
  if (!text) refuse_on_error(debugger, request, heap_format("'%s' must be a string", key));
  return text;
}

static bool has_frames(const Debugger *debugger) { return debugger->stop.reason && !debugger->stop.hides_frames; }

// A frame's id is one more than its number.
static int requested_frame(const Debugger *debugger, const Request *request) {
  int id = json_integer(request->arguments, "frameId", 0);
  return has_frames(debugger) && id > 0 ? id - 1 : NO_FRAME;
}

static void put_frame(Debugger *debugger, yajl_gen out, int index, const StackFrame *frame) {
  const Connection *connection = &debugger->connection;
  // A change is noticed at the instruction after it, which may be on the next line. The event has the change's own.
  int line = index == 0 && has_frames(debugger) ? debugger->stop.event->line : frame->line;
  json_begin_object(out, NULL);
  json_put_integer(out, "id", index + 1);
  json_put_string(out, "name", frame->name);
  json_put_integer(out, "line", frame->file[0] ? line + connection->line_offset : 0);
  json_put_integer(out, "column", frame->file[0] ? 1 + connection->column_offset : 0);
  if (frame->file[0]) source_list_put(&debugger->sources, out, debugger->session, frame->file);
  json_end_object(out);
}

// With no script running there is still one frame, since a client shows variables only for a frame.
static StackFrames list_frames(const Debugger *debugger) {
  StackFrames frames = {0};
  if (has_frames(debugger)) game_list_frames(game_of(debugger), &frames);
  if (frames.count == 0) array_push(HEAP, frames, {.name = "(the engine)"});
  return frames;
}

void answer_stack_trace(Debugger *debugger, Request *request) {
  StackFrames frames = list_frames(debugger);
  int first = MAX(json_integer(request->arguments, "startFrame", 0), 0),
      levels = json_integer(request->arguments, "levels", 0);
  yajl_gen out = message_begin_response(request);
  json_begin_array(out, "stackFrames");
  for (int i = first; i < frames.count && (levels <= 0 || i - first < levels); i++)
    put_frame(debugger, out, i, &frames.items[i]);
  json_end_array(out);
  json_put_integer(out, "totalFrames", frames.count);
  connection_send(&debugger->connection, out);
  array_free(HEAP, frames);
}

void debugger_forget_containers(Debugger *debugger) {
  array_each (container, debugger->containers) free(container->expression);
  array_free(HEAP, debugger->containers);
}

static int add_container(Debugger *debugger, ContainerKind kind, int frame, const char *expression) {
  array_push(HEAP, debugger->containers, {kind, frame, expression ? heap_format("%s", expression) : NULL});
  return debugger->containers.count;
}

// Returns false, and refuses the request, if its reference is unknown. The copy borrows its expression.
static bool require_container(Debugger *debugger, const Request *request, Container *container) {
  int reference = json_integer(request->arguments, "variablesReference", 0);
  bool is_known = reference >= 1 && reference <= debugger->containers.count;
  if (is_known) *container = debugger->containers.items[reference - 1];
  return !refuse_on_error(debugger, request, is_known ? NULL : heap_format("these variables are from an earlier stop"));
}

static void put_scope(yajl_gen out, const char *name, int reference, bool is_expensive) {
  json_begin_object(out, NULL);
  json_put_string(out, "name", name);
  json_put_string(out, "presentationHint", strcmp(name, "Locals") == 0 ? "locals" : NULL);
  json_put_integer(out, "variablesReference", reference);
  json_put_boolean(out, "expensive", is_expensive);
  json_end_object(out);
}

static void put_frame_scopes(Debugger *debugger, yajl_gen out, int index, const StackFrame *frame) {
  put_scope(out, "Locals", add_container(debugger, CONTAINER_LOCALS, index, NULL), false);
  put_scope(out, "Upvalues", add_container(debugger, CONTAINER_UPVALUES, index, NULL), false);
  if (frame->has_self) put_scope(out, "self", add_container(debugger, CONTAINER_VALUE, index, "self"), false);
  if (frame->has_object)
    put_scope(out, "Components", add_container(debugger, CONTAINER_VALUE, index, "self.gameObject"), false);
}

void answer_scopes(Debugger *debugger, Request *request) {
  StackFrames frames = list_frames(debugger);
  int index = json_integer(request->arguments, "frameId", 0) - 1;
  if (!refuse_on_error(debugger, request,
                       index >= 0 && index < frames.count ? NULL : heap_format("there is no such frame"))) {
    yajl_gen out = message_begin_response(request);
    json_begin_array(out, "scopes");
    if (frames.items[index].file[0]) put_frame_scopes(debugger, out, index, &frames.items[index]);
    put_scope(out, "Scene", add_container(debugger, CONTAINER_SCENE, NO_FRAME, NULL), true);
    put_scope(out, "Globals", add_container(debugger, CONTAINER_VALUE, NO_FRAME, "_G"), true);
    json_end_array(out);
    connection_send(&debugger->connection, out);
  }
  array_free(HEAP, frames);
}

// A client fetches a list in parts if it is told the length, which is not worth a second request for a short one.
static void put_value(Debugger *debugger, yajl_gen out, const char *key, int frame, const Variable *variable) {
  enum { MAX_UNPAGED_LENGTH = 100 };
  bool opens = variable->has_children && variable->expression;
  json_put_string(out, key, variable->value ? variable->value : "");
  if (debugger->wants_types) json_put_string(out, "type", variable->type);
  json_put_integer(out, "variablesReference",
                   opens ? add_container(debugger, CONTAINER_VALUE, frame, variable->expression) : 0);
  if (opens && variable->list_length > MAX_UNPAGED_LENGTH)
    json_put_integer(out, "indexedVariables", variable->list_length);
}

static void put_variable(Debugger *debugger, yajl_gen out, int frame, const Variable *variable) {
  json_begin_object(out, NULL);
  json_put_string(out, "name", variable->name);
  json_put_string(out, "evaluateName", variable->expression);
  put_value(debugger, out, "value", frame, variable);
  if (variable->is_read_only) {
    json_begin_object(out, "presentationHint");
    json_begin_array(out, "attributes");
    json_put_string(out, NULL, "readOnly");
    json_end_array(out);
    json_end_object(out);
  }
  json_end_object(out);
}

void answer_variables(Debugger *debugger, Request *request) {
  Container container;
  if (!require_container(debugger, request, &container)) return;
  const char *kind = json_string(request->arguments, "filter");
  ChildFilter filter = {.omits_numbered = kind && strcmp(kind, "named") == 0,
                        .omits_named = kind && strcmp(kind, "indexed") == 0,
                        .first = MAX(json_integer(request->arguments, "start", 0), 0),
                        .count = json_integer(request->arguments, "count", 0)};
  Variables children = {0};
  if (!refuse_on_error(debugger, request, game_list_children(game_of(debugger), &container, filter, &children))) {
    yajl_gen out = message_begin_response(request);
    json_begin_array(out, "variables");
    array_each (child, children) put_variable(debugger, out, container.frame, child);
    json_end_array(out);
    connection_send(&debugger->connection, out);
  }
  variables_free(&children);
}

static void send_value(Debugger *debugger, const Request *request, const char *key, int frame,
                       const Variable *variable) {
  yajl_gen out = message_begin_response(request);
  put_value(debugger, out, key, frame, variable);
  connection_send(&debugger->connection, out);
}

static void invalidate_variables(Debugger *debugger) {
  if (!debugger->wants_invalidation) return;
  yajl_gen out = message_begin_event("invalidated");
  json_begin_array(out, "areas");
  json_put_string(out, NULL, "variables");
  json_end_array(out);
  connection_send(&debugger->connection, out);
}

// The text is tried first. It is run for real only if it succeeds and changes something, so a mistake changes nothing
// and a mere look keeps the future.
static char *run_command(Debugger *debugger, int frame, const char *text, Variable *result, bool *has_changed) {
  char *error = game_evaluate_command(game_of(debugger), frame, text, result, has_changed);
  if (!*has_changed) return error;
  result->has_children = false; // Listing them would run the text again.
  const char *obstacle = debugger_run_statement(debugger, frame, text);
  *has_changed = !obstacle;
  return obstacle ? heap_format("%s", obstacle) : NULL;
}

void answer_evaluate(Debugger *debugger, Request *request) {
  const char *text = require_string(debugger, request, "expression"),
             *context = json_string(request->arguments, "context");
  if (!text) return;
  int frame = requested_frame(debugger, request);
  Variable result;
  bool has_changed = false;
  char *error = context && strcmp(context, "repl") == 0 ? run_command(debugger, frame, text, &result, &has_changed)
                                                        : game_evaluate(game_of(debugger), frame, text, &result);
  if (!refuse_on_error(debugger, request, error)) send_value(debugger, request, "result", frame, &result);
  if (has_changed) invalidate_variables(debugger);
  variable_free(&result);
}

static void assign(Debugger *debugger, const Request *request, int frame, const char *target) {
  const char *value = require_string(debugger, request, "value");
  if (!value) return;
  char *statement = game_write_assignment(game_of(debugger), frame, target, value);
  Variable result;
  bool has_changed;
  char *error = run_command(debugger, frame, statement, &result, &has_changed);
  variable_free(&result);
  if (!error) error = game_evaluate(game_of(debugger), frame, target, &result);
  if (!refuse_on_error(debugger, request, error)) send_value(debugger, request, "value", frame, &result);
  if (has_changed) invalidate_variables(debugger);
  variable_free(&result);
  free(statement);
}

void answer_set_expression(Debugger *debugger, Request *request) {
  const char *target = require_string(debugger, request, "expression");
  if (target) assign(debugger, request, requested_frame(debugger, request), target);
}

// Gives a list of the one child that has this name, or an empty one.
static Variables find_child(const Debugger *debugger, const Container *container, const char *name) {
  Variables children = {0};
  free(game_list_children(game_of(debugger), container, (ChildFilter){.name = name}, &children));
  return children;
}

void answer_set_variable(Debugger *debugger, Request *request) {
  Container container;
  const char *name = require_string(debugger, request, "name");
  if (!name || !require_container(debugger, request, &container)) return;
  Variables found = find_child(debugger, &container, name);
  if (found.count > 0 && !found.items[0].is_read_only) {
    assign(debugger, request, container.frame, found.items[0].expression);
  } else {
    refuse_on_error(debugger, request,
                    heap_format(found.count > 0 ? "%s is read-only" : "there is no variable %s", name));
  }
  variables_free(&found);
}

void answer_data_breakpoint_info(Debugger *debugger, Request *request) {
  Container container = {.frame = requested_frame(debugger, request)};
  const char *name = require_string(debugger, request, "name");
  bool is_child = json_integer(request->arguments, "variablesReference", 0) > 0;
  if (!name || (is_child && !require_container(debugger, request, &container))) return;
  Variables found = is_child ? find_child(debugger, &container, name) : (Variables){0};
  const char *expression = !is_child ? name : found.count > 0 ? found.items[0].expression : NULL;
  data_breakpoints_describe(&debugger->data, &debugger->connection, request, game_of(debugger), container.frame,
                            expression);
  variables_free(&found);
}

void answer_source(Debugger *debugger, Request *request) {
  int reference = json_integer(json_member(request->arguments, "source", yajl_t_object), "sourceReference",
                               json_integer(request->arguments, "sourceReference", 0));
  const ReferencedSource *source = source_list_find(&debugger->sources, reference);
  if (refuse_on_error(debugger, request, source ? NULL : heap_format("there is no such source"))) return;
  yajl_gen out = message_begin_response(request);
  json_put_string(out, "content", source->text);
  json_put_string(out, "mimeType", "text/x-lua");
  connection_send(&debugger->connection, out);
}

void answer_exception_info(Debugger *debugger, Request *request) {
  bool is_error = debugger->stop.reason == STOP_ERROR;
  if (refuse_on_error(debugger, request, is_error ? NULL : heap_format("the game is not stopped at an error"))) return;
  yajl_gen out = message_begin_response(request);
  json_put_string(out, "exceptionId", "Script error");
  json_put_string(out, "description", debugger->stop.text);
  json_put_string(out, "breakMode", "unhandled");
  connection_send(&debugger->connection, out);
}
