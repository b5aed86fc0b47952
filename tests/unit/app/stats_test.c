#include "session/stats.h"
#include "unit.h"

TEST(the_99th_percentile_leaves_out_the_slowest_hundredth) {
  RunStats stats = {0};
  assert_true(stats_p99_tick_ms(&stats) == 0);
  for (int i = 0; i < 990; i++) stats_add_tick_time(&stats, i % 2 ? 2 : 0);
  for (int i = 0; i < 10; i++) stats_add_tick_time(&stats, i ? 50 : 1e9);
  assert_true(stats_p99_tick_ms(&stats) >= 2 && stats_p99_tick_ms(&stats) <= 2.04);
  stats_add_tick_time(&stats, 30);
  assert_true(stats_p99_tick_ms(&stats) >= 30 && stats_p99_tick_ms(&stats) <= 30.6);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_99th_percentile_leaves_out_the_slowest_hundredth),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
