// The objects that the editor's commands act on.
#include "editor/scene_editor.h"

static int position_of(const SceneEditor *editor, ObjectId object) {
  int position = editor->selection.count - 1;
  while (position >= 0 && !id_equal(editor->selection.items[position], object)) position--;
  return position;
}

bool scene_editor_is_selected(const SceneEditor *editor, ObjectId object) { return position_of(editor, object) >= 0; }

void scene_editor_select(SceneEditor *editor, ObjectId object) {
  editor->selection.count = 0;
  if (!id_is_none(object)) array_push(HEAP, editor->selection, object);
}

void scene_editor_toggle(SceneEditor *editor, ObjectId object) {
  int position = position_of(editor, object);
  if (position < 0) {
    array_push(HEAP, editor->selection, object);
    return;
  }
  ObjectId *items = editor->selection.items;
  memmove(items + position, items + position + 1, (size_t)(--editor->selection.count - position) * sizeof *items);
}

ObjectList scene_editor_tops(const SceneEditor *editor) {
  const Scene *scene = scene_editor_scene(editor);
  ObjectList tops = {0};
  array_each (selected, editor->selection) {
    ObjectId above = object_parent(scene, *selected);
    while (!id_is_none(above) && !scene_editor_is_selected(editor, above)) above = object_parent(scene, above);
    if (id_is_none(above)) array_push(HEAP, tops, *selected);
  }
  return tops;
}
