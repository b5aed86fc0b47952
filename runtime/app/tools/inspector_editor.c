#include "inspector_editor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "heap.h"
#include "short_number.h"

enum { TEXT_INSET = 4, CELL_GAP = 4, DRAG_THRESHOLD = 3, CHECK_INSET = 4 };

void value_editor_begin_frame(ValueEditor *editor, const Ui *ui, Session *session, int64_t object) {
  editor->session = session;
  editor->object = object;
  editor->was_typing = editor->typing;
  editor->typing = false;
  if (!(ui->held || ui->released) || ui->clicked) editor->pressed = editor->dragging = false;
}

void value_editor_reset(ValueEditor *editor, Ui *ui) {
  if (ui->focus == &editor->field) ui_focus(ui, NULL);
  editor->row = 0;
  editor->has_set_value = false;
  editor->message[0] = '\0';
}

static void receive_result(void *context, EditResult result) {
  ValueEditor *editor = context;
  editor->has_set_value |= result.status == EDIT_APPLIED;
  editor->refused = result.status != EDIT_APPLIED;
  snprintf(editor->message, sizeof editor->message, "%s", result.text);
}

// Takes ownership of `lua`.
static void send(ValueEditor *editor, const InspectorRow *row, char *lua) {
  GameEdit edit = {EDIT_SET, editor->object, row->component, .field = row->field, .text = lua};
  session_queue_edit(editor->session, &edit, (EditReply){receive_result, editor});
  editor->row = row->key;
  free(lua);
}

// The row's value as Lua, once its cell holds `text`.
static char *value_with(const InspectorRow *row, int axis, const char *text) {
  if (row->kind == ROW_STRING || row->kind == ROW_COLOR)
    return row->optional && !text[0] ? heap_format("nil") : literal_of_string(text, strlen(text));
  if (row->kind != ROW_VECTOR) return heap_format("%s", text);
  char *cells[3];
  for (int i = 0; i < 3; i++)
    cells[i] = i == axis ? heap_format("%s", text) : literal_of_number(row->numbers[i], false);
  char *lua = heap_format(row->axes == 3 ? "{ %s, %s, %s }" : "{ %s, %s }", cells[0], cells[1], cells[2]);
  for (int i = 0; i < 3; i++) free(cells[i]);
  return lua;
}

static bool holds_numbers(const InspectorRow *row) { return row->kind == ROW_NUMBER || row->kind == ROW_VECTOR; }

static void begin_typing(ValueEditor *editor, Ui *ui, const InspectorRow *row, int axis) {
  char *coordinate = literal_of_number(row->numbers[axis], false);
  ui_field_set(&editor->field, row->kind == ROW_VECTOR ? coordinate : row->kind == ROW_NUMBER ? row->lua : row->text);
  free(coordinate);
  editor->field.all_selected = true;
  editor->row = row->key;
  editor->axis = axis;
  editor->drag_start = editor->drag_latest = row->numbers[axis];
  editor->pressed = holds_numbers(row) && isfinite(editor->drag_start) && ui->held;
  ui_focus(ui, &editor->field);
  ui->clicked = false; // otherwise the field would use the click to move its cursor
}

// Dragging a hundred units changes the number's leading digit by one, and the result is a round number.
static double dragged_number(const InspectorRow *row, double start, double distance) {
  double steps_per_one = 100 / pow(10, floor(log10(MAX(fabs(start), row->whole ? 10 : 1))));
  double number = round(start * steps_per_one + distance) / steps_per_one;
  if (row->whole || steps_per_one < 1) number = round(number);
  return CLAMP(number, row->min, row->max) + 0.0; // never -0
}

static void follow_drag(ValueEditor *editor, Ui *ui, const InspectorRow *row) {
  double distance = (ui->released ? ui->release : ui->pointer).x - ui->click.x;
  editor->dragging |= fabs(distance) > DRAG_THRESHOLD;
  if (!editor->dragging) return;
  ui_focus(ui, NULL);
  double number = dragged_number(row, editor->drag_start, distance);
  if (number == editor->drag_latest) return;
  editor->drag_latest = number;
  char *text = literal_of_number(number, !row->whole);
  send(editor, row, value_with(row, editor->axis, text));
  free(text);
}

static ShortNumber number_that_fits(const Ui *ui, double number, double width) {
  for (int digits = SHORT_NUMBER_MAX_DIGITS;; digits--) {
    ShortNumber shown = short_number(number, digits);
    if (digits == 1 || ui_text_width(ui, shown.text, (int)strlen(shown.text)) <= width) return shown;
  }
}

static void draw_cell_text(Ui *ui, UiRect rect, const InspectorRow *row, int axis) {
  Color color = row->field ? ui_text_color : ui_dim_color;
  rect = ui_inset(rect, TEXT_INSET, 0);
  if (row->kind == ROW_STRING && !row->text[0]) {
    ui_label(ui, rect, ui_dim_color, ALIGN_LEFT, "%s", row->lua);
  } else if (!holds_numbers(row)) {
    ui_label(ui, rect, color, ALIGN_LEFT, "%s", row->text);
  } else if (row->whole) {
    ui_label(ui, rect, color, ALIGN_LEFT, "%s", row->lua);
  } else {
    ShortNumber shown = number_that_fits(ui, row->numbers[axis], rect.width);
    ui_label(ui, rect, color, ALIGN_LEFT, "%s", shown.text);
  }
}

static void draw_cell(ValueEditor *editor, Ui *ui, UiRect rect, const InspectorRow *row, int axis) {
  bool is_current = row->field && editor->row == row->key && editor->axis == axis;
  if (row->field && ui_clicked(ui, rect) && !(is_current && editor->was_typing)) {
    begin_typing(editor, ui, row, axis);
    is_current = true;
  }
  if (is_current && editor->pressed) follow_drag(editor, ui, row);
  if (is_current && (ui->focus == &editor->field || ui_clicked(ui, rect))) {
    UiFieldAction action = ui_field(ui, rect, &editor->field);
    editor->typing = action != FIELD_ENTER && action != FIELD_ESCAPE;
    if (action != FIELD_ENTER) return;
    send(editor, row, value_with(row, axis, editor->field.text));
    ui_focus(ui, NULL);
    return;
  }
  if (row->field) ui_fill(ui, rect, is_current && editor->dragging ? ui_selected_color : ui_well_color);
  draw_cell_text(ui, rect, row, axis);
}

static void draw_boolean(ValueEditor *editor, Ui *ui, UiRect rect, const InspectorRow *row) {
  if (row->field && ui_clicked(ui, rect)) send(editor, row, heap_format(row->on ? "false" : "true"));
  if (row->field) {
    UiRect box = ui_cut_left(&rect, rect.height);
    ui_fill(ui, box, ui_well_color);
    if (row->on) ui_fill(ui, ui_inset(box, CHECK_INSET, CHECK_INSET), ui_accent_color);
  }
  ui_label(ui, ui_inset(rect, TEXT_INSET, 0), ui_dim_color, ALIGN_LEFT, "%s", row->lua);
}

static void draw_choice(ValueEditor *editor, Ui *ui, UiRect rect, const InspectorRow *row) {
  if (!row->field) {
    draw_cell_text(ui, rect, row, 0);
  } else if (ui_button(ui, rect, row->text)) {
    send(editor, row, literal_of_string(row->next_choice, strlen(row->next_choice)));
  }
}

void value_editor_draw_value(ValueEditor *editor, Ui *ui, UiRect rect, const InspectorRow *row) {
  switch (row->kind) {
  case ROW_BOOLEAN: draw_boolean(editor, ui, rect, row); break;
  case ROW_CHOICE: draw_choice(editor, ui, rect, row); break;
  case ROW_VECTOR:
    for (int left = row->axes; left > 0; left--) {
      draw_cell(editor, ui, ui_cut_left(&rect, (rect.width + CELL_GAP) / left - CELL_GAP), row, row->axes - left);
      ui_cut_left(&rect, CELL_GAP);
    }
    break;
  case ROW_COLOR:
    ui_fill(ui, ui_cut_left(&rect, rect.height), row->color);
    ui_cut_left(&rect, CELL_GAP);
    draw_cell(editor, ui, rect, row, 0);
    break;
  default: draw_cell(editor, ui, rect, row, 0);
  }
}

void value_editor_copy(ValueEditor *editor, const InspectorRow *row) {
  char *lua = heap_format("%s = %s", row->label, row->lua);
  window_copy(lua);
  snprintf(editor->message, sizeof editor->message, "Copied %s", lua);
  editor->refused = false;
  free(lua);
}
