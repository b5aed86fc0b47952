// usage: api_fuzzer [FIRST_SEED SEED_COUNT [trace]]
// Plays api/main.lua, whose scripts use the whole API at random, once for each seed. It fails if a run crashes, hangs
// or breaks an invariant, or if the runs together leave part of the API unreached. `trace` prints each call.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "game_edit.h"
#include "random.h"
#include "rig.h"

enum { SEEDS_BY_DEFAULT = 4, MOST_SEEDS_BY_DEFAULT = 10, TICKS = 50, MOST_USES = 4096 };

// The runs add to it from their own processes.
typedef struct UseCounts {
  int64_t calls;
  struct {
    char name[64];
    int64_t reached;
  } uses[MOST_USES];
} UseCounts;

typedef struct Run {
  uint64_t seed;
  bool trace;
  UseCounts *use_counts;
} Run;

// Each line is "TRIED REACHED NAME".
static void add_use_counts(UseCounts *use_counts, char *text) {
  for (int use = 0; *text; use++) {
    if (use == MOST_USES) fatal("the tally is full");
    use_counts->calls += strtoll(text, &text, 10);
    use_counts->uses[use].reached += strtoll(text, &text, 10);
    int length = (int)strcspn(++text, "\n");
    snprintf(use_counts->uses[use].name, sizeof use_counts->uses[use].name, "%.*s", length, text);
    text += length + 1;
  }
}

static void type_line(Game *game, const char *text) {
  game_apply_edit(game, &(GameEdit){.kind = EDIT_CONSOLE, .text = text});
}

static void use_a_tool(Rig *rig, Random *random) {
  Game *game = rig->game;
  int64_t object = (int64_t)random_up_to(random, 200);
  switch (random_up_to(random, 24)) {
  case 0: game_apply_edit(game, &(GameEdit){.kind = EDIT_RESTART}); break;
  case 1: type_line(game, "require('contexts').meddle 'console'"); break;
  case 2: game_apply_edit(game, &(GameEdit){.kind = EDIT_DRAG3, .object = object, .at_once = object % 2}); break;
  case 6:
  case 3: game_apply_edit(game, &(GameEdit){.kind = EDIT_DRAG, .object = object, .at_once = object % 2}); break;
  case 4:
  case 5:
    rig->saves++;
    game_reload(game);
    break;
  default: break;
  }
}

// One seed in four is short of Lua's memory now and then, and another has little for the engine.
static void play(void *context) {
  const Run *run = context;
  Random random = random_seeded(run->seed);
  char seed[32];
  snprintf(seed, sizeof seed, "seed=%" PRIu64, run->seed);
  GameOptions options = game_defaults();
  options.params = (const char *const[]){seed, "trace=true"};
  options.param_count = run->trace ? 2 : 1;
  options.script_memory = 32 << 20;
  options.engine_memory = run->seed % 4 == 2 ? 100000 + random_up_to(&random, 300000) : 8 << 20;
  Rig rig;
  rig_open(&rig, options);
  if (game_load(rig.game, "main.lua") != GAME_OK) fatal(game_error(rig.game)->message);
  Input input = input_defaults();
  for (int tick = 0; tick < TICKS; tick++) {
    if (run->seed % 4 == 3) rig_refuse(&rig, (int64_t)random_up_to(&random, 4000), tick % 8 ? 2 : 50);
    game_tick(rig.game, &input);
    rig_check(&rig);
    use_a_tool(&rig, &random);
    rig_check(&rig);
  }
  rig_refuse(&rig, 0, 0);
  type_line(rig.game, "require('calls').report()");
  if (!rig.tally) fatal("the scripts gave no tally");
  add_use_counts(run->use_counts, rig.tally);
  rig_close(&rig);
}

static bool is_all_reached(const UseCounts *use_counts) {
  for (int use = 0; use < MOST_USES && use_counts->uses[use].name[0]; use++)
    if (use_counts->uses[use].reached == 0) return false;
  return true;
}

static int report_unreached(const UseCounts *use_counts, int *use_count) {
  int unreached = 0;
  for (*use_count = 0; *use_count < MOST_USES && use_counts->uses[*use_count].name[0]; ++*use_count) {
    if (use_counts->uses[*use_count].reached > 0) continue;
    printf("never reached: %s\n", use_counts->uses[*use_count].name);
    unreached++;
  }
  return unreached;
}

int main(int argc, char **argv) {
  uint64_t first = argc > 2 ? strtoull(argv[1], NULL, 10) : 0;
  uint64_t count = argc > 2 ? strtoull(argv[2], NULL, 10) : SEEDS_BY_DEFAULT;
  UseCounts *use_counts = mmap(NULL, sizeof *use_counts, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (use_counts == MAP_FAILED) fatal("out of memory");
  int failed = 0, uses = 0;
  for (Run run = {first, argc > 3, use_counts}; run.seed < first + count; run.seed++) {
    bool passed = run_apart(play, &run);
    // Any addition to the API changes what each seed does, so a rare use may take a few more seeds to reach.
    if (argc <= 2 && run.seed + 1 == count && count < MOST_SEEDS_BY_DEFAULT && !is_all_reached(use_counts)) count++;
    if (passed) continue;
    printf("seed %" PRIu64 " failed; see its calls with: %s %" PRIu64 " 1 trace\n", run.seed, argv[0], run.seed);
    failed++;
  }
  printf("%" PRId64 " calls from %" PRIu64 " seeds, of which %d failed\n", use_counts->calls, count, failed);
  if (count < SEEDS_BY_DEFAULT) return failed > 0;
  int unreached = report_unreached(use_counts, &uses);
  printf("%d of %d uses of the API were reached\n", uses - unreached, uses);
  return failed > 0 || unreached > 0;
}
