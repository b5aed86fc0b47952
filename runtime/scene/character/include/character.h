// The methods of a character controller. In 2D, every z is 0. Arguments must be finite and within CHARACTER_MAX_SPEED.
#pragma once

#include "component.h"
#include "hit.h"

#define CHARACTER_MAX_SPEED 1e3 // metres per second; also the metres in one character_move

extern const ComponentType character_type, character3_type;

// Returns NULL, or the reason why the controller cannot move its object.
const char *character_check(const Scene *scene, ComponentId id);

// These set the horizontal and the vertical velocity.
void character_walk(Scene *scene, ComponentId id, double x, double z);
void character_jump(Scene *scene, ComponentId id, double speed);
// Moves and slides at once, and leaves the velocity alone.
void character_move(Scene *scene, ComponentId id, Vec3 offset);
// Drops through the platform below. Returns false, and stays, unless it was standing only on one-way colliders.
bool character_drop_through(Scene *scene, ComponentId id);
// Visits what it has stood on or run into since the last step began, except the world's walls.
void character_visit_hits(const Scene *scene, ComponentId id, HitVisitor *visit, void *context);
