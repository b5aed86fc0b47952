#include "geometry3.h"
#include "unit.h"

TEST(a_rotation_vector_gives_the_rotation_about_its_axis_to_within_rounding) {
  const Vec3 axis = {2.0 / 7, -3.0 / 7, 6.0 / 7};
  for (int step = 0; step <= 1000; step++) {
    double angle = step / 1000.0;
    Quat found = quat_from_vector(vec3_scale(axis, angle)), expected = quat_around(axis, angle);
    assert_true(vec3_distance(quat_vector(found), quat_vector(expected)) < 4e-16);
    assert_true(fabs(found.w - expected.w) < 4e-16);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_rotation_vector_gives_the_rotation_about_its_axis_to_within_rounding)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
