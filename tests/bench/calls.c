// Times a fixedUpdate that calls rb:addForce, in Perigee and in the barest loop that plain Lua allows. The two take
// turns, and it prints the median of each, in nanoseconds for one component.
#include <lauxlib.h>
#include <lua.h>
#include <stdio.h>
#include <stdlib.h>

#include "clock.h"
#include "game.h"

enum { TURNS = 100, TICKS_IN_TURN = 5, SAMPLES = TURNS * TICKS_IN_TURN, BODY_TAG = 1 };

// As in calls.lua, with one loop in Lua over the components. It returns that loop.
static const char bare_game[] =
    "local newBody, count = ...\n"
    "local Pusher = {}\n"
    "Pusher.__index = Pusher\n"
    "function Pusher:fixedUpdate() self.rb:addForce(0, self.force) end\n"
    "local pushers = {}\n"
    "for i = 1, count do pushers[i] = attach({ force = 0.001, rb = newBody() }, Pusher) end\n"
    "return function(dt) for i = 1, #pushers do pushers[i]:fixedUpdate(dt) end end\n";

typedef struct BareBody {
  uint32_t tag;
  Vec2 force;
} BareBody;

static int bare_add_force(lua_State *L) {
  BareBody *body = lua_touserdata(L, 1);
  if (!body || body->tag != BODY_TAG) return luaL_error(L, "not a body");
  body->force = vec2_add(body->force, (Vec2){luaL_checknumber(L, 2), luaL_checknumber(L, 3)});
  return 0;
}

static int bare_index(lua_State *L) {
  lua_pushvalue(L, 2);
  lua_rawget(L, lua_upvalueindex(1));
  return 1;
}

static int bare_new_body(lua_State *L) {
  *(BareBody *)lua_newuserdatauv(L, sizeof(BareBody), 0) = (BareBody){.tag = BODY_TAG};
  luaL_setmetatable(L, "Body");
  return 1;
}

static int bare_attach(lua_State *L) { return lua_setmetatable(L, 1); }

// Leaves the loop on its stack.
static lua_State *bare_create(int count) {
  lua_State *L = luaL_newstate();
  lua_register(L, "attach", bare_attach);
  luaL_newmetatable(L, "Body");
  lua_newtable(L);
  lua_pushcfunction(L, bare_add_force);
  lua_setfield(L, -2, "addForce");
  lua_pushcclosure(L, bare_index, 1);
  lua_setfield(L, -2, "__index");
  if (luaL_loadstring(L, bare_game) != LUA_OK) fatal(lua_tostring(L, -1));
  lua_pushcfunction(L, bare_new_body);
  lua_pushinteger(L, count);
  lua_call(L, 2, 1);
  return L;
}

static double bare_tick_ms(lua_State *L) {
  double start_ms = clock_ms();
  lua_pushvalue(L, -1);
  lua_pushnumber(L, 1 / 60.0);
  lua_call(L, 1, 0);
  return clock_ms() - start_ms;
}

// All of a tick but its physics step.
static double script_ms(Game *game) {
  Input input = input_defaults();
  if (game_tick(game, &input) != GAME_OK) fatal("the scene has failed");
  return game_stats(game).script_ms;
}

static int compare_times(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double times[SAMPLES]) {
  qsort(times, SAMPLES, sizeof *times, compare_times);
  return times[SAMPLES / 2];
}

int main(void) {
  GameOptions options = game_defaults();
  Game *game = game_create(&options);
  if (game_load(game, "calls.lua") != GAME_OK) fatal("run this in the folder of calls.lua");
  int count = game_counts(game).bodies;
  lua_State *bare = bare_create(count);
  double ours[SAMPLES], theirs[SAMPLES];
  for (int first = 0; first < SAMPLES; first += TICKS_IN_TURN) {
    for (int i = first; i < first + TICKS_IN_TURN; i++) ours[i] = script_ms(game);
    for (int i = first; i < first + TICKS_IN_TURN; i++) theirs[i] = bare_tick_ms(bare);
  }
  printf("%f %f\n", median(ours) * 1e6 / count, median(theirs) * 1e6 / count);
  lua_close(bare);
  game_destroy(game);
  return 0;
}
