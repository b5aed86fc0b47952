#include "time_budget.h"

#include "common.h"

// The least grace period: the time that an overdue update gets to finish cleanly, or to return from a C function.
#define MIN_GRACE_MS 2000.0

// Time that the engine spends building scenes and maps is discounted, but a loop that does little else must still be
// stopped. So short builds are charged this fraction of their time, and one long build may last this many grace
// periods.
#define SHORT_BUILD_SHARE 0.1
#define LONG_BUILD_GRACES 100

// The time credited to a script for each object that it describes. Only the second, smaller amount can accumulate; it
// covers garbage collection, whose time grows with the number of objects described so far.
#define MS_PER_DESCRIPTION 0.1
#define SAVED_MS_PER_DESCRIPTION 0.005

static double grace_ms(const TimeBudget *budget) { return MAX(budget->limit_ms, MIN_GRACE_MS); }

static double charged_ms(const TimeBudget *budget, TimeSample sample) {
  // A compiler runs the game's macros, which may never end, so it is not allowed a long build.
  if (sample.build && sample.build != BUILD_COMPILER && sample.build == budget->last.build)
    return sample.elapsed_ms * budget->limit_ms / (LONG_BUILD_GRACES * grace_ms(budget));
  if (sample.build) return sample.elapsed_ms * SHORT_BUILD_SHARE;
  unsigned described = sample.descriptions - MIN(budget->last.descriptions, sample.descriptions);
  return sample.elapsed_ms - (budget->lateness == ON_TIME ? described * MS_PER_DESCRIPTION : 0);
}

static Lateness lateness_of(const TimeBudget *budget) {
  if (budget->stalled_ms >= grace_ms(budget)) return STUCK;
  return budget->spent_ms >= budget->limit_ms + grace_ms(budget) ? LONG_OVERDUE : OVERDUE;
}

bool time_budget_add(TimeBudget *budget, TimeSample sample) {
  // Most of the time before an update's first sample may have been spent on something else.
  if (sample.update != budget->last.update) {
    *budget = (TimeBudget){.limit_ms = budget->limit_ms, .last.update = sample.update};
    return false;
  }
  if (sample.update % 2 == 0 || sample.is_paused) return false;
  double charged = charged_ms(budget, sample);
  budget->last = sample;
  budget->spent_ms = MAX(budget->spent_ms + charged, -(sample.descriptions * SAVED_MS_PER_DESCRIPTION));
  if (budget->spent_ms < budget->limit_ms) return false;
  Lateness before = budget->lateness;
  budget->stalled_ms = sample.has_progressed || before == ON_TIME ? 0 : budget->stalled_ms + charged;
  budget->lateness = lateness_of(budget);
  return !sample.has_progressed || budget->lateness != before;
}
