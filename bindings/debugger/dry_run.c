#include "dry_run.h"

#include <stdlib.h>

#include "hash.h"
#include "heap.h"
#include "heap_digest.h"
#include "scene_query.h"
#include "vm/modules.h"

// What Lua can change outside the arenas.
typedef struct OuterState {
  OuterUpdate update;
  Reports reports;
  EffectQueue effects;
  bool holding, muted, canvas_is_open, is_profiling;
  Disk disk;
  InputDemand input_demand;
  int source_count, asset_count;
  Random random; // while a file is loading, its generator is on the C stack
} OuterState;

static const char *refuse_request(void *context, const DiskRequest *request, Text *response) {
  (void)context, (void)request, (void)response;
  return "a recording has no files to look at";
}

void game_let_dry_runs_read_files(Game *game) { game->debug->dry_runs_read_files = true; }

static void enter(Game *game, OuterState *outer) {
  Output *output = &game->output;
  *outer = (OuterState){.reports = game->reports,
                        .effects = output->queue,
                        .holding = output->holding,
                        .muted = output->muted,
                        .canvas_is_open = game->canvas.is_open,
                        .is_profiling = game->model.profile.enabled,
                        .disk = game->disk.disk,
                        .input_demand = game->input_demand,
                        .source_count = game->sources.files.count,
                        .asset_count = game->assets.files.count,
                        .random = *modules_random(game_lua(game))};
  output->queue = (EffectQueue){0};
  output->holding = output->muted = true;
  game->reports.failed = game->canvas.is_open = game->model.profile.enabled = false;
  game->disk.disk = game->debug->dry_runs_read_files ? disk_live() : (Disk){refuse_request, NULL};
  vm_reset_allocator(&game->model.vm);
  watchdog_begin_nested(&game->model.vm, game->inspection_thread, &outer->update);
}

// The earlier sources stay where they are, since a file that is loading points into its own.
static void forget_sources_after(Sources *sources, int count) {
  Sources later = {0};
  while (sources->files.count > count) array_push(HEAP, later.files, array_pop(sources->files));
  sources_free(&later);
}

// Returns the effects that were held back.
static EffectQueue leave(Game *game, const OuterState *outer) {
  Output *output = &game->output;
  EffectQueue held = output->queue;
  watchdog_end_nested(&game->model.vm, &outer->update);
  game_undo_state_restore(game, &game->debug->undo);
  game->reports = outer->reports;
  output->queue = outer->effects;
  output->holding = outer->holding;
  output->muted = outer->muted;
  game->canvas.is_open = outer->canvas_is_open;
  game->model.profile.enabled = outer->is_profiling;
  game->disk.disk = outer->disk;
  game->input_demand = outer->input_demand;
  forget_sources_after(&game->sources, outer->source_count);
  game->assets.files.count = outer->asset_count;
  *modules_random(game_lua(game)) = outer->random;
  return held;
}

typedef struct DryRun {
  Game *game;
  DryRunAction *action;
  void *context;
  bool detects_change;
  DryRunResult result;
} DryRun;

// The first query after a step brings the broad phase's trees up to date, which must not look like a change.
static void prepare_for_queries(Scene *scene) {
  QueryShape point = {{.kind = OUTLINE_CIRCLE}, AFFINE_IDENTITY};
  scene_overlaps(scene, &point, &(SceneFilter){0}, &(SceneHits){0});
}

static uint64_t digest_game(const Game *game, lua_State *L) {
  const Arena *arena = game->model.arena;
  arena_expose(arena, 0);
  uint64_t scene = hash_bytes(0, arena, arena_used_bytes(arena));
  arena_conceal(arena);
  return hash_u64(scene, heap_digest(L));
}

static bool does_more_than_print(const EffectQueue *effects) {
  array_each (effect, *effects)
    if (effect->kind != EFFECT_PRINT) return true;
  return false;
}

static void call_and_compare(lua_State *L, DryRun *run) {
  lua_gc(L, LUA_GCSTOP); // A collection would empty weak tables, which looks like a change.
  prepare_for_queries(run->game->model.scene);
  uint64_t before = digest_game(run->game, L);
  run->action(run->game, L, run->context);
  lua_settop(L, 0);
  run->result.changed = does_more_than_print(&run->game->output.queue) || digest_game(run->game, L) != before;
}

static int call_action(lua_State *L) {
  DryRun *run = lua_touserdata(L, 1);
  lua_settop(L, 0);
  run->detects_change ? call_and_compare(L, run) : run->action(run->game, L, run->context);
  return 0;
}

// An error in a callback that the action caused is reported, and not raised.
static char *call_protected(Game *game, DryRun *run) {
  lua_State *L = game->inspection_thread;
  lua_pushcfunction(L, call_action);
  lua_pushlightuserdata(L, run);
  if (!vm_pcall(L, 1, 0)) vm_report_error(L, NULL);
  if (!game->reports.failed) return NULL;
  const GameError *error = game_error(game);
  return heap_format("%s%s", place_prefix(error->file, error->line).text, error->message);
}

static DryRunResult perform(DryRun run) {
  Game *game = run.game;
  if (!game_undo_state_take(game, &game->debug->undo))
    return (DryRunResult){.error = heap_format("there is no memory for a copy of the game")};
  OuterState *outer = heap_alloc(sizeof *outer); // It is too large for a stack that a script has nearly filled.
  enter(game, outer);
  run.result.error = call_protected(game, &run);
  run.result.changed &= !run.result.error;
  EffectQueue effects = leave(game, outer);
  free(outer);
  array_each (effect, effects)
    if (run.detects_change && !run.result.changed && effect->kind == EFFECT_PRINT)
      output_emit(&game->output, EFFECT_PRINT, NULL, effect->text, effect->size);
  effect_queue_free(&effects);
  return run.result;
}

char *dry_run(Game *game, DryRunAction *action, void *context) {
  return perform((DryRun){game, action, context, .detects_change = false}).error;
}

DryRunResult dry_run_detecting_change(Game *game, DryRunAction *action, void *context) {
  return perform((DryRun){game, action, context, .detects_change = true});
}
