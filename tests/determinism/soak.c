// Plays a game for a long simulated time, and fails if its memory is still growing in the second half.
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "robot.h"

// What a high-water mark may gain by chance, as a busier moment comes or a collection starts later.
#define ALLOWED_SHARE 0.05
enum { ALLOWED_KB = 64, ALLOWED_PROCESS_KB = 2048 }; // the process gains its pages 2 MB at a time

// High-water marks, in KB.
typedef struct Marks {
  long lua, engine, process;
} Marks;

static Marks read_marks(const Game *game) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  usage.ru_maxrss /= 1024;
#endif
  GameStats stats = game_stats(game);
  return (Marks){(long)(stats.script_peak_bytes >> 10), (long)(stats.engine_peak_bytes >> 10), usage.ru_maxrss};
}

static bool play(Game *game, Input *input, int *tick, double seconds) {
  while (seconds > 0) {
    seconds -= game_tick_seconds(game);
    robot_make_input(input, ++*tick);
    if (game_tick(game, input) != GAME_OK) return false;
    game_draw_list(game);
    game_take_audio(game, &(int){0});
  }
  return true;
}

static bool is_flat(const char *name, long halfway, long end, long allowed) {
  bool flat = end - halfway <= MAX(allowed, (long)((double)halfway * ALLOWED_SHARE));
  fprintf(stderr, "; %s %ld to %ld KB%s", name, halfway, end, flat ? "" : " GROWS");
  return flat;
}

static bool soak(Game *game, const char *name, double seconds) {
  Input input = input_defaults();
  int tick = 0;
  if (game_load(game, "main.lua") != GAME_OK || !play(game, &input, &tick, seconds / 2)) return false;
  Marks halfway = read_marks(game);
  if (!play(game, &input, &tick, seconds / 2)) return false;
  Marks end = read_marks(game);
  fprintf(stderr, "%s: %d ticks", name, tick);
  bool flat = is_flat("Lua", halfway.lua, end.lua, ALLOWED_KB);
  flat &= is_flat("engine", halfway.engine, end.engine, ALLOWED_KB);
  flat &= is_flat("process", halfway.process, end.process, ALLOWED_PROCESS_KB);
  fputc('\n', stderr);
  return flat;
}

int main(int argc, char **argv) {
  double seconds = argc == 3 ? strtod(argv[2], NULL) * 60 : 0;
  if (!(seconds > 0)) {
    fputs("usage: soak FOLDER MINUTES\n", stderr);
    return 2;
  }
  GameOptions options = robot_options(argv[1]);
  Game *game = robot_create_game(&options);
  bool flat = soak(game, argv[1], seconds);
  game_destroy(game);
  return flat ? 0 : 1;
}
