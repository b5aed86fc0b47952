#include "tools/short_number.h"
#include "unit.h"

TEST(a_wide_cell_shows_the_exponent) {
  assert_string_equal(short_number(-5.012346e-5, SHORT_NUMBER_MAX_DIGITS).text, "-5.01235e-05");
  assert_string_equal(short_number(-0.0, SHORT_NUMBER_MAX_DIGITS).text, "0");
}

TEST(a_narrow_cell_rounds) {
  assert_string_equal(short_number(-5.012346e-5, 2).text, "0");
  assert_string_equal(short_number(-0.0271, 2).text, "-0.03");
  assert_string_equal(short_number(0.9999, 3).text, "1");
  assert_string_equal(short_number(-12.46, 3).text, "-12.5");
  assert_string_equal(short_number(2.6e9, 1).text, "3e+09");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_wide_cell_shows_the_exponent),
      cmocka_unit_test(a_narrow_cell_rounds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
