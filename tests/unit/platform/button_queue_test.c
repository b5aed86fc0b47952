#include "button_queue.h"
#include "unit.h"

static void tap(ButtonQueue *queue, int button) {
  button_queue_push(queue, button, true);
  button_queue_push(queue, button, false);
}

// Runs ticks until the queue is empty, and returns how many of them saw the button pressed.
static int count_presses(ButtonQueue *queue, Input *input, int button) {
  int presses = 0;
  do {
    button_queue_feed(queue, input, false);
    presses += input_pressed(input, button);
    input_end_tick(input);
  } while (queue->count > 0);
  return presses;
}

TEST(taps_in_one_frame_reach_a_tick_each) {
  ButtonQueue queue = {0};
  Input input = input_defaults();
  int space = input_button_named("space");
  for (int i = 0; i < 3; i++) tap(&queue, space);
  assert_int_equal(count_presses(&queue, &input, space), 3);
  assert_false(input_held(&input, space));
  assert_int_equal(count_presses(&queue, &input, space), 0);
  button_queue_free(&queue);
}

TEST(different_buttons_share_a_tick) {
  ButtonQueue queue = {0};
  Input input = input_defaults();
  tap(&queue, input_button_named("a"));
  tap(&queue, INPUT_MOUSE1);
  button_queue_feed(&queue, &input, false);
  assert_true(input_pressed(&input, input_button_named("a")) && input_pressed(&input, INPUT_MOUSE1));
  assert_int_equal(queue.count, 0);
  button_queue_free(&queue);
}

TEST(taps_do_not_pile_up_while_no_tick_runs) {
  ButtonQueue queue = {0};
  Input input = input_defaults();
  for (int i = 0; i < 5; i++) tap(&queue, INPUT_MOUSE1);
  button_queue_drain(&queue, &input);
  assert_int_equal(count_presses(&queue, &input, INPUT_MOUSE1), 1);
  button_queue_free(&queue);
}

TEST(text_keeps_its_order_with_the_keys_that_edit_it) {
  ButtonQueue queue = {0};
  Input input = input_defaults();
  int backspace = input_button_named("backspace");
  button_queue_push_text(&queue, "a\u00e9");
  tap(&queue, backspace);
  button_queue_push_text(&queue, "b");
  button_queue_feed(&queue, &input, true);
  assert_true(strcmp(input.text, "a\u00e9") == 0 && input_pressed(&input, backspace));
  input_end_tick(&input);
  button_queue_feed(&queue, &input, true);
  assert_true(strcmp(input.text, "b") == 0 && !input_pressed(&input, backspace));
  button_queue_free(&queue);
}

TEST(a_long_text_is_split_between_characters) {
  ButtonQueue queue = {0};
  Input input = input_defaults();
  for (int i = 0; i < 200; i++) button_queue_push_text(&queue, "\u00e9");
  button_queue_feed(&queue, &input, true);
  assert_int_equal(strlen(input.text), 254);
  input_end_tick(&input);
  button_queue_feed(&queue, &input, true);
  assert_int_equal(strlen(input.text), 146);
  button_queue_free(&queue);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(taps_in_one_frame_reach_a_tick_each),
      cmocka_unit_test(different_buttons_share_a_tick),
      cmocka_unit_test(taps_do_not_pile_up_while_no_tick_runs),
      cmocka_unit_test(text_keeps_its_order_with_the_keys_that_edit_it),
      cmocka_unit_test(a_long_text_is_split_between_characters),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
