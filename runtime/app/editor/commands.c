#include "editor/commands.h"

#include <stdlib.h>

#include "editor/transforms.h"
#include "game_inspect.h"
#include "heap.h"

// How many of the scene's objects are searched for a list that a new one could join.
enum { MAX_NEIGHBOURS = 256 };

static bool edit_objects(SceneEditor *editor, SourceEdit edit, ObjectList objects, PropertyChanges changes) {
  edit.objects = objects.items;
  edit.object_count = objects.count;
  bool changed = objects.count > 0 && changes_write(&changes, editor, edit);
  changes_free(&changes);
  array_free(HEAP, objects);
  return changed;
}

bool command_delete(SceneEditor *editor) {
  bool changed =
      edit_objects(editor, (SourceEdit){.kind = SOURCE_DELETE}, scene_editor_tops(editor), (PropertyChanges){0});
  if (changed) scene_editor_select(editor, NO_OBJECT);
  return changed;
}

bool command_duplicate(SceneEditor *editor, Vec3 shift) {
  ObjectList objects = scene_editor_tops(editor);
  PropertyChanges changes = {0};
  transform_move(&changes, scene_editor_scene(editor), objects, shift);
  return edit_objects(editor, (SourceEdit){.kind = SOURCE_DUPLICATE}, objects, changes);
}

// The scene itself works out the new poses, and is then put back. Returns false if it refuses.
static bool add_poses_under(PropertyChanges *changes, Game *game, ObjectList objects, ObjectId parent,
                            Problem *problem) {
  static const char *const names[] = {"position", "rotation", "scale"};
  Scene *scene = game_scene(game);
  GameUndoState undo = {0};
  if (!game_undo_state_take(game, &undo)) fatal("there is no memory for a snapshot of the game");
  bool is_accepted = true;
  array_each (object, objects) {
    Value value = {.is_nil = id_is_none(parent), .object = parent};
    is_accepted = is_accepted &&
                  object_set(scene, *object, property_of_object(scene, *object, "parent").property, value, problem);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
      PropertyRef ref = property_of_object(scene, *object, names[i]);
      changes_add(changes, ref, property_read(scene, ref));
    }
  }
  game_undo_state_restore(game, &undo);
  game_undo_state_free(&undo);
  return is_accepted;
}

bool command_reparent(SceneEditor *editor, ObjectId parent) {
  bool is_selected = scene_editor_is_selected(editor, parent);
  if (is_selected) scene_editor_toggle(editor, parent);
  ObjectList objects = scene_editor_tops(editor);
  if (is_selected) scene_editor_toggle(editor, parent);
  int count = 0;
  array_each (object, objects)
    if (!id_equal(object_parent(scene_editor_scene(editor), *object), parent)) objects.items[count++] = *object;
  objects.count = count;
  PropertyChanges changes = {0};
  Problem problem;
  if (!add_poses_under(&changes, editor->session->game, objects, parent, &problem)) {
    scene_editor_refuse(editor, heap_format("%s.", problem.text));
    objects.count = 0;
  }
  return edit_objects(editor, (SourceEdit){.kind = SOURCE_REPARENT, .parent = parent}, objects, changes);
}

bool command_write_inspected(SceneEditor *editor, const SourceValue *value) {
  if (editor->is_open && value->component == EDIT_OBJECT_ITSELF && strcmp(value->field, "parent") == 0) {
    ObjectId parent = object_parent(scene_editor_scene(editor), value->object);
    scene_editor_select(editor, value->object);
    return command_reparent(editor, scene_editor_discard_changes(editor, parent));
  }
  bool changed =
      scene_editor_edit(editor, &(SourceEdit){editor->is_open ? SOURCE_SET : SOURCE_KEEP, value, .value_count = 1});
  if (editor->is_open && editor->question.obstacle) scene_editor_discard_changes(editor, NO_OBJECT);
  return changed;
}

const PaletteShape palette_shapes[] = {
    {"box", "BoxCollider2D {}", false, 0.5},
    {"circle", "CircleCollider2D {}", false, 0.5},
    {"capsule", "CapsuleCollider2D { radius = 0.5, height = 2 }", false, 1},
    {"polygon", "PolygonCollider2D { points = { { -1, -0.5 }, { 1, -0.5 }, { 1, 0.5 } } }", false, 0.5},
    {"edge", "EdgeCollider2D { points = { { -1, 0 }, { 1, 0 } } }", false, 0},
    {"empty", NULL, false, 0},
    {"box", "BoxCollider3D {}", true, 0.5},
    {"sphere", "SphereCollider3D {}", true, 0.5},
    {"capsule", "CapsuleCollider3D { radius = 0.5, height = 2 }", true, 1},
    {"cylinder", "CylinderCollider3D {}", true, 0.5},
    {"empty", NULL, true, 0},
    {0},
};

static bool add(SceneEditor *editor, char *text, const char *prefab) {
  const Scene *scene = scene_editor_scene(editor);
  ObjectId neighbours[MAX_NEIGHBOURS];
  SourceEdit edit = {SOURCE_ADD, .objects = neighbours, .text = text, .prefab = prefab};
  for (ObjectId id = object_first_child(scene, NO_OBJECT); !id_is_none(id) && edit.object_count < MAX_NEIGHBOURS;
       id = object_next_sibling(scene, id))
    neighbours[edit.object_count++] = id;
  bool changed = scene_editor_edit(editor, &edit);
  free(text);
  return changed;
}

static char *literal_of_position(Vec3 position, bool is_3d) {
  return literal_of_coordinates(is_3d ? vec3_coordinates(position) : vec2_coordinates(vec3_xy(position)));
}

bool command_add_shape(SceneEditor *editor, const PaletteShape *shape, Vec3 position, bool is_dynamic) {
  char *vector = literal_of_position(position, shape->is_3d);
  const char *numbers = strchr(vector, '(') + 1;
  const char *body = !is_dynamic || !shape->collider ? "" : shape->is_3d ? ", Rigidbody3D {}" : ", Rigidbody2D {}";
  const char *look =
      shape->collider && scene_has_renderers(scene_editor_scene(editor), shape->is_3d) ? ", ShapeRenderer {}" : "";
  char *text = heap_format("%s { name = \"%s\", position = { %.*s }%s%s%s%s }", object_kind_name(shape->is_3d),
                           shape->name, (int)strlen(numbers) - 1, numbers, body, shape->collider ? ", " : "",
                           shape->collider ? shape->collider : "", look);
  free(vector);
  return add(editor, text, NULL);
}

bool command_add_prefab(SceneEditor *editor, const PrefabName *prefab, Vec3 position) {
  return add(editor, literal_of_position(position, prefab->is_3d), prefab->name);
}
