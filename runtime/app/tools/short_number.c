#include "short_number.h"

#include <math.h>
#include <stdio.h>

ShortNumber short_number(double number, int digits) {
  if (digits < SHORT_NUMBER_MAX_DIGITS && fabs(number) < 1) {
    double scale = 1;
    for (int i = 0; i < digits; i++) scale *= 10;
    number = round(number * scale) / scale;
  }
  ShortNumber result;
  snprintf(result.text, sizeof result.text, "%.*g", digits, number + 0.0); // Adding zero turns -0 into 0.
  return result;
}
