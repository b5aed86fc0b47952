// adaptive_substeps.h gives the method and its equation.
#include "core/adaptive_substeps.h"

#include <math.h>

// The constraint error that extra substeps aim for.
#define ERROR_TARGET 0.035F

// Budgets are in constraints times substeps. A small island counts as MIN_COST constraints, since it fills no vectors.
enum { MAX_SUBSTEPS = 512, ISLAND_BUDGET = 1 << 14, MIN_COST = 8 };

int substep_cost(const Island *island) { return MAX(island_constraint_count(island), MIN_COST); }

// An island gets at most half of the remaining budget, so that later islands still get some.
int substeps_affordable(const Island *island, int budget) {
  return MIN(MAX_SUBSTEPS, MIN(ISLAND_BUDGET, budget / 2) / substep_cost(island));
}

typedef struct ErrorSurvey {
  Islands *islands;
  const char *errors;
  size_t stride;
} ErrorSurvey;

static void raise_to(float *shared, float value) {
  float seen;
  __atomic_load(shared, &seen, __ATOMIC_RELAXED);
  while (seen < value && !__atomic_compare_exchange(shared, &seen, &value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
    continue;
}

static void survey_errors(void *context, int begin, int end, int thread) {
  (void)thread;
  const ErrorSurvey *survey = context;
  const int *bodies = survey->islands->bodies.items;
  while (begin < end) {
    Island *island = &survey->islands->islands.items[survey->islands->labels.items[bodies[begin]]];
    float worst = 0;
    for (int last = MIN(end, island->bodies.first + island->bodies.count); begin < last; begin++)
      worst = MAX(worst, *(const float *)(survey->errors + (size_t)bodies[begin] * survey->stride));
    if (worst > 0) raise_to(&island->constraint_error, worst);
  }
}

void islands_measure_errors(Islands *islands, const float *errors, size_t stride, Workers *workers) {
  enum { BODIES_PER_BLOCK = 1024 };
  array_each (island, islands->islands) island->constraint_error = 0;
  workers_run(workers, islands->bodies.count, BODIES_PER_BLOCK, survey_errors,
              &(ErrorSurvey){islands, (const char *)errors, stride});
}

uint64_t substeps_allot(Islands *islands, int usual_substeps, Sorter *sorter) {
  sorter_clear(sorter);
  array_each (island, islands->islands) {
    island->substeps = usual_substeps;
    island->lacks_substeps = false;
    if (island->constraint_error == 0 ||
        (island_constraint_count(island) == 1 && island->edges[KIND_CONTACT].count == 1))
      continue;
    int factor = (int)ceilf(2 * sqrtf(island->constraint_error / ERROR_TARGET));
    // Rounded up to two binary digits, so that alike islands can share a group.
    int coarse = MAX(1, (1 << (31 - __builtin_clz((unsigned)factor))) / 2);
    factor = (factor + coarse - 1) / coarse * coarse;
    sorter_add(sorter, (uint64_t)factor, (int)(island - islands->islands.items));
  }
  sorter_sort(sorter);
  int budget = SUBSTEP_BUDGET;
  uint64_t hash = (uint64_t)usual_substeps;
  for (int place = sorter->entries.count - 1; place >= 0; place--) {
    Island *island = &islands->islands.items[sorter->entries.items[place].value];
    int factor = MIN((int)sorter->entries.items[place].key, substeps_affordable(island, budget) / usual_substeps);
    island->lacks_substeps = 2 * factor < (int)sorter->entries.items[place].key;
    if (factor < 2) continue;
    island->substeps = usual_substeps * factor;
    budget -= substep_cost(island) * island->substeps;
    layout_record(&hash, island->substeps, sorter->entries.items[place].value);
  }
  return hash;
}
