// Runs a tick, and calls scripts when the scene asks for them.
#include "tick.h"

#include "clock.h"
#include "model/current_scene.h"
#include "model/descriptions.h"
#include "model/dispatch.h"
#include "model/handles.h"
#include "model/hits.h"
#include "model/instances.h"
#include "model/origins.h"
#include "model/spawn.h"
#include "model/timers.h"
#include "vm/collector.h"

// Systems belong to no object, so the scene does not destroy them. This calls their onDestroy and releases them.
static void release_destroyed_systems(lua_State *L) {
  IntArray *systems = &instances_of(L)->systems;
  int kept = 0;
  for (int i = 0; i < systems->count; i++)
    if (instance_at(L, systems->items[i])->destroyed) instance_call_on_destroy(L, systems->items[i]);
  array_each (slot, *systems) {
    if (instance_at(L, *slot)->had_on_destroy) {
      instance_release(L, *slot);
    } else {
      systems->items[kept++] = *slot;
    }
  }
  systems->count = kept;
}

static void run_phase(void *context, TickPhase phase) {
  Game *game = context;
  lua_State *L = game_lua(game);
  watchdog_pause(vm_of(L), false);
  switch (phase) {
  case TICK_START: dispatch_begin_tick(L, &game->sorter); break;
  case TICK_TIMERS: timers_run(L); break;
  case TICK_EARLY_UPDATE: dispatch_update(L, CALLBACK_EARLY_UPDATE); break;
  case TICK_FIXED_UPDATE: dispatch_update(L, CALLBACK_FIXED_UPDATE); break;
  case TICK_LATE_UPDATE: dispatch_update(L, CALLBACK_LATE_UPDATE); break;
  case TICK_DRAW:
    release_destroyed_systems(L); // the components have just had their onDestroy
    dispatch_draw(L, CALLBACK_DRAW, &game->canvas);
    break;
  case TICK_DRAW_UI:
    dispatch_draw(L, CALLBACK_DRAW_UI, &game->canvas);
    ui_frame_finish(L, game->ui_frame);
    break;
  }
  watchdog_pause(vm_of(L), phase == TICK_FIXED_UPDATE); // The physics step comes next.
}

static void deliver_hit(void *context, ComponentId script, const Hit *hit) {
  lua_State *L = game_lua(context);
  watchdog_pause(vm_of(L), false);
  int slot = script_slot(scene_of(L), script);
  Callback callback = (hit->is_trigger ? CALLBACK_TRIGGER_ENTER : CALLBACK_COLLISION_ENTER) + hit->phase;
  instance_start(L, slot);
  if (!instance_push_callback(L, slot, callback)) return;
  // A hit and the handles in it cost more than a short callback does.
  bool takes_hit = stack_function_takes(L, -2, 2);
  if (takes_hit) hit_push(L, hit);
  instance_run(L, slot, 1 + takes_hit);
}

static void decide_hit(void *context, ComponentId script, const Hit *hit, HitRule *rule) {
  lua_State *L = game_lua(context);
  watchdog_pause(vm_of(L), false);
  int slot = script_slot(scene_of(L), script);
  instance_start(L, slot);
  hit_decide(L, slot, hit, rule);
  watchdog_pause(vm_of(L), true); // The physics step is taken again.
}

static void joint_broke(void *context, ComponentId script, ComponentId joint) {
  lua_State *L = game_lua(context);
  watchdog_pause(vm_of(L), false);
  int slot = script_slot(scene_of(L), script);
  instance_start(L, slot);
  component_push(L, joint);
  instance_call(L, slot, CALLBACK_JOINT_BREAK, 1);
}

static void script_destroyed(void *context, ComponentId script) {
  lua_State *L = game_lua(context);
  watchdog_pause(vm_of(L), false);
  instances_follow_scene(L);
  instance_call_on_destroy(L, script_slot(scene_of(L), script));
}

static void release_component(void *context, ComponentId id) {
  lua_State *L = game_lua(context);
  if (component_type(scene_of(L), id) == &script_type) instance_release(L, script_slot(scene_of(L), id));
  component_release_handle(L, id);
  origin_forget_component(L, id);
}

static void release_object(void *context, ObjectId id) {
  object_release_handle(game_lua(context), id);
  origin_forget_object(game_lua(context), id);
}

static ScriptHost host_for(Game *game) {
  return (ScriptHost){game,           run_phase, deliver_hit, joint_broke, script_destroyed, release_component,
                      release_object, decide_hit};
}

static void warn_of_pixels(lua_State *L) {
  double thickness;
  ObjectId example = scene_detect_pixel_units(scene_of(L), &thickness);
  if (id_is_none(example)) return;
  current_scene_push_description(L);
  ScriptPlace place = description_at(L, -1) ? description_place(L, -1) : (ScriptPlace){0};
  lua_pop(L, 1);
  vm_warn(
      L, &place,
      "this scene seems to be typed in pixels, but the units are metres, with y up: '%s' is %g m across, so it will "
      "seem to fall in slow motion. Divide sizes and positions until a person is about 2 high; Camera.height sets "
      "how many metres the window shows",
      object_name(scene_of(L), example), thickness);
}

// Systems outlive the objects, whose onDestroy may need them.
static int clear_scene(lua_State *L) {
  ScriptHost host = host_for(lua_touserdata(L, 1));
  scene_clear(scene_of(L), &host);
  IntArray *systems = &instances_of(L)->systems;
  if (systems->count == 0) return 0;
  for (int i = 0; i < systems->count; i++) instance_destroy(L, systems->items[i]);
  release_destroyed_systems(L);
  scene_clear(scene_of(L), &host);
  return 0;
}

// A scene can double in one tick, when all its bodies meet, and a fresh megabyte takes up to a millisecond.
static void prepare_to_grow(Arena *arena) {
  enum { MOST_BYTES = 12 << 20 };
  arena_prefault(arena, MIN(arena_live_bytes(arena), (size_t)MOST_BYTES));
}

void game_start_scene(Game *game) {
  lua_State *L = game_lua(game);
  lua_pushcfunction(L, clear_scene);
  lua_pushlightuserdata(L, game);
  vm_call_as_engine(L, 1, 0);
  current_scene_replace(L);
  current_scene_push_description(L);
  spawn_scene(L, lua_gettop(L));
  lua_pop(L, 1);
  warn_of_pixels(L);
  collector_end_load(L);
  prepare_to_grow(arena_of(L));
  prepare_to_grow(vm_of(L)->arena);
}

void game_start_described_scene(Game *game, const char *what) {
  lua_State *L = game_lua(game);
  description_check(L, lua_gettop(L), what, DESCRIBES_SCENE);
  lua_pushboolean(L, false);
  lua_insert(L, -2);
  game_start_scene(game);
}

static int run_tick(lua_State *L) {
  Game *game = lua_touserdata(L, 1);
  ScriptHost host = host_for(game);
  game->tick_result = scene_tick(scene_of(L), game->stepper, game->input, &host);
  warn_of_pixels(L);
  if (current_scene_push_next(L)) game_start_scene(game);
  collector_end_tick(L);
  if (game->tick_result.out_of_memory) vm_error(L, "the engine is out of memory: too many things are touching");
  return 0;
}

GameStatus game_tick(Game *game, const Input *input) {
  double start = clock_ms();
  *game->input = *input;
  game->tick_result = (TickResult){0};
  profile_begin_tick(&game->model.profile);
  game_discard_draw_list(game);
  bool succeeded = game_call_with(game, run_tick, game);
  game->tick_ms = clock_ms() - start;
  return succeeded ? GAME_OK : GAME_FAILED;
}
