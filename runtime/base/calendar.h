// Dates in UTC, in the proleptic Gregorian calendar. The C libraries of other systems refuse dates before 1970 or after
// 3000, and format them differently, which would change a game that reads them.
#pragma once

#include <time.h>

#include "common.h"

// Seconds since 1970 began. Like mktime, it brings the date's fields into their usual ranges. Returns false if the year
// does not fit.
bool calendar_seconds_of(struct tm *date, int64_t *seconds);
bool calendar_date_of(int64_t seconds, struct tm *date);

typedef struct DateText {
  char text[48];
} DateText;

// What strftime gives for `%` and that letter in the "C" locale. Returns false for a letter that C99 does not have.
bool calendar_format(const struct tm *date, char letter, DateText *text);
