// What each edit does to the text of a file, byte by byte.
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "editor/commands.h"
#include "editor/transforms.h"
#include "game_inspect.h"
#include "heap.h"
#include "player.h"

static SceneEditor editor;

static int close_editor(void **state) {
  scene_editor_free(&editor);
  editor = (SceneEditor){0};
  return player_close(state);
}

#define editor_test(name) cmocka_unit_test_setup_teardown(name, player_open, close_editor)

static void play(Player *player, const char *source) {
  if (player->session.game) session_close(&player->session);
  scene_editor_free(&editor);
  player_write(player, "main.lua", "%s", source);
  player_start(player);
  editor = (SceneEditor){.session = &player->session};
}

static void edit(Player *player, const char *source) {
  play(player, source);
  scene_editor_open(&editor);
}

// Counts from 1 in the order of creation.
static ObjectId nth(int number) {
  ObjectId id = NO_OBJECT;
  while (number-- > 0) id = object_next_created(scene_editor_scene(&editor), id);
  assert_false(id_is_none(id));
  return id;
}

static bool write_value(SourceEditKind kind, ObjectId object, int component, const char *field, const char *text) {
  return scene_editor_edit(&editor,
                           &(SourceEdit){kind, &(SourceValue){object, component, field, text, NULL}, .value_count = 1});
}

static bool set(int number, const char *field, const char *text) {
  return write_value(SOURCE_SET, nth(number), EDIT_OBJECT_ITSELF, field, text);
}

static const char *obstacle(void) { return editor.question.obstacle ? editor.question.obstacle : "(no obstacle)"; }

static void assert_file(const Player *player, const char *path, const char *expected) {
  char *text = player_read(player, path);
  if (strcmp(text, expected) != 0) fail_msg("got\n%s\nexpected\n%s\n%s", text, expected, obstacle());
  free(text);
}

#define assert_source(expected) assert_file(player, "main.lua", expected)

static void assert_question(const char *part, int line, int option_count) {
  const SourcePlan *plan = &editor.question;
  if (!strstr(obstacle(), part) || plan->place.line != line || plan->options.count != option_count)
    fail_msg("expected '%s', got %d options at line %d: %s", part, plan->options.count, plan->place.line, obstacle());
}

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

PLAYER_TEST(an_edit_that_the_game_refuses_is_taken_back) {
  const char *source = "local a = GameObject {}\nreturn Scene { Camera { follow = a }, a }";
  edit(player, source);
  scene_editor_select(&editor, nth(1));
  assert_false(command_delete(&editor));
  assert_question("taken back", 0, 0);
  assert_source(source);
  assert_null(game_error(player->session.game));
  assert_false(history_can_move(&editor.history, false));
  assert_true(set(1, "tag", "\"x\""));
}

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

PLAYER_TEST(a_file_that_changed_on_the_disk_is_never_written_over) {
  const char *theirs = "return Scene { GameObject { rotation = 1 + 1 } } -- theirs";
  edit(player, "return Scene { GameObject { rotation = 1 } }");
  assert_true(set(1, "rotation", "3"));
  player_write(player, "main.lua", "%s", theirs);
  assert_false(set(1, "rotation", "4"));
  assert_question("has changed on the disk", 0, 0);
  assert_false(scene_editor_undo(&editor, false));
  assert_source(theirs);

  player_save(player);
  scene_editor_follow_saves(&editor);
  assert_false(set(1, "rotation", "4"));
  player_write(player, "main.lua", "return Scene {");
  assert_false(scene_editor_answer(&editor, 0));
  assert_source("return Scene {");
  player_save(player);
  assert_false(set(1, "rotation", "4"));
  assert_question("has a mistake", 0, 0);
}

PLAYER_TEST(a_file_keeps_its_permissions_and_its_links) {
  char *real = heap_format("%s/real.lua", player->folder), *link = heap_format("%s/main.lua", player->folder);
  assert_int_equal(symlink("real.lua", link), 0);
  edit(player, "#!/usr/bin/env perigee\nreturn Scene { GameObject { rotation = 1 } }");
  assert_int_equal(chmod(real, 0750), 0);
  assert_true(set(1, "rotation", "3"));
  assert_file(player, "real.lua", "#!/usr/bin/env perigee\nreturn Scene { GameObject { rotation = 3 } }");
  struct stat status;
  assert_int_equal(stat(real, &status), 0);
  assert_int_equal(status.st_mode & 0777, 0750);
  free(real);
  free(link);
}

PLAYER_TEST(a_replay_and_a_packed_game_cannot_edit) {
  const char *source = "return Scene { GameObject { rotation = 1 } }";
  play(player, source);
  player->session.journal->files = FILES_SEALED;
  assert_false(set(1, "rotation", "3"));
  assert_question("A replay cannot", 0, 0);
  player->session.journal->files = FILES_LIVE;
  Disk disk = disk_live();
  player->project.packed = &disk;
  assert_false(set(1, "rotation", "3"));
  assert_question("A packed game cannot", 0, 0);
  assert_source(source);
}

PLAYER_TEST(coming_back_undoes_the_play_and_keeps_the_selection) {
  player_write(player, "score.lua", "return { points = 0 }");
  edit(player, "local score, S = require 'score', System {}\n"
               "function S:awake() print(score.points) end\n"
               "function S:fixedUpdate() score.points = 9 Scene.load(Scene {}) end\n"
               "return Scene { S {}, GameObject {}, GameObject { name = 'b', Rigidbody2D {} } }");
  scene_editor_select(&editor, nth(2));
  assert_true(set(2, "position", "vec2(0, 3)"));
  scene_editor_close(&editor);
  player_play(player, 10);
  scene_editor_return(&editor);
  Scene *scene = scene_editor_scene(&editor);
  assert_string_equal(object_name(scene, scene_editor_primary(&editor)), "b");
  assert_near(object_origin(scene, nth(2)).y, 3, 0);
  player_printed(player);
  assert_int_equal(player_edit(player, (GameEdit){EDIT_CONSOLE, .text = "print(require('score').points)"}),
                   EDIT_APPLIED);
  assert_string_equal(player_printed(player), "0\n");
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

PLAYER_TEST(a_parent_that_is_given_and_taken_away_leaves_round_numbers) {
#define TURNED "GameObject { position = { -5, 4 }, rotation = 0.7, scale = 3 }"
  edit(player, "return Scene { " TURNED ", GameObject { position = { 0, 1 }, rotation = math.rad(15) } }");
  scene_editor_select(&editor, nth(2));
  assert_true(command_reparent(&editor, nth(1)));
  assert_true(command_reparent(&editor, NO_OBJECT));
  assert_source("return Scene { " TURNED
                ", GameObject { position = { 0, 1 }, rotation = math.rad(15), scale = { 1, 1 } } }");
}

static bool set_in_inspector(Player *player, int number, const char *field, const char *text) {
  GameEdit set = {EDIT_SET, object_serial(scene_editor_scene(&editor), nth(number)), EDIT_OBJECT_ITSELF, .field = field,
                  .text = text};
  assert_int_equal(player_edit(player, set), EDIT_APPLIED);
  return command_write_inspected(&editor, &(SourceValue){nth(number), EDIT_OBJECT_ITSELF, field, .text = NULL});
}

PLAYER_TEST(the_scene_keeps_nothing_from_the_inspector_that_the_file_lacks) {
  edit(player, "return Scene { GameObject { name = 'a', position = { 1, 0 } }, GameObject { position = { 3, 0 } } }");
  assert_false(set_in_inspector(player, 2, "worldPosition", "{ 9, 9 }"));
  assert_near(object_origin(scene_editor_scene(&editor), nth(2)).x, 3, 0);
  assert_true(set_in_inspector(player, 2, "parent", "Scene.find 'a'"));
  assert_source("return Scene { GameObject { name = 'a', position = { 1, 0 }, GameObject { position = { 2, 0 } } } }");
}

PLAYER_TEST(a_float_stays_a_float) {
#define SPIN(defaults, own) "local Spin = Component { " defaults " }\nreturn Scene { GameObject { Spin { " own " } } }"
  edit(player, SPIN("speed = 2.0, turns = 1, gains = { 0.5 }", ""));
  assert_true(write_value(SOURCE_SET, nth(1), 0, "speed", "5"));
  assert_true(write_value(SOURCE_KEEP, nth(1), 0, "turns", "2"));
  assert_true(write_value(SOURCE_KEEP, nth(1), 0, "gains[1]", "1"));
  assert_source(SPIN("speed = 2.0, turns = 2, gains = { 1.0 }", "speed = 5.0"));
}

PLAYER_TEST(an_edit_that_no_reload_brings_to_the_scene_is_taken_back) {
  const char *level = "return function() return Scene { GameObject { rotation = 1 } } end";
  player_write(player, "level.lua", "%s", level);
  play(player, "local S = System {}\nfunction S:start() Scene.load(require 'level' ()) end\nreturn Scene { S {} }");
  player_play(player, 2);
  scene_editor_open(&editor);
  assert_false(set(1, "rotation", "2"));
  assert_question("does not reach this scene", 0, 0);
  assert_file(player, "level.lua", level);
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

PLAYER_TEST(coming_back_to_a_broken_file_keeps_the_last_good_scene) {
  edit(player, "return Scene { GameObject { rotation = 1 } }");
  assert_true(set(1, "rotation", "2"));
  player_write(player, "main.lua", "oops(");
  player_save(player);
  scene_editor_close(&editor);
  player_play(player, 3);
  scene_editor_return(&editor);
  Scene *scene = scene_editor_scene(&editor);
  assert_near(property_read(scene, property_of_object(scene, nth(1), "rotation")).number, 2, 0);
}

PLAYER_TEST(a_random_level_stays_as_it_is_while_it_is_edited) {
  edit(player, "local function level() return Scene { GameObject { rotation = math.random() }, GameObject {} } end\n"
               "local S = System {}\nfunction S:start() Scene.load(level) end\nreturn Scene { S {} }");
  scene_editor_close(&editor);
  player_play(player, 2);
  Scene *scene = scene_editor_scene(&editor);
  double rotation = property_read(scene, property_of_object(scene, nth(1), "rotation")).number;
  scene_editor_open(&editor);
  assert_true(set(2, "tag", "\"x\""));
  assert_near(property_read(scene, property_of_object(scene, nth(1), "rotation")).number, rotation, 0);
}

PLAYER_TEST(noting_call_sites_planning_and_previewing_change_no_hash) {
  const char *source = "local S = System { order = '' }\n"
                       "function S:fixedUpdate()\n"
                       "  local keys = {}\n"
                       "  for i = 1, 9 do keys[Scene.spawn(GameObject { Rigidbody2D {} })] = i end\n"
                       "  for _, i in pairs(keys) do self.order = self.order .. i end\n"
                       "  self.memory = collectgarbage 'count'\n"
                       "end\nreturn Scene { S {}, GameObject {} }";
  uint64_t hashes[2];
  for (int looks = 0; looks < 2; looks++) {
    player->options.is_editable = looks;
    play(player, source);
    for (int tick = 0; tick < 30; tick++) {
      player_play(player, 1);
      if (!looks) continue;
      SourcePlan plan = source_plan(
          player->session.game, &(SourceEdit){SOURCE_DELETE, .objects = &(ObjectId[]){nth(1)}[0], .object_count = 1});
      assert_null(plan.obstacle);
      source_plan_free(&plan);
      DrawList list = {0};
      game_preview_drawing(player->session.game, &list);
      draw_list_free(&list);
    }
    hashes[looks] = game_hash(player->session.game);
  }
  assert_int_equal(hashes[0], hashes[1]);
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
      editor_test(an_edit_that_the_game_refuses_is_taken_back),
      editor_test(objects_are_added_copied_moved_and_deleted_in_the_layout_of_their_list),
      editor_test(deleting_keeps_every_comment),
      editor_test(a_call_that_makes_many_objects_is_deleted_only_as_a_whole),
      editor_test(text_is_not_moved_to_where_its_variables_mean_something_else),
      editor_test(prefabs_are_found_required_and_called),
      editor_test(keeping_writes_a_value_where_it_came_from),
      editor_test(a_file_that_changed_on_the_disk_is_never_written_over),
      editor_test(a_file_keeps_its_permissions_and_its_links),
      editor_test(a_replay_and_a_packed_game_cannot_edit),
      editor_test(coming_back_undoes_the_play_and_keeps_the_selection),
      editor_test(an_argument_that_a_prefab_adds_to_is_offered_first),
      editor_test(a_choice_shows_each_change_that_it_makes),
      editor_test(what_a_script_adds_as_the_scene_starts_is_not_written),
      editor_test(a_parent_that_is_given_and_taken_away_leaves_round_numbers),
      editor_test(the_scene_keeps_nothing_from_the_inspector_that_the_file_lacks),
      editor_test(a_float_stays_a_float),
      editor_test(an_edit_that_no_reload_brings_to_the_scene_is_taken_back),
      editor_test(an_object_can_be_added_to_one_level_of_several),
      editor_test(a_prefab_that_takes_no_position_is_added_only_after_a_question),
      editor_test(a_copy_gets_a_position_of_its_own_in_place_of_a_variable),
      editor_test(coming_back_to_a_broken_file_keeps_the_last_good_scene),
      editor_test(a_random_level_stays_as_it_is_while_it_is_edited),
      editor_test(noting_call_sites_planning_and_previewing_change_no_hash),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
