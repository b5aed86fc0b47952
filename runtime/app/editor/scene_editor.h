// The editor without its window: the selection, and edits that go into the source and come back by a reload.
//
// While it is open the scene is at rest. No tick runs, and the scene starts over after each reload, so that what it
// shows is exactly what the files describe. That gives every object a new id. While it is closed, it can still write a
// value of the running game into the source. Call its functions between ticks, and not while a frame is being drawn.
#pragma once

#include "editor/history.h"
#include "session/session.h"

typedef ARRAY(ObjectId) ObjectList;

typedef struct Successor {
  ObjectId before, after;
} Successor;

// Zero-initialise one, and set `session`.
typedef struct SceneEditor {
  Session *session;
  bool is_open;
  ObjectList selection; // the last is the one that the inspector shows
  EditHistory history;
  SourcePlan question;         // it has an obstacle while the user has one to look at
  bool question_adds;          // its edit adds objects
  char *notice;                // what the last edit did, or NULL; whoever shows it frees it
  int restarts;                // counts them
  int reloads_seen;            // the session's count at the last restart, or -1 if no scene had loaded
  ARRAY(Successor) successors; // of the objects, at the last restart
  ObjectKeys left_selection;   // as it was when the editor closed
  int left_position;           // in the journal, at that time
} SceneEditor;

void scene_editor_free(SceneEditor *editor);

// Returns why the session's files cannot be edited, or NULL.
const char *scene_editor_unavailable(const Session *session);
// Brings the scene that is playing to rest.
void scene_editor_open(SceneEditor *editor);
// Goes back to the scene that was edited last, with the state that scripts had when the editor closed. Without a
// timeline that reaches so far, it is the same as opening.
void scene_editor_return(SceneEditor *editor);
void scene_editor_close(SceneEditor *editor);
// Call it in each frame. It brings the scene to rest again after another program has saved a file.
void scene_editor_follow_saves(SceneEditor *editor);

// Makes the edit, or sets `question`. Returns whether the source has changed. Objects that it adds become the
// selection.
bool scene_editor_edit(SceneEditor *editor, const SourceEdit *edit);
// Sets `question` to one with no options. It takes ownership of the reason.
void scene_editor_refuse(SceneEditor *editor, char *reason);
// Carries out one of the question's options, or with a negative number none.
bool scene_editor_answer(SceneEditor *editor, int option);
// Restarts the scene, which loses what the files lack. Returns the object that is now in the place of `followed`.
ObjectId scene_editor_discard_changes(SceneEditor *editor, ObjectId followed);
// Undoes an edit, or with `forward` redoes one.
bool scene_editor_undo(SceneEditor *editor, bool forward);

bool scene_editor_is_selected(const SceneEditor *editor, ObjectId object);
// Makes the object the only one that is selected; NO_OBJECT selects nothing.
void scene_editor_select(SceneEditor *editor, ObjectId object);
void scene_editor_toggle(SceneEditor *editor, ObjectId object);
// The selected objects that have no selected ancestor. The caller frees the list.
ObjectList scene_editor_tops(const SceneEditor *editor);

static inline Scene *scene_editor_scene(const SceneEditor *editor) { return game_scene(editor->session->game); }

static inline ObjectId scene_editor_primary(const SceneEditor *editor) {
  return editor->selection.count > 0 ? array_last(editor->selection) : NO_OBJECT;
}
