// The physics drawn over the game, as the solver has it. Lines are equally thick at any zoom.
#pragma once

#include "scene.h"
#include "ui.h"
#include "viewport.h"

// With its legend at the bottom left of `legend_area`.
void debug_view_draw(Ui *ui, const Viewport *viewport, const Scene *scene, UiRect legend_area);
// Marks a living object's origin, and outlines its colliders and those of its descendants.
void debug_view_highlight(Ui *ui, const Viewport *viewport, const Scene *scene, ObjectId object, DrawStyle style);
