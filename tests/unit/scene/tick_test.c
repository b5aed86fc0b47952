#include "stage.h"

enum { BOTH = REPORT_ENTER | REPORT_EXIT };

static ObjectId spawn_resting_crate(Stage *stage) { return spawn_crate(stage, NO_OBJECT, (Vec2){0, 0.499}, NULL); }

static void destroy_first_object_late(Stage *stage, TickPhase phase) {
  if (phase == TICK_LATE_UPDATE) object_destroy(stage->scene, object_next_created(stage->scene, NO_OBJECT));
}

SCENE_TEST(a_tick_runs_in_the_documented_order) {
  add_script(stage, spawn_resting_crate(stage), 'c', BOTH);
  spawn_floor(stage);
  stage->log_phases = true;
  stage->on_phase = destroy_first_object_late;
  run_ticks(stage, 1);
  assert_logged(stage, "S. T. E. F. c+ L. c- cx D. U.");
}

SCENE_TEST(time_counts_steps_and_stands_still_while_paused) {
  ComponentId time = singleton_id(stage->scene, &time_type);
  ObjectId crate = spawn_resting_crate(stage);
  run_ticks(stage, 61);
  assert_near(look(stage, time, "tick").number, 61, 0);
  assert_near(look(stage, time, "now").number, 1, 0);
  Vec2 before = get(stage, crate, "position").vector;
  edit(stage, time, "paused", BOOLEAN(true));
  stage->log_phases = true;
  run_ticks(stage, 2);
  assert_logged(stage, "S. T. E. L. D. U. S. T. E. L. D. U.");
  assert_at(get(stage, crate, "position").vector, before.x, before.y, 0);
  edit(stage, time, "paused", BOOLEAN(false));
  edit(stage, singleton_id(stage->scene, &scene_settings_type), "tickRate", NUMBER(10));
  run_ticks(stage, 11);
  assert_near(scene_time(stage->scene).now, 2 + 1.0 / 60, 1e-12);
}

SCENE_TEST(each_side_sees_the_hit_its_own_way) {
  turn_gravity_off(stage);
  ObjectId ground = spawn_floor(stage);
  ObjectId crate = spawn_crate(stage, NO_OBJECT, (Vec2){0, 1.03}, KEYS({"velocity", VECTOR(0, -5)}));
  add_script(stage, ground, 'f', REPORT_ENTER);
  add_script(stage, crate, 'c', REPORT_ENTER);
  run_ticks(stage, 20);
  Hit from_above = stage->last_hit['c'], from_below = stage->last_hit['f'];
  assert_same(from_above.other, ground);
  assert_true(id_is_none(from_above.body));
  assert_same(from_below.body, component_first(stage->scene, crate));
  assert_same(from_above.own_collider, from_below.collider);
  assert_at(vec3_xy(from_above.normal), 0, 1, 1e-6);
  assert_at(vec3_xy(from_below.normal), 0, -1, 1e-6);
  assert_at(vec3_xy(from_above.relative_velocity), 0, 5, 1e-3);
  assert_at(vec3_xy(from_below.relative_velocity), 0, -5, 1e-3);
}

static void destroy_both(Stage *stage, ComponentId script, const Hit *hit) {
  object_destroy(stage->scene, hit->other);
  object_destroy(stage->scene, component_object(stage->scene, script));
}

SCENE_TEST(the_other_side_hears_an_enter_even_if_destroyed_by_it) {
  add_script(stage, spawn_floor(stage), 'f', BOTH);
  add_script(stage, spawn_resting_crate(stage), 'c', BOTH);
  add_script(stage, spawn_crate(stage, NO_OBJECT, (Vec2){5, 0.499}, NULL), 'd', BOTH);
  stage->on_hit = destroy_both;
  run_ticks(stage, 2);
  const char *words[] = {"f+", "c+", "f-", "c-", "fx", "cx"};
  for (size_t i = 0; i < COUNT_OF(words); i++) assert_non_null(strstr(stage->log, words[i]));
  assert_int_equal(strlen(stage->log), 3 * COUNT_OF(words) - 1);
  assert_true(strstr(stage->log, "c-") < strstr(stage->log, "fx"));
}

SCENE_TEST(an_exit_goes_to_whoever_heard_the_enter) {
  spawn_floor(stage);
  ObjectId cart = spawn(stage, NO_OBJECT, AT(0, 0.499));
  add(stage, cart, &rigidbody_type, NULL);
  ObjectId wheel = spawn(stage, cart, NULL), stranger = spawn(stage, NO_OBJECT, AT(0, 0.499));
  add(stage, stranger, &rigidbody_type, NULL);
  add(stage, wheel, &box_collider_type, NULL);
  ComponentId disabled = add_script(stage, wheel, 'w', BOTH);
  add_script(stage, cart, 'c', BOTH);
  add_script(stage, stranger, 's', BOTH);
  run_ticks(stage, 1);
  assert_logged(stage, "w+ c+");
  add_script(stage, wheel, 'n', BOTH);
  edit(stage, disabled, "enabled", BOOLEAN(false));
  set(stage, wheel, "parent", OBJECT(stranger));
  run_ticks(stage, 5);
  assert_logged(stage, "");
  set(stage, wheel, "active", BOOLEAN(false));
  run_ticks(stage, 1);
  assert_logged(stage, "w- c-");
}

SCENE_TEST(a_script_destroyed_during_a_touch_gets_its_exit_first) {
  spawn_floor(stage);
  ObjectId crate = spawn_resting_crate(stage);
  ComponentId script = add_script(stage, crate, 'c', REPORT_EXIT);
  run_ticks(stage, 120);
  assert_logged(stage, "");
  component_destroy(stage->scene, script);
  run_ticks(stage, 1);
  object_destroy(stage->scene, crate);
  run_ticks(stage, 1);
  assert_logged(stage, "c- cx");
}

SCENE_TEST(stays_reach_only_running_scripts) {
  spawn_floor(stage);
  ObjectId crate = spawn_resting_crate(stage);
  ComponentId script = add_script(stage, crate, 'c', REPORT_ENTER | REPORT_STAY);
  run_ticks(stage, 3);
  edit(stage, script, "enabled", BOOLEAN(false));
  run_ticks(stage, 2);
  assert_logged(stage, "c+ c= c=");
}

SCENE_TEST(a_script_is_toggled_only_by_a_net_change_or_its_end) {
  ObjectId parent = spawn(stage, NO_OBJECT, NULL);
  ComponentId script = add_script(stage, spawn(stage, parent, NULL), 's', 0), toggled;
  set(stage, parent, "active", BOOLEAN(false));
  set(stage, parent, "active", BOOLEAN(true));
  assert_false(script_next_toggled(stage->scene, &toggled));
  set(stage, parent, "active", BOOLEAN(false));
  assert_true(script_next_toggled(stage->scene, &toggled));
  assert_same(toggled, script);
  object_destroy(stage->scene, parent);
  assert_true(script_next_toggled(stage->scene, &toggled));
  assert_same(toggled, script);
  assert_false(script_next_toggled(stage->scene, &toggled));
}

SCENE_TEST(clearing_settles_everything_and_restores_the_defaults) {
  ObjectId ground = spawn_floor(stage);
  add_script(stage, spawn_resting_crate(stage), 'c', BOTH);
  run_ticks(stage, 1);
  turn_gravity_off(stage);
  scene_clear(stage->scene, &stage->host);
  assert_logged(stage, "c+ c- cx");
  spawn_floor(stage);
  spawn_floor(stage);
  assert_false(object_exists(stage->scene, ground));
  assert_at(physics_world_settings(scene_world(stage->scene)).gravity, 0, -9.81, 1e-6);
}

static void respawn(void *stage, ComponentId script) {
  (void)script;
  add_script(stage, spawn(stage, NO_OBJECT, NULL), 'r', 0);
}

SCENE_TEST(clearing_ends_even_if_every_destruction_spawns_again) {
  respawn(stage, NO_COMPONENT);
  stage->host.script_destroyed = respawn;
  scene_clear(stage->scene, &stage->host);
  assert_int_equal(scene_object_count(stage->scene), 0);
  assert_int_equal(stage->released_objects, 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(a_tick_runs_in_the_documented_order),
      STAGED(time_counts_steps_and_stands_still_while_paused),
      STAGED(each_side_sees_the_hit_its_own_way),
      STAGED(the_other_side_hears_an_enter_even_if_destroyed_by_it),
      STAGED(an_exit_goes_to_whoever_heard_the_enter),
      STAGED(a_script_destroyed_during_a_touch_gets_its_exit_first),
      STAGED(stays_reach_only_running_scripts),
      STAGED(a_script_is_toggled_only_by_a_net_change_or_its_end),
      STAGED(clearing_settles_everything_and_restores_the_defaults),
      STAGED(clearing_ends_even_if_every_destruction_spawns_again),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
