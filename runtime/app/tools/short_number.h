// Numbers for narrow cells, where cutting the text short would lose a digit or the exponent.
#pragma once

enum { SHORT_NUMBER_MAX_DIGITS = 6 };

typedef struct ShortNumber {
  char text[24];
} ShortNumber;

// Rounds to that many significant digits. With fewer than the most, a number below 1 gets that many decimal places.
ShortNumber short_number(double number, int digits);
