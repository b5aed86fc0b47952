#include "editing.h"

#include <stdlib.h>

SceneEditor editor;

int close_editor(void **state) {
  scene_editor_free(&editor);
  editor = (SceneEditor){0};
  return player_close(state);
}

void play(Player *player, const char *source) {
  if (player->session.game) session_close(&player->session);
  scene_editor_free(&editor);
  player_write(player, "main.lua", "%s", source);
  player_start(player);
  editor = (SceneEditor){.session = &player->session};
}

void edit(Player *player, const char *source) {
  play(player, source);
  scene_editor_open(&editor);
}

ObjectId nth(int number) {
  ObjectId id = NO_OBJECT;
  while (number-- > 0) id = object_next_created(scene_editor_scene(&editor), id);
  assert_false(id_is_none(id));
  return id;
}

bool write_value(SourceEditKind kind, ObjectId object, int component, const char *field, const char *text) {
  return scene_editor_edit(&editor,
                           &(SourceEdit){kind, &(SourceValue){object, component, field, text, NULL}, .value_count = 1});
}

bool set(int number, const char *field, const char *text) {
  return write_value(SOURCE_SET, nth(number), EDIT_OBJECT_ITSELF, field, text);
}

static const char *obstacle(void) { return editor.question.obstacle ? editor.question.obstacle : "(no obstacle)"; }

void assert_file(const Player *player, const char *path, const char *expected) {
  char *text = player_read(player, path);
  if (strcmp(text, expected) != 0) fail_msg("got\n%s\nexpected\n%s\n%s", text, expected, obstacle());
  free(text);
}

void assert_question(const char *part, int line, int option_count) {
  const SourcePlan *plan = &editor.question;
  if (!strstr(obstacle(), part) || plan->place.line != line || plan->options.count != option_count)
    fail_msg("expected '%s', got %d options at line %d: %s", part, plan->options.count, plan->place.line, obstacle());
}
