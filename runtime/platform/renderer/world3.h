// Paints the 3D world: it interpolates the instances, culls them for the view and each cascade, and batches them.
#pragma once

#include "gl/device3.h"
#include "sorter.h"

// An instance at the moment that is shown, relative to the eye.
typedef struct PlacedInstance {
  InstanceData data;
  Vec3 center; // of a sphere that holds it
  double radius;
  int mesh; // at the level of detail that its distance calls for
} PlacedInstance;

// A zeroed painter is ready.
typedef struct Painter3 {
  Device3 device;
  Frame3 frame;
  ARRAY(PlacedInstance) placed;
  ARRAY(ModelVertex) vertices; // the list's own, interpolated
  Sorter sorter;
} Painter3;

void painter3_free(Painter3 *painter);
// Replaces the device's area. Its target must have a depth buffer.
void paint_world3(Painter3 *painter, Device *device, const DrawList3 *list, double blend);
