// The arguments and results that the functions of `Physics2D` and `Physics3D` have in common.
#pragma once

#include "model/handles.h"
#include "scene_layers.h"

// A query with more results than this runs a second time, with room for them all.
enum { USUAL_HITS = 128 };

// Takes the arguments of a call one after another.
typedef struct Arguments {
  lua_State *L;
  const char *function;
  int next;
  char label[64];
} Arguments;

Arguments query_arguments(lua_State *L, const char *function, const ComponentType *singleton);
// Returns a label for error messages, such as "Physics2D.raycast: origin". It is valid until the next call.
const char *argument_label(Arguments *arguments, const char *name);

double take_number(Arguments *arguments, const char *name, double low, double high);
double take_distance(Arguments *arguments);
SceneFilter take_filter(Arguments *arguments);
// Takes a time in seconds.
int take_predicted_ticks(Arguments *arguments);

typedef void VelocityReader(lua_State *L, int index, const char *what, bool is_angular, void *context);
void take_prediction_options(Arguments *arguments, VelocityReader *read, void *context);

// Pushes a hit without its point and normal.
void push_query_hit(lua_State *L, ObjectId other, ComponentId collider, ComponentId body, double distance);
