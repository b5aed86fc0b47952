// Motion and contact, against closed forms.
#include "rig.h"

TEST(a_projectile_follows_its_parabola) {
  Rig rig = rig_open(10);
  BodyId ball = rig_add(&rig, BODY_DYNAMIC, circle_outline(0.1), 0, 0);
  physics_body_set_velocity(rig.world, ball, (Vec2){3, 20});
  rig_step(&rig, 180);
  assert_near(rig_position(&rig, ball).x, 9, 1e-9);
  assert_near(rig_position(&rig, ball).y, 15, 1e-9);
  rig_close(&rig);
}

TEST(damping_is_exponential_in_flight_and_in_contact) {
  Rig rig = rig_open(10);
  rig.material.friction = 0;
  rig_floor(&rig);
  BodyId bodies[] = {rig_add(&rig, BODY_DYNAMIC, box_outline(1, 1), 0, 0.5),
                     rig_add(&rig, BODY_DYNAMIC, box_outline(1, 1), 0, 99)};
  BodySettings settings = physics_body_defaults();
  settings.linear_damping = 2;
  for (int i = 0; i < 2; i++) {
    physics_body_configure(rig.world, bodies[i], &settings);
    physics_body_set_velocity(rig.world, bodies[i], (Vec2){5, 0});
  }
  rig_step(&rig, 60);
  for (int i = 0; i < 2; i++) assert_near(rig_velocity(&rig, bodies[i]).x, 5 * exp(-2), 1e-4);
  rig_close(&rig);
}

TEST(a_force_off_centre_turns_the_body) {
  Rig rig = rig_open(0);
  BodyId box = rig_add(&rig, BODY_DYNAMIC, box_outline(2, 1), 0, 0);
  physics_body_add_force_at(rig.world, box, (Vec2){0, 5}, (Vec2){1, 0}, FORCE_IMPULSE);
  assert_near(rig_velocity(&rig, box).y, 2.5, 1e-9);
  assert_near(physics_body_angular_velocity(rig.world, box), 5 / (2 * 5.0 / 12), 1e-6);
  rig_close(&rig);
}

static BodyId on_slope(Rig *rig, Outline outline, double x, double angle) {
  BodyId slope = rig_add(rig, BODY_STATIC, box_outline(30, 1), 0, 0), body = rig_add(rig, BODY_DYNAMIC, outline, 0, 0);
  physics_body_set_pose(rig->world, slope, (Pose){{x, 0}, angle});
  physics_body_set_pose(rig->world, body, (Pose){{x - sin(angle), cos(angle)}, angle});
  return body;
}

TEST(slopes_follow_coulomb_and_a_disc_rolls) {
  Rig rig = rig_open(10);
  double angle = PI / 6;
  BodyId holds = on_slope(&rig, box_outline(1, 1), 0, angle), disc = on_slope(&rig, circle_outline(0.5), 50, angle);
  rig.material.friction = 0.3;
  BodyId slips = on_slope(&rig, box_outline(1, 1), 100, angle);
  rig_step(&rig, 60);
  assert_near(vec2_length(rig_velocity(&rig, holds)), 0, 1e-4);
  assert_near(vec2_length(rig_velocity(&rig, slips)), 10 * (sin(angle) - 0.3 * cos(angle)), 0.005);
  assert_near(vec2_length(rig_velocity(&rig, disc)), 10 * sin(angle) * 2 / 3, 0.005);
  rig_close(&rig);
}

TEST(collisions_keep_momentum_and_obey_restitution) {
  for (int percent = 0; percent <= 100; percent += 25) {
    Rig rig = rig_open(0);
    double e = rig.material.restitution = percent / 100.0;
    BodyId light = rig_add(&rig, BODY_DYNAMIC, box_outline(1, 1), 0, 0),
           heavy = rig_add(&rig, BODY_DYNAMIC, box_outline(3, 1), 3.07, 0);
    physics_body_set_velocity(rig.world, light, (Vec2){4, 0});
    rig_step(&rig, 60);
    assert_near(rig_velocity(&rig, light).x + 3 * rig_velocity(&rig, heavy).x, 4, 1e-4);
    assert_near(rig_velocity(&rig, heavy).x - rig_velocity(&rig, light).x, 4 * e, 0.05);
    rig_close(&rig);
  }
}

TEST(a_tower_stands_sleeps_and_wakes_as_one) {
  Rig rig = rig_open(10);
  BodyId floor = rig_floor(&rig), top = {0};
  for (int i = 0; i < 20; i++) top = rig_add(&rig, BODY_DYNAMIC, box_outline(1, 1), i % 2 * 0.01, i + 0.5);
  rig_step(&rig, 1200);
  assert_near(rig_position(&rig, top).y, 19.5, 0.1);
  assert_near(rig_position(&rig, top).x, 0, 0.05);
  assert_int_equal(physics_world_counts(rig.world).awake_bodies, 0);
  physics_body_destroy(rig.world, floor);
  assert_int_equal(physics_world_counts(rig.world).awake_bodies, 20);
  rig_close(&rig);
}

TEST(a_body_made_asleep_stays_so_until_its_support_goes) {
  Rig rig = rig_open(10);
  BodyId box = rig_add(&rig, BODY_DYNAMIC, box_outline(1, 1), 0, 0.5);
  physics_body_set_sleeping(rig.world, box, true);
  BodyId floor = rig_floor(&rig);
  rig_step(&rig, 5);
  assert_true(physics_body_sleeping(rig.world, box));
  physics_body_destroy(rig.world, floor);
  rig_step(&rig, 30);
  assert_near(rig_position(&rig, box).y, 0.5 - 1.25, 1e-6);
  rig_close(&rig);
}

TEST(a_rider_keeps_pace_with_a_slow_platform) {
  Rig rig = rig_open(10);
  BodyId platform = rig_add(&rig, BODY_KINEMATIC, box_outline(4, 1), 0, -0.5),
         box = rig_add(&rig, BODY_DYNAMIC, box_outline(1, 1), 0, 0.5);
  rig_step(&rig, 120);
  assert_true(physics_body_sleeping(rig.world, box));
  physics_body_set_velocity(rig.world, platform, (Vec2){0.001, 0});
  rig_step(&rig, 600);
  assert_near(rig_position(&rig, box).x, 0.01, 1e-4);
  rig_close(&rig);
}

TEST(mass_sums_over_placed_colliders) {
  Rig rig = rig_open(0);
  const Vec2 ell[] = {{0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}};
  BodyId body = rig_add(&rig, BODY_DYNAMIC,
                        (Outline){.kind = OUTLINE_POLYGON, .points = ell, .point_count = COUNT_OF(ell)}, 0, 0);
  BodyMass mass = physics_body_mass(rig.world, body);
  assert_near(mass.mass, 3, 1e-12);
  assert_near(mass.inertia, 11.0 / 6, 1e-12);
  assert_near(mass.local_center.x, 5.0 / 6, 1e-12);
  ColliderId ellipse = rig_attach(&rig, body, circle_outline(1), affine_make((Vec2){10, 0}, 1, (Vec2){-2, 3}));
  assert_near(physics_body_mass(rig.world, body).mass, 3 + 6 * PI, 1e-9);
  physics_collider_destroy(rig.world, ellipse);
  assert_near(physics_body_mass(rig.world, body).inertia, 11.0 / 6, 1e-12);
  rig_close(&rig);
}

static void expect_touch(Rig *rig, TouchPhase phase, Touch *touch) {
  assert_true(physics_world_next_touch(rig->world, touch));
  assert_int_equal(touch->phase, phase);
  assert_false(physics_world_next_touch(rig->world, &(Touch){0}));
}

TEST(a_touch_enters_once_survives_sleep_and_reshaping_and_exits_once) {
  Rig rig = rig_open(10);
  rig_floor(&rig);
  BodyId box = rig_add(&rig, BODY_DYNAMIC, box_outline(1, 1), 0, 2.3);
  physics_collider_set_reports(rig.world, rig.last_collider, REPORT_ENTER | REPORT_EXIT);
  rig_step(&rig, 200);
  Touch touch;
  expect_touch(&rig, TOUCH_ENTER, &touch);
  assert_near(touch.speed, 6, 0.01);
  assert_near(touch.normal.y, 1, 1e-6);
  assert_near(touch.point.y, 0, 0.01);
  assert_true(physics_body_sleeping(rig.world, box));
  Outline wider = box_outline(2, 1);
  physics_collider_reshape(rig.world, rig.last_collider, box, &wider, AFFINE_IDENTITY);
  rig_step(&rig, 2);
  physics_body_destroy(rig.world, box);
  expect_touch(&rig, TOUCH_EXIT, &touch);
  rig_close(&rig);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_projectile_follows_its_parabola),
      cmocka_unit_test(damping_is_exponential_in_flight_and_in_contact),
      cmocka_unit_test(a_force_off_centre_turns_the_body),
      cmocka_unit_test(slopes_follow_coulomb_and_a_disc_rolls),
      cmocka_unit_test(collisions_keep_momentum_and_obey_restitution),
      cmocka_unit_test(a_tower_stands_sleeps_and_wakes_as_one),
      cmocka_unit_test(a_body_made_asleep_stays_so_until_its_support_goes),
      cmocka_unit_test(a_rider_keeps_pace_with_a_slow_platform),
      cmocka_unit_test(mass_sums_over_placed_colliders),
      cmocka_unit_test(a_touch_enters_once_survives_sleep_and_reshaping_and_exits_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
