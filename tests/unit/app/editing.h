// A player's session with an editor on it, as a cmocka fixture.
#pragma once

#include "editor/commands.h"
#include "player.h"

extern SceneEditor editor;

int close_editor(void **state);

#define editor_test(name) cmocka_unit_test_setup_teardown(name, player_open, close_editor)

// These start a new game with that main.lua. The second also opens the editor.
void play(Player *player, const char *source);
void edit(Player *player, const char *source);

// The object with that number, counting from 1 in the order of creation.
ObjectId nth(int number);

// These return whether the source has changed. The second sets a property of the object itself.
bool write_value(SourceEditKind kind, ObjectId object, int component, const char *field, const char *text);
bool set(int number, const char *field, const char *text);

void assert_file(const Player *player, const char *path, const char *expected);
#define assert_source(expected) assert_file(player, "main.lua", expected)
// `part` is some of the text of the question's obstacle.
void assert_question(const char *part, int line, int option_count);
