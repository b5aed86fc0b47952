// Replacing an object with pieces of it, which keep its look, its material, its motion and its joints.
#pragma once

#include "array.h"
#include "object.h"

enum { MAX_SHARDS = 256 };

// On the heap.
typedef ARRAY(ObjectId) ObjectIds;

// Points are in the world. Each adds the pieces to the list, or leaves the object alone if nothing comes apart.
bool object_slice(Scene *scene, ObjectId id, Vec2 from, Vec2 to, ObjectIds *pieces, Problem *problem);
bool object_shatter(Scene *scene, ObjectId id, Vec2 impact, int count, ObjectIds *pieces, Problem *problem);
