// Runs the project's files, for `require` and for scenes.
#pragma once

#include "random.h"
#include "vm.h"

// Defines `require` and `package`. The seed is that of math.random.
void modules_open(lua_State *L, uint64_t seed);

// Runs the file at `path`, relative to the project, and pushes what it returns. Raises if it cannot be read or fails.
void modules_run_file(lua_State *L, const char *path);

// Requires the file at a normalized path, if there is a name under which a searcher finds it.
void modules_require_file(lua_State *L, const char *path);

// These run no module. They raise what `require` and modules_run_file would if there is no such file.
void modules_expect(lua_State *L, const char *module);
const struct Source *modules_expect_file(lua_State *L, const char *path);

// Pushes the file's top level as a function without running it, and returns true; or pushes a message and returns
// false.
bool modules_compile(lua_State *L, const char *path);

// Whether a reload is under way.
bool modules_are_reloading(lua_State *L);

// The stream that math.random draws on: the loading file's own, or else the game's.
Random *modules_random(lua_State *L);
Random *modules_game_random(lua_State *L);

// The path of the innermost file whose top level is running, or NULL.
const char *modules_loading_file(lua_State *L);

// Returns a number that is unique to the current run of the innermost loading file, or 0 while no file is loading.
int modules_loading_run(lua_State *L);
