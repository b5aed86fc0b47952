// cmocka with the headers that it needs, and an assertion for doubles.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define assert_near(actual, expected, tolerance)                                                                       \
  do {                                                                                                                 \
    double got_ = (actual), wanted_ = (expected);                                                                      \
    if (!(fabs(got_ - wanted_) <= (tolerance)))                                                                        \
      fail_msg("%s is %.9g, expected %.9g within %g", #actual, got_, wanted_, (double)(tolerance));                    \
  } while (0)
