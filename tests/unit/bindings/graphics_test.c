#include <stdlib.h>

#include "heap.h"
#include "sandbox.h"

// The code is on line 2.
static GameStatus draw_ui(Sandbox *box, const char *code) {
  char *text = heap_format("local Hud = System {} function Hud:drawUI(g)\n%s\nend return Scene { Hud {} }", code);
  sandbox_start(box, text);
  free(text);
  Input input = input_defaults();
  return game_tick(box->game, &input);
}

SANDBOX_TEST(each_shape_is_recorded_with_its_style) {
  assert_int_equal(draw_ui(box, "g:rect(1, 2, 3, 4, { color = '#ff000080', outline = true, size = 2 })"
                                "g:circle(vec2(5, 6), 7, { color = { 0, 0.5, 1 } })"
                                "g:line({ 1, 2 }, { x = 3, y = 4 })"
                                "g:polygon { { 0, 0 }, { 1, 0 }, vec2(0, 8) }"
                                "g:text(42, g.width, 9, { align = 'right' })"),
                   GAME_OK);
  const DrawList *list = game_draw_list(box->game);
  assert_int_equal(list->ui.count, 5);
  const DrawCommand *rect = list->ui.items, *circle = rect + 1, *line = rect + 2, *polygon = rect + 3, *text = rect + 4;
  assert_true(rect->kind == DRAW_RECT && rect->at.y == 2 && rect->size.x == 3 && rect->style.outline);
  assert_true(rect->style.size == 2 && rect->style.color.r == 1 && rect->style.color.g == 0);
  assert_near(rect->style.color.a, 128.0 / 255, 1e-6);
  assert_true(circle->at.x == 5 && circle->radius == 7 && circle->style.color.g == 0.5F && circle->style.color.a == 1);
  assert_true(line->kind == DRAW_LINE && line->at.x == 1 && line->to.y == 4);
  assert_true(polygon->count == 3 && list->points.items[polygon->first + 2].y == 8);
  assert_string_equal(list->text.items + text->first, "42");
  assert_true(text->at.x == 1280 && text->style.align == ALIGN_RIGHT);
}

SANDBOX_TEST(a_mistake_is_named_and_draws_nothing) {
  const char *mistakes[][2] = {
      {"g.rect(1, 2, 3, 4)", "g:rect: call it with ':'"},
      {"g:cirlce(1, 2, 3)", "did you mean 'circle'"},
      {"g:circle(0, 0, {})", "radius: expected a finite number"},
      {"g:rect(0, 0 / 0, 1, 1)", "got NaN"},
      {"g:rect(0, 0, 1, 1, { colour = '#ffffff' })", "unknown key 'colour' (did you mean 'color'?)"},
      {"g:rect(0, 0, 1, 1, { color = 'red' })", "got \"red\""},
      {"g:rect(0, 0, 1, 1, { color = { 1, 0 / 0, 0 } })", "'g' must be a number"},
      {"g:rect(0, 0, 1, 1, { 1, 0, 0 })", "named keys"},
      {"g:text('a', 0, 0, { align = 'rihgt' })", "did you mean 'right'"},
      {"g:text(nil, 0, 0)", "got nil"},
      {"g:polygon { { 0, 0 }, { 1, 1 } }", "got 2"},
      {"g:polygon { { 0, 0 }, { 1, 1 }, 3 }", "expected a vector"},
      {"g.width = 1", "read-only"},
  };
  for (size_t index = 0; index < COUNT_OF(mistakes); index++) {
    assert_int_equal(draw_ui(box, mistakes[index][0]), GAME_FAILED);
    assert_error(box, "main.lua", 2, mistakes[index][1]);
    assert_int_equal(game_draw_list(box->game)->ui.count, 0);
  }
}

SANDBOX_TEST(a_kept_g_cannot_draw_later) {
  assert_int_equal(draw_ui(box, "self.g = g end function Hud:lateUpdate() if self.g then self.g:circle(0, 0, 1) end"),
                   GAME_OK);
  Input input = input_defaults();
  assert_int_equal(game_tick(box->game, &input), GAME_FAILED);
  assert_error(box, "main.lua", 2, "only during draw");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      sandbox_test(each_shape_is_recorded_with_its_style),
      sandbox_test(a_mistake_is_named_and_draws_nothing),
      sandbox_test(a_kept_g_cannot_draw_later),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
