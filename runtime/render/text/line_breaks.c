#include "line_breaks.h"

// Lets a text fit a width that was measured from it, in spite of rounding.
#define WIDTH_ALLOWANCE 1.00001

// Chinese, Japanese and Korean letters, their punctuation, and emoji.
static bool is_ideographic(uint32_t letter) {
  return (letter >= 0x2e80 && letter <= 0x9fff) || (letter >= 0xac00 && letter <= 0xd7af) ||
         (letter >= 0xf900 && letter <= 0xfaff) || (letter >= 0xff00 && letter <= 0xff60) ||
         (letter >= 0x1f300 && letter <= 0x3ffff);
}

static bool is_among(uint32_t letter, const uint_least32_t *letters) {
  while (*letters && *letters != letter) letters++;
  return *letters;
}

static bool may_break_between(uint32_t before, uint32_t after) {
  if (is_breaking_space(before)) return true;
  if (is_among(after, U",.!?:;)]}、。，．！？：；）」』】〉》ー…") || is_among(before, U"([{（「『【〈《"))
    return false;
  if (is_among(before, U"-‐–—")) return after < '0' || after > '9';
  return is_ideographic(before) || is_ideographic(after);
}

int line_break_after(const uint32_t *letters, const double *advances, int first, int count, double width) {
  double used = 0;
  for (int at = first + 1, last_break = 0; at < count; at++) {
    used += advances[at - 1];
    // A letter with no advance of its own belongs to the cluster before it.
    if (is_breaking_space(letters[at]) || advances[at] == 0) continue;
    if (may_break_between(letters[at - 1], letters[at])) last_break = at;
    if (used + advances[at] > width * WIDTH_ALLOWANCE) return last_break ? last_break : at;
  }
  return count;
}
