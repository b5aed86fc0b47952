// The definition of Game, for the files that implement game.h.
#pragma once

#include "game.h"
#include "model/canvas.h"
#include "model/model.h"
#include "model/ui_frame.h"
#include "project/sources.h"
#include "scene_present.h"
#include "sorter.h"
#include "vm/output.h"
#include "vm/reports.h"
#include "vm/watchdog.h"

// It owns the subsystems, which game_create connects to each other. No binding can reach it from a lua_State.
struct Game {
  Model model;
  GameOptions options;
  char *project;
  ProjectDisk disk;
  Sources sources;
  Assets assets;
  Output output;
  Reports reports;
  Watchdog watchdog;
  struct Reloader *reloader;
  struct DebugState *debug;

  Input *input; // of the current or the latest tick; it is in an arena
  InputDemand input_demand;
  PhysicsStepper *stepper;
  Sorter sorter;
  TickResult tick_result;
  double tick_ms;

  Canvas canvas;
  UiFrame *ui_frame; // in an arena
  Presenter *presenter;
  bool presented; // the draw list is complete

  RegistryKey show; // the function that turns values into text for the console
  // A Lua thread that runs no code, and whose stack the inspector and traces use. The collector never sees the values
  // that they push there. On a stack that runs scripts, such a value could be freed late, which would change the
  // simulation.
  lua_State *inspection_thread;
  char *edit_result_text; // of the latest edit, or NULL
  GameUndoState undo;     // taken before a load, reload or edit; reused, to avoid page faults
};

enum { INSPECTION_STACK = 64 };

static inline lua_State *game_lua(const Game *game) { return game->model.vm.main; }

// Calls `action` in protected mode with the arguments on the main thread's stack, and reports its error. Returns
// true if neither it nor any callback that it caused failed.
bool game_call(Game *game, lua_CFunction action, int argument_count);

// The same with one argument, a light userdata.
bool game_call_with(Game *game, lua_CFunction action, const void *argument);
// Runs a scene's file and starts the scene. A failure is not undone.
bool game_run_scene_file(Game *game, const char *path);

void game_discard_draw_list(Game *game);

// Takes the `undo` state, or ends the program if there is no memory for it.
void game_prepare_undo(Game *game);
