#include <stdlib.h>

#include "game_snapshot.h"
#include "heap.h"
#include "sandbox.h"

// A coroutine that is suspended in every tick, a closure's upvalue, a timer, garbage, and bodies that come and go.
static const char BUSY_GAME[] =
    "local Rain = Component { dropped = 0, hits = 0, order = '' }\n"
    "local Drop = Component {}\n"
    "function Drop:onCollisionEnter() local rain = Scene.getComponents(Rain)[1]; rain.hits = rain.hits + 1 end\n"
    "function Rain:start()\n"
    "  local drops, total = {}, 0\n"
    "  self:run(function()\n"
    "    for count = 1, math.huge do\n"
    "      drops[Scene.spawn(GameObject { position = { math.random() * 2, 2 }, Rigidbody2D {}, Drop {},\n"
    "        count % 2 == 0 and BoxCollider2D { size = { 0.4, 0.4 } } or CircleCollider2D { radius = 0.2 } })] = "
    "count\n"
    "      total = total + count\n"
    "      self.dropped, self.order = total, tostring {}\n"
    "      wait(0.05)\n"
    "    end\n"
    "  end)\n"
    "  self:every(0.4, function() local first = next(drops); first:destroy(); drops[first] = nil end)\n"
    "end\n"
    "return Scene { GameObject { BoxCollider2D { size = { 20, 1 } }, Rain {} } }\n";

SANDBOX_TEST(a_restored_game_runs_to_the_same_hash) {
  box->options.threads = 2;
  sandbox_start(box, BUSY_GAME);
  sandbox_step(box, 100);
  uint64_t at_undo = game_hash(box->game);
  GameUndoState undo = {0};
  assert_true(game_undo_state_take(box->game, &undo));
  sandbox_step(box, 200);
  uint64_t at_end = game_hash(box->game);
  assert_int_not_equal(at_end, at_undo);

  for (int again = 0; again < 2; again++) {
    game_undo_state_restore(box->game, &undo);
    assert_int_equal(game_hash(box->game), at_undo);
    sandbox_step(box, 200);
    assert_int_equal(game_hash(box->game), at_end);
  }
  game_undo_state_free(&undo);
}

SANDBOX_TEST(looking_at_a_game_does_not_change_it) {
  sandbox_start(box, BUSY_GAME);
  sandbox_step(box, 120);
  uint64_t unwatched = game_hash(box->game);

  sandbox_start(box, BUSY_GAME);
  for (int tick = 0; tick < 120; tick++) {
    sandbox_step(box, 1);
    game_hash(box->game);
    game_stats(box->game);
    game_draw_list(box->game);
    assert_int_equal(game_reload(box->game), RELOAD_UNCHANGED);
  }
  assert_int_equal(game_hash(box->game), unwatched);
}

static const char ORDERS[] = "local keys, order = {}, {}\n"
                             "for i = 1, 20 do keys['k' .. i], keys[{}], keys[function() return i end] = i, -i, 0 end\n"
                             "for name, f in pairs(string) do keys[f] = name end\n"
                             "for _, value in pairs(keys) do order[#order + 1] = value end\n"
                             "print(table.concat(order, ' '), keys, math.random(1000000), Noise.perlin(0.5))\n"
                             "return Scene {}";

// The first game stays alive, so the second has its arenas at other addresses.
SANDBOX_TEST(lua_gives_the_same_results_at_any_address) {
  sandbox_start(box, ORDERS);
  const char *printed = sandbox_printed(box);
  Game *first = box->game;
  box->game = NULL;
  sandbox_start(box, ORDERS);
  assert_string_equal(sandbox_printed(box), printed);

  box->options.seed = 1;
  sandbox_start(box, ORDERS);
  assert_string_not_equal(sandbox_printed(box), printed);
  game_destroy(first);
}

static const char COMPILING_GAME[] = "table.insert(package.searchers, function(name)\n"
                                     "  local path = './' .. name .. '.txt'\n"
                                     "  return load(io.open(path):read 'a':gsub('let', 'local'), '@' .. path), path\n"
                                     "end)\n"
                                     "return Scene { require 'counter' {} }";

static void save_counter(Sandbox *box, const char *lines_before, int step) {
  char *text = heap_format("%slet Counter = System { n = 0 }\n"
                           "function Counter:fixedUpdate() self.n = self.n + %d print(Counter, self.n) end\n"
                           "return Counter",
                           lines_before, step);
  (box->game ? sandbox_save : sandbox_write)(box, "counter.txt", text);
  free(text);
}

SANDBOX_TEST(going_back_undoes_the_save_of_a_compiled_file) {
  save_counter(box, "", 1);
  sandbox_start(box, COMPILING_GAME);
  sandbox_step(box, 1);
  SnapshotSeries series = {0};
  GameSnapshot *snapshot = game_snapshot_create(&series);
  assert_true(game_snapshot_take(box->game, snapshot));
  save_counter(box, "\r\n\r\n", 10);
  sandbox_step(box, 1);
  game_snapshot_restore(box->game, snapshot);
  sandbox_step(box, 1);
  save_counter(box, "\n", 100);
  sandbox_step(box, 1);
  assert_string_equal(sandbox_printed(box), "Counter\t1\nCounter\t11\nCounter\t2\nCounter\t102\n");
  game_snapshot_destroy(snapshot);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      sandbox_test(a_restored_game_runs_to_the_same_hash),
      sandbox_test(looking_at_a_game_does_not_change_it),
      sandbox_test(lua_gives_the_same_results_at_any_address),
      sandbox_test(going_back_undoes_the_save_of_a_compiled_file),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
