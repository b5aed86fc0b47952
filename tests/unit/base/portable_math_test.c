#include "portable_math.h"

#include <float.h>

#include "random.h"
#include "unit.h"

enum { SAMPLES = 20000 };

// Where long double is no wider than double, the reference is itself up to an ulp out.
static const double ALLOWED_ULPS = LDBL_MANT_DIG > DBL_MANT_DIG ? 1 : 2;

static void assert_close(const char *name, double input, double actual, long double exact) {
  double rounded = (double)exact;
  if (isnan(rounded) ? isnan(actual) : actual == rounded && !signbit(actual) == !signbit(rounded)) return;
  double ulps = (double)(fabsl(actual - exact) / (nextafter(fabs(rounded), INFINITY) - fabs(rounded)));
  if (actual == rounded || !(ulps <= ALLOWED_ULPS)) fail_msg("%s(%a) is %a, expected %a", name, input, actual, rounded);
}

static void check_all(double x, double y) {
  assert_close("sin", x, portable_sin(x), sinl(x));
  assert_close("cos", x, portable_cos(x), cosl(x));
  assert_close("asin", x, portable_asin(x), asinl(x));
  assert_close("acos", x, portable_acos(x), acosl(x));
  assert_close("exp", x, portable_exp(x), expl(x));
  assert_close("log", x, portable_log(x), logl(x));
  assert_close("log2", x, portable_log_base(x, 2), log2l(x));
  assert_close("log10", x, portable_log_base(x, 10), log10l(x));
  assert_close("atan2", x, portable_atan2(x, y), atan2l(x, y));
  assert_close("pow", x, portable_pow(x, y), powl(x, y));
  assert_close("tan", x, portable_tan(x), tanl(x));
}

static double sample(Random *random, int exponent_range) {
  int exponent = (int)random_up_to(random, 2 * (uint64_t)exponent_range) - exponent_range;
  return ldexp(2 * random_fraction(random) - 1, exponent);
}

TEST(every_function_is_within_an_ulp) {
  Random random = random_seeded(1);
  const int exponent_ranges[] = {1, 8, 30, 1023};
  for (size_t range = 0; range < COUNT_OF(exponent_ranges); range++) {
    for (int index = 0; index < SAMPLES; index++) {
      double x = sample(&random, exponent_ranges[range]);
      check_all(x, sample(&random, exponent_ranges[range]));
    }
  }
}

TEST(angles_next_to_a_quarter_turn_keep_their_precision) {
  for (int quarters = 1; quarters < 2000000; quarters += 1 + quarters / 500) check_all(quarters * (PI / 2), 1);
}

TEST(special_values_behave_as_in_c) {
  const double values[] = {0, 0.5, 1, 2, 3, 710, 1e300, DBL_MAX, DBL_MIN, DBL_TRUE_MIN, INFINITY, NAN};
  for (size_t a = 0; a < COUNT_OF(values); a++)
    for (size_t b = 0; b < COUNT_OF(values); b++)
      for (int signs = 0; signs < 4; signs++)
        check_all(signs & 1 ? -values[a] : values[a], signs & 2 ? -values[b] : values[b]);
}

TEST(whole_powers_and_their_logarithms_are_exact) {
  for (int base = 2; base <= 100; base++) {
    int64_t power = 1;
    for (int exponent = 0; power < INT64_C(1) << 53; exponent++, power *= base) {
      assert_true(portable_pow(base, exponent) == (double)power);
      assert_true(portable_log_base((double)power, base) == exponent);
    }
  }
  for (int exponent = -1074; exponent <= 1023; exponent++) {
    assert_true(portable_pow(2, exponent) == ldexp(1, exponent));
    assert_true(portable_log_base(ldexp(1, exponent), 2) == exponent);
  }
  assert_true(portable_pow(10, -3) == 0.001);
}

TEST(random_integers_are_evenly_spread) {
  Random random = random_seeded(0);
  int pairs[6][6] = {0};
  for (int roll = 0; roll < 360000; roll++) {
    uint64_t first = random_up_to(&random, 5);
    pairs[first][random_up_to(&random, 5)]++;
  }
  for (int first = 0; first < 6; first++)
    for (int second = 0; second < 6; second++) assert_near(pairs[first][second], 10000, 400);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_function_is_within_an_ulp),
      cmocka_unit_test(angles_next_to_a_quarter_turn_keep_their_precision),
      cmocka_unit_test(special_values_behave_as_in_c),
      cmocka_unit_test(whole_powers_and_their_logarithms_are_exact),
      cmocka_unit_test(random_integers_are_evenly_spread),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
