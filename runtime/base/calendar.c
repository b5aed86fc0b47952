#include "calendar.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "common.h"

enum { SECONDS_PER_DAY = 86400, DAYS_PER_400_YEARS = 146097, WEEKDAY_OF_DAY_0 = 4 };

static int64_t floor_divide(int64_t a, int64_t b) { return a / b - (a % b < 0); }
static int floor_modulo(int64_t a, int b) { return (int)(a % b + (a % b < 0 ? b : 0)); }
static int64_t leap_days_before(int64_t year) {
  return floor_divide(year - 1, 4) - floor_divide(year - 1, 100) + floor_divide(year - 1, 400);
}

// In days since 1970 began. The month counts from 0.
static int64_t first_day_of(int64_t year, int month) {
  static const int days_before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
  return (year - 1970) * 365 + leap_days_before(year + (month > 1)) - leap_days_before(1970) + days_before[month];
}

static int64_t year_of(int64_t day) {
  int64_t year = 1970 + floor_divide(day * 400, DAYS_PER_400_YEARS) + 1;
  while (first_day_of(year, 0) > day) year--;
  return year;
}

bool calendar_date_of(int64_t seconds, struct tm *date) {
  int64_t day = floor_divide(seconds, SECONDS_PER_DAY), year = year_of(day);
  if (year > INT_MAX || year - 1900 < INT_MIN) return false;
  int month = 11, time = floor_modulo(seconds, SECONDS_PER_DAY);
  while (first_day_of(year, month) > day) month--;
  *date = (struct tm){.tm_year = (int)(year - 1900),
                      .tm_mon = month,
                      .tm_mday = (int)(day - first_day_of(year, month)) + 1,
                      .tm_yday = (int)(day - first_day_of(year, 0)),
                      .tm_wday = floor_modulo(day + WEEKDAY_OF_DAY_0, 7),
                      .tm_hour = time / 3600,
                      .tm_min = time / 60 % 60,
                      .tm_sec = time % 60};
  return true;
}

bool calendar_seconds_of(struct tm *date, int64_t *seconds) {
  int64_t year = 1900 + (int64_t)date->tm_year + floor_divide(date->tm_mon, 12);
  int64_t day = first_day_of(year, floor_modulo(date->tm_mon, 12)) + date->tm_mday - 1;
  *seconds = ((day * 24 + date->tm_hour) * 60 + date->tm_min) * 60 + date->tm_sec;
  return calendar_date_of(*seconds, date);
}

static bool print_number(DateText *text, const char *format, int64_t number) {
  return snprintf(text->text, sizeof text->text, format, (long long)number) > 0;
}

static bool print_name(DateText *text, const char *name, bool is_short) {
  return snprintf(text->text, sizeof text->text, "%.*s", is_short ? 3 : (int)strlen(name), name) > 0;
}

// In the pattern, a letter stands for its conversion, and anything else for itself.
static bool print_pattern(DateText *text, const struct tm *date, const char *pattern) {
  *text = (DateText){""};
  for (; *pattern; pattern++) {
    DateText part = {{*pattern}};
    if (!strchr(" :/-", *pattern)) calendar_format(date, *pattern, &part);
    size_t used = strlen(text->text);
    memcpy(text->text + used, part.text, MIN(strlen(part.text), sizeof text->text - used - 1));
  }
  return true;
}

bool calendar_format(const struct tm *date, char letter, DateText *text) {
  static const char *const days[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
  static const char *const months[] = {"January", "February", "March",     "April",   "May",      "June",
                                       "July",    "August",   "September", "October", "November", "December"};
  int64_t year = 1900 + (int64_t)date->tm_year;
  int since_monday = (date->tm_wday + 6) % 7;
  // In ISO 8601, a week belongs to the year that its Thursday is in.
  int64_t thursday = first_day_of(year, 0) + date->tm_yday - since_monday + 3, week_year = year_of(thursday);
  switch (letter) {
  case 'a':
  case 'A': return print_name(text, days[date->tm_wday], letter == 'a');
  case 'b':
  case 'h':
  case 'B': return print_name(text, months[date->tm_mon], letter != 'B');
  case 'c': return print_pattern(text, date, "a b e T Y");
  case 'C': return print_number(text, "%lld", floor_divide(year, 100));
  case 'd': return print_number(text, "%02lld", date->tm_mday);
  case 'x':
  case 'D': return print_pattern(text, date, "m/d/y");
  case 'e': return print_number(text, "%2lld", date->tm_mday);
  case 'F': return print_pattern(text, date, "Y-m-d");
  case 'g': return print_number(text, "%02lld", floor_modulo(week_year, 100));
  case 'G': return print_number(text, "%lld", week_year);
  case 'H': return print_number(text, "%02lld", date->tm_hour);
  case 'I': return print_number(text, "%02lld", (date->tm_hour + 11) % 12 + 1);
  case 'j': return print_number(text, "%03lld", date->tm_yday + 1);
  case 'm': return print_number(text, "%02lld", date->tm_mon + 1);
  case 'M': return print_number(text, "%02lld", date->tm_min);
  case 'n': return print_name(text, "\n", false);
  case 'p': return print_name(text, date->tm_hour < 12 ? "AM" : "PM", false);
  case 'r': return print_pattern(text, date, "I:M:S p");
  case 'R': return print_pattern(text, date, "H:M");
  case 'S': return print_number(text, "%02lld", date->tm_sec);
  case 't': return print_name(text, "\t", false);
  case 'X':
  case 'T': return print_pattern(text, date, "H:M:S");
  case 'u': return print_number(text, "%lld", since_monday + 1);
  case 'U': return print_number(text, "%02lld", (date->tm_yday + 7 - date->tm_wday) / 7);
  case 'V': return print_number(text, "%02lld", (thursday - first_day_of(week_year, 0)) / 7 + 1);
  case 'w': return print_number(text, "%lld", date->tm_wday);
  case 'W': return print_number(text, "%02lld", (date->tm_yday + 7 - since_monday) / 7);
  case 'y': return print_number(text, "%02lld", floor_modulo(year, 100));
  case 'Y': return print_number(text, "%lld", year);
  case 'z': return print_name(text, "+0000", false);
  case 'Z': return print_name(text, "GMT", false);
  case '%': return print_name(text, "%", false);
  default: return false;
  }
}
