// A breakpoint's condition and hit count, which decide whether reaching it counts.
#pragma once

#include "debugger/connection.h"
#include "game.h"

// The circumstances in which a breakpoint is reached.
typedef struct Visit {
  Game *game;
  Connection *connection; // NULL while the past is being searched, when nothing is shown or remembered
  int step;
  uint64_t pass; // differs each time that any step is run
  int frame;     // for the condition
} Visit;

typedef struct HitsByStep {
  int step;
  int64_t hits; // up to its end
} HitsByStep;

// Hits are counted along the run, so going back in time takes hits away.
typedef struct HitFilter {
  char *condition, *hit_condition; // as the client gave them, or NULL
  char comparison[3];
  int64_t operand;
  ARRAY(HitsByStep) history;
  uint64_t pass;
  int64_t hits; // so far in the run, as of that pass
} HitFilter;

// Reads a breakpoint of the protocol. Returns NULL, or what is wrong with it. Free the filter either way.
const char *hit_filter_read(HitFilter *filter, yajl_val breakpoint);
void hit_filter_free(HitFilter *filter);
// If both have the same conditions, gives `filter` the hits of `earlier`.
void hit_filter_inherit(HitFilter *filter, HitFilter *earlier);

// A condition that raises an error counts as true, so that the mistake is noticed.
bool hit_filter_passes(HitFilter *filter, const Visit *visit);

// A copy of the member's text, or NULL if that is missing or blank.
char *optional_text(yajl_val object, const char *key);
