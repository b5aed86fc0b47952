// Creates and destroys a game. This is the only file that knows all the subsystems of the bindings.
#include <stdlib.h>

#include "api/api.h"
#include "debug/show.h"
#include "debugger/debug_state.h"
#include "game/game_state.h"
#include "heap.h"
#include "model/asset_files.h"
#include "model/call_sites.h"
#include "model/current_scene.h"
#include "model/descriptions.h"
#include "model/dispatch.h"
#include "model/hits.h"
#include "model/instances.h"
#include "model/origins.h"
#include "model/shaders.h"
#include "model/timers.h"
#include "model/types.h"
#include "reload/reloader.h"
#include "vm/collector.h"
#include "vm/modules.h"
#include "vm/stdlib/standard.h"

GameOptions game_defaults(void) {
  size_t memory = MIN((size_t)2 << 30, arena_largest_limit());
  return (GameOptions){.project = ".",
                       .start_time = 1767225600, // 2026-01-01 00:00 UTC
                       .threads = 1,
                       .simd = physics_simd_best(),
                       .script_memory = memory,
                       .engine_memory = memory};
}

static void open_model(lua_State *L) {
  handles_open(L, &(HandleApi){object_methods, {object2_methods, object3_methods}, component_methods, type_apis});
  types_open(L);
  descriptions_open(L);
  origins_open(L);
  classes_open(L, script_methods);
  instances_open(L);
  dispatch_open(L);
  timers_open(L);
  hits_open(L);
  shaders_open(L);
  current_scene_open(L);
}

static void open_api(lua_State *L, Game *game) {
  os_open(L, game->options.start_time);
  input_open(L, game->input, &game->input_demand);
  noise_open(L, &game->options.seed);
  files_open(L, &game->output, game->options.script_memory);
  audio_open(L, &game->output);
  graphics_open(L, &game->canvas);
  scene_open(L, game->options.params, game->options.param_count);
  script_open(L, game->reloader);
  prefab_open(L, game->reloader);
  tilemap_open(L);
  ui_open(L, game->ui_frame, &game->input_demand);
}

static int open_libraries(lua_State *L) {
  Game *game = lua_touserdata(L, 1);
  standard_open(L);
  collector_open(L);
  modules_open(L, game->options.seed);
  vec2_open(L);
  vec3_open(L);
  quat_open(L);
  open_model(L);
  game->reloader = reloader_create(L);
  open_api(L, game);
  reloader_exclude_libraries(game->reloader, L);
  game->show = show_open(L);
  game->inspection_thread = lua_newthread(L);
  registry_add(L);
  luaL_checkstack(game->inspection_thread, INSPECTION_STACK, NULL);
  return 0;
}

// When address space is limited, an arena reserves less than was asked for. Halve the Lua arena until the scene's arena
// fits beside it.
static void create_arenas(Model *model, const GameOptions *options) {
  for (size_t limit = options->script_memory; !model->arena; limit /= 2) {
    arena_destroy(model->vm.arena);
    model->vm.arena = arena_create(limit);
    if (!model->vm.arena) fatal("the system has no address space for the game's memory");
    model->arena = arena_create(options->engine_memory);
  }
}

Game *game_create(const GameOptions *options) {
  Game *game = heap_alloc(sizeof *game);
  game->options = *options;
  game->options.project = game->project = heap_format("%s", options->project);
  game->disk = (ProjectDisk){game->project, disk_live()};
  game->sources.disk = game->output.disk = &game->disk;
  game->assets = asset_files_create(&game->disk, options->decoders);
  game->model.stepper = game->stepper = physics_stepper_create(options->threads, options->simd);
  game->presenter = presenter_create();
  game->debug = heap_alloc(sizeof *game->debug);

  Model *model = &game->model;
  model->vm =
      (Vm){.sources = &game->sources, .output = &game->output, .reports = &game->reports, .watchdog = &game->watchdog};
  model->assets = &game->assets;
  create_arenas(model, options);
  model->input = game->input = arena_alloc(model->vm.arena, sizeof *game->input);
  *game->input = input_defaults();
  game->ui_frame = arena_alloc(model->vm.arena, sizeof *game->ui_frame);
  *game->ui_frame = (UiFrame){.canvas = &game->canvas};
  model->scene = scene_create(model->arena);
  scene_use_assets(model->scene, &game->assets);
  vm_start(&model->vm);
  watchdog_open(&model->vm, options->timeout);
  if (!game_call_with(game, open_libraries, game)) fatal("the Lua libraries could not be opened");
  return game;
}

// Neither the scene nor Lua holds anything outside the arenas, so neither needs closing.
void game_destroy(Game *game) {
  if (!game) return;
  watchdog_close(&game->model.vm);
  array_free(HEAP, game->model.profile.classes);
  call_sites_destroy(game->model.call_sites);
  game_undo_state_free(&game->undo);
  game_undo_state_free(&game->debug->undo);
  array_free(HEAP, game->debug->resumers);
  free(game->debug);
  presenter_destroy(game->presenter);
  reports_free(&game->reports);
  output_free(&game->output);
  sources_free(&game->sources);
  assets_free(&game->assets);
  sorter_free(&game->sorter);
  draw_list_free(&game->canvas.draw_list);
  physics_stepper_destroy(game->stepper);
  arena_destroy(game->model.arena);
  arena_destroy(game->model.vm.arena);
  free(game->edit_result_text);
  free(game->project);
  free(game);
}
