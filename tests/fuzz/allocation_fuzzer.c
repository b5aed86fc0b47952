// usage: allocation_fuzzer [STRIDE]
// Takes api/showcase.lua through a load, ticks, a reload, a console line and a restart. In each step it fails every
// STRIDEth of Lua's allocations in turn, and then it plays them all with less and less memory for the engine.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "game_edit.h"
#include "rig.h"

enum { STRIDE_BY_DEFAULT = 97, ENGINE_STEP = 256, LEAST_ENGINE_MEMORY = 8192 };

static bool load(Rig *rig) { return game_load(rig->game, "showcase.lua") == GAME_OK; }

static bool tick(Rig *rig) {
  Input input = input_defaults();
  return game_tick(rig->game, &input) == GAME_OK;
}

static bool reload(Rig *rig) {
  rig->saves++;
  return game_reload(rig->game) == RELOAD_APPLIED;
}

static bool console(Rig *rig) {
  GameEdit edit = {.kind = EDIT_CONSOLE, .text = "Scene.find('crate'):reset(), Scene.getComponents(Collider2D)"};
  return game_apply_edit(rig->game, &edit).status == EDIT_APPLIED;
}

static bool restart(Rig *rig) {
  return game_apply_edit(rig->game, &(GameEdit){.kind = EDIT_RESTART}).status == EDIT_APPLIED;
}

typedef struct Step {
  const char *name;
  bool (*take)(Rig *rig);
  bool whole_or_not; // a failure leaves the game as it was
} Step;

static const Step steps[] = {{"load", load, true},    {"tick 1", tick, false},    {"tick 2", tick, false},
                             {"tick 3", tick, false}, {"reload", reload, true},   {"console", console, true},
                             {"tick 4", tick, false}, {"restart", restart, false}};

typedef struct Trial {
  Rig *rig;
  const Step *step;
  int64_t granted, refused;
} Trial;

// Whatever a failure left behind, the game must be able to go on, and to start again.
static void go_on(Rig *rig) {
  rig_check(rig);
  tick(rig);
  rig_check(rig);
}

static void try_step(void *context) {
  const Trial *trial = context;
  Rig *rig = trial->rig;
  uint64_t before = game_hash(rig->game);
  rig_refuse(rig, trial->granted, trial->refused);
  bool succeeded = trial->step->take(rig);
  rig_refuse(rig, 0, 0);
  if (!succeeded && trial->step->whole_or_not && game_hash(rig->game) != before) fatal("a failure changed the game");
  if (!succeeded && trial->step->take != console && !strstr(game_error(rig->game)->message, "memory"))
    fatal(game_error(rig->game)->message);
  if (!succeeded && trial->step->whole_or_not && !trial->step->take(rig)) fatal("a second attempt failed too");
  go_on(rig);
  if (!restart(rig) || !tick(rig)) fatal(game_error(rig->game)->message);
  _Exit(0); // a search for leaks would take far longer than the trial
}

static int64_t count_requests(Rig *rig, const Step *step) {
  int64_t before = rig->requests;
  if (!step->take(rig)) fatal(game_error(rig->game) ? game_error(rig->game)->message : step->name);
  return rig->requests - before;
}

// A refusal lasts for one allocation, or to the end of the step. One game goes ahead, to count the allocations.
static int fail_lua_allocations(int64_t stride) {
  int failed = 0;
  Rig scout, rig;
  rig_open(&scout, game_defaults());
  rig_open(&rig, game_defaults());
  for (const Step *step = steps; step < steps + COUNT_OF(steps); step++) {
    int64_t requests = count_requests(&scout, step);
    for (int64_t granted = 0; granted < requests; granted += stride) {
      for (int lasting = 0; lasting < 2; lasting++) {
        if (run_apart(try_step, &(Trial){&rig, step, granted, lasting ? INT32_MAX : 2})) continue;
        printf("%s failed when allocation %" PRId64 "%s did\n", step->name, granted + 1,
               lasting ? " and the rest" : "");
        failed++;
      }
    }
    printf("%s makes %" PRId64 " allocations\n", step->name, requests);
    count_requests(&rig, step);
  }
  rig_close(&scout);
  rig_close(&rig);
  return failed;
}

// Returns whether every step succeeded.
static bool play_within(size_t engine_memory) {
  GameOptions options = game_defaults();
  options.engine_memory = engine_memory;
  Rig rig;
  rig_open(&rig, options);
  bool loaded = load(&rig), succeeded = loaded;
  for (const Step *step = steps + 1; loaded && step < steps + COUNT_OF(steps); step++) {
    succeeded &= step->take(&rig);
    rig_check(&rig);
  }
  if (!loaded && !strstr(game_error(rig.game)->message, "memory")) fatal(game_error(rig.game)->message);
  rig_close(&rig);
  return succeeded;
}

static void raise_engine_memory(void *context) {
  size_t step = ENGINE_STEP * (size_t) * (const int64_t *)context, limit = LEAST_ENGINE_MEMORY;
  while (!play_within(limit)) limit += step;
  if (limit == LEAST_ENGINE_MEMORY) fatal("the engine was never short of memory");
  printf("every limit on the engine below %zu bytes, in steps of %zu, gave an error\n", limit, step);
}

int main(int argc, char **argv) {
  int64_t stride = argc > 1 ? strtoll(argv[1], NULL, 10) : STRIDE_BY_DEFAULT;
  if (stride < 1) fatal("the stride must be 1 or more");
  int failed = fail_lua_allocations(stride);
  failed += !run_apart(raise_engine_memory, &stride);
  return failed > 0;
}
