// The convex hull of a cloud of points, as triangles (Barber, Dobkin and Huhdanpaa, "The Quickhull Algorithm for Convex
// Hulls"). The points are rounded to a grid of a million steps across the cloud, on which every test is exact. So no
// arrangement of them, however degenerate, can break the hull.
#pragma once

#include "geometry3.h"

// The furthest point is always added next, so a cloud with more corners than this gets a close fit from inside.
enum { MAX_HULL_VERTICES = 256, MAX_HULL_TRIANGLES = 2 * MAX_HULL_VERTICES - 4 };

typedef struct TriangleHull {
  int vertex_count, triangle_count;
  Vec3 vertices[MAX_HULL_VERTICES];   // points of the cloud, as they were given
  int corners[MAX_HULL_TRIANGLES][3]; // anticlockwise from outside
} TriangleHull;

// The longest side of the cloud's AABB.
double cloud_extent(const Vec3 *points, int count);
// The points must be finite. Returns false if they lie in one plane.
bool quickhull(const Vec3 *points, int count, TriangleHull *hull);
