#include "xpm_check.h"

#include <stdio.h>
#include <stdlib.h>

#include "pixels.h"

#define CUT_SHORT "it is a damaged XPM file: it is cut short"

typedef struct Cursor {
  const char *next, *end;
} Cursor;

// Moves past the next quotation mark, and returns whether there was one.
static bool pass_quote(Cursor *cursor) {
  const char *quote = memchr(cursor->next, '"', (size_t)(cursor->end - cursor->next));
  cursor->next = quote ? quote + 1 : cursor->end;
  return quote;
}

// Returns its length, or -1.
static int read_string(Cursor *cursor, const char **text) {
  if (!pass_quote(cursor)) return -1;
  *text = cursor->next;
  return pass_quote(cursor) ? (int)(cursor->next - *text) - 1 : -1;
}

const char *check_xpm(const AssetContent *content) {
  enum { WIDTH, HEIGHT, COLORS, KEY_LENGTH, NUMBER_COUNT };
  enum { MAX_KEY_LENGTH = 8, ROW_ENDING = 3 }; // SDL_image skips that many characters after each row
  Cursor cursor = {content->bytes, content->bytes + content->size};
  const char *text;
  int length = read_string(&cursor, &text);
  if (length < 0) return CUT_SHORT;
  char header[64], *next = header;
  (void)snprintf(header, sizeof header, "%.*s", length, text);
  long long numbers[NUMBER_COUNT];
  for (int i = 0; i < NUMBER_COUNT; i++) numbers[i] = strtoll(next, &next, 10);
  if (MAX(numbers[WIDTH], numbers[HEIGHT]) > IMAGE_MAX_SIDE) return IMAGE_TOO_LARGE;
  if (MIN(MIN(numbers[WIDTH], numbers[HEIGHT]), MIN(numbers[COLORS], numbers[KEY_LENGTH])) < 1 ||
      numbers[KEY_LENGTH] > MAX_KEY_LENGTH || length >= (int)sizeof header)
    return "it is a damaged XPM file: its first string does not give its size and colours";

  bool is_defined[UINT8_MAX + 1] = {false}; // by a key's first character
  for (long long color = 0; color < numbers[COLORS]; color++) {
    if (read_string(&cursor, &text) <= numbers[KEY_LENGTH])
      return asset_problem("it is a damaged XPM file: colour %lld is incomplete", color + 1);
    is_defined[(uint8_t)text[0]] = true;
  }
  long long row_length = numbers[WIDTH] * numbers[KEY_LENGTH];
  for (long long row = 0; row < numbers[HEIGHT]; row++, cursor.next += row_length + ROW_ENDING) {
    if (!pass_quote(&cursor) || cursor.end - cursor.next < row_length + ROW_ENDING) return CUT_SHORT;
    for (long long at = 0; at < row_length; at += numbers[KEY_LENGTH])
      if (!is_defined[(uint8_t)cursor.next[at]])
        return asset_problem("it is a damaged XPM file: row %lld has a colour that is not defined", row + 1);
  }
  return NULL;
}
