// Garbage is collected, and nothing else is, in each of the collector's modes.
#include "sandbox.h"

// It keeps replacing `count` old tables, and checks those that it finds. It also makes garbage that dies young.
static const char REPLACING[] = "local Keeper = Component {}\n"
                                "local function item(i) return { i, vec2(i, 0), 'item' .. i } end\n"
                                "function Keeper:awake()\n"
                                "  kept, weak = {}, setmetatable({}, { __mode = 'v' })\n"
                                "  for i = 1, %d do kept[i] = item(i) end\n"
                                "end\n"
                                "function Keeper:fixedUpdate()\n"
                                "  for _ = 1, #kept // 40 do\n"
                                "    local i = math.random(#kept)\n"
                                "    local old = kept[i]\n"
                                "    assert(old[1] == i and (old[2] * 2).x == 2 * i and old[3] == 'item' .. i)\n"
                                "    kept[i] = item(i)\n"
                                "  end\n"
                                "  weak[Time.tick] = {}\n"
                                "end\n"
                                "return Scene { GameObject { Keeper {} } }\n";

static void start_replacing(Sandbox *box, int count) {
  char text[sizeof REPLACING + 16];
  snprintf(text, sizeof text, REPLACING, count);
  sandbox_start(box, text);
}

static size_t peak_after(Sandbox *box, int ticks) {
  sandbox_step(box, ticks);
  return game_stats(box->game).script_peak_bytes;
}

static void assert_flat(Sandbox *box) {
  size_t settled = peak_after(box, 300);
  assert_in_range(peak_after(box, 300), settled, settled + settled / 10);
  sandbox_run(box, "for tick = 1, 300 do assert(weak[tick] == nil) end");
}

static bool is_in_mode(Sandbox *box, int mode) { return lua_gc(box->game->model.vm.main, mode, 0, 0, 0) == mode; }

SANDBOX_TEST(a_small_heap_stays_generational_and_flat) {
  start_replacing(box, 4000);
  assert_flat(box);
  assert_true(is_in_mode(box, LUA_GCGEN));
}

SANDBOX_TEST(a_large_heap_with_old_garbage_becomes_incremental_and_stays_flat) {
  start_replacing(box, 30000);
  assert_flat(box);
  assert_true(is_in_mode(box, LUA_GCINC));
}

SANDBOX_TEST(a_script_that_steps_the_collector_sees_cycles_end) {
  start_replacing(box, 4000);
  sandbox_step(box, 20);
  sandbox_run(box, "local steps = 0; repeat steps = steps + 1; assert(steps < 1e5) until collectgarbage 'step'");
  sandbox_step(box, 100);
  sandbox_run(box, "assert(collectgarbage 'generational' == 'incremental')");
  sandbox_step(box, 100);
  sandbox_run(box, "assert(collectgarbage 'incremental' == 'generational')");
}

SANDBOX_TEST(a_stopped_collector_frees_nothing_until_it_is_restarted) {
  start_replacing(box, 4000);
  sandbox_run(box, "collectgarbage 'stop'");
  sandbox_step(box, 100);
  sandbox_run(box, "for tick = 2, 99 do assert(weak[tick]) end; collectgarbage 'restart'");
  sandbox_step(box, 100);
  sandbox_run(box, "for tick = 2, 99 do assert(weak[tick] == nil) end");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      sandbox_test(a_small_heap_stays_generational_and_flat),
      sandbox_test(a_large_heap_with_old_garbage_becomes_incremental_and_stays_flat),
      sandbox_test(a_script_that_steps_the_collector_sees_cycles_end),
      sandbox_test(a_stopped_collector_frees_nothing_until_it_is_restarted),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
