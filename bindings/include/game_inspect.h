// The game as plain data, for the inspector. Call these between ticks. They change nothing and run no script.
#pragma once

#include "coordinates.h"
#include "game.h"
#include "key_map.h"
#include "paths.h"
#include "scene_ids.h"

// What is inspected: an object, or with NO_OBJECT the singleton or system at position `component`. Singletons come
// first, counted from 0.
typedef struct Subject {
  ObjectId object;
  int component;
} Subject;

#define NO_SUBJECT ((Subject){NO_OBJECT, -1})

typedef struct HierarchyLine {
  Subject subject;
  int depth;
} HierarchyLine;

// Zero-initialise one.
typedef struct Hierarchy {
  ARRAY(HierarchyLine) lines;
  KeyMap open; // the objects whose children are listed
} Hierarchy;

// Lists the singletons and systems, and then every object whose ancestors are all expanded.
void hierarchy_read(Hierarchy *hierarchy, Game *game);
// Lists, at any depth, the subjects whose name, tag or a component's name contains the text, in any letter case.
void hierarchy_search(Hierarchy *hierarchy, Game *game, const char *text);
// Only ASCII letters are compared without regard to their case.
bool search_matches(const char *name, const char *text);
bool hierarchy_is_open(const Hierarchy *hierarchy, ObjectId object);
void hierarchy_toggle(Hierarchy *hierarchy, ObjectId object);
// Expands all the object's ancestors.
void hierarchy_reveal(Hierarchy *hierarchy, Game *game, ObjectId object);
void hierarchy_free(Hierarchy *hierarchy);

typedef struct SubjectSummary {
  const char *name; // NULL if it is gone; valid until the game next changes
  int64_t id;       // an object's `id`, or 0
  bool active, has_children, is_system;
} SubjectSummary;

SubjectSummary subject_summary(Game *game, Subject subject);

typedef enum InspectorRowKind {
  ROW_HEADING, // the object itself, a component or a system
  ROW_TABLE,
  ROW_BOOLEAN,
  ROW_NUMBER,
  ROW_VECTOR,
  ROW_CHOICE,
  ROW_STRING,
  ROW_COLOR,   // `text` is "#rrggbb[aa]"
  ROW_LITERAL, // any other value that can be written in Lua; `text` is that Lua
  ROW_OPAQUE,  // a value that `text` only describes
} InspectorRowKind;

// One row of the inspector. It owns its strings.
typedef struct InspectorRow {
  InspectorRowKind kind;
  int depth;
  uint64_t key;  // identifies the row, and stays the same from one read to the next
  int component; // this and `field` have the same meaning as in a GameEdit
  char *field;   // NULL for a row that cannot be edited
  char *label;   // the key as a table constructor has it: `force`, `[2]`, `["two words"]`
  char *text;    // NULL for a heading, a boolean, a number and a vector
  char *lua;     // the value as Lua, or NULL
  bool on;       // a boolean is true; a heading or a table is open
  bool optional; // it may be set to nil
  bool whole;    // a number is an integer
  int axes;      // how many numbers a vector has; a rotation shows its three Euler angles
  double numbers[3], min, max;
  Color color;
  const char *next_choice;
  ObjectId link; // the object that the value is or belongs to
} InspectorRow;

// The properties and fields of one subject. Zero-initialise one.
typedef struct InspectorModel {
  ARRAY(InspectorRow) rows;
  KeyMap toggled; // the headings that are closed and the tables that are open
} InspectorModel;

// Gives no rows for a subject that is gone.
void inspector_model_read(InspectorModel *model, Game *game, Subject subject);
void inspector_model_toggle(InspectorModel *model, const InspectorRow *row);
void inspector_model_free(InspectorModel *model);

typedef struct Completions {
  PathList names; // sorted; the caller frees them
  int typed;      // how many bytes of each are in the line already
} Completions;

// The globals, fields, properties and methods that could finish the name before the cursor in a line of the console.
Completions console_complete(Game *game, const char *line, int cursor, ObjectId selected);

// These format values as Lua source, which the caller must free(). A number gets the fewest digits that read back as
// the same value, and ".0" is added to a whole number only with `as_float`.
char *literal_of_number(double number, bool as_float);
char *literal_of_coordinates(Coordinates vector);
static inline char *literal_of_vector(Vec2 vector) { return literal_of_coordinates(vec2_coordinates(vector)); }
char *literal_of_string(const char *bytes, size_t length);
char *literal_of_boolean(bool value);
// NULL for a value that the inspector cannot show as Lua, such as an object or a long list.
char *literal_of_property(const Property *property, Value value);
