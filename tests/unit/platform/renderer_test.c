#include <stdlib.h>

#include "gl/context.h"
#include "renderer/renderer.h"
#include "triangle_mesh.h"
#include "unit.h"

typedef struct Bench {
  GlWindow window;
  Renderer *renderer;
} Bench;

static const DrawView whole_view = {.previous.size = {0, 20},
                                    .current.size = {0, 20},
                                    .viewport = {{0, 0}, {1, 1}},
                                    .background = {0, 0, 0, 1},
                                    .ambient = {1, 1, 1, 1}};

static int bench_open(void **state) {
  static Bench bench;
  assert_int_equal(SDL_VideoInit("offscreen"), 0);
  assert_true(gl_window_open(&bench.window, "", 1, 1, 0));
  bench.renderer = renderer_create();
  *state = &bench;
  return 0;
}

static int bench_close(void **state) {
  Bench *bench = *state;
  renderer_destroy(bench->renderer);
  gl_window_close(&bench->window);
  SDL_VideoQuit();
  return 0;
}

static void shapes_and_text_share_one_draw_call(void **state) {
  Renderer *renderer = ((Bench *)*state)->renderer;
  DrawList list = {.view = whole_view};
  DrawStyle style = {{1, 0.5F, 0, 1}, .shaded = true};
  for (int i = 0; i < 50; i++) {
    draw_list_circle(&list, (Vec2){i - 25, 0}, 0.05 * i, style);
    draw_list_rect(&list, (Vec2){i - 25, 5}, (Vec2){0.5, 0.5}, style);
  }
  draw_list_polygon(&list, (Vec2[]){{0, 0}, {90, 0}, {1, 1}, {0, 4}}, 4, style);
  draw_list_begin_ui(&list);
  for (int i = 0; i < 50; i++) {
    draw_list_rect(&list, (Vec2){i * 20, 200}, (Vec2){18, 30}, style);
    draw_list_text(&list, "steady", 6, (Vec2){i * 20, 200}, style);
  }

  // The world takes one, and the screen another.
  assert_int_equal(renderer_paint(renderer, (Vec2){320, 180}, &list, 1, NULL).draw_calls, 2);

  draw_list_free(&list);
}

// It looks along -z from the origin, and shows 2 by 2 metres at a depth of 1. There is no light but the ambient.
static DrawList list_in_3d(void) {
  View3 view = {POSE3_IDENTITY, 1, PI / 2, 10};
  return (DrawList){.view = whole_view, .world3 = {true, view, view, {0, 0, 0, 1}, COLOR_WHITE, .daylight = 0}};
}

static void instances_share_a_draw_call_and_those_out_of_view_take_none(void **state) {
  Renderer *renderer = ((Bench *)*state)->renderer;
  DrawList list = list_in_3d();
  TriangleMesh box = {0};
  triangle_mesh_add_box(&box);
  array_push(HEAP, list.world3.meshes,
             {UINT64_MAX, box.vertices.items, box.corners.items, 24, 36, .drawn_count = 36, .radius = sqrt(3)});
  for (int i = 0; i < 100; i++) {
    Pose3 aside = {{i + 13, 0, -10}, QUAT_IDENTITY};
    array_push(HEAP, list.world3.instances, {aside, aside, MAT3_IDENTITY, .color = COLOR_WHITE});
  }
  // The sky takes one.
  assert_int_equal(renderer_paint(renderer, (Vec2){100, 100}, &list, 1, NULL).draw_calls, 1);
  array_each (instance, list.world3.instances) instance->current.position.z = -200;
  assert_int_equal(renderer_paint(renderer, (Vec2){100, 100}, &list, 1, NULL).draw_calls, 2);
  triangle_mesh_free(&box);
  draw_list_free(&list);
}

// How many pixels of the middle row are not black.
static int covered_width(Renderer *renderer, const DrawList *list, double blend) {
  renderer_paint(renderer, (Vec2){100, 100}, list, blend, NULL);
  Image picture = target_read(renderer_picture(renderer));
  int width = 0;
  for (int x = 0; x < 100; x++) width += picture.pixels[50 * 100 + x].r > 100;
  free(picture.pixels);
  return width;
}

static void a_changing_mesh_is_interpolated_and_seen_from_both_sides(void **state) {
  Renderer *renderer = ((Bench *)*state)->renderer;
  DrawList list = list_in_3d();
  DrawList3 *world = &list.world3;
  static const Vec3 points[] = {{0, -9, -1}, {0, 9, -1}, {0.8, 0, -1}};
  for (int i = 0; i < 3; i++) {
    array_push(HEAP, world->vertices, model_vertex(points[i], (Vec3){0, 0, 0}, (Vec2){0, 0}));
    array_push(HEAP, world->motions, {points[i].x, 0, 0});
    array_push(HEAP, world->corners, i);
  }
  array_push(HEAP, world->meshes, {.vertex_count = 3, .corner_count = 3, .drawn_count = 3, .radius = 10});
  array_push(HEAP, world->instances, {POSE3_IDENTITY, POSE3_IDENTITY, MAT3_IDENTITY, .color = COLOR_WHITE});
  assert_int_equal(covered_width(renderer, &list, 1), 40);
  assert_int_equal(covered_width(renderer, &list, 0.25), 10);
  world->corners.items[0] = 1, world->corners.items[1] = 0;
  assert_int_equal(covered_width(renderer, &list, 0.5), 20);
  draw_list_free(&list);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shapes_and_text_share_one_draw_call),
      cmocka_unit_test(instances_share_a_draw_call_and_those_out_of_view_take_none),
      cmocka_unit_test(a_changing_mesh_is_interpolated_and_seen_from_both_sides),
  };
  return cmocka_run_group_tests(tests, bench_open, bench_close);
}
