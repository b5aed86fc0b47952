// What --stats adds up over a run. A zeroed one is empty.
#pragma once

#include <stdio.h>

#include "game.h"
#include "window.h"

// From a microsecond to over a minute, in steps of 2%.
enum { TICK_HISTOGRAM_SIZE = 920 };

typedef struct RunStats {
  int64_t ticks;
  // Sums and the maximum over every tick but the first, which pays for a scene's first contacts and cold memory.
  double tick_ms, physics_ms, script_ms, phase_ms[PHASE_COUNT];
  double worst_tick_ms;
  int64_t histogram[TICK_HISTOGRAM_SIZE]; // of those ticks' times
  // In a window: sums of processor time and of calls, and how many there were of each.
  double list_ms, paint_ms, draw_calls;
  int64_t lists, frames;
} RunStats;

// Call it after each tick.
void stats_add_tick(RunStats *stats, const Game *game);
// The part of that which goes by the tick's time alone.
void stats_add_tick_time(RunStats *stats, double ms);
// The time that 99% of ticks stayed within, rounded up by at most 2%.
double stats_p99_tick_ms(const RunStats *stats);
void stats_add_frame(RunStats *stats, PaintCost cost);
void stats_add_list(RunStats *stats, double ms);
void stats_write_json(const RunStats *stats, const Game *game, const GameOptions *options, FILE *stream);
