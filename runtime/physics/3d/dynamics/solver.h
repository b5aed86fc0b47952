// Moves every awake body through a step.
#pragma once

#include "3d/stepper/stepper.h"

// It notes the bodies of each island that is ready to sleep as FOUND_STILL.
void solver3_step(Stepper3 *stepper);
