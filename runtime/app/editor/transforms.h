// Moving, turning, resizing and reparenting objects, as changes to their properties. Points and directions are in the
// world. No object in a list may be the descendant of another.
#pragma once

#include "editor/property_changes.h"

void transform_move(PropertyChanges *changes, Scene *scene, ObjectList objects, Vec3 shift);
// Anticlockwise, seen from the tip of the axis. 2D objects turn about z.
void transform_turn(PropertyChanges *changes, Scene *scene, ObjectList objects, Vec3 pivot, Vec3 axis, double angle);

// The box that resizing stretches.
typedef struct ResizeBox {
  Vec3 center, size;
  Vec3 axes[3];         // of length 1
  ComponentId collider; // whose size is changed; with none, it is the objects' scale
  unsigned linked[3];   // for each axis, a bit for each one that must be stretched equally, its own included
} ResizeBox;

ResizeBox resize_box_of(Scene *scene, ObjectList objects);
// Stretches the box along its axes, about a point that stays where it is.
void transform_resize(PropertyChanges *changes, Scene *scene, ObjectList objects, const ResizeBox *box, Vec3 fixed,
                      Vec3 factors);
