#include "heap_count.h"
#include "renderer.h"
#include "unit.h"

static void a_repeated_frame_allocates_nothing_and_takes_one_call_for_each_texture(void **state) {
  (void)state;
  SDL_SetMemoryFunctions(uncounted_malloc, uncounted_calloc, uncounted_realloc, free);
  SDL_Surface *canvas = SDL_CreateRGBSurfaceWithFormat(0, 320, 180, 32, SDL_PIXELFORMAT_RGB888);
  Renderer *renderer = renderer_create(SDL_CreateSoftwareRenderer(canvas));
  assert_non_null(renderer);
  DrawList list = {.view = {.previous.size = {0, 20}, .current.size = {0, 20}}};
  DrawStyle style = {{1, 0.5F, 0, 1}, .shaded = true};
  for (int i = 0; i < 50; i++) {
    draw_list_circle(&list, (Vec2){i - 25, 0}, 0.05 * i, style);
    draw_list_rect(&list, (Vec2){i - 25, 5}, (Vec2){0.5, 0.5}, style);
  }
  draw_list_polygon(&list, (Vec2[]){{0, 0}, {90, 0}, {1, 1}, {0, 4}}, 4, style);
  draw_list_begin_ui(&list);
  draw_list_text(&list, "steady", 6, (Vec2){200, 200}, style);

  renderer_paint(renderer, &list, 1, NULL);
  int before = heap_allocations;
  PaintCost cost = renderer_paint(renderer, &list, 1, NULL);
  assert_int_equal(heap_allocations - before, 0);
  assert_int_equal(before > 0, HEAP_IS_COUNTED);
  assert_int_equal(cost.draw_calls, 2);

  draw_list_free(&list);
  renderer_destroy(renderer);
  SDL_FreeSurface(canvas);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_repeated_frame_allocates_nothing_and_takes_one_call_for_each_texture)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
