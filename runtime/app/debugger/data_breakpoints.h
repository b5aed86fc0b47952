// Breakpoints on the change of a field. The fields are read before each instruction of a script and after each step,
// so a change is noticed just after it has been made.
#pragma once

#include "debugger/hit_filter.h"
#include "game_variables.h"

// The client knows it by its number, from 1, and may use that for as long as the game runs.
typedef struct NamedField {
  WatchedField *field;
  char *name;
} NamedField;

typedef struct DataBreakpoint {
  int id, field;
  HitFilter filter;
  uint64_t value; // as last read
  FieldText text;
} DataBreakpoint;

// Zero-initialise one.
typedef struct DataBreakpoints {
  ARRAY(NamedField) fields;
  ARRAY(DataBreakpoint) active;
  char change[384]; // describes the last one that has passed its filter
} DataBreakpoints;

void data_breakpoints_free(DataBreakpoints *all);

// Answers dataBreakpointInfo. With no expression, there is nothing that can be watched.
void data_breakpoints_describe(DataBreakpoints *all, Connection *connection, const Request *request, Game *game,
                               int frame, const char *expression);
// Answers setDataBreakpoints. Call data_breakpoints_read afterwards.
void data_breakpoints_set(DataBreakpoints *all, Connection *connection, const Request *request, int *last_id);

// Takes the present values as the ones to compare with.
void data_breakpoints_read(DataBreakpoints *all, Game *game);
// Does the same, and appends the ids of those that have changed and should stop.
void data_breakpoints_visit(DataBreakpoints *all, const Visit *visit, IntArray *ids);
