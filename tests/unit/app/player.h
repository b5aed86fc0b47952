// A session in a temporary project, as a cmocka fixture, and the things that a player does to it.
#pragma once

#include "session/timeline_state.h"
#include "unit.h"

typedef struct Player {
  char folder[64];
  Project project;
  SessionOptions options;
  Session session;
  Timeline *timeline; // NULL until it has started
  uint64_t output_read;
  char *printed;
} Player;

int player_open(void **state);
int player_close(void **state);

#define PLAYER_TEST(name)                                                                                              \
  static void name##_with(Player *player);                                                                             \
  static void name(void **state) { name##_with(*state); }                                                              \
  static void name##_with(Player *player)

#define player_test(name) cmocka_unit_test_setup_teardown(name, player_open, player_close)

// The project has no folders. Any text will do for an image, which is as many pixels wide as the text is long.
__attribute__((format(printf, 3, 4))) void player_write(Player *player, const char *path, const char *format, ...);
// The caller frees it.
char *player_read(const Player *player, const char *path);
// -1 if there is no such file.
long player_file_size(const Player *player, const char *path);
// Loads main.lua.
void player_start(Player *player);
// As if the watcher had seen a save.
void player_save(Player *player);
void player_play(Player *player, int ticks);
void player_key(Player *player, const char *name, bool down);
EditStatus player_edit(Player *player, GameEdit edit);
// The `id` of the object with this name.
int64_t player_find(const Player *player, const char *name);
// What was printed since the last call; valid until the next.
const char *player_printed(Player *player);
