// Applying saved files to the running game, whole or not at all.
#include "class_reload.h"
#include "edited_defaults.h"
#include "game/game_state.h"
#include "model/dispatch.h"
#include "saved_files.h"
#include "scene_reload.h"
#include "succession.h"

enum { FILES_NAMED_MAX = 4 };

static bool was_replaced(const Asset *asset) { return asset->just_saved && !asset->problem[0]; }

static bool has_unapplied_map(const Game *game) {
  array_each (asset, game->assets.files)
    if ((*asset)->unapplied) return true;
  return false;
}

// Adds to the text on top of the stack.
static void name_file(lua_State *L, const char *path, int *count) {
  if (++*count > FILES_NAMED_MAX) return;
  lua_pushfstring(L, *count == 1 ? " %s" : ", %s", path);
  lua_concat(L, 2);
}

// Returns whether any is a script.
static bool announce_files(Game *game) {
  lua_State *L = game_lua(game);
  const Sources *sources = &game->sources;
  int count = 0;
  lua_pushliteral(L, "reloaded");
  array_each (source, sources->files) {
    if (source_is_due(*source)) name_file(L, (*source)->path, &count);
  }
  bool any_script = count > 0;
  array_each (asset, game->assets.files) {
    if (was_replaced(*asset) || (*asset)->unapplied) name_file(L, (*asset)->path, &count);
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
  return any_script;
}

static void forget_last_save(Reloader *reloader, lua_State *L) {
  lua_newtable(L);
  registry_set(L, reloader->files_run);
  lua_newtable(L);
  registry_set(L, reloader->class_edits);
  lua_newtable(L);
  registry_set(L, reloader->renames);
}

// The steps of a reload, in order.
static int apply_save(lua_State *L) {
  enum { GAME = 1, UNUSED_FILES, UNRESOLVED_DEFAULTS, EDITED_SCRIPTS };
  Game *game = lua_touserdata(L, GAME);
  Reloader *reloader = game->reloader;
  if (!announce_files(game)) {
    if (has_unapplied_map(game)) class_reload_call_builtin_scripts(L);
    return 0;
  }
  scene_reload_begin(reloader, L);
  modules_of(L)->is_reloading = true;
  saved_files_run(reloader, L);
  if (!succession_apply(reloader, L, UNUSED_FILES)) return 0;
  class_reload_update_scripts(reloader, L);
  dispatch_rebuild(L);
  scene_reload_patch(reloader, game);
  defaults_resolve(L, UNRESOLVED_DEFAULTS);
  succession_explain_orphans(reloader, L);
  class_reload_call_scripts(L, EDITED_SCRIPTS);
  forget_last_save(reloader, L);
  return 0;
}

// Starts again whenever a file or a class turns out to have been mistaken for another; see Doubts.
static bool apply_save_until_certain(Game *game) {
  Doubts doubts = {0};
  bool succeeded;
  do {
    if (doubts.have_grown) {
      effect_queue_clear(&game->output.queue);
      game->reports.warnings_given.count = 0;
      game_undo_state_restore(game, &game->undo);
    }
    doubts.have_grown = false;
    game->reports.notice = (Notice){0};
    game->reloader->doubts = &doubts;
    succeeded = game_call_with(game, apply_save, game);
  } while (succeeded && doubts.have_grown);
  game->reloader->doubts = NULL;
  modules_of(game_lua(game))->is_reloading = false;
  key_map_free(HEAP, &doubts.keys);
  return succeeded;
}

static bool try_reload(Game *game) {
  game->output.holding = true;
  bool succeeded = apply_save_until_certain(game);
  output_release(&game->output, succeeded);
  if (succeeded) {
    sources_mark_applied(&game->sources);
    array_each (asset, game->assets.files) (*asset)->unapplied = false;
  } else {
    game_undo_state_restore(game, &game->undo);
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
static bool reload_scripts(Game *game) {
  game->reports.warnings_given.count = 0;
  game_prepare_undo(game);
  if (!try_reload(game) && !try_without_earlier_failures(game)) return false;
  reports_forget(&game->reports);
  return true;
}

// Returns whether any was replaced.
static bool reload_assets(Game *game) {
  bool any = false;
  assets_refresh(&game->assets);
  array_each (asset, game->assets.files) {
    if (!was_replaced(*asset)) continue;
    (*asset)->unapplied = (*asset)->kind == ASSET_MAP_FILE;
    scene_asset_changed(game->model.scene, *asset);
    any = true;
  }
  return any;
}

static int raise_damage(lua_State *L) {
  const Asset *asset = lua_touserdata(L, 1);
  vm_error(L, "%s: the saved %s cannot be used: %s%s", asset->path, asset_kind_name(asset->kind), asset->problem,
           asset->version > 0 ? "; the old one is kept" : "");
}

// Returns whether there were any.
static bool report_damaged_assets(Game *game) {
  bool any = false;
  array_each (asset, game->assets.files) {
    if (!(*asset)->just_saved || was_replaced(*asset)) continue;
    game_call_with(game, raise_damage, *asset);
    any = true;
  }
  return any;
}

ReloadResult game_reload(Game *game) {
  bool assets_replaced = reload_assets(game);
  bool changed = sources_refresh(&game->sources) || assets_replaced;
  bool applied = changed && reload_scripts(game);
  bool damaged = report_damaged_assets(game);
  if (applied) return RELOAD_APPLIED;
  return changed || damaged ? RELOAD_FAILED : RELOAD_UNCHANGED;
}

const char *game_reload_notice(const Game *game) { return game->reports.notice.text; }
