// Reading a game for the inspector, and the edits that it makes.
#include <stdio.h>
#include <string.h>

#include "game_edit.h"
#include "game_inspect.h"
#include "game_snapshot.h"
#include "heap.h"
#include "sandbox.h"

static const char scene_text[] =
    "local Gun = Component { force = 30, ratio = 2.0, armed = false, title = 'big', aim = vec2(1, 2), lines = "
    "'a\\nb',\n"
    "  stats = { speed = 3, list = { 10, 20 }, ['two words'] = 1, ['end'] = 2, [true] = 3 } }\n"
    "function Gun:awake()\n"
    "  self.body, self.wheel, self.me = self:getComponent(Rigidbody2D), self.gameObject:find('Wheel'), self\n"
    "  self.action, self.many, self.ring = print, {}, {}\n"
    "  self.ring.next = self.ring\n"
    "  for i = 1, 2000 do self.many[i] = i end\n"
    "  self.trap = setmetatable({}, { __index = error, __pairs = error, __len = error, __tostring = error })\n"
    "end\n"
    "function Gun:fixedUpdate() self.litter = { ('x'):rep(100) } end\n"
    "function Gun:onDisable() print('disabled') end\n"
    "local Rules = System { lives = 3, wind = vec3(1, 2, 3), sun = quat.identity }\n"
    "return Scene { Rules {},\n"
    "  GameObject { name = 'Cannon', Gun {}, Rigidbody2D {}, BoxCollider2D { friction = 0.3 }, ShapeRenderer {},\n"
    "    GameObject { name = 'Wheel', GameObject { name = 'Hub', CircleCollider2D {} } } },\n"
    "  GameObject { name = 'Ramp', position = { 9, 0 }, PolygonCollider2D { points = { {0,0}, {1,0}, {0,1} } } } }\n";

// Opens each closed line and table that it meets.
static int look_at_everything(Game *game, Hierarchy *hierarchy, InspectorModel *model) {
  int rows = 0;
  hierarchy_read(hierarchy, game);
  array_each (line, hierarchy->lines) {
    if (subject_summary(game, line->subject).has_children && !hierarchy_is_open(hierarchy, line->subject.object))
      hierarchy_toggle(hierarchy, line->subject.object);
    inspector_model_read(model, game, line->subject);
    rows += model->rows.count;
    array_each (row, model->rows)
      if (row->kind == ROW_TABLE && !row->on) inspector_model_toggle(model, row);
  }
  return rows;
}

static Subject subject_named(Game *game, const char *name) {
  Hierarchy hierarchy = {0};
  Subject found = NO_SUBJECT;
  hierarchy_read(&hierarchy, game);
  array_each (line, hierarchy.lines)
    if (strcmp(subject_summary(game, line->subject).name, name) == 0) found = line->subject;
  hierarchy_free(&hierarchy);
  assert_non_null(subject_summary(game, found).name);
  return found;
}

// Opens the tables on the way to it.
static const InspectorRow *find_row(Game *game, InspectorModel *model, const char *name, const char *field) {
  inspector_model_read(model, game, subject_named(game, name));
  array_each (row, model->rows) {
    if (!row->field || strncmp(row->field, field, strlen(row->field)) != 0) continue;
    if (strcmp(row->field, field) == 0) return row;
    if (row->kind != ROW_TABLE || row->on) continue;
    inspector_model_toggle(model, row);
    return find_row(game, model, name, field);
  }
  fatal("the inspector has no such row");
}

static void assert_shown(Game *game, const char *name, const char *field, const char *lua) {
  InspectorModel model = {0};
  assert_string_equal(find_row(game, &model, name, field)->lua, lua);
  inspector_model_free(&model);
}

static EditResult set(Game *game, const char *name, const char *field, const char *text) {
  InspectorModel model = {0};
  GameEdit edit = {EDIT_SET, subject_summary(game, subject_named(game, name)).id,
                   find_row(game, &model, name, field)->component, .field = field, .text = text};
  inspector_model_free(&model);
  return game_apply_edit(game, &edit);
}

SANDBOX_TEST(looking_changes_no_hash_and_no_memory) {
  sandbox_start(box, scene_text);
  Game *game = box->game;
  Hierarchy hierarchy = {0};
  InspectorModel model = {0};
  GameUndoState before = {0}, after = {0};
  int rows = 0;
  for (int tick = 0; tick < 40; tick++) {
    sandbox_step(box, 1);
    uint64_t hash = game_hash(game);
    size_t script_bytes = arena_live_bytes(game->model.vm.arena);
    assert_true(game_undo_state_take(game, &before));
    rows = look_at_everything(game, &hierarchy, &model);
    assert_true(game_undo_state_take(game, &after));
    assert_int_equal(arena_live_bytes(game->model.vm.arena), script_bytes);
    assert_int_equal(after.scripts.size, before.scripts.size);
    assert_int_equal(after.engine.size, before.engine.size);
    assert_memory_equal(after.engine.bytes, before.engine.bytes, before.engine.size);
    assert_int_equal(game_hash(game), hash);
  }
  assert_in_range(rows, 600, 1000);
  game_undo_state_free(&before);
  game_undo_state_free(&after);
  hierarchy_free(&hierarchy);
  inspector_model_free(&model);
}

static void assert_completes(Game *game, const char *line, ObjectId selected, const char *expected) {
  size_t script_bytes = arena_live_bytes(game->model.vm.arena);
  Completions found = console_complete(game, line, (int)strlen(line), selected);
  char text[256] = "";
  array_each (name, found.names) snprintf(text + strlen(text), sizeof text - strlen(text), "%s ", *name + found.typed);
  assert_string_equal(text, expected);
  assert_int_equal(arena_live_bytes(game->model.vm.arena), script_bytes);
  assert_int_equal(lua_gettop(game->inspection_thread), 0);
  path_list_free(&found.names);
}

SANDBOX_TEST(the_console_completes_names_without_running_or_allocating) {
  sandbox_start(box, scene_text);
  Game *game = box->game;
  GameEdit line = {.kind = EDIT_CONSOLE};
  line.text = "trap = setmetatable({ ab = 1, ['a b'] = 2 }, { __index = error }) cannon = Scene.find 'Cannon' "
              "loop = { ac = 1 } setmetatable(loop, { __index = loop }) derived = setmetatable({}, { __index = loop })";
  assert_int_equal(game_apply_edit(game, &line).status, EDIT_APPLIED);
  ObjectId cannon = subject_named(game, "Cannon").object;
  assert_completes(game, "x = Rigidb", NO_OBJECT, "ody2D ody3D ");
  assert_completes(game, "'a'..math.fl", NO_OBJECT, "oor ");
  assert_completes(game, "print(Physics2D.grav", NO_OBJECT, "ity ");
  assert_completes(game, "cannon.worldP", NO_OBJECT, "osition ");
  assert_completes(game, "cannon:pos", NO_OBJECT, "");
  assert_completes(game, "sele", cannon, "ct cted ");
  assert_completes(game, "selected:dest", cannon, "roy ");
  assert_completes(game, "selected.na", NO_OBJECT, "");
  assert_completes(game, "trap.", NO_OBJECT, "ab ");
  assert_completes(game, "derived.a", NO_OBJECT, "c ");
  assert_completes(game, "nothing.at.all", NO_OBJECT, "");
  assert_completes(game, "f().", NO_OBJECT, "");
}

static void assert_objects(Game *game, Hierarchy *hierarchy, const char *expected) {
  char text[128] = "";
  hierarchy_read(hierarchy, game);
  array_each (line, hierarchy->lines)
    if (!id_is_none(line->subject.object))
      snprintf(text + strlen(text), sizeof text - strlen(text), "%d%s ", line->depth,
               subject_summary(game, line->subject).name);
  assert_string_equal(text, expected);
}

SANDBOX_TEST(the_hierarchy_lists_what_is_open) {
  sandbox_start(box, scene_text);
  Hierarchy hierarchy = {0};
  assert_objects(box->game, &hierarchy, "0Cannon 0Ramp ");
  hierarchy_reveal(&hierarchy, box->game, object_find_anywhere(box->game->model.scene, "Hub"));
  assert_objects(box->game, &hierarchy, "0Cannon 1Wheel 2Hub 0Ramp ");
  hierarchy_toggle(&hierarchy, subject_named(box->game, "Cannon").object);
  assert_objects(box->game, &hierarchy, "0Cannon 0Ramp ");
  hierarchy_free(&hierarchy);
}

SANDBOX_TEST(an_edit_sets_the_value_that_is_then_shown_as_lua) {
  static const char *const edits[][5] = {
      // subject, field, before, typed, after
      {"Cannon", "force", "30", "65 / 2", "32.5"},
      {"Cannon", "ratio", "2.0", "0.1", "0.1"},
      {"Cannon", "armed", "false", "true", "true"},
      {"Cannon", "title", "\"big\"", "'a \"b\"'", "\"a \\\"b\\\"\""},
      {"Cannon", "lines", "\"a\\nb\"", "'\\0'", "\"\\000\""},
      {"Cannon", "aim", "vec2(1, 2)", "{ 3, 4.5 }", "vec2(3, 4.5)"},
      {"Cannon", "stats.list[2]", "20", "21", "21"},
      {"Cannon", "stats[\"two words\"]", "1", "5", "5"},
      {"Cannon", "stats[\"end\"]", "2", "6", "6"},
      {"Cannon", "friction", "0.3", "0.7", "0.7"},
      {"Cannon", "tag", "nil", "'gun'", "\"gun\""},
      {"Cannon", "enabled", "true", "false", "false"},
      {"Ramp", "position", "vec2(9, 0)", "{ 8, 1 }", "vec2(8, 1)"},
      {"Rules", "lives", "3", "4", "4"},
      {"Rules", "wind", "vec3(1, 2, 3)", "{ 4, 5, 6.5 }", "vec3(4, 5, 6.5)"},
      {"Rules", "sun", "quat(0, 0, 0, 1)", "{ 0, 2, 0, 0 }", "quat(0, 1, 0, 0)"},
      {"Physics2D", "gravity", "vec2(0, -9.81)", "{ 0, -1 }", "vec2(0, -1)"},
  };
  sandbox_start(box, scene_text);
  for (size_t i = 0; i < COUNT_OF(edits); i++) {
    assert_shown(box->game, edits[i][0], edits[i][1], edits[i][2]);
    assert_string_equal(set(box->game, edits[i][0], edits[i][1], edits[i][3]).text, "");
    assert_shown(box->game, edits[i][0], edits[i][1], edits[i][4]);
  }
  assert_string_equal(sandbox_printed(box), "disabled\n");
}

SANDBOX_TEST(a_refused_edit_says_why_and_changes_nothing) {
  static const char *const edits[][3] = {
      {"force", "'fast'", "expected a number"},
      {"force", "", "got nil"},
      {"force", "0 / 0", "NaN"},
      {"force", "3 +", "near"},
      {"aim", "7", "expected a vector"},
      {"friction", "-1", "friction"},
      {"force", "1,5", "one value"},
  };
  sandbox_start(box, scene_text);
  uint64_t hash = game_hash(box->game);
  for (size_t i = 0; i < COUNT_OF(edits); i++) {
    EditResult result = set(box->game, "Cannon", edits[i][0], edits[i][1]);
    assert_int_equal(result.status, EDIT_REFUSED);
    if (!strstr(result.text, edits[i][2])) fail_msg("%s: %s", edits[i][1], result.text);
    assert_int_equal(game_hash(box->game), hash);
  }
  assert_shown(box->game, "Cannon", "friction", "0.3");
  GameEdit lost[] = {{EDIT_SET, 99, 0, .field = "force", .text = "1"}, {EDIT_SET, 1, 9, .field = "force", .text = "1"}};
  for (size_t i = 0; i < COUNT_OF(lost); i++)
    assert_non_null(strstr(game_apply_edit(box->game, &lost[i]).text, "destroyed"));
  assert_null(game_error(box->game));
}

SANDBOX_TEST(verlet_bodies_are_shown_and_edited) {
  sandbox_start(box, "return Scene { GameObject { name = 'Flag', Cloth2D { columns = 3, rows = 3 } } }");
  assert_shown(box->game, "Flag", "rows", "3");
  uint64_t hash = game_hash(box->game);
  assert_string_equal(set(box->game, "Flag", "rows", "4").text, "");
  assert_shown(box->game, "Flag", "rows", "4");
  assert_int_not_equal(game_hash(box->game), hash);
}

static const char *decode_as_one_pixel(AssetContent *content) {
  content->image = (Image){1, 1, heap_alloc(sizeof(Pixel))};
  return NULL;
}

#define PIXEL_FRAME "{ \"frame\": { \"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1 } }"
#define SHEET_WITH_RUN_AT(frame)                                                                                       \
  "{ \"frames\": [" PIXEL_FRAME "," PIXEL_FRAME "], \"meta\": { \"frameTags\": ["                                      \
  "{ \"name\": \"run\", \"from\": " frame ", \"to\": " frame " }] } }"

SANDBOX_TEST(a_tag_is_shown_and_edited_and_rewinds_with_its_sheet) {
  box->options.decoders.of[ASSET_IMAGE] = decode_as_one_pixel;
  sandbox_write(box, "hero.png", "pixels");
  sandbox_write(box, "hero.json", SHEET_WITH_RUN_AT("1"));
  sandbox_start(box, "return Scene { GameObject { name = 'Hero', SpriteRenderer { image = 'hero.json' } } }");
  assert_string_equal(set(box->game, "Hero", "animation", "'run'").text, "");
  assert_shown(box->game, "Hero", "animation", "\"run\"");
  SnapshotSeries series = {0};
  GameSnapshot *snapshot = game_snapshot_create(&series);
  assert_true(game_snapshot_take(box->game, snapshot));

  sandbox_save(box, "hero.json", SHEET_WITH_RUN_AT("0"));
  assert_shown(box->game, "Hero", "frame", "1");
  assert_string_equal(set(box->game, "Hero", "animation", "{ 1, 2 }").text, "");
  assert_shown(box->game, "Hero", "animation", "vec2(1, 2)");

  game_snapshot_restore(box->game, snapshot);
  assert_shown(box->game, "Hero", "animation", "\"run\"");
  assert_shown(box->game, "Hero", "frame", "2");
  game_snapshot_destroy(snapshot);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      sandbox_test(looking_changes_no_hash_and_no_memory),
      sandbox_test(the_console_completes_names_without_running_or_allocating),
      sandbox_test(the_hierarchy_lists_what_is_open),
      sandbox_test(an_edit_sets_the_value_that_is_then_shown_as_lua),
      sandbox_test(a_refused_edit_says_why_and_changes_nothing),
      sandbox_test(verlet_bodies_are_shown_and_edited),
      sandbox_test(a_tag_is_shown_and_edited_and_rewinds_with_its_sheet),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
