// Tweens across rewinds and reloads, and in the inspector.
#include "game_inspect.h"
#include "sandbox.h"

#define DOOR(body)                                                                                                     \
  "local Door = Component { open = 0 }\n"                                                                              \
  "function Door:start() " body " end\n"
#define SCENE "return Scene { GameObject { name = 'door', Door {} } }\n"
#define OPENING DOOR("self:tween(self, 1, { open = 6 }, { ease = 'outBack', onDone = 'done' })")

SANDBOX_TEST(a_tween_rewinds_with_the_time_scale) {
  sandbox_start(box, DOOR("self:tween(Time, 1, { scale = 0.1 }, { unscaled = true })"
                          "self:run(function() while wait(self:tween(self, 0.2, { open = math.random() })) do end end)")
                         SCENE);
  sandbox_step(box, 20);
  GameUndoState undo = {0};
  assert_true(game_undo_state_take(box->game, &undo));
  uint64_t hashes[2];
  for (int run = 0; run < 2; run++) {
    game_undo_state_restore(box->game, &undo);
    sandbox_step(box, 90);
    hashes[run] = game_hash(box->game);
  }
  assert_int_equal(hashes[0], hashes[1]);
  game_undo_state_free(&undo);
}

SANDBOX_TEST(a_tween_goes_on_through_a_reload_and_calls_the_new_method) {
  sandbox_start(box, OPENING "function Door:done() print('old') end\n" SCENE);
  sandbox_step(box, 30);
  sandbox_save(box, "main.lua", OPENING "function Door:done() print('new', self.open, Time.tick) end\n" SCENE);
  sandbox_step(box, 60);
  assert_string_equal(sandbox_printed(box), "new\t6\t61\n");
}

SANDBOX_TEST(a_reload_can_replace_a_field_called_tween_with_the_method) {
  sandbox_start(box, DOOR("self.tween = nil") SCENE);
  sandbox_step(box, 1);
  sandbox_save(box, "main.lua", DOOR("") "function Door:onReload() print(type(self:tween({}, 1, {}))) end\n" SCENE);
  assert_string_equal(sandbox_printed(box), "userdata\n");
}

SANDBOX_TEST(a_later_error_names_the_line_of_the_call) {
  sandbox_start(box, DOOR("self:tween(self, 1, { open = 6 }, { delay = 0.01 }) self.open = nil") SCENE);
  sandbox_step(box, 1);
  Input input = input_defaults();
  assert_int_equal(game_tick(box->game, &input), GAME_FAILED);
  assert_error(box, "main.lua", 2, "'open': cannot go from nil to a number");
}

SANDBOX_TEST(the_inspector_lists_what_is_running) {
  sandbox_start(box, OPENING "function Door:done() end\n"
                             "function Door:awake() self:every(2, 'done', { unscaled = true }) end\n" SCENE);
  sandbox_step(box, 31);
  InspectorModel model = {0};
  inspector_model_read(&model, box->game, (Subject){.object = object_with_serial(game_scene(box->game), 1)});
  const InspectorRow *every = &array_last(model.rows), *tween = every - 1;
  assert_string_equal(tween->label, ":tween #2");
  assert_string_equal(tween->text, "open: 0.50 s");
  assert_string_equal(every->text, "done: 1.50 s, unscaled");
  inspector_model_free(&model);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      sandbox_test(a_tween_rewinds_with_the_time_scale),
      sandbox_test(a_tween_goes_on_through_a_reload_and_calls_the_new_method),
      sandbox_test(a_reload_can_replace_a_field_called_tween_with_the_method),
      sandbox_test(a_later_error_names_the_line_of_the_call),
      sandbox_test(the_inspector_lists_what_is_running),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
