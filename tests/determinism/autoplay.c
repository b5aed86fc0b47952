// Plays a game with made-up input that is the same in every run, and prints its hashes on the way. It needs no SDL, so
// it is cheap to build many times and for other processors.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "robot.h"

enum { TICKS_PER_CHECKPOINT = 10 };

// Where Lua's objects lie decides the order of `pairs`, so its heap must grow alike too.
static void print_checkpoint(Game *game, int tick) {
  game_end_output_line(game);
  printf("tick %d hash %016" PRIx64 " heap %zu\n", tick, game_hash(game), game_stats(game).script_peak_bytes);
}

static bool play(Game *game, int ticks, bool idle) {
  if (game_load(game, "main.lua") != GAME_OK) return false;
  Input input = input_defaults();
  for (int tick = 1; tick <= ticks; tick++) {
    if (!idle) robot_make_input(&input, tick);
    if (game_tick(game, &input) != GAME_OK) return false;
    game_take_audio(game, &(int){0});
    if (tick % TICKS_PER_CHECKPOINT == 0 || tick == ticks) print_checkpoint(game, tick);
  }
  return true;
}

static int list_simd_levels(void) {
  for (SimdLevel level = 0; level < SIMD_LEVEL_COUNT; level++)
    if (physics_simd_supported(level)) puts(physics_simd_name(level));
  return 0;
}

static SimdLevel simd_level_named(const char *name) {
  for (SimdLevel level = 0; level < SIMD_LEVEL_COUNT; level++)
    if (strcmp(name, physics_simd_name(level)) == 0 && physics_simd_supported(level)) return level;
  fatal("this processor has no such vector width");
}

int main(int argc, char **argv) {
  enum { FOLDER = 1, TICKS, SIMD, THREADS, INPUT, PARAMS };
  if (argc == 2 && strcmp(argv[1], "--list-simd") == 0) return list_simd_levels();
  if (argc < PARAMS) {
    fputs("usage: autoplay FOLDER TICKS SIMD THREADS busy|idle [KEY=VALUE...]\n       autoplay --list-simd\n", stderr);
    return 2;
  }
  GameOptions options = robot_options(argv[FOLDER]);
  options.simd = simd_level_named(argv[SIMD]);
  options.threads = (int)strtol(argv[THREADS], NULL, 10);
  options.params = (const char *const *)argv + PARAMS;
  options.param_count = argc - PARAMS;
  Game *game = robot_create_game(&options);
  bool played = play(game, (int)strtol(argv[TICKS], NULL, 10), strcmp(argv[INPUT], "idle") == 0);
  game_destroy(game);
  return played ? 0 : 1;
}
