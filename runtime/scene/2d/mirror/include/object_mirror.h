#pragma once

#include "object.h"

// Replaces a figure with its mirror image in the vertical line through the object. The figure is the object, its
// descendants, and the dynamic bodies that joints tie to those, unless joints also tie these to something immovable.
bool object_mirror(Scene *scene, ObjectId id, Problem *problem);
