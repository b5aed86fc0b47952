#include "frames.h"

#include <stdio.h>
#include <stdlib.h>

#include "dry_run.h"
#include "model/instances.h"
#include "vm/source_text.h"

// A coroutine that has failed is no longer the running one when its error is reported.
static lua_State *thread_at(const Game *game, int position) {
  const DebugState *debug = game->debug;
  if (!debug->event_thread || position == 0) return debug->event_thread;
  if (position == 1) return debug->running_at_event;
  return position - 1 <= debug->resumers.count ? debug->resumers.items[debug->resumers.count - position + 1] : NULL;
}

static bool begin_next_thread(const Game *game, FrameWalk *walk) {
  const lua_State *finished = walk->frame.thread;
  do walk->frame.thread = thread_at(game, walk->threads_begun++);
  while (finished && walk->frame.thread == finished);
  walk->level = -1;
  return walk->frame.thread != NULL;
}

bool frame_walk_next_call(const Game *game, FrameWalk *walk) {
  Frame *frame = &walk->frame;
  while (!frame->thread || ++walk->level == FRAME_LEVELS_SEARCHED ||
         !lua_getstack(frame->thread, walk->level, &frame->info))
    if (!begin_next_thread(game, walk)) return false;
  return lua_getinfo(frame->thread, "S", &frame->info);
}

bool frame_walk_next(const Game *game, FrameWalk *walk) {
  while (frame_walk_next_call(game, walk))
    if (frame_is_from_file(&walk->frame.info)) return true;
  return false;
}

bool frame_find(const Game *game, int index, Frame *frame) {
  FrameWalk walk = {0};
  for (int passed = 0; passed <= index; passed++)
    if (!frame_walk_next(game, &walk)) return false;
  *frame = walk.frame;
  return index >= 0;
}

static void make_room(lua_State *L, const Frame *frame) {
  if (!lua_checkstack(frame->thread, 1)) luaL_error(L, "the frame's stack is full");
}

const char *frame_push_local(lua_State *L, const Frame *frame, int number) {
  make_room(L, frame);
  const char *name = lua_getlocal(frame->thread, &frame->info, number);
  if (name) lua_xmove(frame->thread, L, 1);
  return name;
}

void frame_push_function(lua_State *L, const Frame *frame) {
  lua_Debug info = frame->info;
  make_room(L, frame);
  lua_getinfo(frame->thread, "f", &info);
  lua_xmove(frame->thread, L, 1);
}

const char *frame_push_upvalue(lua_State *L, const Frame *frame, int number) {
  frame_push_function(L, frame);
  const char *name = lua_getupvalue(L, -1, number);
  lua_remove(L, name ? -2 : -1);
  return name;
}

typedef const char *VariablePusher(lua_State *L, const Frame *frame, int number);

// A later local hides an earlier one of the same name.
static int find_last(lua_State *L, const Frame *frame, const char *wanted, VariablePusher *push) {
  int found = 0;
  const char *name;
  for (int number = 1; (name = push(L, frame, number)); number++) {
    if (strcmp(name, wanted) == 0) found = number;
    lua_pop(L, 1);
  }
  return found;
}

int frame_find_local(lua_State *L, const Frame *frame, const char *name) {
  return find_last(L, frame, name, frame_push_local);
}

int frame_find_upvalue(lua_State *L, const Frame *frame, const char *name) {
  return find_last(L, frame, name, frame_push_upvalue);
}

bool frame_push_variable(lua_State *L, const Frame *frame, const char *name) {
  int local = frame_find_local(L, frame, name), upvalue = frame_find_upvalue(L, frame, name);
  return local ? frame_push_local(L, frame, local) != NULL : upvalue && frame_push_upvalue(L, frame, upvalue);
}

void frame_set_variable(lua_State *L, const Frame *frame, const char *name) {
  int local = frame_find_local(L, frame, name), upvalue = frame_find_upvalue(L, frame, name);
  if (local) {
    lua_xmove(L, frame->thread, 1);
    lua_setlocal(frame->thread, &frame->info, local);
    return;
  }
  frame_push_function(L, frame);
  lua_insert(L, -2);
  lua_setupvalue(L, -2, upvalue);
  lua_pop(L, 1);
}

static int count_levels(lua_State *L) {
  lua_Debug info;
  int low = 0, high = 1; // there are at least `low` levels, and fewer than `high`
  while (lua_getstack(L, high - 1, &info)) {
    low = high;
    high *= 2;
  }
  while (high - low > 1) {
    int middle = low + (high - low) / 2;
    *(lua_getstack(L, middle - 1, &info) ? &low : &high) = middle;
  }
  return low;
}

// The engine reaches each kind of callback through a different number of its own calls, which are not counted.
int debug_event_depth(const DebugEvent *event) {
  lua_State *L = (lua_State *)event->thread;
  int depth = count_levels(L);
  lua_Debug info;
  while (depth > 0 && lua_getstack(L, depth - 1, &info) && lua_getinfo(L, "S", &info) && !frame_is_from_file(&info))
    depth--;
  return depth;
}

static void name_frame(lua_State *L, const lua_Debug *info, StackFrame *named) {
  DeclaredName declared = declared_function(source_text_of(L, named->file), info->linedefined, info->nparams);
  if (info->linedefined == 0) {
    snprintf(named->name, sizeof named->name, "(top level)");
  } else if (declared.text[0]) {
    snprintf(named->name, sizeof named->name, "%s", declared.text);
  } else {
    snprintf(named->name, sizeof named->name, "(function at line %d)", info->linedefined);
  }
}

static void find_self(lua_State *L, const Frame *frame, StackFrame *named) {
  if (!frame_push_variable(L, frame, "self")) return;
  int slot = instance_slot(L, -1);
  named->has_self = lua_istable(L, -1);
  named->has_object = slot && !instance_at(L, slot)->class->is_system;
  lua_pop(L, 1);
}

static void list_frames(Game *game, lua_State *L, void *context) {
  StackFrames *frames = context;
  for (FrameWalk walk = {0}; frame_walk_next(game, &walk);) {
    lua_Debug *info = &walk.frame.info;
    lua_getinfo(walk.frame.thread, "lu", info);
    array_push(HEAP, *frames, {.line = info->currentline});
    StackFrame *named = &array_last(*frames);
    snprintf(named->file, sizeof named->file, "%s", info->source + 1);
    name_frame(L, info, named);
    find_self(L, &walk.frame, named);
  }
}

void game_list_frames(Game *game, StackFrames *frames) { free(dry_run(game, list_frames, frames)); }
