// A line of editable text. A zeroed field is empty; one that has the keyboard must not move in memory.
#pragma once

#include "ui.h"

enum { UI_FIELD_BYTES = 4096 };

typedef struct UiField {
  char text[UI_FIELD_BYTES];
  int cursor, first_shown; // in bytes
  bool all_selected;       // typing replaces the text
  bool keeps_newlines;     // of a paste, for its owner to act on; otherwise they become spaces
} UiField;

typedef enum UiFieldAction {
  FIELD_IDLE,
  FIELD_ENTER,  // it keeps the keyboard
  FIELD_ESCAPE, // it has given up the keyboard
  FIELD_UP,
  FIELD_DOWN,
  FIELD_TAB,
} UiFieldAction;

// Puts the cursor at the end.
void ui_field_set(UiField *field, const char *text);
// Inserts at the cursor as much of the text as fits.
void ui_field_insert(UiField *field, const char *text);
// Gives it the keyboard, as a click on it does; NULL gives the keyboard back to the game, as a click elsewhere does.
void ui_focus(Ui *ui, const UiField *field);
UiFieldAction ui_field(Ui *ui, UiRect rect, UiField *field);
