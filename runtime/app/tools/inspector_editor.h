// The value in one row of the inspector: showing it, and turning clicks, drags and typing into edits.
#pragma once

#include "game_inspect.h"
#include "session/session.h"
#include "ui_field.h"

enum { EDITOR_MESSAGE_BYTES = 256 };

// A zeroed one is idle. It must not move in memory.
typedef struct ValueEditor {
  Session *session;
  int64_t object; // the `id` of the object whose rows are drawn, or 0

  uint64_t row; // the key of the row last clicked
  int axis;     // of a vector
  UiField field;
  bool typing, was_typing;        // in this frame and the last
  bool pressed, dragging;         // the click was on a number, and the button is still down
  double drag_start, drag_latest; // values of that number

  bool has_set_value; // of `row`, since its owner last cleared this

  char message[EDITOR_MESSAGE_BYTES];
  bool refused; // the message says why
} ValueEditor;

// Call it in each frame before the rows are drawn.
void value_editor_begin_frame(ValueEditor *editor, const Ui *ui, Session *session, int64_t object);
// Drops what is being typed or dragged, and the message.
void value_editor_reset(ValueEditor *editor, Ui *ui);
void value_editor_draw_value(ValueEditor *editor, Ui *ui, UiRect rect, const InspectorRow *row);
// Puts "label = value" on the clipboard.
void value_editor_copy(ValueEditor *editor, const InspectorRow *row);
