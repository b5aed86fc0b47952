// Breakpoints and log points on lines. Each is set in one version of a file, and is found in any other by comparing the
// two texts, so it stays on its code through reloads and in the past.
#pragma once

#include "debugger/hit_filter.h"
#include "debugger/source_list.h"

typedef struct Breakpoint {
  int id;
  int line;
  bool is_in_function; // so it ignores the file's top level, which is on that line while it defines the function
  const char *problem; // why it can never be reached, or NULL
  HitFilter filter;
  char *log_message; // or NULL
} Breakpoint;

typedef struct BreakpointFile {
  char *path;    // resolved; or for a referenced source, the name within the project
  int reference; // or 0
  char *text;    // the version that the lines are in, or NULL if there is no such file
  ARRAY(Breakpoint) breakpoints;
} BreakpointFile;

typedef struct PlacedBreakpoint {
  int line; // in the running text
  bool is_in_function;
  Breakpoint *breakpoint;
} PlacedBreakpoint;

// The breakpoints of one of the game's scripts.
typedef struct RunningScript {
  char *name;
  uint64_t pass;    // in which `version` was last checked, or 0
  uint64_t version; // a hash of the text for which they were placed, or 0
  ARRAY(PlacedBreakpoint) placed;
} RunningScript;

// Zero-initialise one.
typedef struct Breakpoints {
  ARRAY(BreakpointFile) files;
  ARRAY(RunningScript) scripts; // the latest to run is first
  int count;                    // of those that can be reached
  int last_id;                  // data breakpoints take their ids from it too
} Breakpoints;

void breakpoints_free(Breakpoints *all);
// Answers setBreakpoints.
void breakpoints_set(Breakpoints *all, Connection *connection, const SourceList *sources, const Request *request);
// Moves breakpoints to their lines in files that have been saved, and tells the client.
void breakpoints_follow_saves(Breakpoints *all, Connection *connection);

// Prints the line's log points, and appends the ids of the breakpoints that should stop there.
void breakpoints_visit(Breakpoints *all, const Session *session, const DebugEvent *line, const Visit *visit,
                       IntArray *ids);
