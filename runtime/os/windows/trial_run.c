#include "trial_run.h"

// Windows cannot copy a process.
bool trial_run_survives(void (*run)(void *context), void *context, int seconds) {
  (void)run, (void)context, (void)seconds;
  return true;
}
