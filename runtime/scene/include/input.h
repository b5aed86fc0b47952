// What the player did, as one tick sees it. Plain data with no pointers, so it can be copied and recorded.
#pragma once

#include "geometry.h"

// A key's code is its usage number in the USB HID keyboard page, which names a position and is also SDL's scancode.
// The mouse buttons follow: left, right, middle, and two more.
enum { INPUT_KEY_COUNT = 232, INPUT_MOUSE1 = INPUT_KEY_COUNT, INPUT_MOUSE_COUNT = 5, INPUT_BUTTON_COUNT = 256 };

// drawUI's screen is always this high.
enum { UI_HEIGHT = 720 };

typedef struct ButtonSet {
  uint64_t words[INPUT_BUTTON_COUNT / 64];
} ButtonSet;

typedef struct Input {
  ButtonSet down, pressed, released;
  Vec2 mouse;      // in the world
  Vec2 pointer;    // in drawUI units, from the top left
  double ui_width; // in drawUI units
} Input;

// Nothing held, on a 16:9 screen.
Input input_defaults(void);

// Call it for each change as it comes. Repeats are ignored.
void input_set_button(Input *input, int button, bool down);
void input_release_all(Input *input);
// Call it after each tick, and only then, so that exactly one tick sees each press and release.
void input_end_tick(Input *input);

// A tap that began and ended between two ticks counts as held for the one tick that sees it.
bool input_held(const Input *input, int button);
bool input_pressed(const Input *input, int button);
bool input_released(const Input *input, int button);

// Returns -1 for an unknown name.
int input_button_named(const char *name);
// Returns NULL for a code below INPUT_BUTTON_COUNT that has no name.
const char *input_button_name(int button);
