// The parsed form of a traced property's name, and the state of its lookups.
#pragma once

#include "game_trace.h"
#include "vm/suggest.h"

typedef struct TraceKey {
  char *name; // NULL for an index
  int64_t index;
} TraceKey;

// How far a lookup got before it failed.
typedef enum LookupDepth { REACHED_NOTHING, REACHED_SCENE, REACHED_OBJECT, REACHED_COMPONENT } LookupDepth;

struct TracedProperty {
  char *name;
  char *path;                // of the object; NULL for a singleton or system
  char *component_name;      // NULL for the object itself
  const ComponentType *type; // set if the component is built in
  const Property *property;  // set unless the component is a script
  ARRAY(TraceKey) keys;      // the fields and indices after the component's name

  ObjectId object;   // as last found
  int depth_reached; // the greatest so far: a LookupDepth, plus one for each key found in a script
  bool found;
  Problem why_not;
};

// The coordinate that it names, or MAX_COORDINATES.
int trace_key_axis(const TraceKey *key);
// Writes "MESSAGE 'given'", followed by a suggestion if there is a similar name.
void explain_unknown_name(Problem *problem, const char *message, const Suggestion *suggestion);
// 0 unless it is a vector or a rotation.
int property_axis_count(const Property *property);
