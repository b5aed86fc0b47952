// A 3D scene can be rewound, reloaded and inspected.
#include "sample_scene.h"

static const char SAMPLE[] = "physics3";

SANDBOX_TEST(it_goes_on_the_same_from_any_snapshot_and_on_two_threads) {
  sample_assert_same_from_any_snapshot_and_on_two_threads(box, SAMPLE, 21);
}

SANDBOX_TEST(a_save_retunes_in_place_and_leaves_bodies_where_they_are) {
  static const struct {
    const char *old, *new, *check;
  } edits[] = {
      {"motorSpeed = 2", "motorSpeed = 7", "assert(Scene.find('link2'):getComponent(HingeJoint3D).motorSpeed == 7)"},
      {"radius = 0.4", "radius = 0.3", "assert(weight:getComponent(SphereCollider3D).radius == 0.3)"},
      {"mass = 2 }", "mass = 9, freezeRotation = { 'x' } }", "assert(weight:getComponent(Rigidbody3D).mass == 9)"},
      {"{ 16, 1, 16 }", "{ 17, 1, 17 }",
       "assert(Physics3D.raycast({ 8.4, 9, 0 }, { 0, -1, 0 }, 20).other.name == 'ground')"},
      {"segments = 10", "segments = 10, friction = 0.25",
       "assert(Scene.find('rope'):getComponent(Rope3D).friction == 0.25)"},
      {"Physics3DSystem {", "Physics3DSystem { gravity = { 0, 0, 1 },", "assert(Physics3D.gravity == vec3(0, 0, 1))"},
  };
  sandbox_start(box, sample_text(SAMPLE));
  sandbox_step(box, 3);
  for (size_t i = 0; i < COUNT_OF(edits); i++) {
    sandbox_run(box, "weight = Scene.find 'weight'; position, rotation = weight.position, weight.rotation");
    sample_save_with(box, SAMPLE, edits[i].old, edits[i].new);
    sandbox_run(box, edits[i].check);
    sandbox_run(box, "assert(weight.position == position and weight.rotation == rotation)");
    sandbox_step(box, 1);
  }
  sample_save_with(box, SAMPLE, "{ 5, 2, -3 }", "{ 5, 2.5, -3 }");
  sandbox_run(box, "assert(weight.position == vec3(5, 2.5, -3))");
}

SANDBOX_TEST(the_inspector_lists_their_properties) {
  sandbox_start(box, sample_text(SAMPLE));
  sandbox_step(box, 1);
  assert_inspector_lists(box, (const char *[]){"heights", "triangles", "coneLimit", "steering", "freezePosition",
                                               "tension", "stepHeight", NULL});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      sandbox_test(it_goes_on_the_same_from_any_snapshot_and_on_two_threads),
      sandbox_test(a_save_retunes_in_place_and_leaves_bodies_where_they_are),
      sandbox_test(the_inspector_lists_their_properties),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
