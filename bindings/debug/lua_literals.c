// Formats numbers, vectors and strings as Lua source.
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "heap.h"
#include "inspector_model.h"

enum { DOUBLE_DIGITS = 17, SAFE_DIGITS = 15, FLOAT_DIGITS = 9, LONGEST_ESCAPE = 4 };

char *literal_of_number(double number, bool as_float) {
  if (isnan(number)) return heap_format("0 / 0");
  if (isinf(number)) return heap_format("%smath.huge", number < 0 ? "-" : "");
  char text[32];
  for (int digits = SAFE_DIGITS; digits <= DOUBLE_DIGITS; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, number);
    if (strtod(text, NULL) == number) break;
  }
  return heap_format("%s%s", text, as_float && !strpbrk(text, ".e") ? ".0" : "");
}

double shortest_if_float(double number) {
  if (fabs(number) > FLT_MAX || (double)(float)number != number || number == floor(number)) return number;
  char text[32];
  for (int digits = 1; digits <= FLOAT_DIGITS; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, number);
    if (strtof(text, NULL) == (float)number) break;
  }
  return strtod(text, NULL);
}

char *literal_of_coordinates(Coordinates vector) {
  char *text = heap_format("%s(", coordinates_type(vector.count));
  for (int axis = 0; axis < vector.count; axis++) {
    char *start = text, *number = literal_of_number(vector.at[axis], false);
    text = heap_format("%s%s%s", start, number, axis + 1 < vector.count ? ", " : ")");
    free(start);
    free(number);
  }
  return text;
}

char *literal_of_boolean(bool value) { return heap_format(value ? "true" : "false"); }

char *literal_of_string(const char *bytes, size_t length) {
  char *text = heap_alloc(length * LONGEST_ESCAPE + sizeof "\"\""), *end = text;
  *end++ = '"';
  for (size_t i = 0; i < length; i++) {
    unsigned char byte = (unsigned char)bytes[i];
    if (byte == '"' || byte == '\\' || byte == '\n') {
      *end++ = '\\';
      *end++ = (char)(byte == '\n' ? 'n' : byte);
    } else if (byte < ' ') {
      end += snprintf(end, LONGEST_ESCAPE + 1, "\\%03d", byte);
    } else {
      *end++ = (char)byte;
    }
  }
  *end = '"';
  return text;
}
