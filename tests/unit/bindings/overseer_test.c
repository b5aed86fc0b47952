#include <signal.h>

#include "common.h"
#include "unit.h"
#include "vm/overseer.h"

enum { LIMIT_MS = 10, WELL_PAST_MS = 20 * LIMIT_MS, PATIENCE_MS = 60000 };

static void note(void *context, Lateness lateness) { *(volatile sig_atomic_t *)context = (sig_atomic_t)lateness; }

static void spin_until_late(const volatile sig_atomic_t *lateness, double at_most_ms) {
  double end_ms = clock_ms() + at_most_ms;
  while (*lateness == ON_TIME && clock_ms() < end_ms) {
  }
}

static void only_unpaused_time_in_a_call_counts(void **state) {
  (void)state;
  sig_atomic_t lateness = ON_TIME;
  Overseer *overseer = overseer_create(LIMIT_MS, note, &lateness);
  spin_until_late(&lateness, WELL_PAST_MS);
  overseer_begin_call(overseer);
  overseer_pause(overseer, true);
  spin_until_late(&lateness, WELL_PAST_MS);
  assert_int_equal(lateness, ON_TIME);
  overseer_pause(overseer, false);
  spin_until_late(&lateness, PATIENCE_MS);
  assert_int_equal(lateness, OVERDUE);
  overseer_end_call(overseer);
  overseer_destroy(overseer);
}

static void making_objects_is_excused_but_saves_little_time_for_later(void **state) {
  (void)state;
  sig_atomic_t lateness = ON_TIME;
  Overseer *overseer = overseer_create(10 * LIMIT_MS, note, &lateness);
  overseer_begin_call(overseer);
  for (double end_ms = clock_ms() + 2 * WELL_PAST_MS; clock_ms() < end_ms; spin_until_late(&lateness, 0.001))
    overseer_note_object(overseer);
  assert_int_equal(lateness, ON_TIME);
  spin_until_late(&lateness, PATIENCE_MS / 10.0);
  assert_int_equal(lateness, OVERDUE);
  overseer_end_call(overseer);
  overseer_destroy(overseer);
}

static void a_limit_of_zero_is_none(void **state) {
  (void)state;
  sig_atomic_t lateness = ON_TIME;
  Overseer *overseer = overseer_create(0, note, &lateness);
  overseer_begin_call(overseer);
  spin_until_late(&lateness, WELL_PAST_MS);
  overseer_end_call(overseer);
  overseer_destroy(overseer);
  assert_int_equal(lateness, ON_TIME);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_unpaused_time_in_a_call_counts),
      cmocka_unit_test(making_objects_is_excused_but_saves_little_time_for_later),
      cmocka_unit_test(a_limit_of_zero_is_none),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
