#include "session/stats.h"

#include <inttypes.h>

#include "portable_math.h"

#define SHORTEST_MS 0.001
#define BUCKET_RATIO 1.02

void stats_add_tick_time(RunStats *stats, double ms) {
  stats->tick_ms += ms;
  stats->worst_tick_ms = MAX(stats->worst_tick_ms, ms);
  double bucket = ceil(portable_log_base(MAX(ms / SHORTEST_MS, 1), BUCKET_RATIO));
  stats->histogram[(int)MIN(bucket, TICK_HISTOGRAM_SIZE - 1)]++;
}

double stats_p99_tick_ms(const RunStats *stats) {
  int64_t count = 0;
  for (int bucket = 0; bucket < TICK_HISTOGRAM_SIZE; bucket++) count += stats->histogram[bucket];
  int bucket = TICK_HISTOGRAM_SIZE - 1;
  for (int64_t slower = stats->histogram[bucket]; bucket > 0 && slower <= count / 100;)
    slower += stats->histogram[--bucket];
  return MIN(SHORTEST_MS * portable_pow(BUCKET_RATIO, bucket), stats->worst_tick_ms);
}

void stats_add_tick(RunStats *stats, const Game *game) {
  if (++stats->ticks == 1) return;
  GameStats tick = game_stats(game);
  stats_add_tick_time(stats, tick.tick_ms);
  stats->physics_ms += tick.physics_ms;
  stats->script_ms += tick.script_ms;
  for (int phase = 0; phase < PHASE_COUNT; phase++) stats->phase_ms[phase] += tick.phase_ms[phase];
}

void stats_add_frame(RunStats *stats, PaintCost cost) {
  if (stats->ticks < 2) return;
  stats->frames++;
  stats->paint_ms += cost.own_ms;
  stats->draw_calls += cost.draw_calls;
}

void stats_add_list(RunStats *stats, double ms) {
  if (stats->ticks < 2) return;
  stats->lists++;
  stats->list_ms += ms;
}

static void write_drawing(const RunStats *stats, FILE *stream) {
  double frames = (double)MAX(stats->frames, 1);
  fprintf(stream, "  \"frames\": %" PRId64 ",\n", stats->frames);
  fprintf(stream, "  \"list_ms\": %.6f,\n", stats->list_ms / (double)MAX(stats->lists, 1));
  fprintf(stream, "  \"paint_ms\": %.6f,\n", stats->paint_ms / frames);
  fprintf(stream, "  \"draw_calls\": %.2f,\n", stats->draw_calls / frames);
}

static void write_timings(const RunStats *stats, FILE *stream) {
  double timed = (double)MAX(stats->ticks - 1, 1);
  fprintf(stream, "  \"tick_ms\": %.6f,\n", stats->tick_ms / timed);
  fprintf(stream, "  \"physics_ms\": %.6f,\n", stats->physics_ms / timed);
  fprintf(stream, "  \"script_ms\": %.6f,\n", stats->script_ms / timed);
  fprintf(stream, "  \"p99_tick_ms\": %.6f,\n", stats_p99_tick_ms(stats));
  fprintf(stream, "  \"worst_tick_ms\": %.6f,\n", stats->worst_tick_ms);
  fputs("  \"phase_ms\": {", stream);
  for (StepPhase phase = 0; phase < PHASE_COUNT; phase++)
    fprintf(stream, "%s\"%s\": %.6f", phase > 0 ? ", " : "", physics_phase_name(phase), stats->phase_ms[phase] / timed);
  fputs("},\n", stream);
}

static void write_sizes(GameStats last, WorldCounts counts, FILE *stream) {
  fprintf(stream, "  \"peak_bytes\": %zu,\n", last.engine_peak_bytes + last.script_peak_bytes);
  fprintf(stream, "  \"engine_peak_bytes\": %zu,\n", last.engine_peak_bytes);
  fprintf(stream, "  \"script_peak_bytes\": %zu,\n", last.script_peak_bytes);
  fprintf(stream, "  \"bodies\": %d,\n", counts.bodies);
  fprintf(stream, "  \"awake_bodies\": %d,\n", counts.awake_bodies);
  fprintf(stream, "  \"colliders\": %d,\n", counts.colliders);
  fprintf(stream, "  \"contacts\": %d,\n", counts.contacts);
  fprintf(stream, "  \"touching_contacts\": %d,\n", counts.touching_contacts);
}

void stats_write_json(const RunStats *stats, const Game *game, const GameOptions *options, FILE *stream) {
  fprintf(stream, "{\n  \"ticks\": %" PRId64 ",\n", stats->ticks);
  write_timings(stats, stream);
  write_drawing(stats, stream);
  write_sizes(game_stats(game), game_counts(game), stream);
  fprintf(stream, "  \"threads\": %d,\n", options->threads);
  fprintf(stream, "  \"simd\": \"%s\"\n}\n", physics_simd_name(options->simd));
}
