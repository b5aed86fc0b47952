// The easing curves of tweens. Each maps a share of the time to a share of the way, with 0 at 0 and 1 at 1.
#pragma once

#include "vm/arguments.h"

typedef enum EaseDirection { EASE_IN, EASE_OUT, EASE_IN_OUT } EaseDirection;

typedef struct Easing {
  int curve; // 0 is linear
  EaseDirection direction;
} Easing;

// Reads a name such as "outBack", in any of its common spellings.
Easing check_easing(lua_State *L, int index, const char *what);

double ease(Easing easing, double t);
