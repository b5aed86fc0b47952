// The shaking of a camera. It is a function of time alone, so it draws on no random numbers.
#pragma once

#include "state.h"

typedef struct Shake {
  double strength;        // metres, at its start
  double start, duration; // in unscaled seconds
} Shake;

// A stronger shake that is under way goes on.
void shake_begin(const Scene *scene, Shake *shake, double strength, double seconds);
// How far it has moved the view at the end of this tick.
Vec2 shake_offset(const Scene *scene, Shake shake);
