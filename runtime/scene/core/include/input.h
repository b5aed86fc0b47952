// The player's input for one tick. It is plain data with no pointers, so it can be copied and recorded.
#pragma once

#include "draw_view.h"
#include "geometry.h"

// A key's code is its usage number in the USB HID keyboard page, which names a position and is also SDL's scancode.
// The mouse buttons follow: left, right, middle, and two more.
enum { INPUT_KEY_COUNT = 232, INPUT_MOUSE1 = INPUT_KEY_COUNT, INPUT_MOUSE_COUNT = 5 };
// The buttons of all gamepads together come next, in SDL's order, and then their triggers.
enum {
  INPUT_PAD_A = INPUT_MOUSE1 + INPUT_MOUSE_COUNT,
  INPUT_PAD_LEFT_TRIGGER = INPUT_PAD_A + 15,
  INPUT_PAD_RIGHT_TRIGGER,
  PAD_BUTTON_COUNT = INPUT_PAD_RIGHT_TRIGGER + 1 - INPUT_PAD_A
};
// A pad is named by its player's number, from 1, or is ANY_PAD. Each player's buttons have a block of codes.
enum { ANY_PAD, PAD_PLAYERS = 4, PAD_COUNT };
enum { INPUT_PAD1_A = 256, PAD_BLOCK = 32, INPUT_BUTTON_COUNT = INPUT_PAD1_A + PAD_PLAYERS * PAD_BLOCK };

// The code of a pad's button, given its code on ANY_PAD.
static inline int input_pad_button(int pad, int button) {
  return pad == ANY_PAD ? button : INPUT_PAD1_A + (pad - 1) * PAD_BLOCK + button - INPUT_PAD_A;
}

typedef enum PadAxis {
  PAD_LEFT_X,
  PAD_LEFT_Y,
  PAD_RIGHT_X,
  PAD_RIGHT_Y,
  PAD_LEFT_TRIGGER,
  PAD_RIGHT_TRIGGER,
  PAD_AXIS_COUNT
} PadAxis;

// The axes are stored as integers, so that a recording holds them exactly.
typedef struct PadAxes {
  int16_t thousandths[PAD_AXIS_COUNT];
} PadAxes;

// A stick's axis runs from -1 to 1 with y up, and a trigger's from 0 to 1.
void pad_axes_set(PadAxes *axes, PadAxis axis, double value);
double pad_axes_get(const PadAxes *axes, PadAxis axis);
// Gives each axis the other's value, where that is pushed further.
void pad_axes_merge(PadAxes *axes, const PadAxes *other);
// Both end with NULL. An axis of a pad is at `pad * PAD_AXIS_COUNT + axis`.
extern const char *const pad_names[PAD_COUNT + 1];
extern const char *const pad_axis_names[PAD_COUNT * PAD_AXIS_COUNT + 1];

// All of the gamepads' state but their buttons.
typedef struct PadStates {
  PadAxes axes[PAD_COUNT];
  uint32_t connected; // a bit for each pad
} PadStates;

typedef struct Rumble {
  int pad;
  double strength, seconds; // the strength is from 0 to 1
} Rumble;

// How far a trigger is pulled when it counts as a pressed button.
#define PAD_TRIGGER_PRESS 0.5
static inline int input_trigger_button(PadAxis trigger) {
  return INPUT_PAD_LEFT_TRIGGER + (int)trigger - PAD_LEFT_TRIGGER;
}

typedef struct ButtonSet {
  uint64_t words[INPUT_BUTTON_COUNT / 64];
} ButtonSet;

enum { INPUT_TOUCH_COUNT = 10, INPUT_TEXT_BYTES = 256 };
enum { TOUCH_PRESSED = 1, TOUCH_RELEASED = 2 };

typedef struct InputTouch {
  uint32_t id;      // positive, and the same for as long as the finger is down
  uint32_t changes; // TOUCH_PRESSED and TOUCH_RELEASED, since the last tick
  Vec2 position;    // in the world
  Vec2 pointer;     // in drawUI units
} InputTouch;

// It has no padding, and what is unused is zero, so equal inputs have equal bytes. What is rarely used comes last.
typedef struct Input {
  Vec2 mouse;      // in the world
  Vec2 pointer;    // in drawUI units, from the top left
  double ui_width; // in drawUI units
  ButtonSet down, pressed, released;
  PadStates pads;
  double wheel;                          // notches away from the player, since the last tick
  Vec2 mouse_delta;                      // in drawUI units, since the last tick
  InputTouch touches[INPUT_TOUCH_COUNT]; // the oldest first, up to one whose id is 0
  char text[INPUT_TEXT_BYTES];           // UTF-8 typed since the last tick, and terminated
} Input;

// What a game has read of the input that it gets only on demand.
typedef struct InputDemand {
  bool wheel, text, mouse_delta;
} InputDemand;

// No button is held, and the screen is 16:9.
Input input_defaults(void);

// Call it for each press or release as it arrives. Key repeats are ignored.
void input_set_button(Input *input, int button, bool down);
// Appends as many whole characters as fit, and returns how many bytes of `text` that took. A tab or a line break
// becomes a space. Other control characters, and bytes that are not UTF-8, are dropped.
size_t input_add_text(Input *input, const char *text, size_t size);

int input_touch_count(const Input *input);
// Returns NULL if that finger is not down.
InputTouch *input_find_touch(Input *input, uint32_t id);
// Returns NULL if there are too many.
InputTouch *input_begin_touch(Input *input, uint32_t id);

// Adds the presses and releases needed to get from an earlier tick's buttons and fingers to the current ones. After a
// rewind, that tick may have held others than the player holds now.
void input_continue_from(Input *input, const Input *earlier);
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
