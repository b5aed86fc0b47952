// Contacts that geometry alone would get wrong: one-way surfaces, and the seams between shapes that lie flush.
#pragma once

#include "2d/stepper/pair_input.h"
#include "physics_world.h"

// The least cosine between a one-way surface's normal and its up.
#define ONE_WAY_FACING 0.3
// How deep a shape may be in a one-way surface, as a fraction of the contact margin, and still land on top.
#define ONE_WAY_DEPTH 0.5F

// How far a shape reaches from `origin` in a direction, at its pose when the step began.
double support_distance(const PhysicsWorld *world, int index, Vec2 origin, Vec2 direction);

// Whether a one-way shape's face or corner with this normal, in its body's frame, is internal: on a cut of a polygon
// that was split, or at a join with another one-way shape.
bool side_is_inner(const PhysicsWorld *world, int index, Vec2 normal);

// Whether two shapes, of which one or both are one-way, are solid to each other. A shape that already penetrates
// deeply passes through, unless it was resting on the surface.
bool one_way_blocks(const PhysicsWorld *world, const int shapes[2], const Manifold *manifold, bool was_resting);

// Suspends each of these contacts for this step if it is a ghost collision: one with a corner that lies level with a
// surface that the other shape is on. It empties the list. Threads may call it, each with other contacts.
void seams_smooth(PhysicsWorld *world, IntArray *suspects);
