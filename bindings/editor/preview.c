// The picture of a scene in which no tick has run.
#include "game/game_state.h"
#include "game_snapshot.h"
#include "game_source.h"

static void draw_one_tick(Game *game, DrawList *list) {
  Disk disk = game->disk.disk;
  bool was_muted = game->output.muted;
  Input input = input_defaults();
  game_use_disk(game, disk_without_writes());
  game_set_muted(game, true);
  game_tick(game, &input);
  draw_list_copy(list, game_draw_list(game));
  list->ui.count = 0;
  game_set_muted(game, was_muted);
  game_use_disk(game, disk);
}

void game_preview_drawing(Game *game, DrawList *list) {
  SnapshotSeries series = {0};
  GameSnapshot *snapshot = game_snapshot_create(&series);
  draw_list_clear(list);
  if (game_snapshot_take(game, snapshot)) {
    draw_one_tick(game, list);
    game_snapshot_restore(game, snapshot);
  }
  game_snapshot_destroy(snapshot);
}

void game_present(Game *game, DrawList *list) {
  presenter_forget_motion(game->presenter);
  scene_present(game->model.scene, game->presenter, list);
}
