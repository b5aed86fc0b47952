#include "ui_field.h"

#include <stdlib.h>
#include <string.h>

#include "keys.h"
#include "utf8.h"

enum { TEXT_INSET = 4 };

static int text_length(const UiField *field) { return (int)strlen(field->text); }

static int letter_before(const UiField *field, int at) {
  while (at > 0 && utf8_continues(field->text[--at])) {
  }
  return at;
}

static int letter_after(const UiField *field, int at) {
  while (field->text[at] && utf8_continues(field->text[++at])) {
  }
  return at;
}

static void move_cursor(UiField *field, int to) {
  field->cursor = to;
  field->all_selected = false;
}

// Erases the whole text instead while that is selected.
static void erase(UiField *field, int from, int to) {
  if (field->all_selected) {
    from = 0;
    to = text_length(field);
  }
  memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
  move_cursor(field, from);
}

void ui_field_insert(UiField *field, const char *text) {
  erase(field, field->cursor, field->cursor);
  size_t length = MIN(strlen(text), UI_FIELD_BYTES - 1 - strlen(field->text));
  while (length > 0 && utf8_continues(text[length])) length--;
  char *gap = field->text + field->cursor;
  memmove(gap + length, gap, strlen(gap) + 1);
  for (size_t i = 0; i < length; i++) {
    bool is_kept = (unsigned char)text[i] >= ' ' || (text[i] == '\n' && field->keeps_newlines);
    gap[i] = (char)(is_kept ? text[i] : ' ');
  }
  field->cursor += (int)length;
}

void ui_field_set(UiField *field, const char *text) {
  field->all_selected = true;
  field->first_shown = 0;
  ui_field_insert(field, text);
}

void ui_focus(Ui *ui, const UiField *field) {
  ui->focus = field;
  ui->focus_was_drawn = true;
}

static void press_shortcut(UiField *field, int letter) {
  if (letter == 'a') field->all_selected = true;
  if (letter == 'c' || letter == 'x') window_copy(field->text);
  if (letter == 'x' || letter == 'u') ui_field_set(field, "");
  if (letter == 'v') {
    char *text = window_paste();
    ui_field_insert(field, text);
    free(text);
  }
}

static UiFieldAction take_event(UiField *field, const WindowEvent *event) {
  if (event->kind == EVENT_TEXT) ui_field_insert(field, event->text);
  if (event->control) press_shortcut(field, event->letter);
  switch (event->button) {
  case KEY_ENTER:
  case KEY_KEYPAD_ENTER: return FIELD_ENTER;
  case KEY_ESCAPE: return FIELD_ESCAPE;
  case KEY_UP: return FIELD_UP;
  case KEY_DOWN: return FIELD_DOWN;
  case KEY_TAB: return FIELD_TAB;
  case KEY_BACKSPACE: erase(field, letter_before(field, field->cursor), field->cursor); break;
  case KEY_DELETE: erase(field, field->cursor, letter_after(field, field->cursor)); break;
  case KEY_LEFT: move_cursor(field, letter_before(field, field->cursor)); break;
  case KEY_RIGHT: move_cursor(field, letter_after(field, field->cursor)); break;
  case KEY_HOME: move_cursor(field, 0); break;
  case KEY_END: move_cursor(field, text_length(field)); break;
  default: break;
  }
  return FIELD_IDLE;
}

// What was typed after an action waits for the next frame, so the owner sees the text that the action was meant for.
static UiFieldAction take_typing(Ui *ui, UiField *field) {
  UiFieldAction action = FIELD_IDLE;
  int taken = 0;
  while (action == FIELD_IDLE && taken < ui->typed.count) action = take_event(field, &ui->typed.items[taken++]);
  ui->typed.count -= taken;
  if (taken > 0) memmove(ui->typed.items, ui->typed.items + taken, (size_t)ui->typed.count * sizeof(WindowEvent));
  ui_focus(ui, action == FIELD_ESCAPE ? NULL : field);
  return action;
}

static double width_between(const Ui *ui, const UiField *field, int from, int to) {
  return ui_text_width(ui, field->text + from, to - from);
}

static void scroll_to_cursor(const Ui *ui, UiField *field, double width) {
  field->first_shown = MIN(field->first_shown, letter_before(field, field->cursor));
  double excess = width_between(ui, field, field->first_shown, field->cursor) - width;
  while (excess > 0 && field->first_shown < field->cursor) {
    int next = letter_after(field, field->first_shown);
    excess -= width_between(ui, field, field->first_shown, next);
    field->first_shown = next;
  }
}

static void draw_text(Ui *ui, UiRect room, UiField *field) {
  scroll_to_cursor(ui, field, room.width);
  const char *shown = field->text + field->first_shown;
  int length = ui_text_fit(ui, shown, room.width);
  ui_label(ui, room, ui_text_color, ALIGN_LEFT, "%.*s", length, shown);
  if (ui->focus != field) return;
  UiRect mark = ui_inset(room, 0, 2);
  if (field->all_selected) {
    ui_fill(ui, ui_cut_left(&mark, ui_text_width(ui, shown, length)), ui_selected_color);
  } else {
    ui_cut_left(&mark, width_between(ui, field, field->first_shown, field->cursor));
  }
  ui_fill(ui, (UiRect){mark.x, mark.y, 1, mark.height}, ui_accent_color);
}

UiFieldAction ui_field(Ui *ui, UiRect rect, UiField *field) {
  UiRect room = ui_inset(rect, TEXT_INSET, 0);
  if (ui_clicked(ui, rect)) {
    ui_focus(ui, field);
    move_cursor(field, field->first_shown + ui_text_fit(ui, field->text + field->first_shown, ui->click.x - room.x));
  }
  UiFieldAction action = ui->focus == field ? take_typing(ui, field) : FIELD_IDLE;
  ui_fill(ui, rect, ui_well_color);
  if (ui->focus == field) ui_fill(ui, ui_cut_bottom(&rect, 1), ui_accent_color);
  draw_text(ui, room, field);
  return action;
}
