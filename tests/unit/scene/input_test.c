#include "input.h"
#include "unit.h"

TEST(a_tap_between_ticks_is_seen_by_exactly_one) {
  Input input = input_defaults();
  int space = input_button_named("space");
  input_set_button(&input, space, true);
  input_set_button(&input, space, false);
  assert_true(input_pressed(&input, space) && input_held(&input, space) && input_released(&input, space));
  input_end_tick(&input);
  assert_false(input_pressed(&input, space) || input_held(&input, space) || input_released(&input, space));
}

TEST(a_held_key_is_pressed_once_however_often_it_repeats) {
  Input input = input_defaults();
  input_set_button(&input, INPUT_MOUSE1, true);
  input_end_tick(&input);
  input_set_button(&input, INPUT_MOUSE1, true);
  assert_true(input_held(&input, INPUT_MOUSE1) && !input_pressed(&input, INPUT_MOUSE1));
  input_set_button(&input, INPUT_MOUSE1, false);
  assert_true(input_released(&input, INPUT_MOUSE1) && !input_held(&input, INPUT_MOUSE1));
}

TEST(names_are_unique_and_match_the_usb_codes) {
  for (int button = 0; button < INPUT_BUTTON_COUNT; button++) {
    if (input_button_name(button)) assert_int_equal(input_button_named(input_button_name(button)), button);
  }
  assert_int_equal(input_button_named("z"), 29);
  assert_int_equal(input_button_named("space"), 44);
  assert_int_equal(input_button_named("return"), 40);
  assert_int_equal(input_button_named("up"), 82);
  assert_int_equal(input_button_named("spcae"), -1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_tap_between_ticks_is_seen_by_exactly_one),
      cmocka_unit_test(a_held_key_is_pressed_once_however_often_it_repeats),
      cmocka_unit_test(names_are_unique_and_match_the_usb_codes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
