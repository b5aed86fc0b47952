// Picking 3D objects with the mouse and dragging them, for the tools. See scene_picking.h.
#pragma once

#include "scene_ids.h"
#include "view3.h"

// The object of the first collider along a ray, and the point that is hit; or NO_OBJECT. It changes nothing. A trigger
// is picked only if no body that can move is inside or behind it.
ObjectId object3_pick(const Scene *scene, Ray3 ray, Vec3 *point);
ObjectId object3_drag_handle(const Scene *scene, ObjectId id);
void object3_place(Scene *scene, ObjectId id, Vec3 anchor, Vec3 target);
void object3_pull(Scene *scene, ObjectId id, Vec3 anchor, Vec3 target);
