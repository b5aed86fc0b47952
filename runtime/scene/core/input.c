#include "input.h"

#include <stdlib.h>
#include <string.h>

#include "utf8.h"

// clang-format off
#define TRIGGERS_OF(pad) pad ".lefttrigger", pad ".righttrigger"
#define AXES_OF(pad) pad ".leftx", pad ".lefty", pad ".rightx", pad ".righty", TRIGGERS_OF(pad)
#define BUTTONS_OF(pad) \
  pad ".a", pad ".b", pad ".x", pad ".y", pad ".back", pad ".guide", pad ".start", \
  pad ".leftstick", pad ".rightstick", pad ".leftshoulder", pad ".rightshoulder", \
  pad ".dpup", pad ".dpdown", pad ".dpleft", pad ".dpright", TRIGGERS_OF(pad)

static const char *const button_names[INPUT_BUTTON_COUNT] = {
  [4] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
        "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
  [30] = "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
  [40] = "enter", "escape", "backspace", "tab", "space", "-", "=", "[", "]", "\\",
  [51] = ";", "'", "`", ",", ".", "/", "capslock",
  [58] = "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
  [70] = "printscreen", "scrolllock", "pause", "insert", "home", "pageup", "delete", "end", "pagedown",
  [79] = "right", "left", "down", "up",
  [83] = "numlock", "kp/", "kp*", "kp-", "kp+", "kpenter",
  [89] = "kp1", "kp2", "kp3", "kp4", "kp5", "kp6", "kp7", "kp8", "kp9", "kp0", "kp.",
  [224] = "lctrl", "lshift", "lalt", "lgui", "rctrl", "rshift", "ralt", "rgui",
  [INPUT_MOUSE1] = "mouse1", "mouse2", "mouse3", "mouse4", "mouse5",
  [INPUT_PAD_A] = BUTTONS_OF("pad"),
  [INPUT_PAD1_A] = BUTTONS_OF("pad1"),
  [INPUT_PAD1_A + PAD_BLOCK] = BUTTONS_OF("pad2"),
  [INPUT_PAD1_A + 2 * PAD_BLOCK] = BUTTONS_OF("pad3"),
  [INPUT_PAD1_A + 3 * PAD_BLOCK] = BUTTONS_OF("pad4"),
};
// clang-format on

const char *const pad_names[PAD_COUNT + 1] = {"pad", "pad1", "pad2", "pad3", "pad4", NULL};
const char *const pad_axis_names[PAD_COUNT * PAD_AXIS_COUNT + 1] = {AXES_OF("pad"),  AXES_OF("pad1"), AXES_OF("pad2"),
                                                                    AXES_OF("pad3"), AXES_OF("pad4"), NULL};

void pad_axes_set(PadAxes *axes, PadAxis axis, double value) { axes->thousandths[axis] = (int16_t)round(value * 1000); }
double pad_axes_get(const PadAxes *axes, PadAxis axis) { return axes->thousandths[axis] / 1000.0; }

void pad_axes_merge(PadAxes *axes, const PadAxes *other) {
  for (int axis = 0; axis < PAD_AXIS_COUNT; axis++)
    if (abs(other->thousandths[axis]) > abs(axes->thousandths[axis]))
      axes->thousandths[axis] = other->thousandths[axis];
}

static bool has(const ButtonSet *set, int button) { return set->words[button / 64] >> (button % 64) & 1; }
static void add(ButtonSet *set, int button) { set->words[button / 64] |= UINT64_C(1) << (button % 64); }
static void flip(ButtonSet *set, int button) { set->words[button / 64] ^= UINT64_C(1) << (button % 64); }

Input input_defaults(void) { return (Input){.ui_width = SCREEN_HEIGHT * 16.0 / 9}; }

void input_set_button(Input *input, int button, bool down) {
  if (button < 0 || button >= INPUT_BUTTON_COUNT || has(&input->down, button) == down) return;
  flip(&input->down, button);
  add(down ? &input->pressed : &input->released, button);
}

// The size of the UTF-8 character that `bytes` begins with, or 0 if it is cut short, overlong or not a character.
static size_t character_size(const uint8_t *bytes, size_t available) {
  static const uint32_t lowest[] = {[2] = 0x80, 0x800, 0x10000};
  if (bytes[0] < 0x80) return 1;
  size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
  if (utf8_continues(bytes[0]) || bytes[0] >= 0xf8 || size > available) return 0;
  uint32_t code = bytes[0] & (0x7fU >> size);
  for (size_t i = 1; i < size; i++) {
    if (!utf8_continues(bytes[i])) return 0;
    code = code << 6 | (bytes[i] & 0x3fU);
  }
  bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= lowest[size] && code <= 0x10ffff && !is_surrogate ? size : 0;
}

size_t input_add_text(Input *input, const char *text, size_t size) {
  size_t length = strlen(input->text), taken = 0;
  while (taken < size) {
    const uint8_t *next = (const uint8_t *)text + taken;
    size_t bytes = character_size(next, size - taken);
    if (length + bytes >= INPUT_TEXT_BYTES) break;
    if (*next == '\t' || *next == '\n') {
      input->text[length++] = ' ';
    } else if (*next >= ' ' && *next != 0x7f) {
      memcpy(input->text + length, next, bytes);
      length += bytes;
    }
    taken += MAX(bytes, 1);
  }
  return taken;
}

int input_touch_count(const Input *input) {
  int count = 0;
  while (count < INPUT_TOUCH_COUNT && input->touches[count].id) count++;
  return count;
}

// Returns -1 if that finger is not down.
static int touch_index(const Input *input, uint32_t id) {
  for (int i = input_touch_count(input) - 1; i >= 0; i--)
    if (input->touches[i].id == id && !(input->touches[i].changes & TOUCH_RELEASED)) return i;
  return -1;
}

InputTouch *input_find_touch(Input *input, uint32_t id) {
  int index = touch_index(input, id);
  return index < 0 ? NULL : &input->touches[index];
}

InputTouch *input_begin_touch(Input *input, uint32_t id) {
  int count = input_touch_count(input);
  if (count == INPUT_TOUCH_COUNT) return NULL;
  input->touches[count] = (InputTouch){.id = id, .changes = TOUCH_PRESSED};
  return &input->touches[count];
}

static bool lists_touch(const Input *input, uint32_t id) {
  for (int i = 0; i < INPUT_TOUCH_COUNT; i++)
    if (input->touches[i].id == id) return true;
  return false;
}

static void continue_touches(Input *input, const Input *earlier) {
  for (int i = input_touch_count(input) - 1; i >= 0; i--)
    if (touch_index(earlier, input->touches[i].id) < 0) input->touches[i].changes |= TOUCH_PRESSED;
  for (int i = 0, count = input_touch_count(earlier); i < count; i++) {
    InputTouch old = earlier->touches[i];
    if (old.changes & TOUCH_RELEASED || lists_touch(input, old.id)) continue;
    InputTouch *lifted = input_begin_touch(input, old.id);
    if (lifted) *lifted = (InputTouch){old.id, TOUCH_RELEASED, old.position, old.pointer};
  }
}

void input_continue_from(Input *input, const Input *earlier) {
  for (size_t i = 0; i < COUNT_OF(input->down.words); i++) {
    input->pressed.words[i] |= input->down.words[i] & ~earlier->down.words[i];
    input->released.words[i] |= earlier->down.words[i] & ~input->down.words[i];
  }
  continue_touches(input, earlier);
}

static void forget_lifted_fingers(Input *input) {
  for (int i = 0, kept = 0, count = input_touch_count(input); i < count; i++) {
    InputTouch touch = input->touches[i];
    input->touches[i] = (InputTouch){0};
    if (!(touch.changes & TOUCH_RELEASED))
      input->touches[kept++] = (InputTouch){touch.id, 0, touch.position, touch.pointer};
  }
}

void input_end_tick(Input *input) {
  input->pressed = input->released = (ButtonSet){{0}};
  input->wheel = 0;
  input->mouse_delta = (Vec2){0, 0};
  memset(input->text, 0, sizeof input->text);
  forget_lifted_fingers(input);
}

bool input_held(const Input *input, int button) { return has(&input->down, button) || has(&input->pressed, button); }
bool input_pressed(const Input *input, int button) { return has(&input->pressed, button); }
bool input_released(const Input *input, int button) { return has(&input->released, button); }

int input_button_named(const char *name) {
  if (strcmp(name, "return") == 0) name = "enter"; // keyboards label this key either way
  for (int button = 0; button < INPUT_BUTTON_COUNT; button++) {
    const char *known = button_names[button];
    if (known && known[0] == name[0] && strcmp(known, name) == 0) return button;
  }
  return -1;
}

const char *input_button_name(int button) { return button_names[button]; }
