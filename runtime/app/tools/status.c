// The status tags in a corner of the screen: pause, slow motion, a moved view and the latest notice.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "heap.h"
#include "tools_state.h"

enum { HINT_MS = 5000, NOTICE_MS = 2500, NOTICE_MS_PER_BYTE = 40, NOTICE_MAX_ROWS = 8, STATUS_BYTES = 64 };

// Takes a row off the bottom of `area`, and shows the first line of `text` at its right.
static void draw_tag(Ui *ui, UiRect *area, Color color, const char *text) {
  int length = (int)strcspn(text, "\n");
  UiRect row = ui_cut_bottom(area, UI_ROW_HEIGHT + UI_PADDING / 2.0);
  UiRect tag = ui_cut_right(&row, ceil(ui_text_width(ui, text, length)) + 2 * UI_PADDING);
  ui_fill(ui, tag, ui_panel_color);
  ui_label(ui, ui_inset(tag, UI_PADDING, 0), color, ALIGN_LEFT, "%.*s", length, text);
}

void tools_notify(Tools *tools, const char *text) {
  free(tools->notice);
  tools->notice = heap_format("%s", text);
  tools->notice_until_ms = tools->ui.now_ms + NOTICE_MS + (double)strlen(text) * NOTICE_MS_PER_BYTE;
}

static void draw_notice(Tools *tools, UiRect *area) {
  Ui *ui = &tools->ui;
  if (tools->reloads_noticed != tools->session->reloads) tools_notify(tools, game_reload_notice(tools->session->game));
  tools->reloads_noticed = tools->session->reloads;
  if (ui->now_ms >= tools->notice_until_ms) return;

  const char *notice = tools->notice, *lines[NOTICE_MAX_ROWS];
  int count = 0;
  while (*notice && count < NOTICE_MAX_ROWS) {
    lines[count++] = notice;
    notice += strcspn(notice, "\n");
    if (*notice) notice++;
  }
  while (count > 0) draw_tag(ui, area, ui_text_color, lines[--count]);
}

void tools_draw_status(Tools *tools, UiRect area) {
  Ui *ui = &tools->ui;
  char text[STATUS_BYTES];
  area = ui_inset(area, UI_PADDING, UI_PADDING);
  if (tools->first_painted_ms == 0) tools->first_painted_ms = ui->now_ms;
  if (ui->now_ms < tools->first_painted_ms + HINT_MS || tools->paused) draw_tag(ui, &area, ui_dim_color, "F1  tools");
  if (tools->editing.was_playing_from_here && !tools_are_editing(tools))
    draw_tag(ui, &area, ui_accent_color, "Back to the editor  (Ctrl + P)");
  if (tools->paused && !bar_is_shown(tools) && !tools_are_editing(tools)) {
    snprintf(text, sizeof text, "Paused at tick %lld  (F6)", (long long)scene_time(tools_scene(tools)).tick);
    draw_tag(ui, &area, ui_accent_color, text);
  }
  if (tools->slowdown > 0) {
    snprintf(text, sizeof text, "1/%d speed  (F8)", 1 << tools->slowdown);
    draw_tag(ui, &area, ui_accent_color, text);
  }
  if (viewport_moved(&tools->viewport)) draw_tag(ui, &area, ui_accent_color, "View moved  (F10)");
  draw_notice(tools, &area);
}
