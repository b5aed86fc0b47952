// One running game: a scene, the Lua VM that scripts it, and the two arenas that hold them. This is all that the
// application sees of Lua.
//
// Before a call returns, what scripts printed is on standard output, and their errors and warnings are on standard
// error as "file:line: message".
#pragma once

#include "arena.h"
#include "audio_command.h"
#include "common.h"
#include "draw_list.h"
#include "game_disk.h"
#include "input.h"
#include "physics.h"
#include "scene.h"

#define DEFAULT_SCENE "main.lua" // of a folder
#define TEST_SUFFIX "_test.lua"
#define SAVE_NAME "PerigeeSave" // begins what Files.save writes

typedef struct Game Game;

enum { GAME_MIN_SCRIPT_MEMORY = 4 << 20 }; // leaves room beside the built-in libraries

typedef struct GameOptions {
  const char *project; // the folder that scripts are confined to
  uint64_t seed;
  int64_t start_time;        // what os.time() gives at the first tick
  const char *const *params; // each "key=value", for Scene.params; they outlive the game
  int param_count;
  int threads;
  SimdLevel simd;
  size_t script_memory, engine_memory; // limits, in bytes
  double timeout;                      // seconds of script time in one load, tick or reload; 0 for no limit
  AssetDecoders decoders;
  bool tests_write_files; // to the project, and not to an overlay that is thrown away
} GameOptions;

// The current folder, seed 0, a fixed start time, one thread, the best vector width and no timeout.
GameOptions game_defaults(void);
Game *game_create(const GameOptions *options);
void game_destroy(Game *game);

void game_use_disk(Game *game, Disk disk);

// How many times the timeout has stopped a script. A call during which this grows cannot be replayed exactly.
int game_timeout_count(const Game *game);

typedef enum GameStatus {
  GAME_OK,
  GAME_FAILED,     // a script's error: see game_error
  GAME_UNREADABLE, // from game_load alone: the scene file could not be read
} GameStatus;

// Runs a scene file, named relative to the project, and makes its scene live. It may be tried again after a failure.
GameStatus game_load(Game *game, const char *path);

// Runs one whole tick, even if a callback fails on the way.
GameStatus game_tick(Game *game, const Input *input);

// Seconds of real time in a tick. Loading another scene may change it.
double game_tick_seconds(const Game *game);

// For tools to look at. They change it only through game_apply_edit.
Scene *game_scene(const Game *game);

// What the last tick drew. Valid until the game next changes.
const DrawList *game_draw_list(Game *game);
// Lets the draw list omit what is outside a screen whose width over height is `aspect`. With 0, nothing is culled.
void game_cull_draw_list(Game *game, double aspect);

// Whether a script has called Scene.quit, and with which code.
bool game_quit_requested(const Game *game, int *code);
// Whether a file that a reload or a console line wrote could not be stored. Its cause has been printed.
bool game_has_lost_write(const Game *game);

// Ends the line on standard output, if a script has left one unfinished.
void game_end_output_line(Game *game);

// What scripts have printed or warned of since `*position`, which starts at 0 and is moved to the end. Of a long text
// only the end is kept. It is not terminated, and is valid until the game next changes.
const char *game_output_since(const Game *game, uint64_t *position, int *size);

// The audio commands that scripts have issued since the last call. Valid until the game next changes.
const AudioCommand *game_take_audio(Game *game, int *count);
// The same for calls of Input.rumble.
const Rumble *game_take_rumbles(Game *game, int *count);
// What scripts have read since the last call.
InputDemand game_take_input_demand(Game *game);

// The files that the game has run or looked for, relative to the project. Only going back in time shortens the list.
int game_source_count(const Game *game);
const char *game_source_path(const Game *game, int index);

// The images, fonts and sounds that it has loaded or looked for.
const Assets *game_assets(const Game *game);

typedef enum ReloadResult {
  RELOAD_UNCHANGED,
  RELOAD_APPLIED, // this clears game_error, unless a damaged asset was saved too
  RELOAD_FAILED,  // the scripts have not changed, or an asset is damaged; game_error says why
} ReloadResult;

// Reads the game's files again. Applies each good asset that has changed, and then the changed sources together. Call
// it between ticks.
ReloadResult game_reload(Game *game);

// After RELOAD_APPLIED: what was reloaded, and why an edit has no effect. Each line ends with a newline.
const char *game_reload_notice(const Game *game);

typedef struct GameError {
  const char *file;      // relative to the project; "" if no script is to blame
  int line;              // 0 if unknown
  const char *message;   // without the file and line
  const char *object;    // the name of the object whose script failed, or ""
  const char *traceback; // a line for each call, or ""
} GameError;

// A line of a source as last saved, without its ending and not terminated; NULL if there is none. Lines count from 1.
const char *game_source_line(const Game *game, const char *path, int line, int *length);

// The first error of the latest call that failed, or NULL. It stays until a reload is applied.
const GameError *game_error(const Game *game);

// A hash of the bodies, the tick, the random state and the plain data on each `self`. Computing it changes nothing.
uint64_t game_hash(Game *game);

// The same state, hashed in two parts.
typedef struct GameHashes {
  uint64_t physics, scripts;
} GameHashes;

GameHashes game_hashes(Game *game);

// A plain copy of the two arenas, for undoing a failed load, reload or edit. Unlike a GameSnapshot, it holds no sources
// or assets. Zero-initialise one. It can be restored only into the game that it was taken from.
typedef struct GameUndoState {
  ArenaSnapshot engine, scripts;
} GameUndoState;

// Returns false when there is no memory for the copy.
bool game_undo_state_take(const Game *game, GameUndoState *undo);
void game_undo_state_restore(Game *game, const GameUndoState *undo);
void game_undo_state_free(GameUndoState *undo);

typedef struct GameStats {
  double tick_ms, physics_ms, script_ms; // of the last tick; script_ms is all that is not physics
  double phase_ms[PHASE_COUNT];          // the parts of physics_ms
  size_t engine_peak_bytes;              // with the step's scratch
  size_t script_peak_bytes;
} GameStats;

GameStats game_stats(const Game *game);
// It looks at every contact.
WorldCounts game_counts(const Game *game);

typedef struct ClassTime {
  const void *class; // tells apart classes of one name
  char name[64];
  double ms; // in its callbacks, timers and coroutines, excluding other classes' callbacks that they cause
  int calls;
} ClassTime;

// Whether ticks are timed by script class. It changes nothing in the simulation.
void game_set_profiling(Game *game, bool enabled);
// The classes that ran in the last tick, if it was timed. Valid until the game next changes.
const ClassTime *game_class_times(const Game *game, int *count);

// `perigee test`. Each path is a test file, or a folder to search for *_test.lua; none means the current folder. The
// options' project is ignored. Returns the exit status: 0, 1 if a case failed, 2 for an unreadable path or no tests.
int game_run_tests(const GameOptions *options, const char *const *paths, int path_count);

// `perigee check`, of the options' project, whose path is absolute. Returns the exit status: 0, 1 if it found a
// mistake, 2 for an unreadable folder.
int game_check(const GameOptions *options, const char *scene);
