// The Camera3D singleton.
#pragma once

#include "component.h"
#include "input.h"

extern const ComponentType camera3_type;

// It leaves out shaking.
View3 camera3_view(const Scene *scene);
void camera3_shake(Scene *scene, double strength, double seconds);
// Whether the scene shows a 3D world whose view is framed automatically, and is orbited and zoomed by the mouse.
bool camera3_is_automatic(const Scene *scene);
// The screen that the view fills, in drawUI units.
Bounds camera3_screen(const Scene *scene, const Input *input);
