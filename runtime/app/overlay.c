#include "overlay.h"

#include <stdlib.h>
#include <string.h>

#include "heap.h"

// Lengths are in drawUI units.
enum { MARGIN = 24, STRIPE_HEIGHT = 4, TEXT_SIZE = 18, ROW_HEIGHT = 26, MIN_COLUMNS = 8 };
enum { MAX_MESSAGE_ROWS = 8, MAX_TRACEBACK_ROWS = 8 };
#define LETTER_WIDTH (0.6 * TEXT_SIZE) // a generous mean

static const Color panel_color = {0.11f, 0.07f, 0.09f, 0.94f}, alarm_color = {1, 0.42f, 0.4f, 1};
static const Color message_color = {1, 1, 1, 1}, detail_color = {0.72f, 0.69f, 0.72f, 1};

typedef struct Row {
  const char *text;
  int length;
  Color color;
} Row;

typedef ARRAY(Row) Rows;

// The bytes of `text` that go on one row: up to a newline, else to the last space that fits, else to a whole letter.
static int row_length(const char *text, int columns) {
  int length = (int)strcspn(text, "\n");
  if (length <= columns) return length;
  for (length = columns; length > columns / 2; length--)
    if (text[length] == ' ') return length;
  for (length = columns; length > 1 && (text[length] & 0xc0) == 0x80;) length--;
  return length;
}

static void add_rows(Rows *rows, const char *text, Color color, int columns, int max_rows) {
  for (; *text && max_rows > 0; max_rows--) {
    int length = row_length(text, columns);
    array_push(HEAP, *rows, (Row){text, length, color});
    text += length + (text[length] == '\n' || text[length] == ' ');
  }
}

static void draw_panel(DrawList *list, const Rows *rows, double width) {
  double height = rows->count * ROW_HEIGHT + MARGIN, y = (MARGIN + ROW_HEIGHT) / 2.0;
  draw_list_rect(list, (Vec2){width / 2, height / 2}, (Vec2){width, height}, (DrawStyle){.color = panel_color});
  draw_list_rect(list, (Vec2){width / 2, height}, (Vec2){width, STRIPE_HEIGHT}, (DrawStyle){.color = alarm_color});
  array_each (row, *rows) {
    DrawStyle style = {.color = row->color, .size = TEXT_SIZE, .align = ALIGN_LEFT};
    draw_list_text(list, row->text, row->length, (Vec2){MARGIN, y}, style);
    y += ROW_HEIGHT;
  }
}

// The caller frees it.
static char *error_heading(const GameError *error) {
  char line[16] = "";
  if (error->line > 0) snprintf(line, sizeof line, ":%d", error->line);
  return heap_format("Error%s%s%s%s%s", *error->file ? " in " : "", error->file, line,
                     *error->object ? ", on the object " : "", error->object);
}

static void draw_error(DrawList *list, const GameError *error, SessionState state, double width) {
  const char *advice = state == SESSION_RUNNING ? "That save was not applied; the old code is still running."
                                                : "The game is paused. Save a fix to go on.";
  int columns = (int)MAX((width - 2 * MARGIN) / LETTER_WIDTH, MIN_COLUMNS);
  char *heading = error_heading(error);
  Rows rows = {0};
  add_rows(&rows, heading, alarm_color, columns, MAX_MESSAGE_ROWS);
  add_rows(&rows, error->message, message_color, columns, MAX_MESSAGE_ROWS);
  add_rows(&rows, error->traceback, detail_color, columns, MAX_TRACEBACK_ROWS);
  add_rows(&rows, advice, detail_color, columns, MAX_MESSAGE_ROWS);
  draw_panel(list, &rows, width);
  array_free(HEAP, rows);
  free(heading);
}

void overlay_draw(DrawList *list, const Session *session, double ui_width) {
  const GameError *error = game_error(session->game);
  if (error) draw_error(list, error, session->state, ui_width);
}
