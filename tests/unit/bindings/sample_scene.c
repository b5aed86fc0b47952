#include "sample_scene.h"

#include <stdio.h>
#include <stdlib.h>

#include "game_inspect.h"
#include "game_snapshot.h"
#include "heap.h"

enum { TEXT_CAPACITY = 8192 };

const char *sample_text(const char *name) {
  static char text[TEXT_CAPACITY];
  char *path = heap_format("tests/determinism/%s/main.lua", name);
  FILE *file = fopen(path, "rb");
  free(path);
  assert_non_null(file);
  text[fread(text, 1, sizeof text - 1, file)] = '\0';
  fclose(file);
  return text;
}

void sample_save_with(Sandbox *box, const char *name, const char *old, const char *new) {
  const char *text = sample_text(name), *at = strstr(text, old);
  assert_non_null(at);
  char *edited = heap_format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
  sandbox_save(box, "main.lua", edited);
  free(edited);
}

void sample_assert_same_from_any_snapshot_and_on_two_threads(Sandbox *box, const char *name, int ticks) {
  box->options.threads = 1;
  sandbox_start(box, sample_text(name));
  sandbox_step(box, ticks);
  uint64_t at_end = game_hash(box->game);

  box->options.threads = 2;
  sandbox_start(box, sample_text(name));
  SnapshotSeries series = {0};
  GameSnapshot *snapshots[3];
  for (int i = 0; i < 3; i++) {
    snapshots[i] = game_snapshot_create(&series);
    assert_true(game_snapshot_take(box->game, snapshots[i]));
    sandbox_step(box, ticks / 3);
  }
  assert_int_equal(game_hash(box->game), at_end);
  for (int i = 2; i >= 0; i--) {
    game_snapshot_restore(box->game, snapshots[i]);
    sandbox_step(box, ticks - i * ticks / 3);
    assert_int_equal(game_hash(box->game), at_end);
    game_snapshot_destroy(snapshots[i]);
  }
}

void assert_inspector_lists(Sandbox *box, const char *const *labels) {
  Hierarchy hierarchy = {0};
  InspectorModel model = {0};
  hierarchy_read(&hierarchy, box->game);
  for (; *labels; labels++) {
    bool is_listed = false;
    for (int i = 0; i < hierarchy.lines.count && !is_listed; i++) {
      inspector_model_read(&model, box->game, hierarchy.lines.items[i].subject);
      array_each (row, model.rows) is_listed |= strcmp(row->label, *labels) == 0;
    }
    if (!is_listed) break;
  }
  inspector_model_free(&model);
  hierarchy_free(&hierarchy);
  if (*labels) fail_msg("no row shows %s", *labels);
}
