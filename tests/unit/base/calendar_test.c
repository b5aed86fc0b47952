// The calendar, against the C library of a system that has every date.
#include <string.h>

#include "calendar.h"
#include "random.h"
#include "unit.h"

TEST(dates_and_their_texts_are_those_of_the_c_library) {
  const int64_t thousand_years = INT64_C(31557600000);
  Random random = random_seeded(1);
  for (int i = 0; i < 20000; i++) {
    int64_t seconds = (int64_t)random_up_to(&random, 9 * thousand_years) - thousand_years * 9 / 10, again;
    struct tm ours, theirs;
    assert_true(calendar_date_of(seconds, &ours));
    assert_non_null(gmtime_r(&(time_t){seconds}, &theirs));
    for (const char *letter = "aAbBcCdDeFgGhHIjmMnprRStTuUVwWxXyYz%"; *letter; letter++) {
      DateText text, expected;
      assert_true(calendar_format(&ours, *letter, &text));
      assert_true(strftime(expected.text, sizeof expected.text, (char[]){'%', *letter, 0}, &theirs) > 0);
      assert_string_equal(text.text, expected.text);
    }
    ours.tm_mon = theirs.tm_mon += (int)random_up_to(&random, 60) - 30;
    ours.tm_mday = theirs.tm_mday += (int)random_up_to(&random, 2000) - 1000;
    ours.tm_min = theirs.tm_min -= (int)random_up_to(&random, 5000);
    assert_true(calendar_seconds_of(&ours, &again));
    assert_int_equal(again, timegm(&theirs));
    assert_int_equal(ours.tm_yday, theirs.tm_yday);
  }
}

TEST(years_that_do_not_fit_and_unknown_letters_are_refused) {
  struct tm date;
  assert_false(calendar_date_of(INT64_MAX, &date));
  assert_false(calendar_date_of(INT64_MIN, &date));
  assert_true(calendar_date_of(0, &date));
  assert_false(calendar_format(&date, 'q', &(DateText){""}));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(dates_and_their_texts_are_those_of_the_c_library),
                                     cmocka_unit_test(years_that_do_not_fit_and_unknown_letters_are_refused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
