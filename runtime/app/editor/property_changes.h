// New values for built-in properties, as a drag makes them: first to look at, and then to write into the source.
#pragma once

#include "editor/object_space.h"
#include "editor/scene_editor.h"

typedef struct PropertyChange {
  PropertyRef ref;
  Value value;
  void *items; // those of a list of points, which it owns; or NULL
} PropertyChange;

typedef ARRAY(PropertyChange) PropertyChanges;

void changes_clear(PropertyChanges *changes);
void changes_free(PropertyChanges *changes);

void changes_add(PropertyChanges *changes, PropertyRef ref, Value value);
// Adds nothing if the property has that value.
void changes_add_vector(PropertyChanges *changes, Scene *scene, PropertyRef ref, Vec3 vector);
void changes_add_points(PropertyChanges *changes, PropertyRef ref, const Vec3 *points, int count);

// Sets the values directly, and skips any that is refused. The timeline knows nothing of this, so the caller must
// restore a GameUndoState before the game does anything else.
void changes_preview(const PropertyChanges *changes, Scene *scene);
// Makes the edit, with the changes as its values.
bool changes_write(const PropertyChanges *changes, SceneEditor *editor, SourceEdit edit);
