// The 3D part of the debug view.
#pragma once

#include "scene.h"
#include "ui.h"
#include "viewport.h"

void debug_view3_draw(Ui *ui, const Viewport *viewport, const Scene *scene);
// The object must be a living GameObject3D.
void debug_view3_highlight(Ui *ui, const Viewport *viewport, const Scene *scene, ObjectId object, DrawStyle style);
