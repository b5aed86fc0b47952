// What --stats adds up over a run. A zeroed one is empty.
#pragma once

#include <stdio.h>

#include "game.h"

typedef struct RunStats {
  int64_t ticks;
  // Sums and the maximum over every tick but the first, which pays for a scene's first contacts and cold memory.
  double tick_ms, physics_ms, script_ms, phase_ms[PHASE_COUNT];
  double worst_tick_ms;
} RunStats;

// Call it after each tick.
void stats_add_tick(RunStats *stats, const Game *game);
void stats_write_json(const RunStats *stats, const Game *game, const GameOptions *options, FILE *stream);
