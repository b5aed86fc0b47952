// Makes Lua's "%a" and "%q" write a subnormal number as glibc does, which is with a leading 0 and an exponent of -1022.
// Other C libraries normalize it.
#pragma once

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// With the least normal number added, it has the same digits and that exponent, but a leading digit that is 1 greater.
static int format_hex_float(char *text, size_t size, const char *format, double number) {
  if (fpclassify(number) != FP_SUBNORMAL) return snprintf(text, size, format, number);
  int length = snprintf(text, size, format, number + copysign(DBL_MIN, number));
  char *digit = strpbrk(text, "xX") + 1;
  digit += strspn(digit, "0");
  --*digit;
  return length;
}

#undef lua_number2strx
#define lua_number2strx(L, text, size, format, number) format_hex_float(text, size, format, number)
