// Applying a tool's edit between ticks.
#include "edits.h"

#include <stdlib.h>

#include "debugger/dry_run.h"
#include "debugger/scope.h"
#include "game/game_state.h"
#include "game/tick.h"
#include "heap.h"
#include "model/current_scene.h"
#include "model/descriptions.h"

static void edit_restart(Game *game, const GameEdit *edit) {
  current_scene_push_again(game_lua(game), edit->at_once);
  description_check(game_lua(game), -1, "restart", DESCRIBES_SCENE);
  game_start_scene(game);
}

static void run_console_line(Game *game, lua_State *L, const GameEdit *edit) {
  edit_console_on(game, L, edit);
  game->edit_result_text = heap_format("%s", lua_tostring(L, -1));
}

static void edit_console(Game *game, const GameEdit *edit) { run_console_line(game, game_lua(game), edit); }
static void edit_statement(Game *game, const GameEdit *edit) { scope_run(game, game_lua(game), NO_FRAME, edit->text); }

static EditEffect *const effects[] = {
    [EDIT_CONSOLE] = edit_console, [EDIT_DRAG] = edit_drag,       [EDIT_DRAG3] = edit_drag,
    [EDIT_SET] = edit_set,         [EDIT_RESTART] = edit_restart, [EDIT_STATEMENT] = edit_statement,
};

static int run_effect(lua_State *L) {
  const GameEdit *edit = lua_touserdata(L, 1);
  Game *game = lua_touserdata(L, 2);
  lua_settop(L, 0);
  effects[edit->kind](game, edit);
  return 0;
}

static bool call_effect(Game *game, const GameEdit *edit) {
  lua_pushlightuserdata(game_lua(game), (void *)edit);
  lua_pushlightuserdata(game_lua(game), game);
  return game_call(game, run_effect, 2);
}

static void set_result_to_error(Game *game) {
  const GameError *error = game_error(game);
  PlacePrefix prefix = place_prefix(error->file, error->line);
  free(game->edit_result_text);
  game->edit_result_text = heap_format("%s%s", prefix.text, error->message);
}

// Applies the edit, and rolls the game back if it fails. The game's own error is restored too, so that a typing mistake
// does not replace the error that paused the game.
static EditStatus apply_atomically(Game *game, const GameEdit *edit) {
  Reports *reports = &game->reports;
  Failure first = reports->first;
  GameError error = reports->error;
  game_prepare_undo(game);
  game->output.holding = reports->quiet = true;
  bool succeeded = call_effect(game, edit);
  reports->quiet = false;
  output_release(&game->output, succeeded);
  if (succeeded) return EDIT_APPLIED;
  set_result_to_error(game);
  game_undo_state_restore(game, &game->undo);
  reports->first = first;
  reports->error = error;
  return EDIT_REFUSED;
}

static EditStatus apply(Game *game, const GameEdit *edit) {
  if (edit_is_undone_on_error(edit->kind)) return apply_atomically(game, edit);
  if (!call_effect(game, edit)) return EDIT_FAILED;
  if (edit->kind == EDIT_RESTART) reports_forget(&game->reports);
  return EDIT_APPLIED;
}

static void replace_result(Game *game, char *text) {
  free(game->edit_result_text);
  game->edit_result_text = text;
}

EditResult game_apply_edit(Game *game, const GameEdit *edit) {
  replace_result(game, NULL);
  EditStatus status = apply(game, edit);
  return (EditResult){status, game->edit_result_text ? game->edit_result_text : ""};
}

static void try_console_line(Game *game, lua_State *L, void *edit) { run_console_line(game, L, edit); }

bool game_try_console_line(Game *game, const GameEdit *edit, EditResult *result) {
  replace_result(game, NULL);
  DryRunResult tried = dry_run_detecting_change(game, try_console_line, (void *)edit);
  if (tried.error) replace_result(game, tried.error);
  *result = (EditResult){tried.error ? EDIT_REFUSED : EDIT_APPLIED, game->edit_result_text};
  return !tried.changed;
}
