// What drawing needs to know of a 3D world. None of it changes the world.
#pragma once

#include "physics3_body.h"

// The corners run anticlockwise from outside, and the normal points outwards.
typedef void HullFaceVisitor(void *context, const Vec3 *corners, int count, Vec3 normal);
// Visits the faces of the hull that a collider makes of these finite points, if they have one.
void physics3_hull_visit_faces(const Vec3 *points, int count, HullFaceVisitor *visit, void *context);

// Its centre of mass in the world, without bringing its mass up to date as physics3_body_mass does.
Vec3 physics3_body_last_center(const World3 *world, BodyId id);
