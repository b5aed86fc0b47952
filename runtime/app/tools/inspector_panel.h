// The window's inspector.
#pragma once

#include "editor/scene_editor.h"
#include "inspector_dock.h"
#include "plots.h"
#include "ui.h"

typedef struct InspectorPanel InspectorPanel;

InspectorPanel *inspector_panel_create(void);
void inspector_panel_destroy(InspectorPanel *panel);
Plots *inspector_panel_plots(InspectorPanel *panel);
InspectorDock *inspector_panel_dock(InspectorPanel *panel);

// Called in each frame while it is open, with the area from dock_take_room. While the editor is open, a click in the
// list changes the editor's selection too.
void inspector_panel_draw(InspectorPanel *panel, Ui *ui, SceneEditor *editor, UiRect area, ObjectId *selected);

// Whether a value is to be written into the source: one that the user keeps, or any that is set in the editor. Its
// texts are valid until the panel is next drawn.
bool inspector_panel_take_kept(InspectorPanel *panel, SourceValue *value);
// Goes on showing the same objects after the editor has restarted the scene.
void inspector_panel_follow(InspectorPanel *panel, const Successor *successors, int count);
