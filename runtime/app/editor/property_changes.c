#include "editor/property_changes.h"

#include <stdlib.h>

#include "game_inspect.h"
#include "heap.h"

void changes_clear(PropertyChanges *changes) {
  array_each (change, *changes) free(change->items);
  changes->count = 0;
}

void changes_free(PropertyChanges *changes) {
  changes_clear(changes);
  array_free(HEAP, *changes);
}

void changes_add(PropertyChanges *changes, PropertyRef ref, Value value) {
  array_push(HEAP, *changes, {ref, value, NULL});
}

void changes_add_vector(PropertyChanges *changes, Scene *scene, PropertyRef ref, Vec3 vector) {
  if (!vec3_equal(vector, property_read_vector(scene, ref)))
    changes_add(changes, ref, vector_value(ref.property, vector));
}

void changes_add_points(PropertyChanges *changes, PropertyRef ref, const Vec3 *points, int count) {
  PropertyChange change = {ref, .items = heap_copy(points, (size_t)count * sizeof *points)};
  if (ref.property->type == PROPERTY_POINTS3) {
    change.value.grid = (NumberGrid){change.items, count, 3};
  } else {
    for (int i = 0; i < count; i++) ((Vec2 *)change.items)[i] = vec3_xy(points[i]);
    change.value.points = (PointList){change.items, count};
  }
  array_push(HEAP, *changes, change);
}

static void set(Scene *scene, const PropertyChange *change) {
  PropertyRef ref = change->ref;
  Problem ignored;
  id_is_none(ref.component) ? object_set(scene, ref.object, ref.property, change->value, &ignored)
                            : component_set(scene, ref.component, ref.property, change->value, &ignored);
}

// A dynamic body stays where it is when its parent is moved. When the scene loads, it is placed by its parent.
static void add_poses_below(PropertyChanges *poses, Scene *scene, ObjectId top) {
  for (ObjectId id = object_next_within(scene, top, top); !id_is_none(id); id = object_next_within(scene, top, id)) {
    PropertyRef position = property_of_object(scene, id, "position"),
                rotation = property_of_object(scene, id, "rotation");
    changes_add(poses, position, property_read(scene, position));
    changes_add(poses, rotation, property_read(scene, rotation));
  }
}

void changes_preview(const PropertyChanges *changes, Scene *scene) {
  PropertyChanges poses = {0};
  array_each (change, *changes)
    if (id_is_none(change->ref.component)) add_poses_below(&poses, scene, change->ref.object);
  array_each (change, *changes) set(scene, change);
  array_each (pose, poses) set(scene, pose);
  changes_free(&poses);
}

static int position_of_component(const Scene *scene, PropertyRef ref) {
  if (id_is_none(ref.component)) return EDIT_OBJECT_ITSELF;
  int position = 0;
  for (ComponentId id = component_first(scene, ref.object); !id_equal(id, ref.component); position++)
    id = component_next(scene, id);
  return position;
}

bool changes_write(const PropertyChanges *changes, SceneEditor *editor, SourceEdit edit) {
  ARRAY(SourceValue) values = {0};
  array_each (change, *changes) {
    PropertyRef ref = change->ref;
    char *text = literal_of_property(ref.property, change->value);
    if (!text) continue;
    int component = position_of_component(scene_editor_scene(editor), ref);
    char *shown = literal_of_property(ref.property, property_read(scene_editor_scene(editor), ref));
    array_push(HEAP, values, {ref.object, component, ref.property->name, text, shown});
  }
  edit.values = values.items;
  edit.value_count = values.count;
  bool changed = scene_editor_edit(editor, &edit);
  array_each (value, values) {
    free((char *)value->text);
    free((char *)value->shown);
  }
  array_free(HEAP, values);
  return changed;
}
