// Console lines while the game is rewound.
#include "player.h"

enum { TICKS = 90, REWOUND = 30 };

static void start(Player *player) {
  player_write(player, "tuning.lua", "return { speed = 2, list = { 1, 2 } }");
  player_write(player, "unused.lua", "return {}");
  player_write(player, "data.txt", "saved");
  player_write(player, "main.lua",
               "local tuning, calls = require 'tuning', 0\n"
               "Hero = Component { sum = 0 }\n"
               "function count() calls = calls + 1 end\n"
               "function peek() return calls end\n"
               "squares = coroutine.wrap(function() for n = 1, 99 do coroutine.yield(n * n) end end)\n"
               "function Hero:start() self.timer = self:every(0.1, count) end\n"
               "function Hero:fixedUpdate() self.sum = self.sum + math.random() + collectgarbage 'count' end\n"
               "return Scene {\n"
               "  GameObject { name = 'hero', position = { 0, 3 }, Rigidbody2D {}, CircleCollider2D {}, Hero {} },\n"
               "  GameObject { name = 'floor', BoxCollider2D {}, GameObject { name = 'child' } },\n"
               "}");
  player_start(player);
  player_play(player, TICKS);
}

static EditStatus enter(Player *player, const char *line) {
  timeline_seek(player->timeline, REWOUND);
  return player_edit(player, (GameEdit){EDIT_CONSOLE, player_find(player, "hero"), .text = line});
}

PLAYER_TEST(a_line_that_changes_nothing_keeps_the_future) {
  static const char *const lines[] = {
      "1 + 1",
      "peek(), require('tuning').list",
      "selected, selected:getComponent(Hero), selected:getComponent(Rigidbody2D)",
      "Scene.find('floor').children[1].position, Scene.find('floor'):getComponent(BoxCollider2D)",
      "Time, Camera, Physics2D",
      "Physics2D.raycast(vec2(0, 9), vec2(0, -1), 20)",
      "Files.read 'data.txt'",
      "local t = {} for i = 1, 1e5 do t[i] = {} end return #t",
      "require('tuning').speed = 2",
  };
  start(player);
  uint64_t last = game_hash(player->session.game);
  for (size_t i = 0; i < COUNT_OF(lines); i++) {
    assert_int_equal(enter(player, lines[i]), EDIT_APPLIED);
    if (timeline_last(player->timeline) != TICKS) fail_msg("the future was dropped by %s", lines[i]);
  }
  assert_int_equal(enter(player, "print 'once' count() error 'undone'"), EDIT_REFUSED);
  assert_int_equal(enter(player, "print 'twice'"), EDIT_APPLIED);
  assert_string_equal(player_printed(player), "once\ntwice\n");
  while (session_in_past(&player->session)) session_replay_step(&player->session);
  assert_int_equal(timeline_now(player->timeline), TICKS);
  assert_true(game_hash(player->session.game) == last);
}

PLAYER_TEST(a_line_that_changes_anything_drops_the_future_and_runs_once) {
  static const char *const lines[] = {
      "global = 1",
      "count()",
      "squares()",
      "math.random()",
      "require('tuning').list[2] = 3",
      "require 'unused'",
      "selected:getComponent(Hero).timer:cancel()",
      "selected:getComponent(Hero).owner = selected",
      "selected:getComponent(Rigidbody2D):addForce(1, 0)",
      "Scene.find('floor').name = 'ground'",
      "Scene.restart()",
      "print 'wrote' Files.append('log.txt', 'x')",
  };
  start(player);
  for (size_t i = 0; i < COUNT_OF(lines); i++) {
    assert_int_equal(enter(player, lines[i]), EDIT_APPLIED);
    if (timeline_last(player->timeline) != REWOUND) fail_msg("the future was kept by %s", lines[i]);
    player_play(player, 2);
  }
  assert_string_equal(player_printed(player), "wrote\n");
  assert_int_equal(player_file_size(player, "log.txt"), 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      player_test(a_line_that_changes_nothing_keeps_the_future),
      player_test(a_line_that_changes_anything_drops_the_future_and_runs_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
