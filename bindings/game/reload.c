// Applying saved files to the running game, whole or not at all.
#include "reload/reload.h"
#include "game/game_state.h"

enum { FILES_NAMED_MAX = 4 };

static void announce_files(lua_State *L) {
  const Sources *sources = vm_of(L)->sources;
  int count = 0;
  lua_pushliteral(L, "reloaded");
  array_each (source, sources->files) {
    if (!source_is_due(*source) || ++count > FILES_NAMED_MAX) continue;
    lua_pushfstring(L, count == 1 ? " %s" : ", %s", (*source)->path);
    lua_concat(L, 2);
  }
  if (count > FILES_NAMED_MAX) {
    lua_pushfstring(L, " and %d more", count - FILES_NAMED_MAX);
    lua_concat(L, 2);
  }
  vm_notice(L, "%s", lua_tostring(L, -1));
  lua_pop(L, 1);
  array_each (source, sources->files) {
    if ((*source)->set_aside) vm_notice(L, "%s is left as it was, since its last save failed", (*source)->path);
  }
}

static int run_saved_files(lua_State *L) {
  announce_files(L);
  reload_run_saved(L);
  return 0;
}

static bool try_reload(Game *game) {
  game->reports.notice = (Notice){0};
  game->output.holding = game->vm.reloading = true;
  bool succeeded = game_call(game, run_saved_files, 0);
  game->vm.reloading = false;
  output_release(&game->output, succeeded);
  if (succeeded) {
    sources_mark_applied(&game->sources);
  } else {
    game_snapshot_restore(game, &game->undo);
  }
  return succeeded;
}

static bool try_without_earlier_failures(Game *game) {
  bool succeeded = sources_set_aside(&game->sources) && try_reload(game);
  sources_bring_back(&game->sources);
  return succeeded;
}

// A file that failed before may only have been waiting for this save, so it is tried too. If it is still broken, it
// must not hold the others back.
ReloadResult game_reload(Game *game) {
  if (!sources_refresh(&game->sources)) return RELOAD_UNCHANGED;
  game->reports.warnings_given.count = 0;
  game_prepare_undo(game);
  if (!try_reload(game) && !try_without_earlier_failures(game)) return RELOAD_FAILED;
  reports_forget(&game->reports);
  return RELOAD_APPLIED;
}

const char *game_reload_notice(const Game *game) { return game->reports.notice.text; }
