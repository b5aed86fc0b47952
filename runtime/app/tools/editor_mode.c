// Opening and closing the editor, its commands and keys, and keeping the other tools in step with it.
#include <stdlib.h>

#include "keys.h"
#include "tools_state.h"

static const double grids[] = {0.5, 0.25, 0.1, 0, 1};

double editor_grid(const Tools *tools) { return grids[tools->editing.grid_choice]; }

void editor_free(Tools *tools) {
  EditorTools *editing = &tools->editing;
  editor_end_gesture(tools);
  editor_choose(tools, NULL, NULL);
  scene_editor_free(&editing->editor);
  array_free(HEAP, editing->handles);
  changes_free(&editing->asked);
  prefab_names_free(&editing->prefabs);
  draw_list_free(&editing->drawing);
  game_undo_state_free(&editing->before_preview);
}

// Call it after anything that may have restarted the scene or changed the selection.
static void catch_up(Tools *tools) {
  EditorTools *editing = &tools->editing;
  SceneEditor *editor = &editing->editor;
  scene_editor_follow_saves(editor);
  if (editor->notice) tools_notify(tools, editor->notice);
  if (editor->notice) tools->reloads_noticed = tools->session->reloads;
  free(editor->notice);
  editor->notice = NULL;
  if (editor->question.options.count == 0 || editing->restarts_seen != editor->restarts) changes_clear(&editing->asked);
  if (!editor->is_open) return;
  tools->selected = scene_editor_primary(editor);
  if (editing->restarts_seen == editor->restarts) return;
  editing->restarts_seen = editor->restarts;
  editor_end_gesture(tools);
  inspector_panel_follow(tools->inspector, editor->successors.items, editor->successors.count);
  if (tools->session->state == SESSION_UNLOADED) return;
  game_preview_drawing(tools->session->game, &editing->drawing);
  source_list_prefabs(tools->session->game, &editing->prefabs);
  if (tools->viewport.is_held) return;
  viewport_hold(&tools->viewport, &editing->drawing);
  editing->view_needs_fitting = true;
}

static void show_editor(Tools *tools) {
  tools->editing.had_inspector = tools->inspector_open;
  tools->paused = tools->inspector_open = true;
  tools->pending_steps = 0;
  tools->drag = (DragTool){0};
  catch_up(tools);
}

void tools_open_editor(Tools *tools) {
  SceneEditor *editor = &tools->editing.editor;
  const char *unavailable = scene_editor_unavailable(tools->session);
  if (unavailable) {
    tools_notify(tools, unavailable);
    return;
  }
  // The view keeps what the player saw, unless nothing has been played yet.
  if (scene_time(tools_scene(tools)).tick > 0) {
    viewport_hold(&tools->viewport, game_draw_list(tools->session->game));
    editor_fit_view(tools);
  }
  scene_editor_select(editor, object_alive(tools_scene(tools), tools->selected) ? tools->selected : NO_OBJECT);
  scene_editor_open(editor);
  show_editor(tools);
}

void editor_play(Tools *tools) {
  EditorTools *editing = &tools->editing;
  editor_end_gesture(tools);
  editor_choose(tools, NULL, NULL);
  if (editing->editor.question.obstacle) scene_editor_answer(&editing->editor, -1);
  catch_up(tools);
  scene_editor_close(&editing->editor);
  editing->was_playing_from_here = true;
  editing->left_view = tools->viewport;
  tools->viewport.is_held = false;
  viewport_reset(&tools->viewport);
  tools->paused = false;
  tools->inspector_open = editing->had_inspector;
}

void editor_return(Tools *tools) {
  tools->viewport = tools->editing.left_view;
  scene_editor_return(&tools->editing.editor);
  show_editor(tools);
}

void editor_undo(Tools *tools) { scene_editor_undo(&tools->editing.editor, false); }
void editor_redo(Tools *tools) { scene_editor_undo(&tools->editing.editor, true); }
void editor_delete(Tools *tools) { command_delete(&tools->editing.editor); }
void editor_unparent(Tools *tools) { command_reparent(&tools->editing.editor, NO_OBJECT); }
void editor_answer(Tools *tools) { scene_editor_answer(&tools->editing.editor, tools->editing.answer); }
void editor_next_grid(Tools *tools) {
  tools->editing.grid_choice = (tools->editing.grid_choice + 1) % (int)COUNT_OF(grids);
}

void editor_duplicate(Tools *tools) {
  command_duplicate(&tools->editing.editor, (Vec3){MAX(editor_grid(tools), grids[0]), 0, 0});
}

void editor_parent(Tools *tools) {
  SceneEditor *editor = &tools->editing.editor;
  if (editor->selection.count < 2)
    tools_notify(tools, "Select the children, and then Shift + click their new parent");
  else
    command_reparent(editor, scene_editor_primary(editor));
}

static void select_all(Tools *tools) {
  const Scene *scene = tools_scene(tools);
  ObjectList *selection = &tools->editing.editor.selection;
  selection->count = 0;
  for (ObjectId id = object_first_child(scene, NO_OBJECT); !id_is_none(id); id = object_next_sibling(scene, id))
    array_push(HEAP, *selection, id);
}

// Up and Down are along y in 2D, and along z in 3D.
static void nudge(Tools *tools, int key) {
  HandleContext context = editor_handle_context(tools);
  double step = editor_grid(tools) > 0 ? editor_grid(tools) : 0.01, up = step * ((key == KEY_UP) - (key == KEY_DOWN));
  Vec3 shift = {step * ((key == KEY_RIGHT) - (key == KEY_LEFT)), context.is_3d ? 0 : up, context.is_3d ? -up : 0};
  PropertyChanges changes = {0};
  transform_move(&changes, context.scene, context.objects, shift);
  if (changes.count > 0) changes_write(&changes, &tools->editing.editor, (SourceEdit){.kind = SOURCE_SET});
  changes_free(&changes);
  array_free(HEAP, context.objects);
}

static void escape(Tools *tools) {
  EditorTools *editing = &tools->editing;
  if (editing->gesture.kind == GESTURE_NONE && !editor_has_choice(tools))
    scene_editor_select(&editing->editor, NO_OBJECT);
  editor_end_gesture(tools);
  editor_choose(tools, NULL, NULL);
}

static void press_command(Tools *tools, const WindowEvent *key) {
  static const char mode_letters[MODE_COUNT + 1] = "wert";
  const char *mode = key->control || !key->letter ? NULL : memchr(mode_letters, key->letter, MODE_COUNT);
  if (mode) tools->editing.mode = (EditorMode)(mode - mode_letters);
  if (key->button == KEY_DELETE || key->button == KEY_BACKSPACE) editor_delete(tools);
  if (key->button >= KEY_RIGHT && key->button <= KEY_UP) nudge(tools, key->button);
  if (!key->control && key->letter == 'g') editor_next_grid(tools);
  if (!key->control && key->letter == 'p') (key->shift ? editor_unparent : editor_parent)(tools);
  if (key->control && key->letter == 'a') select_all(tools);
  if (key->control && key->letter == 'd') editor_duplicate(tools);
  if (key->control && key->letter == 'y') editor_redo(tools);
  if (key->control && key->letter == 'z') (key->shift ? editor_redo : editor_undo)(tools);
}

// Enter takes the first option, a digit takes that one, and Escape takes none.
static bool press_answer(Tools *tools, const WindowEvent *key) {
  SceneEditor *editor = &tools->editing.editor;
  int option = key->button == KEY_ENTER || key->button == KEY_KEYPAD_ENTER ? 0 : key->button - KEY_1;
  bool is_option = option == 0 || (option > 0 && option < editor->question.options.count);
  if (is_option || key->button == KEY_ESCAPE) scene_editor_answer(editor, is_option ? option : -1);
  return is_option || key->button == KEY_ESCAPE;
}

static bool take_key(Tools *tools, const WindowEvent *key) {
  EditorTools *editing = &tools->editing;
  bool is_open = editing->editor.is_open, is_play = key->control && key->letter == 'p';
  if ((key->control && key->letter == 'e') || (is_open && (is_play || key->button == KEY_F6))) {
    if (!key->repeat) (is_open ? editor_play : tools_open_editor)(tools);
  } else if (is_play && editing->was_playing_from_here) {
    if (!key->repeat) editor_return(tools);
  } else if (editing->editor.question.obstacle && !tools->ui.focus) {
    return press_answer(tools, key);
  } else if (!is_open || tools->ui.focus || (key->button >= KEY_F1 && key->button <= KEY_F12)) {
    // The scene must stay at rest, so the keys that restart it or work the timeline do nothing.
    return is_open && (key->button == KEY_F5 || key->button == KEY_F7 || key->button == KEY_F11);
  } else if (key->button == KEY_ESCAPE) {
    escape(tools);
  } else if (editing->gesture.kind == GESTURE_NONE && !(key->repeat && tools->key_acted)) {
    tools->key_acted = true;
    press_command(tools, key);
  }
  return true;
}

bool editor_take_event(Tools *tools, const WindowEvent *event) {
  bool is_taken = false;
  if (event->kind == EVENT_KEY || event->kind == EVENT_CLICK) tools->editing.control_is_down = event->control;
  if (event->kind == EVENT_KEY && event->down) is_taken = take_key(tools, event);
  if (event->kind == EVENT_CLICK && tools->editing.editor.is_open) is_taken = editor_take_click(tools, event);
  catch_up(tools);
  return is_taken;
}

void editor_update(Tools *tools) {
  SourceValue value;
  if (inspector_panel_take_kept(tools->inspector, &value)) command_write_inspected(&tools->editing.editor, &value);
  catch_up(tools);
  if (tools->editing.view_needs_fitting) editor_fit_view(tools);
  tools->editing.view_needs_fitting = false;
}
