// Where the inspector is in the window, and how large. The user drags its title, its edge and its divider.
#pragma once

#include "ui.h"

typedef enum DockGrip { GRIP_NONE, GRIP_TITLE, GRIP_EDGE, GRIP_DIVIDER } DockGrip;

typedef struct InspectorDock {
  double width;
  int list_rows; // of the hierarchy
  bool is_on_left;
  DockGrip held;
} InspectorDock;

#define INSPECTOR_DOCK_DEFAULT ((InspectorDock){.width = 380, .list_rows = 10})

// Takes the panel's area from one side of `room`.
UiRect dock_cut(const InspectorDock *dock, UiRect *room);
// The same, and follows a drag of its edge.
UiRect dock_take_room(InspectorDock *dock, Ui *ui, UiRect *room);
// `title` is the part of the heading that can be dragged.
void dock_draw_title(InspectorDock *dock, Ui *ui, UiRect title);
// Takes the hierarchy's area and the divider beneath it from the top of `area`, and returns the first.
UiRect dock_take_list(InspectorDock *dock, Ui *ui, UiRect *area);
