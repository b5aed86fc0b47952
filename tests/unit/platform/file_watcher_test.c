#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "file_watcher.h"
#include "heap.h"
#include "unit.h"

// Each test runs in a new folder, watching "a.lua", on a clock that only it moves.
typedef struct Fixture {
  char *folder;
  FileWatcher *watcher;
  double now_ms;
} Fixture;

static void save(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  assert_non_null(file);
  fputs(text, file);
  fclose(file);
}

static bool look(Fixture *fixture) {
  return file_watcher_poll(fixture->watcher, fixture->now_ms += FILE_WATCHER_INTERVAL_MS);
}

static void assert_reported_once(Fixture *fixture) {
  assert_false(look(fixture));
  assert_true(look(fixture));
  assert_false(look(fixture));
}

static int set_up(void **state) {
  Fixture *fixture = *state = heap_alloc(sizeof *fixture);
  fixture->folder = heap_format("/tmp/perigee-watcher-XXXXXX");
  if (!mkdtemp(fixture->folder) || chdir(fixture->folder) != 0) return -1;
  fixture->watcher = file_watcher_create(fixture->folder);
  file_watcher_add(fixture->watcher, "a.lua");
  return 0;
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  file_watcher_destroy(fixture->watcher);
  remove("a.lua");
  remove("b.lua");
  int status = rmdir(fixture->folder);
  free(fixture->folder);
  free(fixture);
  return status;
}

TEST(creating_writing_and_renaming_are_saves) {
  save("a.lua", "1");
  assert_reported_once(*state);
  save("a.lua", "22");
  assert_reported_once(*state);
  save("b.lua", "33");
  rename("b.lua", "a.lua");
  assert_reported_once(*state);
}

TEST(a_deletion_waits_for_the_new_file) {
  save("a.lua", "1");
  assert_reported_once(*state);
  remove("a.lua");
  for (int i = 0; i < 3; i++) assert_false(look(*state));
  save("a.lua", "1");
  assert_reported_once(*state);
}

TEST(files_saved_together_are_reported_together) {
  file_watcher_add(((Fixture *)*state)->watcher, "b.lua");
  save("a.lua", "1");
  assert_false(look(*state));
  save("b.lua", "1");
  assert_reported_once(*state);
}

TEST(a_link_is_followed) {
  assert_int_equal(symlink("b.lua", "a.lua"), 0);
  assert_false(look(*state));
  save("b.lua", "1");
  assert_reported_once(*state);
}

TEST(a_save_just_before_watching_begins_is_not_missed) {
  save("b.lua", "1");
  file_watcher_add(((Fixture *)*state)->watcher, "b.lua");
  assert_true(look(*state));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(creating_writing_and_renaming_are_saves, set_up, tear_down),
      cmocka_unit_test_setup_teardown(a_deletion_waits_for_the_new_file, set_up, tear_down),
      cmocka_unit_test_setup_teardown(files_saved_together_are_reported_together, set_up, tear_down),
      cmocka_unit_test_setup_teardown(a_link_is_followed, set_up, tear_down),
      cmocka_unit_test_setup_teardown(a_save_just_before_watching_begins_is_not_missed, set_up, tear_down),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
