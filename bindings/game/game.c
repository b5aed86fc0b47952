// The functions of game.h that load a game and read its state, and the protected call that all of them go through.
#include "game_state.h"

#include "camera3_type.h"
#include "hash.h"
#include "model/current_scene.h"
#include "model/instances.h"
#include "standard_streams.h"
#include "tick.h"
#include "vm/modules.h"

bool game_call(Game *game, lua_CFunction action, int argument_count) {
  game->presented = false; // so that a change is drawn even while the game is paused
  lua_State *L = game_lua(game);
  output_catch_up(&game->output);
  reports_begin(&game->reports);
  lua_pushcfunction(L, action);
  lua_insert(L, -argument_count - 1);
  watchdog_begin(&game->model.vm);
  if (!vm_pcall(L, argument_count, 0)) vm_report_error(L, NULL);
  watchdog_end(&game->model.vm);
  game->model.vm.running = L;
  game->canvas.is_open = false;
  standard_output_flush();
  return !game->reports.failed;
}

bool game_call_with(Game *game, lua_CFunction action, const void *argument) {
  lua_pushlightuserdata(game_lua(game), (void *)argument);
  return game_call(game, action, 1);
}

void game_use_disk(Game *game, Disk disk) { game->disk.disk = disk; }

int game_timeout_count(const Game *game) { return game->watchdog.stops_ever; }

void game_prepare_undo(Game *game) {
  if (!game_undo_state_take(game, &game->undo)) fatal("there is no memory for a snapshot of the game");
}

void game_discard_draw_list(Game *game) {
  draw_list_clear(&game->canvas.draw_list);
  game->presented = false;
}

static int load_scene_file(lua_State *L) {
  const char *path = lua_touserdata(L, 2), *what = lua_pushfstring(L, "%s:1: what the file returns", path);
  modules_run_file(L, path);
  game_start_described_scene(lua_touserdata(L, 1), what);
  return 0;
}

bool game_run_scene_file(Game *game, const char *path) {
  lua_pushlightuserdata(game_lua(game), game);
  lua_pushlightuserdata(game_lua(game), (void *)path);
  return game_call(game, load_scene_file, 2);
}

GameStatus game_load(Game *game, const char *path) {
  assets_refresh(&game->assets);
  sources_refresh(&game->sources);
  sources_mark_applied(&game->sources);
  reports_forget(&game->reports);
  game_discard_draw_list(game);
  Path normal;
  const Source *entry = project_normalize(path, &normal) ? NULL : sources_open(&game->sources, normal.text, true);
  game_prepare_undo(game);
  output_catch_up(&game->output);
  int earlier_sounds = game->output.audio.count, earlier_rumbles = game->output.rumbles.count;
  if (game_run_scene_file(game, path)) return GAME_OK;
  game_undo_state_restore(game, &game->undo);
  output_retract_audio(&game->output, earlier_sounds);
  game->output.rumbles.count = earlier_rumbles;
  return entry && entry->text.bytes ? GAME_FAILED : GAME_UNREADABLE;
}

double game_tick_seconds(const Game *game) { return scene_time(game->model.scene).unscaled_dt; }

Scene *game_scene(const Game *game) { return game->model.scene; }

const DrawList *game_draw_list(Game *game) {
  if (!game->presented) scene_present(game->model.scene, game->presenter, &game->canvas.draw_list);
  game->presented = true;
  return &game->canvas.draw_list;
}

void game_cull_draw_list(Game *game, double aspect) {
  if (presenter_set_culling(game->presenter, aspect)) game->presented = false;
}

bool game_quit_requested(const Game *game, int *code) { return current_scene_is_quitting(game_lua(game), code); }

bool game_has_lost_write(const Game *game) { return game->output.has_lost_write; }

void game_end_output_line(Game *game) {
  if (game->output.mid_line) output_emit(&game->output, EFFECT_PRINT, NULL, "\n", 1);
}

const char *game_output_since(const Game *game, uint64_t *position, int *size) {
  const Output *output = &game->output;
  *size = (int)MIN(output->bytes_shown - *position, (uint64_t)output->recent.count);
  *position = output->bytes_shown;
  return *size > 0 ? output->recent.items + output->recent.count - *size : "";
}

const AudioCommand *game_take_audio(Game *game, int *count) {
  *count = game->output.audio.count;
  game->output.audio.count = 0;
  return game->output.audio.items;
}

const Rumble *game_take_rumbles(Game *game, int *count) {
  *count = game->output.rumbles.count;
  game->output.rumbles.count = 0;
  return game->output.rumbles.items;
}

InputDemand game_take_input_demand(Game *game) {
  InputDemand demand = game->input_demand;
  demand.wheel |= camera3_is_automatic(game->model.scene);
  game->input_demand = (InputDemand){0};
  return demand;
}

int game_source_count(const Game *game) { return game->sources.files.count; }
const char *game_source_path(const Game *game, int index) { return game->sources.files.items[index]->path; }

const Assets *game_assets(const Game *game) { return &game->assets; }

const char *game_source_line(const Game *game, const char *path, int line, int *length) {
  const Source *source = sources_named(&game->sources, path, strlen(path));
  return source && source->text.bytes ? source_line(source, line, length) : NULL;
}

const GameError *game_error(const Game *game) { return game->reports.error.message ? &game->reports.error : NULL; }

static uint64_t hash_scripts(lua_State *L, uint64_t hash) {
  return instances_hash(L, hash_u64(hash, modules_game_random(L)->counter));
}

uint64_t game_hash(Game *game) { return hash_scripts(game_lua(game), scene_hash(game->model.scene, 0)); }

GameHashes game_hashes(Game *game) {
  return (GameHashes){scene_hash(game->model.scene, 0), hash_scripts(game_lua(game), 0)};
}

bool game_undo_state_take(const Game *game, GameUndoState *undo) {
  return arena_snapshot_take(game->model.arena, &undo->engine) &&
         arena_snapshot_take(game->model.vm.arena, &undo->scripts);
}

void game_undo_state_restore(Game *game, const GameUndoState *undo) {
  arena_snapshot_restore(game->model.arena, &undo->engine);
  arena_snapshot_restore(game->model.vm.arena, &undo->scripts);
  presenter_forget_components(game->presenter);
}

void game_undo_state_free(GameUndoState *undo) {
  arena_snapshot_free(&undo->engine);
  arena_snapshot_free(&undo->scripts);
}

GameStats game_stats(const Game *game) {
  double physics_ms = game->tick_result.physics_ms;
  GameStats stats = {.tick_ms = game->tick_ms,
                     .physics_ms = physics_ms,
                     .script_ms = game->tick_ms - physics_ms,
                     .engine_peak_bytes =
                         arena_peak_bytes(game->model.arena) + physics_stepper_scratch_bytes(game->stepper),
                     .script_peak_bytes = arena_peak_bytes(game->model.vm.arena)};
  for (int phase = 0; phase < PHASE_COUNT && physics_ms > 0; phase++)
    stats.phase_ms[phase] = physics_stepper_phase_ms(game->stepper, (StepPhase)phase);
  return stats;
}

WorldCounts game_counts(const Game *game) { return scene_world_counts(game->model.scene); }

void game_set_profiling(Game *game, bool enabled) {
  if (enabled != game->model.profile.enabled) profile_begin_tick(&game->model.profile);
  game->model.profile.enabled = enabled;
}

const ClassTime *game_class_times(const Game *game, int *count) {
  *count = game->model.profile.classes.count;
  return game->model.profile.classes.items;
}
