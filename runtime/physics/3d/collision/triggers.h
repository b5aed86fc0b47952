#pragma once

#include "3d/stepper/stepper.h"

// After the bodies have moved: finds which triggers are overlapped, or have been passed through. It then queues the
// events of all touches.
void triggers3_update(Stepper3 *stepper);
