// The separating axis test for two boxes, which have only 15 axes (Gottschalk, Lin and Manocha, "OBBTree").
#pragma once

#include "3d/stepper/kernel_table.h"

// The best face of each of two polyhedra, and their best pair of edges.
typedef struct BestAxes {
  SeparatingAxis best_faces[2], best_edges;
} BestAxes;

// `axes` and `origin` are the second's, in the frame of the first. Features are numbered as polyhedron_from_box does.
BestAxes box_axes(Vec3 first_half, Vec3 second_half, const Mat3 *axes, Vec3 origin);
