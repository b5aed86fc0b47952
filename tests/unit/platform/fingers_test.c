#include "fingers.h"
#include "unit.h"

static void send(Fingers *fingers, WindowEvents *events, Uint32 type, SDL_TouchID screen, SDL_FingerID finger) {
  SDL_TouchFingerEvent touch = {type, .touchId = screen, .fingerId = finger, .x = 0.25f, .y = 0.5f};
  fingers_take_event(fingers, &touch, (Vec2){1000, SCREEN_HEIGHT}, events);
}

TEST(a_finger_has_its_own_id_from_landing_to_lifting) {
  static const struct {
    Uint32 type;
    SDL_FingerID system_id;
    uint32_t id;
  } steps[] = {{SDL_FINGERDOWN, 0, 1}, {SDL_FINGERDOWN, 9, 2}, {SDL_FINGERMOTION, 0, 1},
               {SDL_FINGERUP, 0, 1},   {SDL_FINGERDOWN, 0, 3}, {SDL_FINGERUP, 9, 2}};
  Fingers fingers = {0};
  WindowEvents events = {0};
  for (size_t i = 0; i < COUNT_OF(steps); i++) {
    send(&fingers, &events, steps[i].type, 1, steps[i].system_id);
    WindowEvent event = array_pop(events);
    assert_int_equal(event.finger, steps[i].id);
    assert_true(event.down == (steps[i].type != SDL_FINGERUP) && event.repeat == (steps[i].type == SDL_FINGERMOTION));
    assert_true(vec2_equal(event.pointer, (Vec2){250, 360}));
  }
  fingers_free(&fingers);
  array_free(HEAP, events);
}

TEST(the_mouse_and_a_finger_that_never_landed_are_ignored) {
  Fingers fingers = {0};
  WindowEvents events = {0};
  send(&fingers, &events, SDL_FINGERDOWN, SDL_MOUSE_TOUCHID, 0);
  send(&fingers, &events, SDL_FINGERUP, 1, 0);
  assert_int_equal(events.count + fingers.down.count, 0);
}

static int start_video(void **state) {
  (void)state;
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
  return SDL_Init(SDL_INIT_VIDEO);
}

static int stop_video(void **state) {
  (void)state;
  SDL_Quit();
  return 0;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_finger_has_its_own_id_from_landing_to_lifting),
      cmocka_unit_test(the_mouse_and_a_finger_that_never_landed_are_ignored),
  };
  return cmocka_run_group_tests(tests, start_video, stop_video);
}
