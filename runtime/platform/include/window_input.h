// The keyboard, mouse, touch screen and gamepads of a window.
#pragma once

#include "array.h"
#include "input.h"

typedef struct Window Window;

typedef struct WindowState {
  Vec2 pointer;    // in drawUI units
  Vec2 motion;     // of the mouse since the last poll, in drawUI units
  double ui_width; // in drawUI units
  double frame_ms; // between two refreshes of its display
  PadStates pads;
  bool visible;
  bool damaged; // it must be painted again, even if the picture is the same
  bool close_requested;
} WindowState;

typedef enum WindowEventKind {
  EVENT_KEY,
  EVENT_CLICK,
  EVENT_TEXT,
  EVENT_WHEEL,
  EVENT_PAD,
  EVENT_FINGER
} WindowEventKind;
enum { EVENT_TEXT_BYTES = 32 };

typedef struct WindowEvent {
  WindowEventKind kind;
  int button;                  // of a key, a click or a gamepad, as in input.h
  bool down, repeat;           // a finger that moves is both
  bool control, shift;         // Command counts as Control
  int letter;                  // for shortcuts: a key's label, or on a non-Latin layout its letter on a US one
  Vec2 pointer;                // of a click or a finger
  uint32_t finger;             // its id, as in InputTouch
  double wheel;                // notches, away from the user
  char text[EVENT_TEXT_BYTES]; // UTF-8
} WindowEvent;

typedef ARRAY(WindowEvent) WindowEvents;

// Appends everything that has happened since the last call to `events`, without waiting.
WindowState window_poll(Window *window, WindowEvents *events);

void window_rumble(Window *window, Rumble rumble);

// Whether keys also make EVENT_TEXT. Leave it off unless text is wanted: an input method takes keys away from the game.
void window_accept_text(bool accept);
void window_copy(const char *text);
// The clipboard's text. The caller frees it.
char *window_paste(void);
