#include "error_panel.h"

#include <stdlib.h>
#include <string.h>

#include "browser.h"
#include "heap.h"

enum { MARGIN = 16, STRIPE_HEIGHT = 4, GUTTER_WIDTH = 48, TAB_SPACES = 2, BUTTON_WIDTH = 340 };
enum { MAX_MESSAGE_ROWS = 6, MAX_TRACEBACK_ROWS = 6, CONTEXT_LINES = 2 };
enum { ROW_BYTES = 400 };

static const Color backdrop_color = {0.11f, 0.07f, 0.09f, 1}, error_line_color = {0.36f, 0.13f, 0.14f, 1};

typedef struct ErrorRow {
  char text[ROW_BYTES];
  Color color;
  int line; // of a row of source; otherwise 0
} ErrorRow;

typedef struct ErrorPage {
  const Ui *ui;
  double width;
  ARRAY(ErrorRow) rows;
} ErrorPage;

static void add_row(ErrorPage *page, const char *text, int length, Color color, int line) {
  ErrorRow row = {.color = color, .line = line};
  for (int i = 0, used = 0; i < length && used + TAB_SPACES < ROW_BYTES; i++) {
    bool is_tab = text[i] == '\t';
    for (int copies = is_tab ? TAB_SPACES : 1; copies > 0; copies--) row.text[used++] = (char)(is_tab ? ' ' : text[i]);
  }
  array_push(HEAP, page->rows, row);
}

static void add_gap(ErrorPage *page) { add_row(page, "", 0, ui_dim_color, 0); }

// The bytes of `text` that go on one row: up to a newline, else to the last space that fits, else to a whole letter.
static int row_length(const ErrorPage *page, const char *text) {
  int fit = ui_text_fit(page->ui, text, page->width);
  if (!text[fit] || text[fit] == '\n') return fit;
  for (int length = fit; length > fit / 2; length--)
    if (text[length] == ' ') return length;
  return fit;
}

static void add_paragraph(ErrorPage *page, const char *text, Color color, int max_rows) {
  for (; *text && max_rows > 0; max_rows--) {
    int length = row_length(page, text);
    add_row(page, text, length, color, 0);
    text += length + (text[length] == '\n' || text[length] == ' ');
  }
  static const char more[] = "(the rest is on standard error)";
  if (*text) add_row(page, more, sizeof more - 1, ui_dim_color, 0);
}

static void add_heading(ErrorPage *page, const GameError *error) {
  char line[16] = "";
  if (error->line > 0) snprintf(line, sizeof line, ":%d", error->line);
  char *heading = heap_format("Error%s%s%s%s%s", *error->file ? " in " : "", error->file, line,
                              *error->object ? ", on the object " : "", error->object);
  add_paragraph(page, heading, ui_alarm_color, MAX_MESSAGE_ROWS);
  free(heading);
}

// Like game_source_line, for a script or for the shader that has the mistake.
static const char *source_line(const Game *game, const char *path, const Asset *shader, int line, int *length) {
  if (!shader) return game_source_line(game, path, line, length);
  size_t size;
  const char *text = shader_code(&shader->content, &size);
  for (; text && line > 1; line--) text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL;
  if (text) *length = (int)strcspn(text, "\r\n");
  return text;
}

static void add_source(ErrorPage *page, const Game *game, const GameError *error, const Asset *shader) {
  if (error->line <= 0) return;
  int first = MAX(error->line - CONTEXT_LINES, 1), rows_before = page->rows.count;
  for (int line = first, length; line - error->line <= CONTEXT_LINES; line++) {
    const char *text = source_line(game, error->file, shader, line, &length);
    if (!text) break;
    add_row(page, text, length, line == error->line ? ui_text_color : ui_dim_color, line);
  }
  if (page->rows.count > rows_before) add_gap(page);
}

static const char *advice_for(const Session *session) {
  if (session->project->packed) return "The game has stopped. Please show this to its author, and close the window.";
  SessionState state = session->state;
  if (state == SESSION_RUNNING) return "That save was not applied; the old code is still running.";
  return state == SESSION_UNLOADED ? "The game could not start. Save a fix to start it."
                                   : "The game is paused. Save a fix to go on.";
}

static void draw_row(Ui *ui, const ErrorRow *row, UiRect rect, int error_line) {
  if (row->line) {
    ui_fill(ui, rect, row->line == error_line ? error_line_color : ui_well_color);
    ui_label(ui, ui_cut_left(&rect, GUTTER_WIDTH), ui_dim_color, ALIGN_RIGHT, "%d", row->line);
    ui_cut_left(&rect, MARGIN);
  }
  ui_label(ui, rect, row->color, ALIGN_LEFT, "%s", row->text);
}

static bool offer_step_back(Ui *ui, const Session *session, UiRect row) {
  const Timeline *timeline = session->timeline;
  if (!timeline || session->state != SESSION_PAUSED || timeline_now(timeline) <= timeline_first(timeline)) return false;
  UiRect button = ui_inset(ui_cut_right(&row, BUTTON_WIDTH), 0, -UI_PADDING / 2.0);
  ui_panel(ui, button, NULL);
  return ui_button(ui, button, "Step back to just before it  (Shift+F7)");
}

static const ShaderError *shader_error_to_show(const Session *session, const Window *window) {
  return game_error(session->game) || session->project->packed ? NULL : window_shader_error(window);
}

bool error_to_show(const Session *session, const Window *window, GameError *error) {
  const GameError *of_script = game_error(session->game);
  const ShaderError *mistake = shader_error_to_show(session, window);
  if (of_script) *error = *of_script;
  if (mistake) *error = (GameError){mistake->shader->path, mistake->line, mistake->message, "", ""};
  return of_script || mistake;
}

bool error_panel_draw(Ui *ui, const Session *session, UiRect *room) {
  GameError shown, *error = &shown;
  if (IN_BROWSER || !error_to_show(session, ui->window, error)) return false; // A page shows errors itself.
  const ShaderError *mistake = shader_error_to_show(session, ui->window);
  ErrorPage page = {.ui = ui, .width = room->width - 2 * MARGIN};
  add_heading(&page, error);
  add_paragraph(&page, error->message, ui_text_color, MAX_MESSAGE_ROWS);
  add_gap(&page);
  if (!session->project->packed) {
    add_source(&page, session->game, error, mistake ? mistake->shader : NULL);
    add_paragraph(&page, error->traceback, ui_dim_color, MAX_TRACEBACK_ROWS);
    if (*error->traceback) add_gap(&page);
  }
  add_paragraph(&page,
                mistake ? "The game goes on, with the last version of this shader that worked, if any."
                        : advice_for(session),
                ui_accent_color, MAX_MESSAGE_ROWS);

  UiRect area = ui_cut_top(room, page.rows.count * UI_ROW_HEIGHT + 2 * MARGIN + STRIPE_HEIGHT);
  ui_fill(ui, ui_cut_bottom(&area, STRIPE_HEIGHT), ui_alarm_color);
  ui_fill(ui, area, backdrop_color);
  area = ui_inset(area, MARGIN, MARGIN);
  UiRect last_row = {area.x, area.y + area.height - UI_ROW_HEIGHT, area.width, UI_ROW_HEIGHT};
  array_each (row, page.rows) draw_row(ui, row, ui_cut_top(&area, UI_ROW_HEIGHT), error->line);
  array_free(HEAP, page.rows);
  return offer_step_back(ui, session, last_row);
}
