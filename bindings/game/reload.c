// Applying saved files to the running game, whole or not at all.
#include "game/game_state.h"
#include "objects/objects.h"
#include "vm/modules.h"

static int run_saved_files(lua_State *L) {
  objects_reload_begin(L);
  modules_run_saved(L, lua_toboolean(L, 1));
  objects_reload_finish(L);
  return 0;
}

static bool try_reload(Game *game, bool just_saved_only) {
  game->output.holding = game->vm.reloading = true;
  lua_pushboolean(game->vm.main, just_saved_only);
  bool succeeded = game_call(game, run_saved_files, 1);
  game->vm.reloading = false;
  output_release(&game->output, succeeded);
  if (succeeded) {
    sources_mark_applied(&game->sources, just_saved_only);
  } else {
    game_snapshot_restore(game, &game->undo);
  }
  return succeeded;
}

static bool has_earlier_failure(const Game *game) {
  array_each (source, game->sources.files) {
    if ((*source)->unapplied && !(*source)->just_saved) return true;
  }
  return false;
}

// A file that failed before may only have been waiting for this save, so it is tried too. If it is still broken, it
// must not hold the others back.
ReloadResult game_reload(Game *game) {
  if (!sources_refresh(&game->sources)) return RELOAD_UNCHANGED;
  game->reports.warnings_given.count = 0;
  game_prepare_undo(game);
  if (!try_reload(game, false) && !(has_earlier_failure(game) && try_reload(game, true))) return RELOAD_FAILED;
  reports_forget(&game->reports);
  return RELOAD_APPLIED;
}

const char *game_reload_notice(const Game *game) { return game->reports.notice.text; }
