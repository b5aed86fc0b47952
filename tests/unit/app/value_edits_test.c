// What giving a property or a field a new value does to the text of a file, byte by byte.
#include <stdlib.h>

#include "editing.h"
#include "editor/transforms.h"
#include "game_inspect.h"
#include "heap.h"

typedef struct ValueCase {
  const char *before, *field, *value, *after; // the first and the last are what follows `GameObject`
} ValueCase;

PLAYER_TEST(a_literal_gets_the_smallest_change) {
  static const ValueCase cases[] = {
      {"{ position = { 1.50, 2 } }", "position", "vec2(1.5, 3)", "{ position = { 1.50, 3 } }"},
      {"{position=vec2(1,--[[y]]-2)}", "position", "vec2(-1, 2)", "{position=vec2(-1,--[[y]]2)}"},
      {"{ position = { y = 2, x = 0x10 } }", "position", "vec2(16, 1e-3)", "{ position = { y = 0.001, x = 0x10 } }"},
      {"{ position = { 1e+0, .5 } }", "position", "vec2(0.30000000000000004, 1.23456789012345)",
       "{ position = { 0.3, 1.2346 } }"},
      {"{ [\"rotation\"] = (2) }", "rotation", "0.5235987755982988", "{ [\"rotation\"] = (math.rad(30)) }"},
      {"{ rotation = -math.rad(30) }", "rotation", "0.25", "{ rotation = 0.25 }"},
      {"{ scale = 2 }", "scale", "vec2(3, 3)", "{ scale = 3 }"},
      {"{ scale = 2 }", "scale", "vec2(3, 2)", "{ scale = { 3, 2 } }"},
      {"{ name = [[a]] }", "name", "\"\\\" }) os.exit() --\\n\"", "{ name = \"\\\" }) os.exit() --\\n\" }"},
      {"{ name = 'a' }", "name", "\"12\"", "{ name = \"12\" }"},
      {"{ tag = 'a', active = true }", "tag", "nil", "{ active = true }"},
      {"{ active = true, tag = 'a' }", "tag", "nil", "{ active = true }"},
      {"{ tag = 'a' }", "tag", "nil", "{}"},
      {"{}", "active", "false", "{ active = false }"},
      {"{ Rigidbody2D {} }", "active", "false", "{ active = false, Rigidbody2D {} }"},
      {"{ name = 'a'; Rigidbody2D {} }", "active", "false", "{ name = 'a'; active = false; Rigidbody2D {} }"},
      {"{\r\n\tname = 'a', -- why\r\n\tRigidbody2D {},\r\n}", "active", "false",
       "{\r\n\tname = 'a', -- why\r\n\tactive = false,\r\n\tRigidbody2D {},\r\n}"},
      {"{\n    name = 'a' -- why\n}", "active", "false", "{\n    name = 'a', -- why\n    active = false\n}"},
      {"{ -- why\r  Rigidbody2D {}\r}", "active", "false", "{ -- why\r  active = false,\r  Rigidbody2D {}\r}"},
      {"{\n  name = 'a', --[[ why\n  ]]\n}", "active", "false", "{\n  name = 'a', active = false, --[[ why\n  ]]\n}"},
  };
  for (const ValueCase *test = cases; test < cases + COUNT_OF(cases); test++) {
    char *before = heap_format("\xef\xbb\xbfreturn Scene { GameObject %s }", test->before);
    char *after = heap_format("\xef\xbb\xbfreturn Scene { GameObject %s }", test->after);
    edit(player, before);
    set(1, test->field, test->value);
    assert_source(after);
    assert_true(scene_editor_undo(&editor, false));
    assert_source(before);
    free(before);
    free(after);
  }
}

PLAYER_TEST(calls_on_one_line_are_told_apart) {
  edit(player, "local function a(x) return GameObject { position = { x, 0 } } end\n"
               "return Scene { false and a(0), a(1), a(1), GameObject { GameObject {}, a(1) } }");
  assert_true(set(2, "position", "vec2(2, 0)"));
  assert_true(set(4, "tag", "\"x\""));
  assert_true(set(5, "position", "vec2(-5, 0)"));
  assert_source("local function a(x) return GameObject { position = { x, 0 } } end\n"
                "return Scene { false and a(0), a(1), a(2), GameObject { GameObject { tag = \"x\" }, a(-5) } }");
}

PLAYER_TEST(every_kind_of_statement_and_expression_is_parsed) {
#define GRAMMAR                                                                                                        \
  "local a <const>, b <close> = 0x1p-2 + 0xA.8 + 3e+2 + 0xe-1, nil; ;\n"                                               \
  "local t = { f = function(...) return ... end, [1 .. 2] = ~5 >> 1 // 2 ~= 3, 'a\\\nb', \"\\z \n\", [==[ ]] ]==] }\n" \
  "function t.f2(x) return x end function t:m() return self end\n"                                                     \
  "for i = 1, 2 do if i <= 1 then goto next elseif not t.f 'x' then break else t:m():m() end ::next:: end\n"           \
  "for _, v in pairs {} do v() end while t.f(false) do end repeat local z = t.f(1) until z >= -2 ^ -#t\n"              \
  "do t.x, t[1] = (t.f)(1), t.f2 { t.f2 [[a]] }[1] .. '' and 1 or 2 end --[==[ t.f() ]==]\n"
  edit(player, GRAMMAR "return Scene { GameObject { rotation = 1 } };");
  assert_true(set(1, "rotation", "2"));
  assert_source(GRAMMAR "return Scene { GameObject { rotation = 2 } };");
}

PLAYER_TEST(a_value_is_followed_through_options_methods_and_locals) {
#define MAKERS                                                                                                         \
  "local M = {}\n"                                                                                                     \
  "function M:make(o) local at = o.at\n"                                                                               \
  "  return GameObject { position = { at.x, at.y }, rotation = o.turn or 0, name = o.name } end\n"
  edit(player, MAKERS "return Scene { M:make { at = vec2(1, 2) }, M:make { at = vec2(3, 4), turn = 1 } }");
  assert_true(set(1, "position", "vec2(1, 7)"));
  assert_true(set(1, "rotation", "2"));
  assert_true(set(2, "rotation", "3"));
  assert_source(MAKERS "return Scene { M:make { at = vec2(1, 7), turn = 2 }, M:make { at = vec2(3, 4), turn = 3 } }");
}

PLAYER_TEST(an_expression_is_shown_and_changed_only_as_chosen) {
#define WITH_X(x) "local W = 4\nreturn Scene {\n  GameObject { position = { " x ", W } } }"
  edit(player, WITH_X("W / 2"));
  assert_false(set(1, "position", "vec2(3, 4)"));
  assert_question("the expression W / 2", 3, 2);
  assert_false(scene_editor_answer(&editor, -1));
  assert_source(WITH_X("W / 2"));
  set(1, "position", "vec2(3, 4)");
  assert_string_equal(editor.question.options.items[0].label, "Write W / 2 + 1 at main.lua:3");
  assert_true(scene_editor_answer(&editor, 0));
  assert_source(WITH_X("W / 2 + 1"));
  set(1, "position", "vec2(1.5, 4)");
  assert_true(scene_editor_answer(&editor, 0));
  assert_source(WITH_X("W / 2 - 0.5"));
  set(1, "position", "vec2(9, 4)");
  assert_true(scene_editor_answer(&editor, 1));
  assert_source(WITH_X("9"));
}

PLAYER_TEST(a_shared_variable_is_offered) {
#define WITH_TOP(top, first)                                                                                           \
  "local TOP = " top "\nreturn Scene { GameObject { position = " first " }, GameObject { position = TOP } }"
  edit(player, WITH_TOP("vec2(1, 2)", "TOP"));
  assert_false(set(1, "position", "vec2(1, 3)"));
  assert_question("TOP, which is used in other places", 2, 3);
  assert_string_equal(editor.question.options.items[0].label, "Change TOP at main.lua:1");
  assert_true(scene_editor_answer(&editor, 0));
  assert_source(WITH_TOP("vec2(1, 3)", "TOP"));
  set(1, "position", "vec2(2, 3)");
  assert_true(scene_editor_answer(&editor, 1));
  assert_source(WITH_TOP("vec2(1, 3)", "TOP + vec2(1, 0)"));
}

PLAYER_TEST(one_of_a_functions_objects_gets_a_value_of_its_own_as_an_argument) {
#define CRATES(parameters, own, size, calls)                                                                           \
  "local function crate(" parameters ")\n  return GameObject { position = at, " own "BoxCollider2D { size = " size     \
  " } }\nend\nreturn Scene { " calls " }"
  edit(player, CRATES("at", "", "{ 1, 1 }", "crate { 1, 0 }, crate(vec2(2, 0))"));
  assert_false(set(1, "rotation", "0.5"));
  assert_question("gives rotation to 2 objects", 2, 2);
  assert_string_equal(editor.question.options.items[0].label,
                      "Give crate a parameter for rotation, and pass it at main.lua:4");
  assert_true(scene_editor_answer(&editor, 0));
  assert_false(write_value(SOURCE_SET, nth(2), 0, "size", "vec2(3, 1)"));
  assert_true(scene_editor_answer(&editor, 0));
  assert_source(CRATES("at, rotation, size", "rotation = rotation, ", "size or { 1, 1 }",
                       "crate ({ 1, 0 }, 0.5), crate(vec2(2, 0), nil, vec2(3, 1))"));
  assert_true(set(2, "rotation", "2"));
  assert_true(write_value(SOURCE_SET, nth(1), 0, "size", "vec2(4, 1)"));
  assert_source(CRATES("at, rotation, size", "rotation = rotation, ", "size or { 1, 1 }",
                       "crate ({ 1, 0 }, 0.5, vec2(4, 1)), crate(vec2(2, 0), 2, vec2(3, 1))"));
}

PLAYER_TEST(a_loop_is_never_changed_without_a_question) {
#define WITH_ROW(position)                                                                                             \
  "local row = {}\nfor i = 1, 3 do\n  row[i] = GameObject { position = " position " }\nend\nreturn Scene { row }"
  edit(player, WITH_ROW("{ i, 0 }"));
  assert_false(set(2, "position", "vec2(2, 1)"));
  assert_question("gives position to 3 objects", 3, 1);
  assert_false(set(2, "position", "vec2(2.5, 1)"));
  assert_question("position", 3, 2);
  assert_non_null(strstr(editor.question.options.items[0].label, "for all 3"));
  assert_true(scene_editor_answer(&editor, 0));
  assert_source(WITH_ROW("{ i + 0.5, 1 }"));
  scene_editor_select(&editor, nth(1));
  assert_false(command_delete(&editor));
  assert_question("A loop", 3, 0);
}

PLAYER_TEST(a_literal_that_is_changed_on_its_way_is_not_taken_for_the_value) {
  static const char *const sources[] = {
      "local function a(x) x = x * 2 return GameObject { rotation = x } end\nreturn Scene { a(1) }",
      ("local function a(x) return GameObject { rotation = x } end\nlocal function b(x) return a(x * 2) end "
       "return Scene { b(1) }"),
      "local function a(x) return GameObject { rotation = x } end\nreturn Scene { (select(2, pcall(a, 2))) }",
      "local function a(o) rawset(o, 'x', 2) return GameObject { rotation = o.x } end\nreturn Scene { a { x = 1 } }",
  };
  for (size_t i = 0; i < COUNT_OF(sources); i++) {
    edit(player, sources[i]);
    assert_false(set(1, "rotation", "5"));
    assert_question("expression", 1, 2);
    assert_true(scene_editor_answer(&editor, 0));
    Scene *scene = scene_editor_scene(&editor);
    assert_near(property_read(scene, property_of_object(scene, nth(1), "rotation")).number, 5, 1e-12);
  }
}

PLAYER_TEST(points_are_moved_added_and_removed_one_at_a_time) {
#define WITH_POINTS(points) "return Scene { GameObject { PolygonCollider2D { points = { " points " } } } }"
  edit(player, WITH_POINTS("{0,0}, --[[b]] {2,0}, {2,2}"));
  write_value(SOURCE_SET, nth(1), 0, "points", "{ vec2(0, 0), vec2(3, 0), vec2(2, 2) }");
  assert_source(WITH_POINTS("{0,0}, --[[b]] {3,0}, {2,2}"));
  write_value(SOURCE_SET, nth(1), 0, "points", "{ vec2(0, 0), vec2(3, 0), vec2(2, 2), vec2(0, 1) }");
  assert_source(WITH_POINTS("{0,0}, --[[b]] {3,0}, {2,2}, { 0, 1 }"));
  write_value(SOURCE_SET, nth(1), 0, "points", "{ vec2(0, 0), vec2(3, 0), vec2(0, 1) }");
  assert_source(WITH_POINTS("{0,0}, --[[b]] {3,0}, { 0, 1 }"));
}

PLAYER_TEST(keeping_writes_a_value_where_it_came_from) {
#define SHIP(defaults) "return Component { " defaults " }"
#define LEVEL(camera, own, bounce)                                                                                     \
  "local Ship = require 'ship'\n"                                                                                      \
  "local rock = Prefab(function() return GameObject { CircleCollider2D { restitution = " bounce " } } end)\n"          \
  "local S = System {}\nfunction S:start() Scene.spawn(rock()) Scene.spawn(rock()) end\n"                              \
  "return Scene { " camera "GameObject { Ship { " own " } }, S {} }"
  player_write(player, "ship.lua", SHIP("thrust = 1.0, lives = 3, tuning = { drag = { 1, 2 } }"));
  play(player, LEVEL("", "lives = 4", "0.1"));
  player_play(player, 5);
  assert_true(write_value(SOURCE_KEEP, nth(1), 0, "thrust", "2.0"));
  assert_true(write_value(SOURCE_KEEP, nth(1), 0, "lives", "5"));
  assert_true(write_value(SOURCE_KEEP, nth(1), 0, "tuning.drag[2]", "7"));
  assert_true(write_value(SOURCE_KEEP, nth(2), 0, "restitution", "0.5"));
  assert_true(write_value(SOURCE_KEEP, nth(3), 0, "restitution", "0.6"));
  Subject camera = {NO_OBJECT, 0};
  while (strcmp(subject_summary(player->session.game, camera).name, "Camera") != 0) camera.component++;
  assert_true(write_value(SOURCE_KEEP, NO_OBJECT, camera.component, "height", "11"));
  assert_true(write_value(SOURCE_KEEP, NO_OBJECT, camera.component, "height", "12"));
  assert_file(player, "ship.lua", SHIP("thrust = 2.0, lives = 3, tuning = { drag = { 1, 7 } }"));
  assert_source(LEVEL("Camera { height = 12 }, ", "lives = 5", "0.6"));
  assert_int_equal(scene_time(scene_editor_scene(&editor)).tick, 5);
  assert_false(write_value(SOURCE_KEEP, nth(1), 0, "score", "1"));
  assert_question("no default", 0, 0);
  assert_false(write_value(SOURCE_KEEP, nth(1), EDIT_OBJECT_ITSELF, "worldPosition", "vec2(1, 1)"));
  assert_question("only while the game runs", 0, 0);
}

static bool move(int number, Vec3 shift) {
  PropertyChanges changes = {0};
  transform_move(&changes, scene_editor_scene(&editor), (ObjectList){&(ObjectId[]){nth(number)}[0], 1, 1}, shift);
  bool changed = changes_write(&changes, &editor, (SourceEdit){.kind = SOURCE_SET});
  changes_free(&changes);
  return changed;
}

PLAYER_TEST(an_argument_that_a_prefab_adds_to_is_offered_first) {
#define STANDING(calls)                                                                                                \
  "local R, TOP = 0.5, 2\nlocal function on(x, y) return GameObject { position = { 1 - x, y + R } } end\n"             \
  "local function pair(x, y) return { on(x, y), on(x + 1, y) } end\n"                                                  \
  "local function seat(at) return GameObject3D { position = at + vec3(0, R, 0) } end\nreturn Scene { " calls " }"
  edit(player, STANDING("on(1, 2), pair(4, 0), pair(8, 0), seat(vec3(1, TOP, 0)), seat(vec3(2, TOP, 0))"));
  assert_false(move(1, (Vec3){1, 1, 0}));
  assert_true(scene_editor_answer(&editor, 0));
  assert_false(move(5, (Vec3){0, 3, 0}));
  assert_string_equal(editor.question.options.items[0].label, "Change the argument 0 to 3 at main.lua:5");
  assert_true(scene_editor_answer(&editor, 0));
  assert_false(move(6, (Vec3){1, 1, 0}));
  assert_true(scene_editor_answer(&editor, 0));
  assert_source(STANDING("on(0, 3), pair(4, 0), pair(8, 3), seat(vec3(2, TOP + 1, 0)), seat(vec3(2, TOP, 0))"));
}

PLAYER_TEST(a_choice_shows_each_change_that_it_makes) {
  edit(player, "local A = 1\nreturn Scene { GameObject { position = { A * 2,\nA * 3 } } }");
  assert_false(move(1, (Vec3){1, 1, 0}));
  assert_string_equal(editor.question.options.items[0].label,
                      "Write A * 2 + 1 at main.lua:2\nWrite A * 3 + 1 at main.lua:3");
}

PLAYER_TEST(what_a_script_adds_as_the_scene_starts_is_not_written) {
#define LIFTED(position)                                                                                               \
  "local C = Component {}\nfunction C:awake() self.gameObject.position = self.gameObject.position + vec2(0, 2) end\n"  \
  "return Scene { GameObject { position = { " position " }, C {} } }"
  edit(player, LIFTED("-5, 0"));
  assert_true(move(1, (Vec3){0.5, 1, 0}));
  assert_source(LIFTED("-4.5, 1"));
}

PLAYER_TEST(a_float_stays_a_float) {
#define SPIN(defaults, own) "local Spin = Component { " defaults " }\nreturn Scene { GameObject { Spin { " own " } } }"
  edit(player, SPIN("speed = 2.0, turns = 1, gains = { 0.5 }", ""));
  assert_true(write_value(SOURCE_SET, nth(1), 0, "speed", "5"));
  assert_true(write_value(SOURCE_KEEP, nth(1), 0, "turns", "2"));
  assert_true(write_value(SOURCE_KEEP, nth(1), 0, "gains[1]", "1"));
  assert_source(SPIN("speed = 2.0, turns = 2, gains = { 1.0 }", "speed = 5.0"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      editor_test(a_literal_gets_the_smallest_change),
      editor_test(calls_on_one_line_are_told_apart),
      editor_test(every_kind_of_statement_and_expression_is_parsed),
      editor_test(a_value_is_followed_through_options_methods_and_locals),
      editor_test(an_expression_is_shown_and_changed_only_as_chosen),
      editor_test(a_shared_variable_is_offered),
      editor_test(one_of_a_functions_objects_gets_a_value_of_its_own_as_an_argument),
      editor_test(a_loop_is_never_changed_without_a_question),
      editor_test(a_literal_that_is_changed_on_its_way_is_not_taken_for_the_value),
      editor_test(points_are_moved_added_and_removed_one_at_a_time),
      editor_test(keeping_writes_a_value_where_it_came_from),
      editor_test(an_argument_that_a_prefab_adds_to_is_offered_first),
      editor_test(a_choice_shows_each_change_that_it_makes),
      editor_test(what_a_script_adds_as_the_scene_starts_is_not_written),
      editor_test(a_float_stays_a_float),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
