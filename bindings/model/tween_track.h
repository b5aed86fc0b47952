// One key of a tween: the numbers that it goes between, and the form in which they are written back.
#pragma once

#include "model.h"

typedef enum TrackForm { FORM_NUMBER, FORM_VECTOR, FORM_ROTATION, FORM_HEX, FORM_TABLE } TrackForm;

enum { MAX_CHANNELS = 4 };

// A number, a vector, a rotation or a colour. A colour with three channels still has an alpha of 1.
typedef struct Channels {
  TrackForm form;
  int count;
  double values[MAX_CHANNELS];
  bool is_integer;           // a number that Lua holds as an integer
  bool by_position, by_name; // the keys of a table
  const char *const *names;  // of a table's channels
} Channels;

typedef struct Track {
  const Property *property; // NULL unless the target is an object or a built-in component
  Channels from, to;
} Track;

// Reads the goal at `index`, and checks it against the property, if there is one. `what` names the key.
void track_set_goal(lua_State *L, Track *track, int index, const char *what);
// Reads the key's current value at `index`, which must be of the same kind as the goal.
void track_set_start(lua_State *L, Track *track, int index, const char *what);
// Pushes the value at that share of the way. A property's is kept within its range.
void track_push_value(lua_State *L, const Track *track, double share);
