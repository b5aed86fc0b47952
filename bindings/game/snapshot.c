#include "game_snapshot.h"

#include <stdlib.h>

#include "game_state.h"
#include "heap.h"

struct GameSnapshot {
  SnapshotSeries *series;
  ArenaVersion engine, scripts;
  Sources sources;
  AssetSnapshot assets;
  DrawList draw_list;
  ActiveLoops loops;
  Failure *failure; // NULL if there was no error
};

size_t snapshot_series_bytes(const SnapshotSeries *series) {
  return arena_series_bytes(&series->engine) + arena_series_bytes(&series->scripts);
}

GameSnapshot *game_snapshot_create(SnapshotSeries *series) {
  return heap_copy(&(GameSnapshot){.series = series}, sizeof(GameSnapshot));
}

void game_snapshot_forget(GameSnapshot *snapshot) {
  arena_version_free(&snapshot->engine);
  arena_version_free(&snapshot->scripts);
}

void game_snapshot_destroy(GameSnapshot *snapshot) {
  if (!snapshot) return;
  game_snapshot_forget(snapshot);
  sources_free(&snapshot->sources);
  asset_snapshot_free(&snapshot->assets);
  draw_list_free(&snapshot->draw_list);
  array_free(HEAP, snapshot->loops);
  free(snapshot->failure);
  free(snapshot);
}

bool game_snapshot_prepare(const Game *game, GameSnapshot *snapshot, size_t bytes) {
  return arena_version_prepare(game->model.arena, &snapshot->series->engine, &snapshot->engine, bytes) &&
         arena_version_prepare(game->model.vm.arena, &snapshot->series->scripts, &snapshot->scripts, bytes);
}

bool game_snapshot_take(const Game *game, GameSnapshot *snapshot) {
  sources_copy(&snapshot->sources, &game->sources);
  assets_snapshot(&game->assets, &snapshot->assets);
  draw_list_copy(&snapshot->draw_list, &game->canvas.draw_list);
  active_loops_copy(&snapshot->loops, &game->output.wanted_loops);
  free(snapshot->failure);
  snapshot->failure = game_error(game) ? heap_copy(&game->reports.first, sizeof(Failure)) : NULL;
  bool taken = arena_version_take(game->model.arena, &snapshot->series->engine, &snapshot->engine) &&
               arena_version_take(game->model.vm.arena, &snapshot->series->scripts, &snapshot->scripts);
  if (!taken) game_snapshot_forget(snapshot);
  return taken;
}

void game_snapshot_restore(Game *game, const GameSnapshot *snapshot) {
  arena_version_restore(game->model.arena, &snapshot->engine);
  arena_version_restore(game->model.vm.arena, &snapshot->scripts);
  sources_copy(&game->sources, &snapshot->sources);
  assets_restore(&game->assets, &snapshot->assets);
  draw_list_copy(&game->canvas.draw_list, &snapshot->draw_list);
  active_loops_copy(&game->output.wanted_loops, &snapshot->loops);
  game->output.loops_differ = true;
  game->presented = false;
  presenter_forget_components(game->presenter);
  presenter_forget_motion(game->presenter);
  snapshot->failure ? reports_keep(&game->reports, snapshot->failure) : reports_forget(&game->reports);
}

static size_t bytes_beside_arenas(const Sources *sources, const DrawList *draw_list, bool failed) {
  return sizeof(GameSnapshot) + sources_bytes(sources) + draw_list_bytes(draw_list) + (failed ? sizeof(Failure) : 0);
}

size_t game_script_bytes(const Game *game) { return arena_live_bytes(game->model.vm.arena); }

size_t game_snapshot_bytes(const GameSnapshot *snapshot) {
  return arena_version_bytes(&snapshot->engine) + arena_version_bytes(&snapshot->scripts) +
         bytes_beside_arenas(&snapshot->sources, &snapshot->draw_list, snapshot->failure);
}

size_t game_snapshot_bytes_needed(const Game *game, const GameSnapshot *snapshot_or_null) {
  const GameSnapshot *snapshot = snapshot_or_null ? snapshot_or_null : &(GameSnapshot){0};
  return arena_version_bytes_needed(game->model.arena, &snapshot->engine) +
         arena_version_bytes_needed(game->model.vm.arena, &snapshot->scripts) +
         bytes_beside_arenas(&game->sources, &game->canvas.draw_list, game_error(game));
}

void game_set_muted(Game *game, bool muted) { game->output.muted = muted; }
void game_set_timeout_disabled(Game *game, bool disabled) { game->watchdog.is_disabled = disabled; }

void game_print_error(const Game *game) {
  if (game_error(game)) failure_print(game_error(game));
}
