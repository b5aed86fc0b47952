#include "scene_present.h"
#include "stage.h"

typedef struct Screen {
  Presenter *presenter;
  DrawList list;
} Screen;

static Screen screen_open(void) { return (Screen){.presenter = presenter_create()}; }

static void screen_close(Screen *screen) {
  presenter_destroy(screen->presenter);
  draw_list_free(&screen->list);
}

static void show_tick(Stage *stage, Screen *screen) {
  draw_list_clear(&screen->list);
  run_ticks(stage, 1);
  scene_present(stage->scene, screen->presenter, &screen->list);
}

static Vec2 shown_at(const Screen *screen, int command, double blend) {
  const DrawList *list = &screen->list;
  return draw_frame_to_world(&list->frames.items[list->world.items[command].frame], blend).origin;
}

SCENE_TEST(motion_is_interpolated_but_a_teleport_is_not) {
  Screen screen = screen_open();
  turn_gravity_off(stage);
  ObjectId crate = spawn_crate(stage, NO_OBJECT, (Vec2){0, 0}, KEYS({"velocity", VECTOR(60, 0)}));
  show_tick(stage, &screen);
  show_tick(stage, &screen);
  assert_at(shown_at(&screen, 0, 0.25), 1.25, 0, 1e-5);
  assert_true(object_teleport(stage->scene, crate, (Vec2){50, 0}, &stage->problem));
  show_tick(stage, &screen);
  assert_at(shown_at(&screen, 0, 0), 51, 0, 1e-5);
  screen_close(&screen);
}

SCENE_TEST(a_limited_draw_list_leaves_out_only_what_is_wholly_off_the_screen) {
  Screen screen = screen_open();
  turn_gravity_off(stage);
  spawn_crate(stage, NO_OBJECT, (Vec2){0, 0}, NULL);
  ObjectId far = spawn_crate(stage, NO_OBJECT, (Vec2){0, 500}, NULL);
  assert_true(singleton_describe(stage->scene, &camera_type, NO_SETTINGS, &stage->problem));
  show_tick(stage, &screen);
  assert_int_equal(screen.list.world.count, 2);
  assert_true(presenter_set_culling(screen.presenter, 2));
  show_tick(stage, &screen);
  assert_int_equal(screen.list.world.count, 1);
  set(stage, far, "scale", VECTOR(996, 1));
  set(stage, far, "rotation", NUMBER(PI / 2));
  show_tick(stage, &screen);
  assert_int_equal(screen.list.world.count, 2);
  screen_close(&screen);
}

SCENE_TEST(the_draw_list_follows_spawning_and_destroying) {
  Screen screen = screen_open();
  turn_gravity_off(stage);
  ObjectId first = spawn_crate(stage, NO_OBJECT, (Vec2){0, 0}, NULL);
  spawn_crate(stage, NO_OBJECT, (Vec2){2, 0}, NULL);
  show_tick(stage, &screen);
  object_destroy(stage->scene, first);
  run_ticks(stage, 1);
  spawn_crate(stage, NO_OBJECT, (Vec2){4, 0}, NULL); // takes over the first one's index
  show_tick(stage, &screen);
  assert_int_equal(screen.list.world.count, 2);
  assert_at(shown_at(&screen, 0, 1), 2, 0, 1e-9);
  assert_at(shown_at(&screen, 1, 1), 4, 0, 1e-9);
  screen_close(&screen);
}

SCENE_TEST(presenting_again_shows_an_edit_and_keeps_what_scripts_drew) {
  Screen screen = screen_open();
  ObjectId crate = spawn_crate(stage, NO_OBJECT, (Vec2){0, 0}, NULL);
  run_ticks(stage, 1);
  draw_list_begin_object(&screen.list, crate);
  draw_list_circle(&screen.list, (Vec2){0, 0}, 1, (DrawStyle){0});
  scene_present(stage->scene, screen.presenter, &screen.list);
  set(stage, crate, "position", VECTOR(3, 4));
  scene_present(stage->scene, screen.presenter, &screen.list);
  assert_int_equal(screen.list.world.count, 2);
  assert_int_equal(screen.list.world.items[1].kind, DRAW_CIRCLE);
  assert_at(shown_at(&screen, 0, 1), 3, 4, 1e-9);
  assert_at(shown_at(&screen, 1, 1), 3, 4, 1e-9);
  screen_close(&screen);
}

SCENE_TEST(colliders_get_the_default_look_until_there_is_a_renderer) {
  Screen screen = screen_open();
  spawn_floor(stage);
  ObjectId crate = spawn_crate(stage, NO_OBJECT, (Vec2){0, 0.5}, NULL);
  show_tick(stage, &screen);
  assert_int_equal(screen.list.world.count, 2);
  DrawStyle awake = screen.list.world.items[1].style;
  assert_true(awake.shaded);
  run_ticks(stage, 120);
  show_tick(stage, &screen);
  assert_true(screen.list.world.items[1].style.color.r < awake.color.r);

  ComponentId renderer = add(stage, crate, &shape_renderer_type, KEYS({"color", {.color = {1, 0, 0, 1}}}));
  show_tick(stage, &screen);
  assert_int_equal(screen.list.world.count, 1);
  assert_near(screen.list.world.items[0].style.color.r, 1, 0);
  edit(stage, renderer, "enabled", BOOLEAN(false));
  show_tick(stage, &screen);
  assert_int_equal(screen.list.world.count, 0);
  screen_close(&screen);
}

SCENE_TEST(order_sorts_shapes_and_scripts_draw_over_their_own) {
  Screen screen = screen_open();
  ObjectId front = spawn_floor(stage), back = spawn(stage, NO_OBJECT, NULL), gone = spawn(stage, NO_OBJECT, NULL);
  add(stage, front, &shape_renderer_type, KEYS({"order", NUMBER(1)}));
  add(stage, back, &shape_renderer_type, KEYS({"order", NUMBER(-1)}));
  add(stage, back, &circle_collider_type, NULL);
  const ObjectId painters[] = {front, gone, NO_OBJECT, back};
  for (size_t i = 0; i < COUNT_OF(painters); i++) {
    draw_list_begin_object(&screen.list, painters[i]);
    draw_list_line(&screen.list, (Vec2){(double)i, 0}, (Vec2){0, 1}, (DrawStyle){0});
  }
  object_destroy(stage->scene, gone);
  run_ticks(stage, 1);
  scene_present(stage->scene, screen.presenter, &screen.list);
  const DrawKind kinds[] = {DRAW_CIRCLE, DRAW_LINE, DRAW_LINE, DRAW_RECT, DRAW_LINE};
  const double starts[] = {0, 3, 2, 0, 0};
  assert_int_equal(screen.list.world.count, COUNT_OF(kinds));
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    assert_int_equal(screen.list.world.items[i].kind, kinds[i]);
    assert_near(screen.list.world.items[i].at.x, starts[i], 0);
  }
  assert_at(shown_at(&screen, 4, 1), 0, -1, 0);
  screen_close(&screen);
}

SCENE_TEST(with_no_camera_the_view_frames_where_things_started) {
  Screen screen = screen_open();
  spawn_crate(stage, NO_OBJECT, (Vec2){1000, 0}, NULL);
  spawn_crate(stage, NO_OBJECT, (Vec2){1100, 0}, NULL);
  run_ticks(stage, 300);
  show_tick(stage, &screen);
  Bounds view = view_box_bounds(screen.list.view.current, 2);
  assert_true(view.min.x < 999.5 && view.max.x > 1100.5 && view.max.x - view.min.x < 130);
  assert_at(screen.list.view.current.center, 1050, 0, 1e-9);
  screen_close(&screen);
}

SCENE_TEST(a_camera_follows_smoothly_within_its_bounds) {
  ComponentId camera = singleton_id(stage->scene, &camera_type);
  ObjectId hero = spawn(stage, NO_OBJECT, AT(20, 0));
  edit(stage, camera, "follow", OBJECT(hero));
  edit(stage, camera, "offset", VECTOR(0, 1));
  edit(stage, camera, "smoothing", NUMBER(0.5));
  run_ticks(stage, 1);
  assert_at(look(stage, camera, "position").vector, 20, 1, 0);
  set(stage, hero, "position", VECTOR(30, 0));
  run_ticks(stage, 30);
  assert_at(look(stage, camera, "position").vector, 30 - 10 / exp(1), 1, 1e-9);
  edit(stage, camera, "height", NUMBER(9));
  edit(stage, camera, "bounds", (Value){.bounds = {{-50, 0}, {25, 4}}});
  object_destroy(stage->scene, hero);
  run_ticks(stage, 1);
  assert_at(look(stage, camera, "position").vector, 17, 2, 1e-9);
  assert_true(look(stage, camera, "follow").is_nil);
}

SCENE_TEST(looking_changes_no_byte_of_the_simulation) {
  Screen screen = screen_open();
  ArenaSnapshot before = {0}, after = {0};
  spawn_floor(stage);
  spawn_crate(stage, NO_OBJECT, (Vec2){0, 1}, NULL);
  run_ticks(stage, 30);
  assert_true(arena_snapshot_take(stage->arena, &before));
  scene_present(stage->scene, screen.presenter, &screen.list);
  assert_true(arena_snapshot_take(stage->arena, &after));
  assert_int_equal(before.size, after.size);
  assert_memory_equal(before.bytes, after.bytes, before.size);
  arena_snapshot_free(&before);
  arena_snapshot_free(&after);
  screen_close(&screen);
}

SCENE_TEST(walls_edges_and_triggers_are_drawn_and_framed) {
  static const Vec2 path[] = {{0, 0}, {1, 0}, {1, 1}};
  Screen screen = screen_open();
  edit(stage, singleton_id(stage->scene, &physics_system_type), "bounds", (Value){.bounds = {{-10, -10}, {30, 10}}});
  ObjectId object = spawn(stage, NO_OBJECT, NULL);
  add(stage, object, &edge_collider_type, KEYS({"points", {.points = {path, COUNT_OF(path)}}}));
  add(stage, object, &capsule_collider_type, KEYS({"isTrigger", BOOLEAN(true)}));
  show_tick(stage, &screen);
  const DrawKind kinds[] = {DRAW_RECT, DRAW_LINE, DRAW_LINE, DRAW_CAPSULE, DRAW_CAPSULE};
  const DrawCommand *drawn = screen.list.world.items;
  assert_int_equal(screen.list.world.count, COUNT_OF(kinds));
  for (size_t i = 0; i < COUNT_OF(kinds); i++) assert_int_equal(drawn[i].kind, kinds[i]);
  assert_true(drawn[3].style.color.a < 1 && drawn[4].style.outline);
  assert_at(screen.list.view.current.center, 10, 0, 1e-9);
  assert_true(screen.list.view.current.size.x >= 40);
  screen_close(&screen);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(motion_is_interpolated_but_a_teleport_is_not),
      STAGED(a_limited_draw_list_leaves_out_only_what_is_wholly_off_the_screen),
      STAGED(the_draw_list_follows_spawning_and_destroying),
      STAGED(presenting_again_shows_an_edit_and_keeps_what_scripts_drew),
      STAGED(colliders_get_the_default_look_until_there_is_a_renderer),
      STAGED(walls_edges_and_triggers_are_drawn_and_framed),
      STAGED(order_sorts_shapes_and_scripts_draw_over_their_own),
      STAGED(with_no_camera_the_view_frames_where_things_started),
      STAGED(a_camera_follows_smoothly_within_its_bounds),
      STAGED(looking_changes_no_byte_of_the_simulation),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
