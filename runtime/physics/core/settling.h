// A joint has no friction, so a limb that dangles in a heap of ragdolls would swing for ever and keep the whole heap
// awake, and one that is squeezed deep in the heap may tremble. Once most of such a heap has been at rest for a while,
// its limbs are damped, and may move a little more than other bodies and still sleep. Both grow in three stages while
// the rest lasts. Only bodies on hinges and ball joints with limits count as limbs, so a pendulum or a chain swings on,
// wherever it hangs.
// Each step sets a limb's v = v / (1 + damping dt). This is a heuristic of this engine, and follows no paper.
#pragma once

#include "core/islands.h"

// The fraction of an island's bodies that must have been still for so many seconds.
#define RESTING_FRACTION 0.6
#define RESTING_TIME 1.0F
// Each further stage begins when the bodies have been still for this many seconds more, on average.
#define STAGE_TIME 3.0
#define LAST_STAGE 3
// Per second, in the first stage. It grows with the square of the stage.
#define LIMB_DAMPING 1.5

typedef struct RestTally {
  int resting;
  double seconds;
} RestTally;

static inline bool island_may_settle(const Island *island) {
  return island->edges[KIND_AXIS].count > 0 && island->edges[KIND_STATIC_CONTACT].count > 0 &&
         !(island->flags & EDGE_DRIVEN);
}

static inline void rest_tally_add(RestTally *tally, float still_time) {
  tally->resting += still_time >= RESTING_TIME;
  tally->seconds += still_time;
}

// Returns 0 if too few of the bodies rest.
static inline unsigned settling_stage(RestTally tally, int bodies) {
  if (tally.resting < RESTING_FRACTION * bodies) return 0;
  return (unsigned)MIN(1 + tally.seconds / (STAGE_TIME * bodies), LAST_STAGE);
}

// The share of its velocity that a limb keeps in a step.
static inline double settling_kept(unsigned stage, double dt) { return 1 / (1 + LIMB_DAMPING * stage * stage * dt); }
