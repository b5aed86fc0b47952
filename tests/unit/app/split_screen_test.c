// The split-screen example, played with two of SDL's virtual joysticks.
#include "decoders.h"
#include "gamepads.h"
#include "session/session.h"
#include "unit.h"

typedef struct Couch {
  Project project;
  Session session;
  Gamepads pads;
  SDL_Joystick *sticks[2];
} Couch;

static void play(Couch *couch, int ticks) {
  for (int tick = 0; tick < ticks; tick++) {
    WindowEvents events = {0};
    for (SDL_Event event; SDL_PollEvent(&event);) gamepads_take_event(&couch->pads, &event, &events);
    array_each (event, events) button_queue_push(&couch->session.buttons, event->button, event->down);
    array_free(HEAP, events);
    couch->session.input.pads = gamepads_states(&couch->pads);
    session_tick(&couch->session);
    assert_int_equal(couch->session.state, SESSION_RUNNING);
  }
}

static int sit_down(void **state) {
  Couch *couch = *state = test_calloc(1, sizeof *couch);
  couch->project = (Project){.folder = "scripts/examples/split_screen", .scene = "main.lua"};
  SessionOptions options = {.game = game_defaults(), .tick_limit = INT64_MAX};
  options.game.decoders = platform_decoders();
  gamepads_start();
  for (int i = 0; i < 2; i++)
    couch->sticks[i] = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
  return couch->sticks[0] && couch->sticks[1] && session_open(&couch->session, &couch->project, options) ? 0 : -1;
}

static int leave(void **state) {
  Couch *couch = *state;
  session_close(&couch->session);
  gamepads_free(&couch->pads);
  test_free(couch);
  SDL_Quit();
  return 0;
}

// Each view follows its player.
static double view_x(Couch *couch, int player) {
  const DrawList *list = game_draw_list(couch->session.game);
  assert_int_equal(list->extra_views.count, 2);
  const DrawView *view = &list->extra_views.items[player];
  assert_true(view->viewport.min.x == 0.5 * player && view->viewport.max.x == 0.5 * (player + 1));
  return view->current.center.x;
}

static void check_that_only_one_moves(Couch *couch, int mover, int direction) {
  play(couch, 5);
  double before[2] = {view_x(couch, 0), view_x(couch, 1)};
  SDL_JoystickSetVirtualAxis(couch->sticks[mover], SDL_CONTROLLER_AXIS_LEFTX,
                             (Sint16)(direction * SDL_JOYSTICK_AXIS_MAX));
  play(couch, 60);
  assert_true((view_x(couch, mover) - before[mover]) * direction > 1);
  assert_true(fabs(view_x(couch, 1 - mover) - before[1 - mover]) < 0.01);
}

static void the_first_pad_moves_only_the_left_player(void **state) { check_that_only_one_moves(*state, 0, -1); }
static void the_second_pad_moves_only_the_right_player(void **state) { check_that_only_one_moves(*state, 1, 1); }

static void the_second_pad_keeps_its_player_when_the_first_is_unplugged(void **state) {
  play(*state, 1);
  assert_int_equal(SDL_JoystickDetachVirtual(0), 0);
  check_that_only_one_moves(*state, 1, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(the_first_pad_moves_only_the_left_player, sit_down, leave),
      cmocka_unit_test_setup_teardown(the_second_pad_moves_only_the_right_player, sit_down, leave),
      cmocka_unit_test_setup_teardown(the_second_pad_keeps_its_player_when_the_first_is_unplugged, sit_down, leave),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
