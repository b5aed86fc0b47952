#include "game_moment.h"

#include <stdlib.h>

#include "game/game_state.h"
#include "heap.h"

struct GameMoment {
  GameSnapshot arenas;
  Sources sources;
  AssetStates assets;
  DrawList picture;
  Failure *failure; // NULL if there was no error
};

GameMoment *game_moment_create(void) { return heap_alloc(sizeof(GameMoment)); }

void game_moment_destroy(GameMoment *moment) {
  if (!moment) return;
  game_snapshot_free(&moment->arenas);
  sources_free(&moment->sources);
  asset_states_free(&moment->assets);
  draw_list_free(&moment->picture);
  free(moment->failure);
  free(moment);
}

bool game_moment_prepare(const Game *game, GameMoment *moment, size_t bytes) {
  return arena_snapshot_prepare(game->vm.engine_arena, &moment->arenas.engine, bytes) &&
         arena_snapshot_prepare(game->vm.script_arena, &moment->arenas.scripts, bytes);
}

bool game_moment_take(const Game *game, GameMoment *moment) {
  sources_copy(&moment->sources, &game->sources);
  assets_remember(&game->assets, &moment->assets);
  draw_list_copy(&moment->picture, &game->vm.draw_list);
  free(moment->failure);
  moment->failure = game_error(game) ? heap_copy(&game->reports.first, sizeof(Failure)) : NULL;
  return game_snapshot_take(game, &moment->arenas);
}

void game_moment_restore(Game *game, const GameMoment *moment) {
  game_snapshot_restore(game, &moment->arenas);
  sources_copy(&game->sources, &moment->sources);
  assets_restore(&game->assets, &moment->assets);
  draw_list_copy(&game->vm.draw_list, &moment->picture);
  game->presented = false;
  presenter_forget_motion(game->presenter);
  moment->failure ? reports_keep(&game->reports, moment->failure) : reports_forget(&game->reports);
}

static size_t bytes_beside_arenas(const Sources *sources, const DrawList *picture, bool failed) {
  return sizeof(GameMoment) + sources_bytes(sources) + draw_list_bytes(picture) + (failed ? sizeof(Failure) : 0);
}

size_t game_moment_bytes(const GameMoment *moment) {
  return moment->arenas.engine.capacity + moment->arenas.scripts.capacity +
         bytes_beside_arenas(&moment->sources, &moment->picture, moment->failure);
}

size_t game_moment_bytes_needed(const Game *game, const GameMoment *moment_or_null) {
  GameSnapshot arenas = moment_or_null ? moment_or_null->arenas : (GameSnapshot){0};
  return arena_snapshot_capacity_for(game->vm.engine_arena, &arenas.engine) +
         arena_snapshot_capacity_for(game->vm.script_arena, &arenas.scripts) +
         bytes_beside_arenas(&game->sources, &game->vm.draw_list, game_error(game));
}

void game_set_muted(Game *game, bool muted) { game->output.muted = muted; }
void game_set_patient(Game *game, bool patient) { game->watchdog.patient = patient; }

void game_print_error(const Game *game) {
  if (game_error(game)) failure_print(game_error(game));
}
