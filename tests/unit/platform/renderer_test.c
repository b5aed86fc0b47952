#include "gl/context.h"
#include "renderer/renderer.h"
#include "unit.h"

static void shapes_and_text_share_one_draw_call(void **state) {
  (void)state;
  GlWindow window;
  assert_int_equal(SDL_VideoInit("offscreen"), 0);
  assert_true(gl_window_open(&window, "", 1, 1, 0));
  Renderer *renderer = renderer_create();
  DrawList list = {.view = {.previous.size = {0, 20},
                            .current.size = {0, 20},
                            .viewport = WHOLE_SCREEN,
                            .background = {0, 0, 0, 1},
                            .ambient = COLOR_WHITE}};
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
  renderer_destroy(renderer);
  gl_window_close(&window);
  SDL_VideoQuit();
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(shapes_and_text_share_one_draw_call)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
