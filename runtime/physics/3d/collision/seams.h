// Keeps bodies from catching where two triangles, tiles or other immovable pieces meet.
//
// A body that lies on one piece stays above that contact's plane. So where it meets another piece at or below that
// plane, it has met a seam, and the contact's normal is not that of any surface that it could reach. The contact is
// found again along the surface's normal, and hidden if the two do not face each other there.
#pragma once

#include "3d/stepper/stepper.h"

// It notes each contact that it changes as FOUND_UNSYNCED.
void seams3_smooth(Stepper3 *stepper);
