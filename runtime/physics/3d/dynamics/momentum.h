// Makes an island that touches nothing else conserve momentum, by the projection of 2d/dynamics/momentum.h.
#pragma once

#include "3d/world/world.h"

// For bodies that the soft step has just moved in substeps of `h`. It also puts their common centre of mass back on its
// parabola, which the substeps run ahead of.
void momentum3_restore(World3 *world, const int *bodies, int count, double dt, double h, bool is_elastic);
