// 3D colliders; see physics_collider.h. A belt's surface runs clockwise round its own z axis.
#pragma once

#include "physics3_body.h"
#include "physics_collider.h"

enum { PHYSICS_MAX_TRIANGLES = 1 << 21 };

typedef enum SolidKind { SOLID_BOX, SOLID_SPHERE, SOLID_CAPSULE, SOLID_CYLINDER, SOLID_HULL, SOLID_MESH } SolidKind;

// A shape as it was authored. The lists are only borrowed.
typedef struct Solid {
  SolidKind kind;
  Vec3 size;             // box
  double radius, height; // a capsule or cylinder lies along y, and a capsule's height includes its ends
  const Vec3 *points;    // hull and mesh
  int point_count;
  // mesh: three numbers of points for each triangle. It is solid from both sides and has no mass, and it collides only
  // while its body is not dynamic. Triangles with no area are left out.
  const int *corners;
  int triangle_count;
} Solid;

// The stretch comes first, and may shear or mirror. A round solid that it makes oval becomes a polyhedron.
typedef struct Placement3 {
  Pose3 pose;
  Mat3 stretch;
} Placement3;

#define PLACEMENT3_IDENTITY ((Placement3){POSE3_IDENTITY, MAT3_IDENTITY})

// Returns NULL, or why the points cannot be used.
const char *physics3_solid_check(const Solid *solid);

// Colliders with equal solids and stretches share their geometry.
ColliderId physics3_collider_create(World3 *world, BodyId body, const ColliderSettings *settings, const Solid *solid,
                                    Placement3 placement, uint64_t user);
void physics3_collider_destroy(World3 *world, ColliderId id);
bool physics3_collider_valid(const World3 *world, ColliderId id);
ColliderSettings physics3_collider_settings(const World3 *world, ColliderId id);
void physics3_collider_configure(World3 *world, ColliderId id, const ColliderSettings *settings);
// If `solid` is NULL, it keeps its solid and its stretch.
void physics3_collider_reshape(World3 *world, ColliderId id, BodyId body, const Solid *solid, Placement3 placement);
void physics3_collider_mark_movable(World3 *world, ColliderId id);
void physics3_collider_set_reports(World3 *world, ColliderId id, int reports);
Bounds3 physics3_collider_bounds(const World3 *world, ColliderId id);
// Counted, like physics3_body_ignore.
void physics3_collider_ignore(World3 *world, ColliderId a, ColliderId b, bool ignored);
