#include "inspector_dock.h"

enum { LEAST_WIDTH = 300, LEAST_ROOM = 160, GRIP_WIDTH = 5, LEAST_ROWS = 2, ARROW_WIDTH = 24 };

// Returns whether the grip is being dragged, and has moved since it was clicked.
static bool is_dragged(InspectorDock *dock, Ui *ui, DockGrip grip, UiRect rect) {
  if (ui_clicked(ui, rect)) dock->held = grip;
  return dock->held == grip && !vec2_equal(ui->pointer, ui->click);
}

UiRect dock_cut(const InspectorDock *dock, UiRect *room) {
  double width = MIN(dock->width, MAX(room->width - LEAST_ROOM, LEAST_WIDTH));
  return dock->is_on_left ? ui_cut_left(room, width) : ui_cut_right(room, width);
}

UiRect dock_take_room(InspectorDock *dock, Ui *ui, UiRect *room) {
  if (ui->clicked || !(ui->held || ui->released)) dock->held = GRIP_NONE;
  UiRect area = dock_cut(dock, room), rest = area;
  UiRect edge = dock->is_on_left ? ui_cut_right(&rest, GRIP_WIDTH) : ui_cut_left(&rest, GRIP_WIDTH);
  if (is_dragged(dock, ui, GRIP_EDGE, edge))
    dock->width = MAX(round(dock->is_on_left ? ui->pointer.x : ui->screen.width - ui->pointer.x), LEAST_WIDTH);
  if (dock->held == GRIP_EDGE || ui_contains(edge, ui->pointer))
    ui_fill(ui, (UiRect){edge.x + (dock->is_on_left ? 3 : -3), edge.y, edge.width, edge.height}, ui_accent_color);
  return area;
}

void dock_draw_title(InspectorDock *dock, Ui *ui, UiRect title) {
  if (ui_button(ui, ui_cut_right(&title, ARROW_WIDTH), dock->is_on_left ? "\u2192" : "\u2190"))
    dock->is_on_left = !dock->is_on_left;
  if (is_dragged(dock, ui, GRIP_TITLE, title)) dock->is_on_left = ui->pointer.x < ui->screen.width / 2;
}

UiRect dock_take_list(InspectorDock *dock, Ui *ui, UiRect *area) {
  int most_rows = (int)(area->height / UI_ROW_HEIGHT) - 2 * LEAST_ROWS;
  UiRect list = ui_cut_top(area, dock->list_rows * UI_ROW_HEIGHT), divider = ui_cut_top(area, 2 * UI_PADDING + 1);
  if (is_dragged(dock, ui, GRIP_DIVIDER, divider))
    dock->list_rows = (int)CLAMP(round((ui->pointer.y - UI_PADDING - list.y) / UI_ROW_HEIGHT), LEAST_ROWS, most_rows);
  bool is_lit = dock->held == GRIP_DIVIDER || ui_contains(divider, ui->pointer);
  ui_fill(ui, ui_inset(divider, 0, UI_PADDING), is_lit ? ui_accent_color : ui_well_color);
  return list;
}
