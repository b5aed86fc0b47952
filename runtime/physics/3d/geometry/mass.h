// The volume, centroid and inertia of a solid whose density is 1.
#pragma once

#include "geometry3.h"

typedef struct MassProperties3 {
  double volume;
  Vec3 center;
  Mat3 inertia; // about the centre
} MassProperties3;

MassProperties3 mass_of_box(Vec3 size);
// These two lie along y. `half_height` leaves out a capsule's round ends, so at 0 it is a sphere.
MassProperties3 mass_of_capsule(double radius, double half_height);
MassProperties3 mass_of_cylinder(double radius, double half_height);
// A closed surface, as three vertex numbers for each triangle, anticlockwise from outside.
MassProperties3 mass_of_surface(const Vec3 *vertices, const int *corners, int triangle_count);

// The solid after a linear map.
MassProperties3 mass_stretched(MassProperties3 mass, Mat3 stretch);
// What a unit mass at that offset adds to an inertia (the parallel axis theorem).
Mat3 inertia_of_point(Vec3 offset);
// Returns the rotation in whose frame the inertia is diagonal, and gives that diagonal.
Quat inertia_principal_axes(Mat3 inertia, Vec3 *moments);
