// The Camera singleton, and the View component, which is a camera with a part of the screen. An id here is of either.
#pragma once

#include "component.h"
#include "input.h"

extern const ComponentType camera_type, view_type;

// From the world to the screen, in drawUI units. It leaves out shaking.
Affine camera_to_screen(const Scene *scene, ComponentId id, const Input *input);
// The strength is in metres, and fades over that many unscaled seconds. A stronger shake that is under way goes on.
void camera_shake(Scene *scene, ComponentId id, double strength, double seconds);
