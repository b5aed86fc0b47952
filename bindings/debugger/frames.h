// Finds the frames that game_variables.h numbers. Nothing here allocates in the VM.
#pragma once

#include "debug_state.h"

// Finding a level of the stack takes time in proportion to its depth, so deep stacks are not searched to the end.
enum { FRAME_LEVELS_SEARCHED = 1000 };

typedef struct Frame {
  lua_State *thread;
  lua_Debug info;
} Frame;

// The chunks of built-in Lua have names that begin with '='.
static inline bool frame_is_from_file(const lua_Debug *info) { return info->source[0] == '@'; }

// Zero-initialise one.
typedef struct FrameWalk {
  Frame frame;
  int threads_begun, level;
} FrameWalk;

// Moves to the next call outwards, which may be of a built-in function. Its info is filled in as for "S".
bool frame_walk_next_call(const Game *game, FrameWalk *walk);
// The same, skipping all but the functions of scripts.
bool frame_walk_next(const Game *game, FrameWalk *walk);
bool frame_find(const Game *game, int index, Frame *frame);

// These push onto `L`, which is not the frame's thread, and return the variable's name. After the last they return
// NULL, and push nothing. A local's name begins with '(' if it is one of Lua's own.
const char *frame_push_local(lua_State *L, const Frame *frame, int number);
const char *frame_push_upvalue(lua_State *L, const Frame *frame, int number);
void frame_push_function(lua_State *L, const Frame *frame);

// The number of the local or upvalue that has this name in the frame's code, or 0.
int frame_find_local(lua_State *L, const Frame *frame, const char *name);
int frame_find_upvalue(lua_State *L, const Frame *frame, const char *name);
// Pushes the local or upvalue of that name. Returns false, and pushes nothing, if there is none.
bool frame_push_variable(lua_State *L, const Frame *frame, const char *name);
// Pops a value into it. It must exist.
void frame_set_variable(lua_State *L, const Frame *frame, const char *name);
