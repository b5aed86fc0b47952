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

TEST(text_keeps_only_whole_printable_characters) {
  static const char typed[] = "a\r\n\x7f\xc0\x80\xed\xa0\x80\xf4\x90\x80\x80\U0001f600\xe2\x82";
  Input input = input_defaults();
  assert_int_equal(input_add_text(&input, typed, sizeof typed - 1), sizeof typed - 1);
  assert_string_equal(input.text, "a \U0001f600");
}

TEST(after_a_rewind_old_fingers_lift_and_held_ones_land) {
  Input earlier = input_defaults(), input = input_defaults();
  input_begin_touch(&earlier, 1);
  input_begin_touch(&earlier, 2);
  input_begin_touch(&input, 2);
  input_begin_touch(&input, 3);
  input_end_tick(&input);
  input_continue_from(&input, &earlier);
  const uint32_t ids[] = {2, 3, 1}, changes[] = {0, TOUCH_PRESSED, TOUCH_RELEASED};
  assert_int_equal(input_touch_count(&input), 3);
  for (int i = 0; i < 3; i++) assert_true(input.touches[i].id == ids[i] && input.touches[i].changes == changes[i]);
  input_end_tick(&input);
  assert_int_equal(input_touch_count(&input), 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_tap_between_ticks_is_seen_by_exactly_one),
      cmocka_unit_test(a_held_key_is_pressed_once_however_often_it_repeats),
      cmocka_unit_test(names_are_unique_and_match_the_usb_codes),
      cmocka_unit_test(text_keeps_only_whole_printable_characters),
      cmocka_unit_test(after_a_rewind_old_fingers_lift_and_held_ones_land),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
