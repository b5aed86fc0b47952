// Step rejection, as in any integrator with an adaptive step. Adaptive substeps follow the errors of the last step, so
// a sudden blow can tear a joint open before they rise. Such an island is put back, and solved again with more
// substeps. So is one that has carried a body into something static. It then takes only the part of the step before
// that, because to hold back that one body would open its joints.
#pragma once

#include "3d/stepper/stepper.h"

// Before the solver runs: saves the jointed islands that could afford more substeps.
void rejection_prepare(Stepper3 *stepper);
// After it has run: puts back the islands whose joints have opened, and returns whether there are any. They are then in
// `retried`, with their substeps. `solved` are the islands that it ran on.
bool rejection_undo(Stepper3 *stepper, const Dissector *dissector, const Islands *solved, Islands *retried);
