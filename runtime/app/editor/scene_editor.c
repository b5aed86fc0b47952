#include "editor/scene_editor.h"

#include <stdlib.h>

#include "clock.h"
#include "heap.h"
#include "key_map.h"
#include "session/timeline_state.h"

void scene_editor_free(SceneEditor *editor) {
  array_free(HEAP, editor->selection);
  array_free(HEAP, editor->successors);
  array_free(HEAP, editor->left_selection);
  history_free(&editor->history);
  source_plan_free(&editor->question);
  free(editor->notice);
}

const char *scene_editor_unavailable(const Session *session) {
  if (session->project->packed) return "A packed game cannot be edited.";
  if (session->journal && session->journal->files != FILES_LIVE) return "A replay cannot be edited.";
  return NULL;
}

void scene_editor_refuse(SceneEditor *editor, char *reason) {
  source_plan_free(&editor->question);
  editor->question.obstacle = reason;
}

// Takes ownership of the text.
static void notify(SceneEditor *editor, char *text) {
  free(editor->notice);
  editor->notice = text;
}

// Gives each of the objects in `keys` the id of the one that is now listed in its place, if there is one.
static void find_successors(SceneEditor *editor, const ObjectKeys *keys) {
  ObjectKeys now = {0};
  KeyMap positions = {0}, successors = {0};
  game_read_object_keys(editor->session->game, &now);
  for (int i = 0; i < now.count; i++) key_map_set(HEAP, &positions, now.items[i].key, i);
  editor->successors.count = 0;
  array_each (old, *keys) {
    int position = key_map_get(&positions, old->key);
    if (position == KEY_MAP_ABSENT) continue;
    array_push(HEAP, editor->successors, {old->object, now.items[position].object});
    key_map_set(HEAP, &successors, id_pack(old->object), position);
  }
  int kept = 0;
  array_each (selected, editor->selection) {
    int position = key_map_get(&successors, id_pack(*selected));
    if (position != KEY_MAP_ABSENT) editor->selection.items[kept++] = now.items[position].object;
  }
  editor->selection.count = kept;
  key_map_free(HEAP, &successors);
  key_map_free(HEAP, &positions);
  array_free(HEAP, now);
}

// Returns whether the scene started without an error.
static bool restart(SceneEditor *editor, const ObjectKeys *keys) {
  Session *session = editor->session;
  // A restart clears the error, which a file with a mistake must go on showing.
  if (session->state != SESSION_UNLOADED && !(session->state == SESSION_RUNNING && game_error(session->game))) {
    session_set_muted(session, true);
    session_queue_edit(session, &(GameEdit){.kind = EDIT_RESTART, .at_once = true}, (EditReply){0});
    session_apply_edits(session);
    session_set_muted(session, false);
  }
  find_successors(editor, keys);
  editor->reloads_seen = session->state == SESSION_UNLOADED ? -1 : session->reloads;
  editor->restarts++;
  return !game_error(session->game);
}

static bool come_to_rest(SceneEditor *editor) {
  ObjectKeys keys = {0};
  game_read_object_keys(editor->session->game, &keys);
  bool started = restart(editor, &keys);
  array_free(HEAP, keys);
  return started;
}

static void leave_past(Session *session) {
  if (!session->timeline) return;
  timeline_clear_range(session->timeline);
  timeline_resume(session->timeline);
}

void scene_editor_open(SceneEditor *editor) {
  editor->is_open = true;
  leave_past(editor->session);
  come_to_rest(editor);
}

void scene_editor_return(SceneEditor *editor) {
  Timeline *timeline = editor->session->timeline;
  int position = editor->left_position;
  if (!timeline || position < timeline_oldest_position(timeline) || position > editor->session->journal->length) {
    scene_editor_open(editor);
    return;
  }
  timeline_go_to(timeline, position);
  editor->is_open = true;
  leave_past(editor->session);
  editor->selection.count = 0;
  array_each (left, editor->left_selection) array_push(HEAP, editor->selection, left->object);
  restart(editor, &editor->left_selection);
}

void scene_editor_close(SceneEditor *editor) {
  ObjectKeys keys = {0};
  game_read_object_keys(editor->session->game, &keys);
  editor->left_selection.count = 0;
  array_each (key, keys)
    if (scene_editor_is_selected(editor, key->object)) array_push(HEAP, editor->left_selection, *key);
  array_free(HEAP, keys);
  editor->left_position = editor->session->position;
  editor->is_open = false;
  source_plan_free(&editor->question);
}

void scene_editor_follow_saves(SceneEditor *editor) {
  const Session *session = editor->session;
  if (editor->is_open && session->state != SESSION_UNLOADED && editor->reloads_seen != session->reloads)
    come_to_rest(editor);
  int kept = 0;
  array_each (selected, editor->selection)
    if (object_alive(scene_editor_scene(editor), *selected)) editor->selection.items[kept++] = *selected;
  editor->selection.count = kept;
}

static int64_t latest_serial(const Scene *scene) {
  int64_t serial = 0;
  for (ObjectId id = object_next_created(scene, NO_OBJECT); !id_is_none(id); id = object_next_created(scene, id))
    serial = object_serial(scene, id);
  return serial;
}

// Selects the objects that are newer than `serial`, but not their descendants, if there are any.
static void select_added(SceneEditor *editor, int64_t serial) {
  const Scene *scene = scene_editor_scene(editor);
  bool is_first = true;
  for (ObjectId id = object_next_created(scene, NO_OBJECT); !id_is_none(id); id = object_next_created(scene, id)) {
    ObjectId parent = object_parent(scene, id);
    if (object_serial(scene, id) <= serial || (!id_is_none(parent) && object_serial(scene, parent) > serial)) continue;
    if (is_first) editor->selection.count = 0;
    is_first = false;
    array_push(HEAP, editor->selection, id);
  }
}

// Applies the files as any save is applied, which in the past of a running game is only when it resumes. Returns false
// if the game has refused them.
static bool reload(SceneEditor *editor, bool selects_added) {
  Session *session = editor->session;
  int64_t serial = latest_serial(scene_editor_scene(editor));
  int reloads = session->reloads;
  session->save_waiting = true;
  if (!session_apply_saves(session, clock_ms())) return true;
  if (session->reloads == reloads && game_error(session->game)) return false;
  if (!editor->is_open) return true;
  if (selects_added) select_added(editor, serial);
  return come_to_rest(editor);
}

// Why the game does not show a step that has been written and reloaded, or NULL. The caller frees it.
static char *find_failure(SceneEditor *editor, const SourceOption *option, bool is_accepted) {
  Game *game = editor->session->game;
  const GameError *error = game_error(game);
  if (!is_accepted)
    return heap_format("The edit was taken back, because of this error at %s:%d: %s", error->file, error->line,
                       error->message);
  if (!editor->is_open || !source_is_outdated_in_scene(game, option->place.path)) return NULL;
  return heap_format("The edit was taken back, because a save of %s does not reach this scene. Give Scene.load a file, "
                     "or a function and its arguments, instead of a finished scene.",
                     option->place.path);
}

// Takes ownership of the reason.
static void take_back(SceneEditor *editor, const HistoryStep *step, char *reason) {
  char *problem = history_step_apply(editor->session->game, step, 1);
  if (!problem) reload(editor, false);
  scene_editor_refuse(editor, problem ? problem : reason);
  if (problem) free(reason);
}

static bool carry_out(SceneEditor *editor, const SourceOption *option, bool selects_added) {
  if (option->files.count == 0) return false;
  HistoryStep step;
  char *problem = history_write(editor->session->game, option, &step);
  char *failure = problem ? NULL : find_failure(editor, option, reload(editor, selects_added));
  if (!problem && !failure) {
    history_add(&editor->history, step);
    notify(editor, heap_format("Changed %s:%d", option->place.path, option->place.line));
    return true;
  }
  problem ? scene_editor_refuse(editor, problem) : take_back(editor, &step, failure);
  history_step_free(&step);
  return false;
}

bool scene_editor_answer(SceneEditor *editor, int option) {
  SourcePlan plan = editor->question;
  editor->question = (SourcePlan){0};
  bool changed = option >= 0 && option < plan.options.count &&
                 carry_out(editor, &plan.options.items[option], editor->question_adds);
  source_plan_free(&plan);
  // The inspector has set the value in the scene, which must not keep what the files lack.
  if (!changed && editor->is_open) come_to_rest(editor);
  return changed;
}

bool scene_editor_edit(SceneEditor *editor, const SourceEdit *edit) {
  const char *unavailable = scene_editor_unavailable(editor->session);
  if (unavailable) {
    scene_editor_refuse(editor, heap_format("%s", unavailable));
    return false;
  }
  source_plan_free(&editor->question);
  editor->question = source_plan(editor->session->game, edit);
  editor->question_adds = edit->kind == SOURCE_ADD || edit->kind == SOURCE_DUPLICATE || edit->kind == SOURCE_REPARENT;
  if (editor->question.obstacle) return false;
  if (editor->question.options.items[0].files.count == 0 && !editor->is_open)
    notify(editor, heap_format("The source has this value already"));
  return scene_editor_answer(editor, 0);
}

ObjectId scene_editor_discard_changes(SceneEditor *editor, ObjectId followed) {
  come_to_rest(editor);
  array_each (successor, editor->successors)
    if (id_equal(successor->before, followed)) return successor->after;
  return NO_OBJECT;
}

bool scene_editor_undo(SceneEditor *editor, bool forward) {
  if (!history_can_move(&editor->history, forward)) {
    notify(editor, heap_format("There is nothing to %s", forward ? "redo" : "undo"));
    return false;
  }
  char *problem = history_move(&editor->history, editor->session->game, forward);
  if (problem) {
    scene_editor_refuse(editor, problem);
    return false;
  }
  reload(editor, true);
  notify(editor, heap_format("%s", forward ? "Redone" : "Undone"));
  return true;
}
