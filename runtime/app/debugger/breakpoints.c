// Keeps the client's breakpoints, and moves each to a line that has code.
#include "debugger/breakpoints.h"

#include <stdlib.h>

#include "debugger/line_diff.h"
#include "heap.h"
#include "paths.h"

#define NO_CODE "there is no code on this line or after it"

static void free_file(BreakpointFile *file) {
  array_each (breakpoint, file->breakpoints) {
    hit_filter_free(&breakpoint->filter);
    free(breakpoint->log_message);
  }
  array_free(HEAP, file->breakpoints);
  free(file->path);
  free(file->text);
}

void breakpoints_free(Breakpoints *all) {
  array_each (file, all->files) free_file(file);
  array_each (script, all->scripts) {
    free(script->name);
    array_free(HEAP, script->placed);
  }
  array_free(HEAP, all->files);
  array_free(HEAP, all->scripts);
}

static void note_change(Breakpoints *all) {
  array_each (script, all->scripts) script->pass = script->version = 0;
  all->count = 0;
  array_each (file, all->files)
    array_each (breakpoint, file->breakpoints) all->count += !breakpoint->problem;
}

// The line on which a function begins would run only once, to define it, so a breakpoint there goes into the function.
static bool can_stop_at(int flags) {
  return flags & LINE_HAS_FUNCTION_CODE || (flags & LINE_HAS_TOP_LEVEL_CODE && !(flags & LINE_BEGINS_FUNCTION));
}

// If it is not known where the code is, as in a file with a syntax error, the breakpoints stay where they are.
static void move_to_code(BreakpointFile *file) {
  IntArray flags = {0};
  bool is_known = file->text && path_ends_with(file->path, ".lua") && script_classify_lines(file->text, &flags);
  array_each (breakpoint, file->breakpoints) {
    if (!is_known || breakpoint->problem) continue;
    int line = breakpoint->line;
    while (line < flags.count && !can_stop_at(flags.items[line])) line++;
    if (line >= flags.count) {
      breakpoint->problem = NO_CODE;
      continue;
    }
    breakpoint->line = line;
    breakpoint->is_in_function = flags.items[line] & LINE_HAS_FUNCTION_CODE;
  }
  array_free(HEAP, flags);
}

static void put_breakpoint(yajl_gen out, const char *key, const Connection *connection, const Breakpoint *breakpoint) {
  json_begin_object(out, key);
  json_put_integer(out, "id", breakpoint->id);
  json_put_boolean(out, "verified", !breakpoint->problem);
  if (breakpoint->line >= 1) json_put_integer(out, "line", breakpoint->line + connection->line_offset);
  json_put_string(out, "message", breakpoint->problem);
  json_put_string(out, "reason", breakpoint->problem ? "failed" : NULL);
  json_end_object(out);
}

static void read_breakpoints(BreakpointFile *file, const Connection *connection, yajl_val list) {
  for (int i = 0; i < json_length(list); i++) {
    yajl_val given = json_item(list, i);
    Breakpoint breakpoint = {.line = json_integer(given, "line", -1) - connection->line_offset,
                             .log_message = optional_text(given, "logMessage")};
    breakpoint.problem = hit_filter_read(&breakpoint.filter, given);
    if (breakpoint.line < 1) breakpoint.problem = "a breakpoint needs a line";
    array_push(HEAP, file->breakpoints, breakpoint);
  }
}

// A client sends all of a file's breakpoints whenever one changes. The others keep their ids and their hits.
static void inherit(Breakpoints *all, BreakpointFile *file, BreakpointFile *earlier) {
  array_each (breakpoint, file->breakpoints) {
    array_each (old, earlier->breakpoints) {
      if (breakpoint->id || !old->id || old->line != breakpoint->line) continue;
      hit_filter_inherit(&breakpoint->filter, &old->filter);
      breakpoint->id = old->id;
      old->id = 0;
    }
    if (!breakpoint->id) breakpoint->id = ++all->last_id;
  }
}

static BreakpointFile *find_or_add_file(Breakpoints *all, const BreakpointFile *like) {
  array_each (file, all->files)
    if (file->reference == like->reference && strcmp(file->path, like->path) == 0) return file;
  array_push(HEAP, all->files, {0});
  return &array_last(all->files);
}

static bool read_source(BreakpointFile *file, const SourceList *sources, yajl_val source) {
  *file = (BreakpointFile){.reference = json_integer(source, "sourceReference", 0)};
  const ReferencedSource *referenced = source_list_find(sources, file->reference);
  const char *path = json_string(source, "path");
  if (referenced) {
    file->path = heap_format("%s", referenced->name);
    file->text = heap_format("%s", referenced->text);
  } else if (path) {
    *file = (BreakpointFile){.path = source_resolve(path), .text = source_read(path)};
  }
  return file->path != NULL;
}

void breakpoints_set(Breakpoints *all, Connection *connection, const SourceList *sources, const Request *request) {
  enum { MAX_BREAKPOINTS_IN_FILE = 10000 };
  yajl_val list = json_member(request->arguments, "breakpoints", yajl_t_array);
  BreakpointFile file;
  if (json_length(list) > MAX_BREAKPOINTS_IN_FILE) {
    connection_refuse(connection, request, NULL, "a file can have at most 10000 breakpoints");
    return;
  }
  if (!read_source(&file, sources, json_member(request->arguments, "source", yajl_t_object))) {
    connection_refuse(connection, request, NULL, "the source needs a path, or a reference from a stack frame");
    return;
  }
  read_breakpoints(&file, connection, list);
  move_to_code(&file);
  BreakpointFile *kept = find_or_add_file(all, &file);
  inherit(all, &file, kept);
  free_file(kept);
  *kept = file;
  note_change(all);

  yajl_gen out = message_begin_response(request);
  json_begin_array(out, "breakpoints");
  array_each (breakpoint, kept->breakpoints) put_breakpoint(out, NULL, connection, breakpoint);
  json_end_array(out);
  connection_send(connection, out);
}

// Takes over the text.
static void move_to_text(BreakpointFile *file, char *text) {
  IntArray numbers = {0};
  if (file->text) lines_map(file->text, text, &numbers);
  array_each (breakpoint, file->breakpoints)
    if (breakpoint->line >= 1 && breakpoint->line < numbers.count) breakpoint->line = numbers.items[breakpoint->line];
  array_free(HEAP, numbers);
  free(file->text);
  file->text = text;
  move_to_code(file);
}

void breakpoints_follow_saves(Breakpoints *all, Connection *connection) {
  array_each (file, all->files) {
    char *saved = file->reference || file->breakpoints.count == 0 ? NULL : source_read(file->path);
    if (!saved || (file->text && lines_are_equal(file->text, saved))) {
      free(saved);
      continue;
    }
    move_to_text(file, saved);
    note_change(all);
    array_each (breakpoint, file->breakpoints) {
      yajl_gen out = message_begin_event("breakpoint");
      json_put_string(out, "reason", "changed");
      put_breakpoint(out, "breakpoint", connection, breakpoint);
      connection_send(connection, out);
    }
  }
}
