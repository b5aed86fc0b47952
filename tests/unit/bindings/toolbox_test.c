// Machines, contact rules, prediction, cutting, terrain and liquid can be rewound, reloaded and inspected.
#include "sample_scene.h"

enum { TICKS = 30 };
static const char SAMPLE[] = "toolbox";

SANDBOX_TEST(it_goes_on_the_same_from_any_snapshot_and_on_two_threads) {
  sample_assert_same_from_any_snapshot_and_on_two_threads(box, SAMPLE, TICKS);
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
  sandbox_start(box, sample_text(SAMPLE));
  sandbox_step(box, TICKS);
  for (size_t i = 0; i < COUNT_OF(edits); i++) {
    sandbox_run(box, REMEMBER);
    sample_save_with(box, SAMPLE, edits[i].old, edits[i].new);
    sandbox_run(box, edits[i].check);
    sandbox_run(box, "assert(ground.area == area and vec2(water:getPosition(100)) == drop)");
    sandbox_step(box, 1);
  }
}

SANDBOX_TEST(a_save_of_a_new_shape_builds_ground_and_liquid_anew) {
  sandbox_start(box, sample_text(SAMPLE));
  sandbox_step(box, 5);
  sandbox_run(box, REMEMBER);
  sample_save_with(box, SAMPLE, "{ 8.5, 5 }", "{ 8.5, 6 }");
  sandbox_run(box, "assert(math.abs(ground.area - 111) < 0.001)");
  sample_save_with(box, SAMPLE, "size = { 16, 2.5 }", "size = { 1.2, 1.2 }");
  sandbox_step(box, 1);
  sandbox_run(box, "assert(water.particleCount == 100)");
}

SANDBOX_TEST(the_inspector_lists_their_properties) {
  sandbox_start(box, sample_text(SAMPLE));
  sandbox_step(box, 2);
  assert_inspector_lists(
      box, (const char *[]){"area", "viscosity", "ratio", "connectedPulley", "target", "rollingResistance", NULL});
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
