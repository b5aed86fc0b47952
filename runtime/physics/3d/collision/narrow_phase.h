// Gives a contact to each pair that touches, nearly touches, or will touch within the step, and wakes what is touched.
#pragma once

#include "3d/stepper/stepper.h"

void narrow_phase3_update(Stepper3 *stepper);
