// The properties that --trace records. Each is named by text and read between ticks. Reading changes nothing and runs
// no script.
#pragma once

#include "coordinates.h"
#include "game.h"

typedef struct TracedProperty TracedProperty;
typedef ARRAY(TracedProperty *) TracedProperties;

typedef enum TraceValueKind {
  TRACE_NONE,
  TRACE_BOOLEAN,
  TRACE_INTEGER,
  TRACE_NUMBER,
  TRACE_VECTOR,
  TRACE_TEXT, // a string, a choice, or the name of an object; valid until the game next changes
} TraceValueKind;

typedef struct TraceValue {
  TraceValueKind kind;
  union {
    bool boolean;
    int64_t integer;
    double number;
    Coordinates vector;
    struct {
      const char *bytes;
      size_t length;
    } text;
  };
} TraceValue;

// The name is "OBJECT/property", "OBJECT/Component.property" or "System.property", followed by any ".field" and
// "[index]". Returns NULL, and fills in `problem`, if the name could not be valid in any game.
TracedProperty *traced_property_create(const char *name, Problem *problem);
// Adds the world position and rotation of the first object of each name that has a body, a character or a script.
void traced_properties_add_defaults(TracedProperties *list, Game *game);
void traced_property_destroy(TracedProperty *traced);

const char *traced_property_name(const TracedProperty *traced);
TraceValue traced_property_read(TracedProperty *traced, Game *game);
// How many numbers it has if it is a built-in vector, which is known even while its object is absent; otherwise 1.
int traced_property_columns(const TracedProperty *traced);
// If no read has ever found the property, returns the reason. Otherwise returns NULL.
const char *traced_property_never_found(const TracedProperty *traced);
