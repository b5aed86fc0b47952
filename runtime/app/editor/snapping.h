// Snapping what is dragged to the sides and centres of other objects, or else to a grid.
#pragma once

#include "editor/object_space.h"
#include "editor/scene_editor.h"

typedef struct SnapGuide {
  Vec3 from, to;
} SnapGuide;

// Zero-initialise one. Lengths are in metres.
typedef struct Snapper {
  double grid;  // or 0
  double unit;  // one unit of the screen, where the drag takes place
  bool ignores; // nothing snaps, and numbers are only rounded to what the pointer can tell apart
  ARRAY(Bounds3) targets;
  ARRAY(SnapGuide) guides; // from what has snapped to its target, since they were last cleared
} Snapper;

// Takes the colliders and sprites that are not part of the selection as targets.
void snapper_find_targets(Snapper *snapper, const SceneEditor *editor, bool is_3d);
void snapper_free(Snapper *snapper);

// The nearest multiple of `step`, with no rounding error for a step such as 0.1.
double round_to_step(double number, double step);
double snap_length(const Snapper *snapper, double length);
double snap_angle(const Snapper *snapper, double angle);
// Corrects a shift of the bounds, whose `origin` is what lies on the grid. Only the axes that have a bit move.
Vec3 snap_shift(Snapper *snapper, Bounds3 bounds, Vec3 origin, Vec3 shift, unsigned axes);
// Moves a point towards another, along those axes alone.
Vec3 snap_point(Snapper *snapper, Vec3 from, Vec3 to, unsigned axes);
