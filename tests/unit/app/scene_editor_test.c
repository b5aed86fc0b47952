// The editor keeps the files and the scene in step: when an edit fails, when a file changes, and around a play.
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "editing.h"
#include "editor/object_space.h"
#include "heap.h"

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
      editor_test(an_edit_that_the_game_refuses_is_taken_back),
      editor_test(a_file_that_changed_on_the_disk_is_never_written_over),
      editor_test(a_file_keeps_its_permissions_and_its_links),
      editor_test(a_replay_and_a_packed_game_cannot_edit),
      editor_test(coming_back_undoes_the_play_and_keeps_the_selection),
      editor_test(the_scene_keeps_nothing_from_the_inspector_that_the_file_lacks),
      editor_test(an_edit_that_no_reload_brings_to_the_scene_is_taken_back),
      editor_test(coming_back_to_a_broken_file_keeps_the_last_good_scene),
      editor_test(a_random_level_stays_as_it_is_while_it_is_edited),
      editor_test(noting_call_sites_planning_and_previewing_change_no_hash),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
