// All that a game is between two ticks: its arenas, and the scripts, assets, error, picture and lasting sounds that go
// with them. A GameSnapshot undoes a moment's work; a GameMoment can be gone back to whatever has been saved since.
#pragma once

#include "arena_series.h"
#include "game.h"

// It fits only the game that it was taken from.
typedef struct GameMoment GameMoment;

// What one game's moments share. Zero-initialise one, and keep it in place while they last.
typedef struct MomentSeries {
  ArenaSeries engine, scripts;
} MomentSeries;

size_t moment_series_bytes(const MomentSeries *series);

GameMoment *game_moment_create(MomentSeries *series);
// Empties it for another take, keeping the memory which that could reuse.
void game_moment_forget(GameMoment *moment);
void game_moment_destroy(GameMoment *moment);

// Memory is far slower to write the first time. This pays for up to `bytes` of that ahead of a take.
// Returns whether there is no more to do.
bool game_moment_prepare(const Game *game, GameMoment *moment, size_t bytes);
// The moment must be empty. Returns false, and leaves it so, if the system has none to give.
bool game_moment_take(const Game *game, GameMoment *moment);
void game_moment_restore(Game *game, const GameMoment *moment);

// It falls when Lua collects garbage, and a moment is smallest just after that.
size_t game_script_bytes(const Game *game);
// Without the assets and the series, which it shares.
size_t game_moment_bytes(const GameMoment *moment);
// The most that game_moment_bytes and the growth of the series would come to, once the game had been taken into this
// moment, or with NULL a new one.
size_t game_moment_bytes_needed(const Game *game, const GameMoment *moment_or_null);

// While it is muted, a game makes no sound and prints no text, warning or error.
void game_set_muted(Game *game, bool muted);
// Prints game_error, for one that came while it was muted.
void game_print_error(const Game *game);
// While it is patient, no script is stopped for taking too long.
void game_set_patient(Game *game, bool patient);
