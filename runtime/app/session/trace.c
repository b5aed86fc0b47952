#include "session/trace.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "file.h"
#include "game_inspect.h"
#include "game_trace.h"
#include "heap.h"
#include "report.h"

struct Trace {
  const char *path;
  FILE *file;
  OsError error; // the first, which ends the writing
  bool begun;
  TracedProperties properties;
  IntArray columns; // how many each property has: one, or one for each coordinate
};

Trace *trace_create(const char *path, const char *const *names, int name_count) {
  Trace *trace = heap_alloc(sizeof *trace);
  trace->path = path;
  for (int i = 0; i < name_count; i++) {
    Problem problem;
    TracedProperty *traced = traced_property_create(names[i], &problem);
    if (!traced) {
      report("--trace-property %s: %s", names[i], problem.text);
      trace_destroy(trace);
      return NULL;
    }
    array_push(HEAP, trace->properties, traced);
  }
  return trace;
}

static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

static bool is_word_in_any_case(const char *text, const char *lower_case_word) {
  while (*text && tolower((unsigned char)*text) == *lower_case_word) text++, lower_case_word++;
  return !*text && !*lower_case_word;
}

// Quotes do not stop a spreadsheet from taking "=A1" for a formula, "007" for a number or "MAR1" for a date.
static bool needs_apostrophe(const char *text, size_t length) {
  if (length == 0 || !is_letter(text[0]) || is_word_in_any_case(text, "true") || is_word_in_any_case(text, "false"))
    return true;
  return strpbrk(text, "0123456789") != NULL;
}

static void write_text(FILE *file, const char *text, size_t length, bool apostrophe) {
  fputs(apostrophe ? ",\"'" : ",\"", file);
  for (size_t i = 0; i < length; i++) {
    if (text[i] == '"') fputc('"', file);
    fputc(text[i], file);
  }
  fputc('"', file);
}

static void write_number(FILE *file, double number) {
  if (!isfinite(number)) {
    fputs(isnan(number) ? ",nan" : number < 0 ? ",-inf" : ",inf", file);
    return;
  }
  char *text = literal_of_number(number, false);
  fprintf(file, ",%s", text);
  free(text);
}

static void write_cell(FILE *file, TraceValue value) {
  switch (value.kind) {
  case TRACE_NONE: fputc(',', file); break;
  case TRACE_BOOLEAN: fputs(value.boolean ? ",true" : ",false", file); break;
  case TRACE_INTEGER: fprintf(file, ",%" PRId64, value.integer); break;
  case TRACE_NUMBER: write_number(file, value.number); break;
  case TRACE_TEXT:
    write_text(file, value.text.bytes, value.text.length, needs_apostrophe(value.text.bytes, value.text.length));
    break;
  case TRACE_VECTOR: {
    char *text = literal_of_coordinates(value.vector);
    write_text(file, text, strlen(text), false);
    free(text);
  }
  }
}

static void write_cells(FILE *file, TraceValue value, int columns) {
  bool is_split = value.kind == TRACE_VECTOR && value.vector.count == columns;
  for (int axis = 0; axis < columns; axis++)
    is_split ? write_number(file, value.vector.at[axis])
             : write_cell(file, axis == 0 ? value : (TraceValue){.kind = TRACE_NONE});
}

// With a property's name at its end, a heading that starts with a letter can only be text.
static void write_heading(FILE *file, const TracedProperty *traced, const char *suffix) {
  char *text = heap_format("%s%s", traced_property_name(traced), suffix);
  write_text(file, text, strlen(text), !is_letter(text[0]));
  free(text);
}

static bool has_only_ascii_names(const Trace *trace) {
  array_each (traced, trace->properties)
    for (const char *c = traced_property_name(*traced); *c; c++)
      if ((unsigned char)*c > 127) return false;
  return true;
}

static void begin(Trace *trace, Game *game) {
  trace->begun = true;
  if (trace->properties.count == 0) traced_properties_add_defaults(&trace->properties, game);
  trace->file = fopen(trace->path, "wb");
  if (!trace->file) {
    trace->error = os_last_error();
    return;
  }
  // Excel needs a byte-order mark to read UTF-8, but it gets in the way of simpler readers.
  fputs(has_only_ascii_names(trace) ? "tick" : "\xef\xbb\xbftick", trace->file);
  array_each (traced, trace->properties) {
    TraceValue first = traced_property_read(*traced, game);
    int columns = first.kind == TRACE_VECTOR ? first.vector.count : traced_property_columns(*traced);
    array_push(HEAP, trace->columns, columns);
    for (int axis = 0; axis < columns; axis++)
      write_heading(trace->file, *traced, columns > 1 ? (char[]){'.', COORDINATE_NAMES[axis], '\0'} : "");
  }
  fputc('\n', trace->file);
}

void trace_add_row(Trace *trace, Game *game, int64_t tick) {
  if (!trace->begun) begin(trace, game);
  if (trace->error) return;
  fprintf(trace->file, "%" PRId64, tick);
  for (int i = 0; i < trace->properties.count; i++)
    write_cells(trace->file, traced_property_read(trace->properties.items[i], game), trace->columns.items[i]);
  fputc('\n', trace->file);
  trace->error = file_flush(trace->file); // so that the file can be watched, and outlasts a kill
}

static bool check_found(const Trace *trace) {
  bool all_found = trace->properties.count > 0;
  if (!all_found)
    report("--trace: the scene began with no named object that has a body or script; use --trace-property");
  array_each (traced, trace->properties) {
    const char *why_not = traced_property_never_found(*traced);
    if (why_not) report("--trace-property %s never had a value: %s", traced_property_name(*traced), why_not);
    all_found &= !why_not;
  }
  return all_found;
}

bool trace_finish(Trace *trace, Game *game) {
  if (!trace->begun) begin(trace, game);
  if (trace->file && fclose(trace->file) != 0 && !trace->error) trace->error = os_last_error();
  trace->file = NULL;
  if (trace->error) report("cannot write %s: %s", trace->path, os_error_text(trace->error));
  return !trace->error && check_found(trace);
}

void trace_destroy(Trace *trace) {
  if (!trace) return;
  if (trace->file) fclose(trace->file);
  array_each (traced, trace->properties) traced_property_destroy(*traced);
  array_free(HEAP, trace->properties);
  array_free(HEAP, trace->columns);
  free(trace);
}
