// Immediate-mode widgets for the tools: each call draws one and says what the user did to it in this frame. Lengths are
// in drawUI units, from the top left.
#pragma once

#include "window.h"

enum { UI_TEXT_SIZE = 14, UI_ROW_HEIGHT = 20, UI_PADDING = 8 };

extern const Color ui_text_color, ui_dim_color, ui_accent_color, ui_alarm_color, ui_range_color;
extern const Color ui_panel_color, ui_well_color, ui_selected_color;

typedef struct UiRect {
  double x, y, width, height;
} UiRect;

// Each takes a strip off `rect`, no larger than it, and returns the strip.
UiRect ui_cut_top(UiRect *rect, double height);
UiRect ui_cut_bottom(UiRect *rect, double height);
UiRect ui_cut_left(UiRect *rect, double width);
UiRect ui_cut_right(UiRect *rect, double width);
UiRect ui_inset(UiRect rect, double x, double y);
bool ui_contains(UiRect rect, Vec2 point);

typedef struct Ui {
  const Window *window;
  DrawList list;
  UiRect screen;
  double now_ms;
  Vec2 pointer;
  bool clicked; // the left button went down on a panel, at `click`
  Vec2 click;
  bool shift_clicked;
  bool held;     // the left button is down
  bool released; // it has just come up, at `release`
  Vec2 release;
  double wheel;         // notches over a panel
  const void *focus;    // the UiField that has the keyboard, or NULL
  bool focus_was_drawn; // a field that is no longer drawn loses the keyboard
  bool game_wants_text; // so text input stays on although no field has the keyboard
  WindowEvents typed;   // waiting for that field
  ARRAY(UiRect) panels; // where the mouse is not the game's
} Ui;

void ui_begin_frame(Ui *ui);
void ui_end_frame(Ui *ui);
void ui_free(Ui *ui);
bool ui_covers(const Ui *ui, Vec2 point);
// For a mouse button going down. Returns whether it was on a panel.
bool ui_take_click(Ui *ui, const WindowEvent *click);

// A backdrop that keeps the mouse from the game, with a heading unless `title` is NULL. Returns the room inside.
UiRect ui_panel(Ui *ui, UiRect rect, const char *title);
void ui_fill(Ui *ui, UiRect rect, Color color);

double ui_text_width(const Ui *ui, const char *text, int length);
// How many bytes of whole letters, up to the first newline, fit in `width`.
int ui_text_fit(const Ui *ui, const char *text, double width);

typedef struct UiLine {
  const char *text;
  int length;
} UiLine;

// Breaks a text between words where it can, and returns how many of the lines it has filled.
int ui_wrap(const Ui *ui, const char *text, double width, UiLine *lines, int most);
// One line, cut short with an ellipsis if it does not fit.
void ui_label(Ui *ui, UiRect rect, Color color, TextAlign align, const char *format, ...)
    __attribute__((format(printf, 5, 6)));

// These three return whether they were clicked. A row is only a highlight: draw its labels after it.
bool ui_clicked(const Ui *ui, UiRect rect);
bool ui_row(Ui *ui, UiRect rect, bool selected);
bool ui_button(Ui *ui, UiRect rect, const char *label);

typedef struct UiRange {
  int first, end;
} UiRange;

// Scrolls a list by the wheel, keeps `first_row` in range (so INT_MAX is the end), and cuts a scroll bar off `area` if
// one is needed. Returns the rows to draw, each with ui_cut_top(area, UI_ROW_HEIGHT).
UiRange ui_scroll(Ui *ui, UiRect *area, int *first_row, int row_count);
