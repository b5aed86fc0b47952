// The buttons that the tools know, by their codes in input.h.
#pragma once

#include "input.h"

enum {
  KEY_1 = 30,
  KEY_ENTER = 40,
  KEY_ESCAPE,
  KEY_BACKSPACE,
  KEY_TAB,
  KEY_F1 = 58,
  KEY_F2,
  KEY_F3,
  KEY_F4,
  KEY_F5,
  KEY_F6,
  KEY_F7,
  KEY_F8,
  KEY_F9,
  KEY_F10,
  KEY_F11,
  KEY_F12,
  KEY_HOME = 74,
  KEY_PAGE_UP,
  KEY_DELETE,
  KEY_END,
  KEY_PAGE_DOWN,
  KEY_RIGHT,
  KEY_LEFT,
  KEY_DOWN,
  KEY_UP,
  KEY_KEYPAD_ENTER = 88,
  MOUSE_LEFT = INPUT_MOUSE1,
  MOUSE_RIGHT,
  MOUSE_MIDDLE,
};
