// Turning an edit of the scene into a change of the Lua source that describes it. Planning changes neither the game nor
// a file. Call these between ticks.
#pragma once

#include "game.h"
#include "scene_ids.h"

// From now on the game notes which call makes each description. Call it before the scene loads.
void game_note_call_sites(Game *game);

// A property or a field, named as in a GameEdit, with its new value as Lua.
typedef struct SourceValue {
  ObjectId object;
  int component;
  const char *field, *text; // NULL is a value that cannot be written
  const char *shown;        // the value that a drag began with, or NULL; the source then changes by the difference
} SourceValue;

typedef enum SourceEditKind {
  SOURCE_SET,       // gives the `values` to their own objects alone
  SOURCE_KEEP,      // writes the `values` where the old ones came from, even if other objects get theirs there
  SOURCE_DELETE,    // the `objects`
  SOURCE_DUPLICATE, // the `objects`; the copies get the `values`, if that needs no other change
  SOURCE_REPARENT,  // lists the `objects` in `parent`, or in the scene if there is none, and gives them the `values`
  SOURCE_ADD,       // lists `text` in the scene, or with a `prefab`, a call of that at the position in `text`;
                    // if other scenes share that list, it also offers one in which the `objects` are
} SourceEditKind;

typedef struct SourceEdit {
  SourceEditKind kind;
  const SourceValue *values;
  const ObjectId *objects;
  int value_count, object_count;
  ObjectId parent;
  const char *text, *prefab;
} SourceEdit;

typedef struct FileChange {
  char *path;
  Text before, after;
} FileChange;

typedef struct SourcePlace {
  char *path; // or NULL
  int line;
} SourcePlace;

typedef struct SourceOption {
  char *label;       // a line for each change
  SourcePlace place; // of its first change
  ARRAY(FileChange) files;
} SourceOption;

// With no `obstacle`, it has one option, which can be carried out at once. With one, the user must choose an option,
// and there may be none.
typedef struct SourcePlan {
  char *obstacle;
  SourcePlace place; // of the obstacle
  ARRAY(SourceOption) options;
} SourcePlan;

SourcePlan source_plan(Game *game, const SourceEdit *edit);
void source_plan_free(SourcePlan *plan);

// Whether the file has made a part of the scene, and only an earlier text of it has. A reload did not reach the scene
// then.
bool source_is_outdated_in_scene(Game *game, const char *path);

typedef struct PrefabName {
  char *name;
  bool is_3d;
} PrefabName;

typedef ARRAY(PrefabName) PrefabNames;

// Replaces the list with the prefabs that SOURCE_ADD can call.
void source_list_prefabs(Game *game, PrefabNames *prefabs);
void prefab_names_free(PrefabNames *prefabs);

// These two use the real files, whatever Disk the game has. Each returns NULL, or a phrase to follow the path.
const char *source_file_read(const Game *game, const char *path, Text *text);
// Replaces the file all at once, and only if it still holds the bytes of `before`.
const char *source_file_replace(const Game *game, const char *path, Text before, Text after);

// A number for a living object that depends only on where the scene lists it, and so outlasts a restart.
typedef struct ObjectKey {
  ObjectId object;
  uint64_t key;
} ObjectKey;

typedef ARRAY(ObjectKey) ObjectKeys;

void game_read_object_keys(Game *game, ObjectKeys *keys);

// Scripts draw only in a tick. This runs one, keeps what it drew in the world, and puts the game back as it was. The
// tick prints, plays and writes nothing.
void game_preview_drawing(Game *game, DrawList *list);
// Completes such a list with the scene as it is now.
void game_present(Game *game, DrawList *list);
