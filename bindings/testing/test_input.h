// The devices that a test plays with.
#pragma once

#include "game.h"
#include "vm/vm.h"

// Start with `input` at its defaults, and the rest zeroed.
typedef struct TestInput {
  Game *game;
  Input input;             // for the next tick
  uint32_t shared_buttons; // a bit for each button that the test holds by a name such as "pad.a", on no player's pad
  PadAxes shared_axes;     // likewise
  uint32_t mouse_finger;   // the id of the finger that is the mouse, or 0
} TestInput;

// Adds the functions that work the devices to the table on top of the stack.
void test_input_open(lua_State *L, TestInput *devices);
