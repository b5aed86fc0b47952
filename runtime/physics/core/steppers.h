// The parts of a stepper that are made when they are first needed.
#pragma once

#include "array.h"
#include "physics_world.h"
#include "workers.h"

typedef struct Stepper3 Stepper3;

Stepper3 *stepper_for_3d(PhysicsStepper *stepper);
// It steps the copies of worlds that predictions make, on one thread.
PhysicsStepper *stepper_for_predictions(PhysicsStepper *stepper);

// For the owner of a Stepper3, who frees it with aligned_block_free after a tally that frees.
Stepper3 *stepper3_create(Workers *workers, int threads, SimdLevel level, double *phase_ms);
void stepper3_tally(ScratchTally *tally, Stepper3 *stepper);
