// Machines, contact rules, prediction, cutting, terrain and liquid can be rewound, reloaded and inspected.
#include <stdio.h>
#include <stdlib.h>

#include "game_inspect.h"
#include "game_snapshot.h"
#include "heap.h"
#include "sandbox.h"

enum { TEXT_CAPACITY = 8192, TICKS = 30 };

static const char *scene_text(void) {
  static char text[TEXT_CAPACITY];
  FILE *file = fopen("tests/determinism/toolbox/main.lua", "rb");
  assert_non_null(file);
  text[fread(text, 1, sizeof text - 1, file)] = '\0';
  fclose(file);
  return text;
}

static void save_with(Sandbox *box, const char *old, const char *new) {
  const char *text = scene_text(), *at = strstr(text, old);
  assert_non_null(at);
  char *edited = heap_format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
  sandbox_save(box, "main.lua", edited);
  free(edited);
}

SANDBOX_TEST(it_goes_on_the_same_from_any_snapshot_and_on_two_threads) {
  box->options.threads = 1;
  sandbox_start(box, scene_text());
  sandbox_step(box, TICKS);
  uint64_t at_end = game_hash(box->game);

  box->options.threads = 2;
  sandbox_start(box, scene_text());
  SnapshotSeries series = {0};
  GameSnapshot *snapshots[3];
  for (int i = 0; i < 3; i++) {
    snapshots[i] = game_snapshot_create(&series);
    assert_true(game_snapshot_take(box->game, snapshots[i]));
    sandbox_step(box, TICKS / 3);
  }
  assert_int_equal(game_hash(box->game), at_end);
  for (int i = 2; i >= 0; i--) {
    game_snapshot_restore(box->game, snapshots[i]);
    sandbox_step(box, TICKS - i * TICKS / 3);
    assert_int_equal(game_hash(box->game), at_end);
    game_snapshot_destroy(snapshots[i]);
  }
}

static const char REMEMBER[] = "ground, water = Scene.find('ground'):getComponent(Terrain2D),"
                               "  Scene.find('water'):getComponent(Fluid2D)\n"
                               "area, drop = ground.area, vec2(water:getPosition(100))";

SANDBOX_TEST(a_save_retunes_in_place_and_keeps_craters_waves_and_pieces) {
  static const struct {
    const char *old, *new, *check;
  } edits[] = {
      {"Terrain2D {", "Terrain2D { friction = 0.25,", "assert(ground.friction == 0.25)"},
      {"size = { 16, 2.5 },", "size = { 16, 2.5 }, viscosity = 1,", "assert(water.viscosity == 1)"},
      {"ratio = -1", "ratio = -2", "assert(Scene.find('driven'):getComponent(GearJoint2D).ratio == -2)"},
      {"frequency = 2", "frequency = 5", "assert(Scene.find('servo'):getComponent(HingeJoint2D).frequency == 5)"},
      {"pulley = { 6.5, 9 }", "pulley = { 7, 9 }",
       "local rope = Scene.find('load'):getComponent(PulleyJoint2D)\n"
       "assert(rope.pulley.x == 7 and rope.connected:getComponent(PolygonCollider2D))"},
      {"density = 0.5", "density = 0.6", "assert(Scene.find('raft'):getComponent(PolygonCollider2D).density == 0.5)"},
  };
  sandbox_start(box, scene_text());
  sandbox_step(box, TICKS);
  for (size_t i = 0; i < COUNT_OF(edits); i++) {
    sandbox_run(box, REMEMBER);
    save_with(box, edits[i].old, edits[i].new);
    sandbox_run(box, edits[i].check);
    sandbox_run(box, "assert(ground.area == area and vec2(water:getPosition(100)) == drop)");
    sandbox_step(box, 1);
  }
}

SANDBOX_TEST(a_save_of_a_new_shape_builds_ground_and_liquid_anew) {
  sandbox_start(box, scene_text());
  sandbox_step(box, 5);
  sandbox_run(box, REMEMBER);
  save_with(box, "{ 8.5, 5 }", "{ 8.5, 6 }");
  sandbox_run(box, "assert(math.abs(ground.area - 111) < 0.001)");
  save_with(box, "size = { 16, 2.5 }", "size = { 1.2, 1.2 }");
  sandbox_step(box, 1);
  sandbox_run(box, "assert(water.particleCount == 100)");
}

SANDBOX_TEST(the_inspector_lists_their_properties) {
  static const char *const labels[] = {"area", "viscosity", "ratio", "connectedPulley", "target", "rollingResistance"};
  bool is_listed[COUNT_OF(labels)] = {false};
  sandbox_start(box, scene_text());
  sandbox_step(box, 2);
  Hierarchy hierarchy = {0};
  InspectorModel model = {0};
  hierarchy_read(&hierarchy, box->game);
  array_each (line, hierarchy.lines) {
    inspector_model_read(&model, box->game, line->subject);
    array_each (row, model.rows)
      for (size_t i = 0; i < COUNT_OF(labels); i++) is_listed[i] |= strcmp(row->label, labels[i]) == 0;
  }
  inspector_model_free(&model);
  hierarchy_free(&hierarchy);
  for (size_t i = 0; i < COUNT_OF(labels); i++)
    if (!is_listed[i]) fail_msg("no row shows %s", labels[i]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      sandbox_test(it_goes_on_the_same_from_any_snapshot_and_on_two_threads),
      sandbox_test(a_save_retunes_in_place_and_keeps_craters_waves_and_pieces),
      sandbox_test(a_save_of_a_new_shape_builds_ground_and_liquid_anew),
      sandbox_test(the_inspector_lists_their_properties),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
