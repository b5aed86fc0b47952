// Terrain2D: a collider that can be dug into and added to.
#pragma once

#include "component.h"

extern const ComponentType terrain_type;

// A circle or, if it has points, a polygon that has passed physics_outline_check. It is in world space.
typedef struct TerrainBrush {
  Vec2 center;
  double radius;
  PointList points;
  bool adds;
} TerrainBrush;

// Gives the area that was removed or added, in square metres of the world.
bool terrain_edit(Scene *scene, ComponentId id, const TerrainBrush *brush, double *area, Problem *problem);
