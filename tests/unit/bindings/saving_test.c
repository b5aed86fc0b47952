// Which saves are applied, and what a failed one leaves behind.
#include <stdlib.h>

#include "heap.h"
#include "sandbox.h"

static void save_talker(Sandbox *box, const char *path, const char *word, const char *ending) {
  char *text =
      heap_format("local Talker = Component {}\nfunction Talker:fixedUpdate() io.write '%s' end\n%s", word, ending);
  sandbox_write(box, path, text);
  free(text);
}

static void start_talkers(Sandbox *box) {
  save_talker(box, "a.lua", "a1", "return Talker");
  save_talker(box, "b.lua", "b1\\n", "return Talker");
  sandbox_start(box, "return Scene { GameObject { require 'a' {}, require 'b' {} } }");
}

static void assert_says(Sandbox *box, const char *words) {
  sandbox_step(box, 1);
  assert_string_equal(sandbox_printed(box), words);
}

SANDBOX_TEST(only_new_text_is_a_save) {
  start_talkers(box);
  save_talker(box, "a.lua", "a1", "return Talker");
  assert_int_equal(game_reload(box->game), RELOAD_UNCHANGED);
  save_talker(box, "a.lua", "a2", "return Talker");
  assert_int_equal(game_reload(box->game), RELOAD_APPLIED);
  assert_says(box, "a2b1\n");
}

SANDBOX_TEST(a_failed_save_changes_nothing) {
  start_talkers(box);
  uint64_t hash = game_hash(box->game);
  save_talker(box, "a.lua", "a2", "Files.write('x', 'y') assert(Files.read 'x' == 'y') return Talker");
  save_talker(box, "b.lua", "b2\\n", "error 'boom'");
  assert_int_equal(game_reload(box->game), RELOAD_FAILED);
  assert_error(box, "b.lua", 3, "boom");
  assert_int_equal(game_hash(box->game), hash);
  assert_false(sandbox_has(box, "x"));
  assert_says(box, "a1b1\n");
  assert_int_equal(game_reload(box->game), RELOAD_UNCHANGED);

  save_talker(box, "b.lua", "b1\\n", "return Talker");
  assert_int_equal(game_reload(box->game), RELOAD_APPLIED);
  assert_null(game_error(box->game));
  assert_true(sandbox_has(box, "x"));
  assert_says(box, "a2b1\n");
}

SANDBOX_TEST(a_file_that_stops_returning_is_refused_every_time) {
  start_talkers(box);
  const char *endings[] = {"", "-- still nothing"};
  for (size_t index = 0; index < COUNT_OF(endings); index++) {
    save_talker(box, "a.lua", "a2", endings[index]);
    assert_int_equal(game_reload(box->game), RELOAD_FAILED);
    assert_error(box, "a.lua", 1, "no longer returns");
  }
  assert_says(box, "a1b1\n");
}

SANDBOX_TEST(a_broken_file_does_not_hold_back_a_later_save) {
  start_talkers(box);
  save_talker(box, "a.lua", "a2", "if then");
  assert_int_equal(game_reload(box->game), RELOAD_FAILED);
  save_talker(box, "b.lua", "b2\\n", "return Talker");
  assert_int_equal(game_reload(box->game), RELOAD_APPLIED);
  assert_says(box, "a1b2\n");
}

SANDBOX_TEST(a_save_waits_for_the_file_that_it_requires) {
  start_talkers(box);
  save_talker(box, "a.lua", "a2", "require 'new' return Talker");
  assert_int_equal(game_reload(box->game), RELOAD_FAILED);
  sandbox_write(box, "new.lua", "print 'once'");
  assert_int_equal(game_reload(box->game), RELOAD_APPLIED);
  assert_says(box, "once\na2b1\n");
}

SANDBOX_TEST(a_file_runs_again_after_those_that_it_requires) {
  sandbox_write(box, "outer.lua", "require 'inner'");
  sandbox_write(box, "inner.lua", "");
  sandbox_start(box, "require 'outer' return Scene {}");
  sandbox_write(box, "outer.lua", "require 'inner' print 'outer'");
  sandbox_write(box, "inner.lua", "print 'inner'");
  assert_int_equal(game_reload(box->game), RELOAD_APPLIED);
  assert_string_equal(sandbox_printed(box), "inner\nouter\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      sandbox_test(only_new_text_is_a_save),
      sandbox_test(a_failed_save_changes_nothing),
      sandbox_test(a_file_that_stops_returning_is_refused_every_time),
      sandbox_test(a_broken_file_does_not_hold_back_a_later_save),
      sandbox_test(a_save_waits_for_the_file_that_it_requires),
      sandbox_test(a_file_runs_again_after_those_that_it_requires),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
