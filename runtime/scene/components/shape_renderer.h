// ShapeRenderer: fills its object's colliders. Its order also places what that object's scripts draw.
#pragma once

#include "state.h"

#define MAX_ORDER 1e9

typedef struct ShapeRenderer {
  Component base;
  Color color;
  double order;
} ShapeRenderer;
