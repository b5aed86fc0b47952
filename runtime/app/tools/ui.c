#include "ui.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "keys.h"
#include "utf8.h"

enum { LABEL_BYTES = 1024, ROWS_PER_NOTCH = 3, SCROLL_BAR_WIDTH = 4 };
#define ELLIPSIS "\u2026"

const Color ui_text_color = {0.92f, 0.93f, 0.96f, 1}, ui_dim_color = {0.6f, 0.64f, 0.72f, 1};
const Color ui_accent_color = {0.45f, 0.76f, 1, 1}, ui_alarm_color = {1, 0.42f, 0.4f, 1};
const Color ui_panel_color = {0.06f, 0.07f, 0.1f, 0.97f}, ui_well_color = {1, 1, 1, 0.08f};
const Color ui_selected_color = {0.45f, 0.76f, 1, 0.25f}, ui_range_color = {1, 0.8f, 0.2f, 1};

UiRect ui_cut_top(UiRect *rect, double height) {
  UiRect strip = {rect->x, rect->y, rect->width, MIN(height, rect->height)};
  rect->y += strip.height;
  rect->height -= strip.height;
  return strip;
}

UiRect ui_cut_bottom(UiRect *rect, double height) {
  height = MIN(height, rect->height);
  rect->height -= height;
  return (UiRect){rect->x, rect->y + rect->height, rect->width, height};
}

UiRect ui_cut_left(UiRect *rect, double width) {
  UiRect strip = {rect->x, rect->y, MIN(width, rect->width), rect->height};
  rect->x += strip.width;
  rect->width -= strip.width;
  return strip;
}

UiRect ui_cut_right(UiRect *rect, double width) {
  width = MIN(width, rect->width);
  rect->width -= width;
  return (UiRect){rect->x + rect->width, rect->y, width, rect->height};
}

UiRect ui_inset(UiRect rect, double x, double y) {
  return (UiRect){rect.x + x, rect.y + y, MAX(rect.width - 2 * x, 0), MAX(rect.height - 2 * y, 0)};
}

bool ui_contains(UiRect rect, Vec2 point) {
  return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y && point.y < rect.y + rect.height;
}

void ui_begin_frame(Ui *ui) {
  draw_list_clear(&ui->list);
  draw_list_begin_ui(&ui->list);
  ui->panels.count = 0;
  ui->focus_was_drawn = false;
}

void ui_end_frame(Ui *ui) {
  ui->clicked = ui->released = false;
  ui->wheel = 0;
  if (!ui->focus_was_drawn) ui->focus = NULL;
  if (!ui->focus) ui->typed.count = 0;
  window_accept_text(ui->focus || ui->game_wants_text);
}

void ui_free(Ui *ui) {
  draw_list_free(&ui->list);
  array_free(HEAP, ui->typed);
  array_free(HEAP, ui->panels);
}

bool ui_covers(const Ui *ui, Vec2 point) {
  array_each (panel, ui->panels)
    if (ui_contains(*panel, point)) return true;
  return false;
}

bool ui_take_click(Ui *ui, const WindowEvent *click) {
  bool on_panel = ui_covers(ui, click->pointer);
  if (click->button == MOUSE_LEFT) {
    ui->focus = NULL; // A field that is under the click takes it again.
    ui->clicked = on_panel;
    ui->click = click->pointer;
    ui->shift_clicked = click->shift;
  }
  return on_panel;
}

void ui_fill(Ui *ui, UiRect rect, Color color) {
  Vec2 center = {rect.x + rect.width / 2, rect.y + rect.height / 2};
  draw_list_rect(&ui->list, center, (Vec2){rect.width, rect.height}, (DrawStyle){.color = color});
}

UiRect ui_panel(Ui *ui, UiRect rect, const char *title) {
  array_push(HEAP, ui->panels, rect);
  ui_fill(ui, ui_inset(rect, -1, -1), ui_well_color);
  ui_fill(ui, rect, ui_panel_color);
  if (title) {
    UiRect heading = ui_cut_top(&rect, UI_ROW_HEIGHT + UI_PADDING);
    ui_fill(ui, heading, ui_well_color);
    ui_label(ui, ui_inset(heading, UI_PADDING, 0), ui_accent_color, ALIGN_LEFT, "%s", title);
  }
  return ui_inset(rect, UI_PADDING, UI_PADDING);
}

double ui_text_width(const Ui *ui, const char *text, int length) {
  return window_text_width(ui->window, text, length, UI_TEXT_SIZE);
}

int ui_text_fit(const Ui *ui, const char *text, double width) {
  int length = 0;
  while (text[length] && text[length] != '\n') {
    int letter = 1;
    while (utf8_continues(text[length + letter])) letter++;
    width -= ui_text_width(ui, text + length, letter);
    if (width < -1e-6) break;
    length += letter;
  }
  return length;
}

int ui_wrap(const Ui *ui, const char *text, double width, UiLine *lines, int most) {
  int count = 0;
  for (; *text && count < most; text += strspn(text, " \n")) {
    int fitting = ui_text_fit(ui, text, width), length = fitting;
    while (length > 0 && text[length] && text[length] != ' ' && text[length] != '\n') length--;
    lines[count] = (UiLine){text, length ? length : fitting};
    text += lines[count++].length;
  }
  return count;
}

void ui_label(Ui *ui, UiRect rect, Color color, TextAlign align, const char *format, ...) {
  if (rect.height < UI_TEXT_SIZE) return;
  char text[LABEL_BYTES + sizeof ELLIPSIS];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, LABEL_BYTES, format, arguments);
  va_end(arguments);
  // Kerning makes a text narrower than its letters are one by one.
  if (strchr(text, '\n') || ui_text_width(ui, text, (int)strlen(text)) > rect.width + 1e-6) {
    int kept = ui_text_fit(ui, text, rect.width - ui_text_width(ui, ELLIPSIS, sizeof ELLIPSIS - 1));
    memcpy(text + kept, ELLIPSIS, sizeof ELLIPSIS);
  }
  static const double share[] = {[ALIGN_LEFT] = 0, [ALIGN_CENTER] = 0.5, [ALIGN_RIGHT] = 1};
  Vec2 at = {rect.x + rect.width * share[align], rect.y + rect.height / 2};
  draw_list_text(&ui->list, text, (int)strlen(text), at, (DrawStyle){color, UI_TEXT_SIZE, .align = align});
}

bool ui_clicked(const Ui *ui, UiRect rect) { return ui->clicked && ui_contains(rect, ui->click); }

bool ui_row(Ui *ui, UiRect rect, bool selected) {
  if (selected || ui_contains(rect, ui->pointer)) ui_fill(ui, rect, selected ? ui_selected_color : ui_well_color);
  return ui_clicked(ui, rect);
}

bool ui_button(Ui *ui, UiRect rect, const char *label) {
  ui_fill(ui, ui_inset(rect, 1, 1), ui_contains(rect, ui->pointer) ? ui_selected_color : ui_well_color);
  ui_label(ui, rect, ui_text_color, ALIGN_CENTER, "%s", label);
  return ui_clicked(ui, rect);
}

UiRange ui_scroll(Ui *ui, UiRect *area, int *first_row, int row_count) {
  int shown = MIN((int)(area->height / UI_ROW_HEIGHT), row_count), last = row_count - shown;
  double wheel = ui_contains(*area, ui->pointer) ? ui->wheel : 0;
  *first_row = (int)CLAMP(MIN(*first_row, last) - wheel * ROWS_PER_NOTCH, 0, last);
  if (last > 0) {
    UiRect track = ui_cut_right(area, SCROLL_BAR_WIDTH), thumb = track;
    if (ui_clicked(ui, ui_inset(track, -SCROLL_BAR_WIDTH, 0)))
      *first_row = (int)round(last * (ui->click.y - track.y) / track.height);
    ui_cut_right(area, SCROLL_BAR_WIDTH);
    thumb.height = MIN(MAX(track.height * shown / row_count, UI_ROW_HEIGHT), track.height);
    thumb.y += (track.height - thumb.height) * *first_row / last;
    ui_fill(ui, track, ui_well_color);
    ui_fill(ui, thumb, ui_dim_color);
  }
  return (UiRange){*first_row, *first_row + shown};
}
