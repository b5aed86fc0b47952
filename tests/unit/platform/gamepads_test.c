// Real SDL events, from its virtual joysticks.
#include "gamepads.h"
#include "unit.h"

typedef struct Bench {
  Gamepads pads;
  Input input;
} Bench;

// Starts a tick that sees everything since the one before.
static void next_tick(Bench *bench) {
  input_end_tick(&bench->input);
  WindowEvents events = {0};
  for (SDL_Event event; SDL_PollEvent(&event);) gamepads_take_event(&bench->pads, &event, &events);
  array_each (event, events) input_set_button(&bench->input, event->button, event->down);
  bench->input.pads = gamepads_states(&bench->pads);
  array_free(HEAP, events);
}

static void move(SDL_Joystick *pad, SDL_GameControllerAxis axis, double value) {
  SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)(value * SDL_JOYSTICK_AXIS_MAX));
}

// A joystick's trigger rests at one end of its axis.
static void pull(SDL_Joystick *pad, SDL_GameControllerAxis trigger, double value) { move(pad, trigger, 2 * value - 1); }

static SDL_Joystick *plug(Bench *bench) {
  SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
      SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
  assert_non_null(pad);
  pull(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0);
  pull(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
  next_tick(bench);
  return pad;
}

static int open_bench(void **state) {
  Bench *bench = *state = test_calloc(1, sizeof *bench);
  gamepads_start();
  return SDL_WasInit(SDL_INIT_GAMECONTROLLER) ? 0 : -1;
}

static int close_bench(void **state) {
  gamepads_free(&((Bench *)*state)->pads);
  test_free(*state);
  SDL_Quit();
  return 0;
}

static bool held(const Bench *bench, const char *name) { return input_held(&bench->input, input_button_named(name)); }
static double value(const Bench *bench, PadAxis axis) { return pad_axes_get(&bench->input.pads.axes[ANY_PAD], axis); }

static void buttons_have_sdls_names(void **state) {
  Bench *bench = *state;
  SDL_Joystick *pad = plug(bench);
  for (int button = 0; button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT; button++) {
    char name[32];
    SDL_snprintf(name, sizeof name, "pad.%s", SDL_GameControllerGetStringForButton(button));
    assert_false(held(bench, name));
    SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
    next_tick(bench);
    assert_true(input_pressed(&bench->input, input_button_named(name)));
  }
}

static void a_tap_between_ticks_is_seen_once(void **state) {
  Bench *bench = *state;
  SDL_Joystick *pad = plug(bench);
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
  SDL_JoystickUpdate();
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_RELEASED);
  next_tick(bench);
  assert_true(held(bench, "pad.a"));
  next_tick(bench);
  assert_false(held(bench, "pad.a"));
}

static void a_stick_has_y_up_and_a_round_dead_zone(void **state) {
  static const struct {
    Vec2 raw, seen;
  } pushes[] = {{{1, 0}, {1, 0}},       {{0, -1}, {0, 1}},           {{0.13, 0.13}, {0, 0}},
                {{-0.6, 0}, {-0.5, 0}}, {{0.36, 0.48}, {0.3, -0.4}}, {{1, 1}, {0.707, -0.707}}};
  Bench *bench = *state;
  SDL_Joystick *pad = plug(bench);
  for (size_t i = 0; i < COUNT_OF(pushes); i++) {
    move(pad, SDL_CONTROLLER_AXIS_RIGHTX, pushes[i].raw.x);
    move(pad, SDL_CONTROLLER_AXIS_RIGHTY, pushes[i].raw.y);
    next_tick(bench);
    assert_true(value(bench, PAD_RIGHT_X) == pushes[i].seen.x && value(bench, PAD_RIGHT_Y) == pushes[i].seen.y);
    assert_true(value(bench, PAD_LEFT_X) == 0);
  }
}

static void a_trigger_is_also_a_steady_button(void **state) {
  static const struct {
    double pull;
    bool held;
  } pulls[] = {{0.45, false}, {0.55, true}, {0.45, true}, {0.3, false}, {1, true}};
  Bench *bench = *state;
  SDL_Joystick *pad = plug(bench);
  for (size_t i = 0; i < COUNT_OF(pulls); i++) {
    pull(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, pulls[i].pull);
    next_tick(bench);
    assert_int_equal(held(bench, "pad.righttrigger"), pulls[i].held);
  }
  assert_true(value(bench, PAD_RIGHT_TRIGGER) == 1 && value(bench, PAD_LEFT_TRIGGER) == 0);
}

static void unplugging_releases_what_no_other_pad_holds(void **state) {
  Bench *bench = *state;
  SDL_Joystick *staying = plug(bench), *leaving = plug(bench);
  SDL_JoystickSetVirtualButton(staying, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
  SDL_JoystickSetVirtualButton(leaving, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
  SDL_JoystickSetVirtualButton(leaving, SDL_CONTROLLER_BUTTON_B, SDL_PRESSED);
  move(staying, SDL_CONTROLLER_AXIS_LEFTX, 0.6);
  move(leaving, SDL_CONTROLLER_AXIS_LEFTX, -1);
  next_tick(bench);
  assert_true(held(bench, "pad.b") && value(bench, PAD_LEFT_X) == -1);
  assert_int_equal(SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1), 0);
  next_tick(bench);
  assert_true(input_released(&bench->input, input_button_named("pad.b")));
  assert_true(held(bench, "pad.a") && !input_released(&bench->input, INPUT_PAD_A));
  assert_true(value(bench, PAD_LEFT_X) == 0.5);
  SDL_JoystickSetVirtualButton(plug(bench), SDL_CONTROLLER_BUTTON_B, SDL_PRESSED);
  next_tick(bench);
  assert_true(held(bench, "pad.b"));
}

static void tap_a(Bench *bench, SDL_Joystick *pad) {
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
  SDL_JoystickUpdate();
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_RELEASED);
  next_tick(bench);
}

// A bit for each pad that sees a tap on this one.
static uint32_t seen_as(Bench *bench, SDL_Joystick *pad) {
  tap_a(bench, pad);
  uint32_t pads = 0;
  for (int number = 0; number < PAD_COUNT; number++)
    pads |= (uint32_t)input_pressed(&bench->input, input_pad_button(number, INPUT_PAD_A)) << number;
  return pads;
}

static void a_pad_keeps_its_player_and_a_new_one_takes_the_lowest(void **state) {
  Bench *bench = *state;
  SDL_Joystick *first = plug(bench), *second = plug(bench);
  assert_int_equal(seen_as(bench, first), 1 | 1 << 1);
  assert_int_equal(SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 2), 0);
  move(second, SDL_CONTROLLER_AXIS_LEFTX, 0.6);
  assert_int_equal(seen_as(bench, second), 1 | 1 << 2);
  assert_true(held(bench, "pad2.a") && pad_axes_get(&bench->input.pads.axes[2], PAD_LEFT_X) == 0.5);
  assert_int_equal(bench->input.pads.connected, 1 | 1 << 2);
  const uint32_t later[] = {1 | 1 << 1, 1 | 1 << 3, 1 | 1 << 4, 1};
  for (size_t i = 0; i < COUNT_OF(later); i++) assert_int_equal(seen_as(bench, plug(bench)), later[i]);
  assert_true(pad_axes_get(&bench->input.pads.axes[1], PAD_LEFT_X) == 0);
}

static int note_speed(void *speed, Uint16 low, Uint16 high) {
  *(int *)speed = (low + high) / 2;
  return 0;
}

static void a_rumble_reaches_its_player_or_everyone(void **state) {
  Bench *bench = *state;
  static int speeds[2];
  for (int i = 0; i < 2; i++) {
    SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        SDL_VIRTUAL_JOYSTICK_DESC_VERSION, SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
        SDL_CONTROLLER_BUTTON_MAX, .userdata = &speeds[i], .Rumble = note_speed});
    next_tick(bench);
  }
  gamepads_rumble(&bench->pads, (Rumble){2, 1, 60});
  assert_true(speeds[0] == 0 && speeds[1] == UINT16_MAX);
  gamepads_rumble(&bench->pads, (Rumble){ANY_PAD, 0.2, 60});
  assert_true(speeds[0] == UINT16_MAX / 5 && speeds[1] == UINT16_MAX / 5);
  gamepads_rumble(&bench->pads, (Rumble){1, 1, 0});
  assert_true(speeds[0] == 0 && speeds[1] == UINT16_MAX / 5);
}

#define bench_test(name) cmocka_unit_test_setup_teardown(name, open_bench, close_bench)

int main(void) {
  const struct CMUnitTest tests[] = {
      bench_test(buttons_have_sdls_names),
      bench_test(a_tap_between_ticks_is_seen_once),
      bench_test(a_stick_has_y_up_and_a_round_dead_zone),
      bench_test(a_trigger_is_also_a_steady_button),
      bench_test(unplugging_releases_what_no_other_pad_holds),
      bench_test(a_pad_keeps_its_player_and_a_new_one_takes_the_lowest),
      bench_test(a_rumble_reaches_its_player_or_everyone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
