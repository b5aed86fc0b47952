// Random convex shapes in three dimensions, and what is known of them without the code under test.
#pragma once

#include "3d/geometry/convex.h"
#include "random.h"

typedef enum SolidKind { SOLID_SPHERE, SOLID_CAPSULE, SOLID_CYLINDER, SOLID_BOX, SOLID_HULL, SOLID_KINDS } SolidKind;

// `convex` points into it, so it must not be copied.
typedef struct Solid {
  Convex convex;
  Polyhedron polyhedron;
} Solid;

double solid_between(Random *random, double low, double high);
Vec3 solid_direction(Random *random);
Quat solid_rotation(Random *random);
// Near the origin, and about `size` across. A third of them are turned only by right angles, which makes for ties.
void solid_create(Solid *solid, SolidKind kind, double size, Random *random);
void solid_free(Solid *solid);
// The greatest dot product of any of its points with a direction.
double solid_reach_along(const Convex *convex, Vec3 direction);
// Negative inside and zero on the surface. It is never more than the distance from the surface.
double solid_height_above(const Convex *convex, Vec3 point);
