// A player that needs no SDL, and whose input is the same in every run.
#pragma once

#include "game.h"

GameOptions robot_options(const char *project);
// The game reads its project's files, and its writes are dropped, so that no real save is touched.
Game *robot_create_game(const GameOptions *options);
void robot_make_input(Input *input, int tick);
