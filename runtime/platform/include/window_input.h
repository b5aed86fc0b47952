// The keyboard, mouse and gamepads of a window.
#pragma once

#include "array.h"
#include "input.h"

typedef struct Window Window;

typedef struct WindowState {
  Vec2 pointer;    // in drawUI units
  double ui_width; // in drawUI units
  double frame_ms; // between two refreshes of its display
  PadAxes axes;
  bool visible;
  bool damaged; // it must be painted again, even if the picture is the same
  bool close_requested;
} WindowState;

typedef enum WindowEventKind { EVENT_KEY, EVENT_CLICK, EVENT_TEXT, EVENT_WHEEL, EVENT_PAD } WindowEventKind;
enum { EVENT_TEXT_BYTES = 32 };

typedef struct WindowEvent {
  WindowEventKind kind;
  int button; // of a key, a click or a gamepad, as in input.h
  bool down, repeat;
  bool control, shift;         // Command counts as Control
  int letter;                  // what a key is labelled in the user's layout, for shortcuts
  Vec2 pointer;                // of a click
  double wheel;                // notches, away from the user
  char text[EVENT_TEXT_BYTES]; // UTF-8
} WindowEvent;

typedef ARRAY(WindowEvent) WindowEvents;

// Appends everything that has happened since the last call to `events`, without waiting.
WindowState window_poll(Window *window, WindowEvents *events);

// Whether keys also make EVENT_TEXT. Leave it off during play: an input method would take keys away from the game.
void window_accept_text(bool accept);
void window_copy(const char *text);
// The clipboard's text. The caller frees it.
char *window_paste(void);
