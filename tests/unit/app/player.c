#include "player.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "file.h"
#include "heap.h"

static const char *decode_strip(AssetContent *content) {
  content->image = (Image){(int)content->size, 1, heap_alloc(content->size * sizeof(Pixel))};
  return NULL;
}

int player_open(void **state) {
  Player *player = *state = heap_alloc(sizeof *player);
  *player = (Player){
      .folder = "/tmp/perigee timeline XXXXXX",
      .project = {.folder = player->folder, .scene = "main.lua"},
      .options = {.game = game_defaults(), .tick_limit = INT64_MAX, .history_bytes = 64 << 20, .is_editable = true}};
  player->options.game.decoders.of[ASSET_IMAGE] = decode_strip;
  return mkdtemp(player->folder) ? 0 : -1;
}

int player_close(void **state) {
  Player *player = *state;
  if (player->session.game) session_close(&player->session);
  DIR *folder = opendir(player->folder);
  if (!folder) return -1;
  for (struct dirent *entry; (entry = readdir(folder));) unlinkat(dirfd(folder), entry->d_name, 0);
  closedir(folder);
  int status = rmdir(player->folder);
  free(player->printed);
  free(player);
  return status;
}

void player_write(Player *player, const char *path, const char *format, ...) {
  char *full_path = heap_format("%s/%s", player->folder, path);
  FILE *file = fopen(full_path, "w");
  free(full_path);
  assert_non_null(file);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(file, format, arguments);
  va_end(arguments);
  assert_int_equal(fclose(file), 0);
}

char *player_read(const Player *player, const char *path) {
  char *full_path = heap_format("%s/%s", player->folder, path), *bytes;
  assert_int_equal(file_read_all(full_path, SIZE_MAX / 2, &bytes, &(size_t){0}), OS_OK);
  free(full_path);
  return bytes;
}

long player_file_size(const Player *player, const char *path) {
  char *full_path = heap_format("%s/%s", player->folder, path);
  struct stat status;
  long size = stat(full_path, &status) == 0 ? status.st_size : -1;
  free(full_path);
  return size;
}

void player_start(Player *player) {
  assert_true(session_open(&player->session, &player->project, player->options));
  assert_int_equal(player->session.state, SESSION_RUNNING);
  player->timeline = player->session.timeline;
}

void player_save(Player *player) {
  player->session.save_waiting = true;
  session_apply_saves(&player->session, 0);
}

void player_play(Player *player, int ticks) {
  for (int i = 0; i < ticks; i++) {
    assert_true(session_can_tick(&player->session));
    session_tick(&player->session);
  }
}

void player_key(Player *player, const char *name, bool down) {
  button_queue_push(&player->session.buttons, input_button_named(name), down);
}

static void keep_status(void *context, EditResult result) { *(EditStatus *)context = result.status; }

EditStatus player_edit(Player *player, GameEdit edit) {
  EditStatus status = EDIT_FAILED;
  session_queue_edit(&player->session, &edit, (EditReply){keep_status, &status});
  session_apply_edits(&player->session);
  return status;
}

int64_t player_find(const Player *player, const char *name) {
  const Scene *scene = game_scene(player->session.game);
  ObjectId id = object_next_created(scene, NO_OBJECT);
  while (!id_is_none(id) && strcmp(object_name(scene, id), name) != 0) id = object_next_created(scene, id);
  assert_false(id_is_none(id));
  return object_serial(scene, id);
}

const char *player_printed(Player *player) {
  int size;
  const char *text = game_output_since(player->session.game, &player->output_read, &size);
  free(player->printed);
  return player->printed = heap_format("%.*s", size, text);
}
