// A player that needs no SDL, and whose input is the same in every run.
#pragma once

#include "game.h"

GameOptions robot_options(const char *project);
void robot_make_input(Input *input, int tick);
