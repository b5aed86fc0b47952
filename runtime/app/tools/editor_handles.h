// The handles by which the editor's selection is dragged, and what dragging each one changes.
#pragma once

#include "editor/snapping.h"
#include "editor/transforms.h"
#include "ui.h"
#include "viewport.h"

typedef enum EditorMode { MODE_MOVE, MODE_ROTATE, MODE_RESIZE, MODE_POINTS, MODE_COUNT } EditorMode;

typedef enum HandleKind {
  HANDLE_BODY,      // the objects themselves, which move in the plane of 2D or the horizontal one of 3D
  HANDLE_ARROW,     // moves along `axis`
  HANDLE_RING,      // turns about `axis`
  HANDLE_SIDE,      // a side or a corner of the ResizeBox; `axis` has -1, 0 or 1 for each of its axes
  HANDLE_POINT,     // point `index` of a list
  HANDLE_NEW_POINT, // the middle of an edge, which becomes point `index`
  HANDLE_ANCHOR,
  HANDLE_OTHER_ANCHOR,
  HANDLE_ANGLE_LIMIT, // end `index` of a range of angles about `axis`, or a single angle
  HANDLE_SLIDE_LIMIT, // end `index` of a range along `axis`
} HandleKind;

// Points and directions are in the world.
typedef struct Handle {
  HandleKind kind;
  Vec3 point;
  Vec3 center, axis; // of an arrow, a ring or a limit
  int index;         // of an arrow or a ring, it is that of its axis
  PropertyRef ref;   // of a point, an anchor or a limit
  ObjectId space;    // in which a point or an anchor is given
  Vec3 offset;       // of the points, in that space
  Vec2 range;        // of a limit; if the joint has none, the one that dragging begins with
  bool is_unset;     // the joint has none
} Handle;

typedef ARRAY(Handle) Handles;

// What the handles are for. The objects are all of one kind.
typedef struct HandleContext {
  Scene *scene;
  const Viewport *viewport;
  ObjectList objects;
  bool is_3d;
} HandleContext;

// The most points that a list can have for them to get handles.
enum { MAX_HANDLE_POINTS = 255 };

// editor_handles.c. Later handles lie over earlier ones.
void handles_list(Handles *handles, const HandleContext *context, EditorMode mode);
// Returns how many points the list has, or 0 if that is too many.
int handle_points_read(Scene *scene, PropertyRef ref, Vec3 points[MAX_HANDLE_POINTS]);

// editor_handles_view.c
const Handle *handles_find(const Handles *handles, const HandleContext *context, Vec2 pointer);
void handles_draw(const Handles *handles, const HandleContext *context, Ui *ui, const Handle *lit_or_null);
void editor_draw_line(Ui *ui, const Viewport *viewport, bool is_3d, Vec3 from, Vec3 to, DrawStyle style);
void editor_draw_bounds(Ui *ui, const Viewport *viewport, bool is_3d, Bounds3 bounds, DrawStyle style);

// editor_handle_drag.c
typedef struct HandleDrag {
  Handle handle;
  Vec2 start, pointer; // on the screen
  bool is_even;        // resizing keeps the centre, and a corner keeps the proportions
  Snapper snapper;
} HandleDrag;

// Adds the changes that the drag has made so far. The scene must be as it was when the drag began.
void handle_drag_changes(HandleDrag *drag, const HandleContext *context, PropertyChanges *changes);
void handle_remove_point(const Handle *handle, Scene *scene, PropertyChanges *changes);
