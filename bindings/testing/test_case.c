// A case's body is a coroutine that yields whenever it wants a tick or a scene. So the game is driven just as the
// application drives it, with no Lua frame on the C stack.
#include "test_case.h"

#include <stdio.h>

#include "api/api.h"
#include "game/game_state.h"
#include "game/tick.h"
#include "model/current_scene.h"
#include "overlay_disk.h"
#include "standard_streams.h"
#include "test_input.h"
#include "vm/arguments.h"
#include "vm/modules.h"
#include "vm/vectors.h"

// scripts/lib/testing.lua
extern const unsigned char testing_lua[];
extern const size_t testing_lua_size;

typedef enum Request { REQUEST_NONE, REQUEST_TICK, REQUEST_SCENE } Request;

typedef struct TestCase {
  Game *game;
  const char *path;
  int number, count;
  char name[256];
  lua_State *body; // NULL when there is nothing more to run
  Request request;
  bool request_failed;
  Failure request_failure;
  TestInput devices;
} TestCase;

static TestCase *case_of(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(1)); }

static int finish_request(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  const TestCase *test = case_of(L);
  if (!test->request_failed) return 0;
  const Failure *failure = &test->request_failure;
  if (!failure->place.file[0]) vm_error(L, "%s", failure->message);
  PlacePrefix prefix = place_prefix(failure->place.file, failure->place.line);
  lua_pushfstring(L, "%s%s", prefix.text, failure->message);
  return lua_error(L);
}

static int make_request(lua_State *L, Request request, int value_count) {
  TestCase *test = case_of(L);
  if (L != test->body || !lua_isyieldable(L))
    vm_error(L, "only the test itself can step or load, not a callback or another coroutine");
  test->request = request;
  return lua_yieldk(L, value_count, 0, finish_request);
}

static int engine_tick(lua_State *L) { return make_request(L, REQUEST_TICK, 0); }

static int engine_load(lua_State *L) {
  lua_settop(L, 1);
  return make_request(L, REQUEST_SCENE, 1);
}

static int take_transcript(lua_State *L, Transcript *transcript) {
  lua_pushlstring(L, transcript->items, (size_t)transcript->count);
  transcript->count = 0;
  return 1;
}

static int engine_output(lua_State *L) { return take_transcript(L, &case_of(L)->game->output.printed); }
static int engine_warnings(lua_State *L) { return take_transcript(L, &case_of(L)->game->output.warned); }

static int engine_sounds(lua_State *L) {
  int count;
  const AudioCommand *commands = game_take_audio(case_of(L)->game, &count);
  lua_newtable(L);
  for (int i = 0, played = 0; i < count; i++) {
    if (!commands[i].sound) continue;
    vm_push_string(L, commands[i].sound->path);
    lua_rawseti(L, -2, ++played);
  }
  return 1;
}

static int engine_widgets(lua_State *L) {
  ui_push_widgets(L, case_of(L)->game->ui_frame);
  return 1;
}

static int engine_exit_code(lua_State *L) {
  lua_pushnil(L);
  int code;
  if (current_scene_is_quitting(L, &code)) lua_pushinteger(L, code);
  return 1;
}

static int engine_fail(lua_State *L) { vm_error(L, "%s", lua_tostring(L, 1)); }

// Returns "vec2", "vec3", "quat" or nothing.
static int engine_vector_type(lua_State *L) {
  Coordinates vector;
  if (!to_coordinates(L, 1, &vector)) return 0;
  vm_push_string(L, coordinates_type(vector.count));
  return 1;
}

// Defines `test`, and pushes the function that ends the file's declarations and picks a case.
static void open_testing(lua_State *L, TestCase *test) {
  static const luaL_Reg engine_functions[] = {{"tick", engine_tick},
                                              {"load", engine_load},
                                              {"output", engine_output},
                                              {"warnings", engine_warnings},
                                              {"sounds", engine_sounds},
                                              {"widgets", engine_widgets},
                                              {"exitCode", engine_exit_code},
                                              {"fail", engine_fail},
                                              {"vectorType", engine_vector_type},
                                              {NULL, NULL}};
  if (luaL_loadbufferx(L, (const char *)testing_lua, testing_lua_size, "=testing", "t") != LUA_OK) lua_error(L);
  lua_newtable(L);
  lua_pushlightuserdata(L, test);
  luaL_setfuncs(L, engine_functions, 1);
  test_input_open(L, &test->devices);
  vm_push_string(L, test->path);
  lua_call(L, 2, 1);
}

static int prepare_case(lua_State *L) {
  TestCase *test = lua_touserdata(L, 1);
  open_testing(L, test);
  modules_run_file(L, test->path);
  lua_pop(L, 1);
  lua_pushinteger(L, test->number);
  lua_call(L, 1, 3);
  test->count = (int)lua_tointeger(L, -3);
  if (lua_isnil(L, -1)) return 0;
  snprintf(test->name, sizeof test->name, ": %s", lua_tostring(L, -2));
  test->body = lua_tothread(L, -1);
  luaL_ref(L, LUA_REGISTRYINDEX);
  return 0;
}

static int load_requested_scene(lua_State *L) {
  Game *game = lua_touserdata(L, 2);
  lua_settop(L, 1);
  if (lua_type(L, 1) == LUA_TSTRING) modules_run_file(L, check_string(L, 1, "t:load"));
  game_start_described_scene(game, "t:load");
  return 0;
}

static void serve_request(TestCase *test) {
  Game *game = test->game;
  if (test->request == REQUEST_TICK) {
    WindowSettings window = scene_window_settings(game_scene(game));
    test->devices.input.ui_width = window_settings_width(&window);
    test->request_failed = game_tick(game, &test->devices.input) != GAME_OK;
    input_end_tick(&test->devices.input);
  } else {
    game_discard_draw_list(game);
    lua_xmove(test->body, game_lua(game), 1);
    lua_pushlightuserdata(game_lua(game), game);
    test->request_failed = !game_call(game, load_requested_scene, 2);
  }
  if (test->request_failed) test->request_failure = game->reports.first;
}

static int resume_body(lua_State *L) {
  TestCase *test = lua_touserdata(L, 1);
  test->request = REQUEST_NONE;
  int value_count, status = vm_resume(test->body, L, 0, &value_count);
  if (status == LUA_OK) {
    test->body = NULL;
  } else if (status != LUA_YIELD) {
    vm_report_coroutine_error(L, test->body, NULL);
  } else if (test->request == REQUEST_NONE) {
    ScriptPlace place = vm_current_place(test->body);
    vm_error(L, "%s:%d: a test cannot yield; use t:step()", place.file, place.line);
  }
  return 0;
}

static bool play(TestCase *test) {
  if (!game_call_with(test->game, prepare_case, test)) return false;
  while (test->body) {
    if (!game_call_with(test->game, resume_body, test)) return false;
    if (test->body) serve_request(test);
  }
  return true;
}

// An error that came out of a tick has two stacks: the script's, and then that of the test which stepped.
static void print_failure(const TestCase *test) {
  GameError error = *game_error(test->game);
  const Failure *inner = &test->request_failure;
  char traceback[2 * TRACEBACK_MAX];
  if (test->request_failed && strcmp(error.message, inner->message) == 0) {
    snprintf(traceback, sizeof traceback, "%s%s", inner->traceback, error.traceback);
    error.traceback = traceback;
    error.object = inner->object;
  }
  // A traceback of one line only repeats the error's own file and line.
  if (strchr(error.traceback, '\n') == strrchr(error.traceback, '\n')) error.traceback = "";
  failure_print(&error);
}

CaseResult test_case_run(const GameOptions *options, const char *path, const char *title, int number) {
  TestCase test = {.game = game_create(options), .path = path, .number = number};
  OverlayDisk overlay = {0};
  if (!options->tests_write_files) game_use_disk(test.game, overlay_disk(&overlay));
  test.devices = (TestInput){.game = test.game, .input = input_defaults()};
  test.game->output.transcribing = test.game->reports.quiet = true;
  sources_open(&test.game->sources, path, true);
  bool passed = play(&test);
  game_end_output_line(test.game);
  standard_output_print("%s  %s%s\n", passed ? "ok  " : "FAIL", title, test.name);
  if (!passed) print_failure(&test);
  game_destroy(test.game);
  overlay_disk_free(&overlay);
  return (CaseResult){passed, test.count};
}
