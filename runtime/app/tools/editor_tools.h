// The state of the editor's part of the window.
#pragma once

#include "editor/commands.h"
#include "editor_handles.h"

typedef enum GestureKind {
  GESTURE_NONE,
  GESTURE_PRESS, // the button is down, and has not moved far enough to be more than a click
  GESTURE_HANDLE,
  GESTURE_MARQUEE,
} GestureKind;

// What the left button is doing in the world.
typedef struct Gesture {
  GestureKind kind;
  bool has_handle;
  bool clicks_through; // as a click, it selects what is under the handle
  HandleDrag drag;
  ObjectId on_click; // what is selected if it ends as a click
  PropertyChanges changes;
} Gesture;

// What a click in the world adds. At most one of the two is set.
typedef struct PaletteChoice {
  const PaletteShape *shape;
  PrefabName prefab; // it owns the name
} PaletteChoice;

typedef struct EditorTools {
  SceneEditor editor;
  EditorMode mode;
  Gesture gesture;
  PropertyChanges asked; // those of a drag, while its question is open
  Handles handles;       // scratch
  int grid_choice;
  bool ignores_objects; // when snapping
  bool control_is_down;

  PrefabNames prefabs;
  PaletteChoice choice;
  bool adds_bodies;
  int first_palette_row;
  int answer; // the option that was clicked

  DrawList drawing; // see game_preview_drawing
  int restarts_seen;
  bool view_needs_fitting;    // between the panels, once the size of the window is known
  bool was_playing_from_here; // the game was started from the editor, and can go back to it
  bool had_inspector;         // before the editor opened it
  Viewport left_view;         // as it was when the editor closed
  GameUndoState before_preview;
} EditorTools;
