// Draws a 3D collider as its own shape.
#pragma once

#include "3d/presenter/presenter3.h"
#include "collider.h"

// Returns the instance, which has no marks.
DrawInstance *collider3_draw(const Scene *scene, Presenter3 *presenter, DrawList *list,
                             const Collider3Component *collider, Color color);
