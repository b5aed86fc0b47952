// Turns what the watchdog hears from Lua into DebugEvents, and runs the statements that are due.
#include <stdio.h>

#include "frames.h"
#include "hash.h"
#include "scope.h"

static void run_due_statements(Game *game) {
  DebugState *debug = game->debug;
  while (debug->statement_count > 0 && script_position_compare(debug->statements->position, debug->position) <= 0) {
    debug->statement_count--;
    scope_run_statement(game, debug->statements++);
  }
}

static void enter_event(Game *game, lua_State *L) {
  game->debug->event_thread = L;
  game->debug->running_at_event = game->model.vm.running;
  watchdog_pause(&game->model.vm, true);
}

static void leave_event(Game *game) {
  game->debug->event_thread = NULL;
  watchdog_pause(&game->model.vm, false);
}

static DebugEvent event_in(const Game *game, const Frame *frame) {
  const lua_Debug *info = &frame->info;
  return (DebugEvent){.file = frame_is_from_file(info) ? info->source + 1 : NULL,
                      .line = info->currentline,
                      .thread = frame->thread,
                      .function = hash_u64((uintptr_t)info->source, (uint64_t)info->linedefined),
                      .is_main_thread = frame->thread == game_lua(game),
                      .is_top_level = info->linedefined == 0,
                      .is_tail_call = info->istailcall};
}

static void report(Game *game, DebugEvent *event) {
  DebugState *debug = game->debug;
  event->position = debug->position;
  run_due_statements(game);
  if (debug->listener.hear) debug->listener.hear(debug->listener.context, event);
}

static void on_engine_call(void *context) {
  DebugState *debug = ((Game *)context)->debug;
  debug->engine_ran_since_line = debug->engine_ran_since_instruction = true;
  debug->latest_call = NULL;
}

static bool take_flag(bool *flag) {
  bool value = *flag;
  *flag = false;
  return value;
}

static void count_event(DebugState *debug, DebugEvent *event, bool is_line) {
  event->kind = is_line ? DEBUG_LINE : DEBUG_INSTRUCTION;
  event->follows_engine = take_flag(&debug->engine_ran_since_instruction);
  debug->position.instructions++;
  if (!is_line) return;
  event->follows_engine = take_flag(&debug->engine_ran_since_line);
  event->begins_coroutine = take_flag(&debug->coroutine_has_begun);
  debug->position.lines++;
  debug->position.instructions = 0;
}

// Asking Lua about the frame costs more than all the rest, so an instruction in the same call as the event before it is
// given that event's place.
static void find_place(Game *game, lua_State *L, bool is_line) {
  DebugState *debug = game->debug;
  Frame frame;
  frame.thread = L;
  lua_getstack(L, 0, &frame.info);
  if (!is_line && frame.info.i_ci == debug->latest_call) return;
  lua_getinfo(L, "Slt", &frame.info);
  debug->latest = event_in(game, &frame);
  if (!debug->latest.file && strcmp(frame.info.source, DISPATCH_CHUNK_NAME) == 0) on_engine_call(game);
  debug->latest_call = frame.info.i_ci;
}

// Built-in Lua is not counted, because the lines that the dispatch loop runs depend on whether the profile is open.
static void on_hook(void *context, lua_State *L, bool is_line) {
  Game *game = context;
  DebugState *debug = game->debug;
  enter_event(game, L);
  find_place(game, L, is_line);
  if (debug->latest.file) {
    count_event(debug, &debug->latest, is_line);
    report(game, &debug->latest);
  }
  leave_event(game);
}

static bool is_unstarted(lua_State *coroutine) {
  lua_Debug info;
  return lua_status(coroutine) == LUA_OK && !lua_getstack(coroutine, 0, &info);
}

static void on_resume(void *context, lua_State *resumer, lua_State *coroutine) {
  DebugState *debug = ((Game *)context)->debug;
  array_push(HEAP, debug->resumers, resumer);
  debug->coroutine_has_begun = is_unstarted(coroutine);
}

// An error may have skipped the return of an inner resume, and so left that on the list.
static void on_return(void *context, lua_State *resumer, lua_State *coroutine) {
  DebugState *debug = ((Game *)context)->debug;
  while (debug->resumers.count > 0 && array_pop(debug->resumers) != resumer) continue;
  debug->coroutine_has_begun = false;
  bool has_ended = lua_status(coroutine) > LUA_YIELD || is_unstarted(coroutine);
  if (has_ended && debug->listener.hear)
    debug->listener.hear(debug->listener.context, &(DebugEvent){DEBUG_COROUTINE_END, .thread = coroutine});
}

// Lua tells which function a frame is running only by pushing it, so these are recognised by name.
static bool is_inside_protected_call(const Game *game) {
  for (FrameWalk walk = {0}; frame_walk_next_call(game, &walk);) {
    lua_Debug *info = &walk.frame.info;
    if (strcmp(info->what, "C") != 0 || !lua_getinfo(walk.frame.thread, "n", info) || !info->name) continue;
    if (strcmp(info->name, "pcall") == 0 || strcmp(info->name, "xpcall") == 0 || strcmp(info->name, "resume") == 0)
      return true;
  }
  return false;
}

// The engine catches an error and raises it again wherever it must tidy up. Only the first time has all its frames.
static bool is_new_error(Game *game, const char *message, bool is_final) {
  DebugState *debug = game->debug;
  bool is_known = debug->passing_error[0] && strstr(message, debug->passing_error);
  if (is_final) debug->passing_error[0] = '\0';
  if (is_known || (!is_final && is_inside_protected_call(game))) return false;
  if (!is_final) snprintf(debug->passing_error, sizeof debug->passing_error, "%s", message);
  return true;
}

static void on_error(void *context, lua_State *L, const char *message, bool is_final) {
  Game *game = context;
  DebugState *debug = game->debug;
  Frame frame;
  enter_event(game, L);
  if (is_new_error(game, message, is_final) && frame_find(game, 0, &frame)) {
    debug->position = (ScriptPosition){.errors = debug->position.errors + 1};
    lua_getinfo(frame.thread, "lt", &frame.info);
    DebugEvent event = event_in(game, &frame);
    event.kind = DEBUG_ERROR;
    event.message = message;
    debug->latest_call = NULL;
    report(game, &event);
  }
  leave_event(game);
}

static const HookListener hook_listener = {on_hook, on_engine_call, on_resume, on_return, on_error};

static int mask_for(DebugDetail detail) {
  return (detail >= DETAIL_LINES ? LUA_MASKLINE : 0) | (detail >= DETAIL_INSTRUCTIONS ? LUA_MASKCOUNT : 0);
}

void game_debug_listen(Game *game, DebugListener listener) { game->debug->listener = listener; }

void game_debug_need_detail(Game *game, DebugDetail detail) {
  if (detail <= game->debug->detail) return;
  game->debug->detail = detail;
  if (game->watchdog.client.listener) watchdog_set_client_mask(&game->model.vm, mask_for(detail));
}

void game_debug_stop_listening(Game *game) {
  game->debug->listener = (DebugListener){0};
  if (game->debug->statement_count == 0) watchdog_set_client_mask(&game->model.vm, 0);
}

void game_debug_begin(Game *game, const DebugStatement *statements, int count) {
  DebugState *debug = game->debug;
  if (!debug->listener.hear && count == 0) return;
  for (int i = 0; i < count; i++) game_debug_need_detail(game, script_position_detail(statements[i].position));
  debug->statements = statements;
  debug->statement_count = count;
  debug->position = (ScriptPosition){0};
  debug->resumers.count = 0;
  debug->passing_error[0] = '\0';
  on_engine_call(game);
  game->watchdog.client = (HookClient){&hook_listener, game, mask_for(debug->detail)};
}

void game_debug_end(Game *game) {
  game->debug->listener = (DebugListener){0};
  game->debug->detail = DETAIL_ERRORS;
  game->watchdog.client = (HookClient){0};
}

void game_debug_run_statement(Game *game, const DebugStatement *statement) {
  game->debug->statement_count = 0;
  scope_run_statement(game, statement);
}
