#include "console_panel.h"

#include <stdlib.h>
#include <string.h>

#include "game_inspect.h"
#include "heap.h"
#include "prompt_history.h"
#include "scrollback.h"
#include "session/console.h"
#include "ui_field.h"

enum { PROMPT_WIDTH = 28, SCROLL_BAR_ROOM = 2 * UI_PADDING, MAX_LISTED_NAMES = 60 };

struct ConsolePanel {
  Console console;
  const Ui *ui;
  UiField field;
  PromptHistory history;
  Scrollback scrollback;
  uint64_t output_position; // how much of what scripts printed is in the scrollback
};

static void show_output(ConsolePanel *panel) {
  int size;
  const char *bytes = game_output_since(panel->console.session->game, &panel->output_position, &size);
  scrollback_write(&panel->scrollback, panel->ui, ui_dim_color, bytes, size);
}

static void show_result(void *context, EditResult result) {
  ConsolePanel *panel = context;
  show_output(panel);
  Color color = result.status == EDIT_APPLIED ? ui_text_color : ui_alarm_color;
  scrollback_add_line(&panel->scrollback, panel->ui, color, result.text);
}

ConsolePanel *console_panel_create(void) {
  ConsolePanel *panel = heap_alloc(sizeof *panel);
  panel->console.reply = (EditReply){show_result, panel};
  panel->field.keeps_newlines = true;
  return panel;
}

void console_panel_destroy(ConsolePanel *panel) {
  console_cancel(&panel->console);
  prompt_history_free(&panel->history);
  scrollback_free(&panel->scrollback);
  free(panel);
}

static void enter_line(ConsolePanel *panel, const char *line, int64_t selected) {
  char *echo = heap_format("%s%s", console_prompt(&panel->console), line);
  scrollback_add_line(&panel->scrollback, panel->ui, ui_accent_color, echo);
  free(echo);
  panel->scrollback.looking_back = false;
  prompt_history_add(&panel->history, line);
  console_enter(&panel->console, line, selected);
}

// As in a terminal, each pasted line is entered, and what follows the last newline stays to be edited.
static void enter_pasted_lines(ConsolePanel *panel, int64_t selected) {
  if (!strchr(panel->field.text, '\n')) return;
  char *pasted = heap_format("%s", panel->field.text), *line = pasted;
  for (char *end; (end = strchr(line, '\n')); line = end + 1) {
    *end = '\0';
    enter_line(panel, line, selected);
  }
  ui_field_set(&panel->field, line);
  free(pasted);
}

static void recall(ConsolePanel *panel, int direction) {
  const char *line = prompt_history_step(&panel->history, direction, panel->field.text);
  if (line) ui_field_set(&panel->field, line);
}

static void list_names(ConsolePanel *panel, const PathList *names) {
  char *line = heap_format("%s", names->items[0]);
  for (int i = 1; i < MIN(names->count, MAX_LISTED_NAMES + 1); i++) {
    char *start = line;
    line = i < MAX_LISTED_NAMES ? heap_format("%s  %s", start, names->items[i])
                                : heap_format("%s  and %d more", start, names->count - i);
    free(start);
  }
  scrollback_add_line(&panel->scrollback, panel->ui, ui_dim_color, line);
  panel->scrollback.looking_back = false;
  free(line);
}

// As in a shell, it types what all the names share, and lists them if that is nothing.
static void complete(ConsolePanel *panel, ObjectId selected) {
  UiField *field = &panel->field;
  Completions found = console_complete(panel->console.session->game, field->text, field->cursor, selected);
  if (found.names.count > 0) {
    char *first = found.names.items[0];
    int shared = found.typed;
    while (first[shared] && first[shared] == array_last(found.names)[shared]) shared++;
    if (shared == found.typed && found.names.count > 1) list_names(panel, &found.names);
    first[shared] = '\0';
    field->all_selected = false;
    ui_field_insert(field, first + found.typed);
  }
  path_list_free(&found.names);
}

static void edit_line(ConsolePanel *panel, Ui *ui, UiRect row, ObjectId object) {
  const Scene *scene = game_scene(panel->console.session->game);
  int64_t selected = object_alive(scene, object) ? object_serial(scene, object) : 0;
  ui_label(ui, ui_cut_left(&row, PROMPT_WIDTH), ui_accent_color, ALIGN_LEFT, "%s", console_prompt(&panel->console));
  UiFieldAction action = ui_field(ui, row, &panel->field);
  enter_pasted_lines(panel, selected);
  switch (action) {
  case FIELD_IDLE: break;
  case FIELD_UP: recall(panel, 1); break;
  case FIELD_DOWN: recall(panel, -1); break;
  case FIELD_TAB: complete(panel, object); break;
  case FIELD_ESCAPE: console_cancel(&panel->console); break;
  case FIELD_ENTER:
    enter_line(panel, panel->field.text, selected);
    ui_field_set(&panel->field, "");
    break;
  }
}

void console_panel_draw(ConsolePanel *panel, Ui *ui, Session *session, UiRect area, bool just_opened,
                        ObjectId selected) {
  panel->console.session = session;
  panel->ui = ui;
  area = ui_panel(ui, area, "Console");
  panel->scrollback.width = area.width - SCROLL_BAR_ROOM;
  if (just_opened || ui_clicked(ui, area)) ui_focus(ui, &panel->field);
  show_output(panel);
  edit_line(panel, ui, ui_cut_bottom(&area, UI_ROW_HEIGHT + UI_PADDING / 2.0), selected);
  scrollback_draw(&panel->scrollback, ui, area);
}
