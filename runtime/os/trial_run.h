// Finds out whether a library can be trusted with some input, before it is given that for real.
#pragma once

#include <stdbool.h>

// Calls the function in a silent copy of the process, so nothing that it does to memory lasts. Returns false if it
// crashes, or takes more than that much processor time. Where no copy can be made, it returns true.
bool trial_run_survives(void (*run)(void *context), void *context, int seconds);
