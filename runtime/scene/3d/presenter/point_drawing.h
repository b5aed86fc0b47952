// Draws shapes on points that move in each tick, such as particles, ropes and cloth. Call these from a draw3 hook.
#pragma once

#include "presenter3.h"

// Points in the world, which may be members of an array of structs. They are copied.
typedef struct MovingPoints {
  const Vec3 *positions;
  const Vec3 *velocities; // for interpolation; NULL if they stand still
  size_t stride;          // in bytes, of both; 0 for arrays of Vec3
  int count;
} MovingPoints;

void draw3_spheres(const Scene *scene, Presenter3 *presenter, DrawList *list, MovingPoints centers, double radius,
                   Color color);
// A capsule from each point to the next.
void draw3_tube(const Scene *scene, Presenter3 *presenter, DrawList *list, MovingPoints points, double radius,
                Color color);

typedef struct MovingSurface {
  MovingPoints points;
  const Vec2 *uvs;    // one for each point, from 0 to 1 from the image's top left; may be NULL without an image
  const int *corners; // three points for each triangle, counting from 0; neighbours must run the same way round
  int corner_count;
  Color color;
  const Asset *image; // or NULL
} MovingSurface;

// It is smooth, and is seen from both sides.
void draw3_surface(const Scene *scene, DrawList *list, const MovingSurface *surface);

// A capsule between two points. Each is given as it was in the previous tick, and as it is in this one.
void draw3_link(Presenter3 *presenter, DrawList *list, const Vec3 from[2], const Vec3 to[2], double radius,
                Color color);
