#include "debugger/data_breakpoints.h"

#include <stdio.h>
#include <stdlib.h>

#include "heap.h"

static void free_active(DataBreakpoints *all) {
  array_each (breakpoint, all->active) hit_filter_free(&breakpoint->filter);
  array_free(HEAP, all->active);
}

void data_breakpoints_free(DataBreakpoints *all) {
  free_active(all);
  array_each (named, all->fields) {
    watched_field_destroy(named->field);
    free(named->name);
  }
  array_free(HEAP, all->fields);
}

static void put_field(yajl_gen out, const DataBreakpoints *all) {
  char number[16];
  snprintf(number, sizeof number, "%d", all->fields.count);
  json_put_string(out, "dataId", number);
  json_put_string(out, "description", array_last(all->fields).name);
  json_begin_array(out, "accessTypes");
  json_put_string(out, NULL, "write");
  json_end_array(out);
}

void data_breakpoints_describe(DataBreakpoints *all, Connection *connection, const Request *request, Game *game,
                               int frame, const char *expression) {
  char *problem = NULL;
  WatchedField *field = expression ? watched_field_find(game, frame, expression, &problem) : NULL;
  yajl_gen out = message_begin_response(request);
  if (field) {
    // A field that was picked from a list is known by its own name, since its expression may be long.
    array_push(HEAP, all->fields, {field, heap_format("%s", json_string(request->arguments, "name"))});
    put_field(out, all);
  } else {
    char *reason = heap_format("This cannot be watched: %s", problem ? problem : "there is no such variable");
    json_put_null(out, "dataId");
    json_put_string(out, "description", reason);
    free(reason);
  }
  free(problem);
  connection_send(connection, out);
}

static const char *read_breakpoint(const DataBreakpoints *all, yajl_val given, DataBreakpoint *breakpoint) {
  const char *problem = hit_filter_read(&breakpoint->filter, given);
  const char *data_id = json_string(given, "dataId"), *access = json_string(given, "accessType");
  long number = data_id ? strtol(data_id, NULL, 10) : 0;
  if (number < 1 || number > all->fields.count) return "this field is not from the present run of the game";
  breakpoint->field = (int)number - 1;
  array_each (other, all->active)
    if (other->field == breakpoint->field) return "this field has a breakpoint already";
  return access && strcmp(access, "write") != 0 ? "only changes can be watched, and not reads" : problem;
}

static void add_breakpoint(DataBreakpoints *all, DataBreakpoints *earlier, yajl_val given, int *last_id, yajl_gen out) {
  DataBreakpoint breakpoint = {0};
  const char *problem = read_breakpoint(all, given, &breakpoint);
  array_each (old, earlier->active) {
    if (problem || breakpoint.id || !old->id || old->field != breakpoint.field) continue;
    hit_filter_inherit(&breakpoint.filter, &old->filter);
    breakpoint.id = old->id;
    old->id = 0;
  }
  if (!breakpoint.id) breakpoint.id = ++*last_id;
  json_begin_object(out, NULL);
  json_put_integer(out, "id", breakpoint.id);
  json_put_boolean(out, "verified", !problem);
  json_put_string(out, "message", problem);
  json_end_object(out);
  if (problem) hit_filter_free(&breakpoint.filter);
  if (!problem) array_push(HEAP, all->active, breakpoint);
}

void data_breakpoints_set(DataBreakpoints *all, Connection *connection, const Request *request, int *last_id) {
  enum { MAX_DATA_BREAKPOINTS = 100 };
  yajl_val list = json_member(request->arguments, "breakpoints", yajl_t_array);
  if (json_length(list) > MAX_DATA_BREAKPOINTS) {
    connection_refuse(connection, request, NULL, "there can be at most 100 data breakpoints");
    return;
  }
  DataBreakpoints earlier = {.active = all->active};
  memset(&all->active, 0, sizeof all->active);
  yajl_gen out = message_begin_response(request);
  json_begin_array(out, "breakpoints");
  for (int i = 0; i < json_length(list); i++) add_breakpoint(all, &earlier, json_item(list, i), last_id, out);
  json_end_array(out);
  connection_send(connection, out);
  free_active(&earlier);
}

void data_breakpoints_read(DataBreakpoints *all, Game *game) {
  array_each (breakpoint, all->active)
    breakpoint->value = watched_field_read(all->fields.items[breakpoint->field].field, game, &breakpoint->text);
}

void data_breakpoints_visit(DataBreakpoints *all, const Visit *visit, IntArray *ids) {
  array_each (breakpoint, all->active) {
    const NamedField *named = &all->fields.items[breakpoint->field];
    if (!watched_field_may_have_changed(named->field, visit->game)) continue;
    if (watched_field_read(named->field, visit->game, NULL) == breakpoint->value) continue;
    FieldText before = breakpoint->text;
    breakpoint->value = watched_field_read(named->field, visit->game, &breakpoint->text);
    if (!hit_filter_passes(&breakpoint->filter, visit)) continue;
    snprintf(all->change, sizeof all->change, "%.120s changed from %s to %s", named->name, before.text,
             breakpoint->text.text);
    array_push(HEAP, *ids, breakpoint->id);
  }
}
