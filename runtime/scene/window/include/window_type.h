// The Window singleton.
#pragma once

#include "component.h"
#include "input.h"

extern const ComponentType window_type;

WindowSettings scene_window_settings(const Scene *scene);
// The width of the screen in drawUI units. It is the input's, unless the screen has a fixed shape.
double scene_screen_width(const Scene *scene, const Input *input);
