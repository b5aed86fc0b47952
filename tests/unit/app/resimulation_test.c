// Editing the past: a marked range is run again after a save or a new value.
#include "player.h"

// Each object with it moves right by `speed` in every tick in which D is held.
static void write_mover(Player *player, int speed, const char *more) {
  player_write(
      player, "mover.lua",
      "local Mover = Component { speed = %d, n = 0 }\n"
      "function Mover:fixedUpdate()\n"
      "  self.n = self.n + 1\n"
      "  local object = self.gameObject\n"
      "  if Input.held 'd' then object.position = object.position + vec2(self.speed, 0) end\n"
      "  if self.n == 12 and object.name == 'hero' then Scene.spawn(GameObject { name = 'late', Mover {} }) end\n"
      "  %s\n"
      "end\n"
      "return Mover",
      speed, more);
}

// D is held in ticks 11 to 15 of 30, and the range runs from 10 to 20.
static const TickRange *mark(Player *player) {
  write_mover(player, 1, "");
  player_write(player, "main.lua", "return Scene { GameObject { name = 'hero', require 'mover' {} } }");
  player_start(player);
  player_play(player, 10);
  player_key(player, "d", true);
  player_play(player, 5);
  player_key(player, "d", false);
  player_play(player, 15);
  timeline_mark_range(player->timeline, 20, 10);
  timeline_follow(player->timeline, player_find(player, "hero"));
  return timeline_range(player->timeline);
}

static EditStatus set_speed(Player *player, const char *name, const char *value) {
  return player_edit(player, (GameEdit){EDIT_SET, player_find(player, name), .field = "speed", .text = value});
}

static void assert_trail(const Trail *trail, double speed) {
  assert_int_equal(trail->first_tick, 10);
  assert_int_equal(trail->points.count, 11);
  for (int i = 0; i <= 10; i++) assert_near(trail->points.items[i].x, speed * MIN(i, 5), 0);
}

PLAYER_TEST(marking_gives_a_trail_and_changes_nothing) {
  const TickRange *range = mark(player);
  assert_trail(&range->trail, 1);
  assert_int_equal(range->old_trail.points.count, 0);
  assert_int_equal(timeline_now(player->timeline), 30);
}

PLAYER_TEST(a_save_runs_it_again_with_the_same_input_and_in_silence) {
  const TickRange *range = mark(player);
  timeline_seek(player->timeline, 13);
  for (int speed = 2; speed <= 3; speed++) {
    write_mover(player, speed, "print 'noise' Files.write('log', 'x')");
    player_save(player);
    assert_trail(&range->trail, speed);
    assert_trail(&range->old_trail, 1);
    assert_int_equal(timeline_now(player->timeline), 13);
    assert_int_equal(timeline_last(player->timeline), 20);
  }
  assert_string_equal(player_printed(player), "");
  assert_int_equal(player_file_size(player, "log"), -1);
}

PLAYER_TEST(a_newer_value_replaces_the_older) {
  const TickRange *range = mark(player);
  assert_int_equal(set_speed(player, "hero", "4"), EDIT_APPLIED);
  int steps = player->session.journal->length;
  assert_int_equal(set_speed(player, "hero", "6"), EDIT_APPLIED);
  assert_trail(&range->trail, 6);
  assert_trail(&range->old_trail, 1);
  assert_int_equal(player->session.journal->length, steps);

  uint64_t end = game_hash(player->session.game);
  keyframes_drop_after(&player->timeline->keyframes, 1);
  timeline_seek(player->timeline, 0);
  keyframes_drop_after(&player->timeline->keyframes, 1);
  timeline_seek(player->timeline, 20);
  assert_int_equal(game_hash(player->session.game), end);
}

PLAYER_TEST(it_replaces_a_value_that_was_set_within_the_range_too) {
  mark(player);
  timeline_seek(player->timeline, 10);
  timeline_resume(player->timeline);
  player_key(player, "d", true);
  player_play(player, 2);
  set_speed(player, "hero", "9");
  player_play(player, 3);
  player_key(player, "d", false);
  player_play(player, 5);
  timeline_mark_range(player->timeline, 10, 20);
  timeline_follow(player->timeline, player_find(player, "hero"));
  set_speed(player, "hero", "2");
  assert_trail(&timeline_range(player->timeline)->trail, 2);
}

PLAYER_TEST(a_3d_object_has_a_trail_and_ignores_a_2d_drag) {
  player_write(
      player, "main.lua",
      "return Scene { GameObject3D { name = 'ball', Rigidbody3D { velocity = { 0, 0, 60 }, gravityScale = 0 } } }");
  player_start(player);
  int64_t ball = player_find(player, "ball");
  assert_int_equal(player_edit(player, (GameEdit){EDIT_DRAG, ball, .target = {9, 9, 0}, .at_once = true}),
                   EDIT_APPLIED);
  player_play(player, 10);
  timeline_mark_range(player->timeline, 2, 6);
  timeline_follow(player->timeline, ball);
  const Trail *trail = &timeline_range(player->timeline)->trail;
  assert_true(trail->is_3d);
  assert_int_equal(trail->points.count, 5);
  for (int i = 0; i < 5; i++) assert_near(vec3_distance(trail->points.items[i], (Vec3){0, 0, 2 + i}), 0, 1e-5);
}

PLAYER_TEST(a_refused_value_loses_nothing) {
  const TickRange *range = mark(player);
  assert_int_equal(set_speed(player, "hero", "'fast'"), EDIT_REFUSED);
  assert_int_equal(timeline_last(player->timeline), 30);
  assert_trail(&range->trail, 1);
}

PLAYER_TEST(a_value_outlasts_saves_and_a_failed_save_keeps_the_last_good_code) {
  const TickRange *range = mark(player);
  set_speed(player, "hero", "4");
  write_mover(player, 1, "if self.n == 11 then self.speed = self.speed * 2 end");
  player_save(player);
  assert_near(array_last(range->trail.points).x, 4 + 4 * 8, 0);
  write_mover(player, 1, "(");
  player_save(player);
  assert_non_null(game_error(player->session.game));
  assert_near(array_last(range->trail.points).x, 4 + 4 * 8, 0);
}

PLAYER_TEST(a_value_waits_for_an_object_that_the_range_creates) {
  const TickRange *range = mark(player);
  timeline_follow(player->timeline, player_find(player, "late"));
  assert_int_equal(set_speed(player, "late", "10"), EDIT_APPLIED);
  assert_int_equal(range->trail.first_tick, 12);
  assert_near(array_last(range->old_trail.points).x, 3, 0);
  assert_near(array_last(range->trail.points).x, 30, 0);
}

PLAYER_TEST(an_error_or_a_quit_ends_one_run_and_not_the_range) {
  const TickRange *range = mark(player);
  write_mover(player, 1, "assert(self.n ~= 14)");
  player_save(player);
  assert_true(session_is_stopped(&player->session));
  assert_int_equal(timeline_now(player->timeline), 14);
  write_mover(player, 1, "if self.n == 14 then Scene.quit() end");
  player_save(player);
  assert_false(session_finished(&player->session));
  write_mover(player, 2, "");
  player_save(player);
  assert_trail(&range->trail, 2);
}

PLAYER_TEST(it_loops_with_the_input_that_it_had) {
  mark(player);
  set_speed(player, "hero", "4");
  uint64_t end = game_hash(player->session.game);
  timeline_set_looping(player->timeline, true);
  player_key(player, "d", true);
  for (int tick = 0; tick < 30; tick++) {
    player_play(player, 1);
    assert_int_equal(timeline_now(player->timeline), 11 + tick % 10);
  }
  assert_int_equal(game_hash(player->session.game), end);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      player_test(marking_gives_a_trail_and_changes_nothing),
      player_test(a_save_runs_it_again_with_the_same_input_and_in_silence),
      player_test(a_newer_value_replaces_the_older),
      player_test(it_replaces_a_value_that_was_set_within_the_range_too),
      player_test(a_3d_object_has_a_trail_and_ignores_a_2d_drag),
      player_test(a_refused_value_loses_nothing),
      player_test(a_value_outlasts_saves_and_a_failed_save_keeps_the_last_good_code),
      player_test(a_value_waits_for_an_object_that_the_range_creates),
      player_test(an_error_or_a_quit_ends_one_run_and_not_the_range),
      player_test(it_loops_with_the_input_that_it_had),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
