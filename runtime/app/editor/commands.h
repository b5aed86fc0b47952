// The editor's commands that add, remove and rearrange objects. Each returns whether the source has changed.
#pragma once

#include "editor/scene_editor.h"
#include "geometry3.h"

// Writes a value that the inspector has set in the scene.
bool command_write_inspected(SceneEditor *editor, const SourceValue *value);

// These three act on the selection.
bool command_delete(SceneEditor *editor);
bool command_duplicate(SceneEditor *editor, Vec3 shift);
// Keeps the objects where they are in the world. NO_OBJECT is the scene. A selected parent is itself left out.
bool command_reparent(SceneEditor *editor, ObjectId parent);

// A kind of object that the palette offers.
typedef struct PaletteShape {
  const char *name;
  const char *collider; // as Lua, or NULL
  bool is_3d;
  double half_height; // so that it can be put on a surface
} PaletteShape;

// It ends with one that has no name.
extern const PaletteShape palette_shapes[];

bool command_add_shape(SceneEditor *editor, const PaletteShape *shape, Vec3 position, bool is_dynamic);
bool command_add_prefab(SceneEditor *editor, const PrefabName *prefab, Vec3 position);
