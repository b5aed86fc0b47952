// What adding, copying, moving and deleting objects does to the text of a file, byte by byte.
#include "editing.h"

PLAYER_TEST(objects_are_added_copied_moved_and_deleted_in_the_layout_of_their_list) {
  edit(player, "-- level\r\nreturn Scene {}\r\n");
  assert_true(command_add_shape(&editor, &palette_shapes[0], (Vec3){1, 2, 0}, true));
#define BOX(position) "GameObject { name = \"box\", position = { " position " }, Rigidbody2D {}, BoxCollider2D {}"
  assert_source("-- level\r\nreturn Scene {\r\n  " BOX("1, 2") " },\r\n}\r\n");
  assert_true(command_duplicate(&editor, (Vec3){2, 0, 0}));
  assert_source("-- level\r\nreturn Scene {\r\n  " BOX("1, 2") " },\r\n  " BOX("3, 2") " },\r\n}\r\n");
  assert_true(id_equal(scene_editor_primary(&editor), nth(2)));
  assert_true(command_reparent(&editor, nth(1)));
  assert_source("-- level\r\nreturn Scene {\r\n  " BOX("1, 2") ", " BOX("2, 0") " } },\r\n}\r\n");
  assert_true(command_reparent(&editor, NO_OBJECT));
  scene_editor_select(&editor, nth(1));
  assert_true(command_delete(&editor));
  assert_source("-- level\r\nreturn Scene {\r\n  " BOX("3, 2") " },\r\n}\r\n");
  while (history_can_move(&editor.history, false)) assert_true(scene_editor_undo(&editor, false));
  assert_source("-- level\r\nreturn Scene {}\r\n");
  assert_true(scene_editor_undo(&editor, true));
  assert_source("-- level\r\nreturn Scene {\r\n  " BOX("1, 2") " },\r\n}\r\n");
}

PLAYER_TEST(deleting_keeps_every_comment) {
  edit(player,
       "local G = GameObject\nreturn Scene {\n  -- above\n  G {}, -- beside\n  G {} --[[in]], G {},\n  G {}\n}");
  for (int number = 1; number <= 4; number++) scene_editor_toggle(&editor, nth(number));
  assert_true(command_delete(&editor));
  assert_source("local G = GameObject\nreturn Scene {\n  -- above\n  -- beside\n  --[[in]]\n}");
}

PLAYER_TEST(a_call_that_makes_many_objects_is_deleted_only_as_a_whole) {
#define ROW "local function row(n) local t = {} for i = 1, n do t[i] = GameObject {} end return t end\n"
  edit(player, ROW "return Scene { row(3), row(1) }");
  scene_editor_select(&editor, nth(2));
  assert_false(command_delete(&editor));
  assert_question("row(3) makes 3 objects", 2, 1);
  assert_true(scene_editor_answer(&editor, 0));
  assert_source(ROW "return Scene { row(1) }");
}

PLAYER_TEST(text_is_not_moved_to_where_its_variables_mean_something_else) {
  const char *source =
      "local parent = GameObject {}\nlocal size = 2\nreturn Scene { parent, GameObject { scale = size } }";
  edit(player, source);
  scene_editor_select(&editor, nth(2));
  assert_false(command_reparent(&editor, nth(1)));
  assert_question("uses size", 3, 0);
  assert_source(source);
}

PLAYER_TEST(prefabs_are_found_required_and_called) {
  player_write(player, "coin.lua", "return Prefab(function(at) return GameObject { position = at } end)");
  player_write(player, "half.lua", "return Prefab(function(");
  player_write(player, "props.lua",
               "local M = {}\n---@param size number\n"
               "function M.crate(size, x, y) return GameObject { position = { x, y }, scale = size } end\n"
               "function M.ball(o) return GameObject3D { position = o.at } end\n"
               "function M.area(a, b) return a * b end\nreturn M");
  edit(player, "-- level\nreturn Scene {}");
  PrefabNames found = {0};
  source_list_prefabs(player->session.game, &found);
  assert_int_equal(found.count, 3);
  assert_true(found.items[1].is_3d);
  array_each (prefab, found) assert_true(command_add_prefab(&editor, prefab, (Vec3){1, 2, 3}));
  assert_true(command_add_prefab(&editor, found.items, (Vec3){4, 5, 0}));
  assert_source("-- level\nlocal coin = require \"coin\"\nlocal props = require \"props\"\nreturn Scene {\n"
                "  coin(vec2(1, 2)),\n  props.ball { at = vec3(1, 2, 3) },\n  props.crate(1, 1, 2),\n"
                "  coin(vec2(4, 5)),\n}");
  prefab_names_free(&found);
}

PLAYER_TEST(a_parent_that_is_given_and_taken_away_leaves_round_numbers) {
#define TURNED "GameObject { position = { -5, 4 }, rotation = 0.7, scale = 3 }"
  edit(player, "return Scene { " TURNED ", GameObject { position = { 0, 1 }, rotation = math.rad(15) } }");
  scene_editor_select(&editor, nth(2));
  assert_true(command_reparent(&editor, nth(1)));
  assert_true(command_reparent(&editor, NO_OBJECT));
  assert_source("return Scene { " TURNED
                ", GameObject { position = { 0, 1 }, rotation = math.rad(15), scale = { 1, 1 } } }");
}

PLAYER_TEST(an_object_can_be_added_to_one_level_of_several) {
#define LEVELS(first)                                                                                                  \
  "local function first() return { " first " } end\n"                                                                  \
  "local function level(build) return Scene { build() } end\n"                                                         \
  "local S = System {}\nfunction S:start() Scene.load(level, first) end\nreturn Scene { S {} }"
  play(player, LEVELS("GameObject {}"));
  player_play(player, 2);
  scene_editor_open(&editor);
  assert_false(command_add_shape(&editor, &palette_shapes[5], (Vec3){1, 2, 0}, false));
  assert_question("other scenes too", 2, 2);
  assert_true(scene_editor_answer(&editor, 0));
  assert_source(LEVELS("GameObject {}, GameObject { name = \"empty\", position = { 1, 2 } }"));
}

PLAYER_TEST(a_prefab_that_takes_no_position_is_added_only_after_a_question) {
  edit(player, "local function sun() return GameObject {} end\nreturn Scene {}");
  assert_false(command_add_prefab(&editor, &(PrefabName){"sun", false}, (Vec3){1, 2, 0}));
  assert_question("sun takes no position", 2, 1);
}

PLAYER_TEST(a_copy_gets_a_position_of_its_own_in_place_of_a_variable) {
  edit(player, "local P = { 1, 2 }\nreturn Scene { GameObject { position = P } }");
  scene_editor_select(&editor, nth(1));
  assert_true(command_duplicate(&editor, (Vec3){1, 0, 0}));
  assert_source("local P = { 1, 2 }\nreturn Scene { GameObject { position = P }, GameObject { position = { 2, 2 } } }");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      editor_test(objects_are_added_copied_moved_and_deleted_in_the_layout_of_their_list),
      editor_test(deleting_keeps_every_comment),
      editor_test(a_call_that_makes_many_objects_is_deleted_only_as_a_whole),
      editor_test(text_is_not_moved_to_where_its_variables_mean_something_else),
      editor_test(prefabs_are_found_required_and_called),
      editor_test(a_parent_that_is_given_and_taken_away_leaves_round_numbers),
      editor_test(an_object_can_be_added_to_one_level_of_several),
      editor_test(a_prefab_that_takes_no_position_is_added_only_after_a_question),
      editor_test(a_copy_gets_a_position_of_its_own_in_place_of_a_variable),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
