// The collider types.
#pragma once

#include "component.h"
#include "hit.h"

extern const ComponentType collider_base_type, box_collider_type, circle_collider_type, capsule_collider_type,
    polygon_collider_type, edge_collider_type;

// Visits a Rigidbody2D's current collisions, except those with the world's walls. The visitor must not edit the scene.
void rigidbody_visit_hits(const Scene *scene, ComponentId id, HitVisitor *visit, void *context);
