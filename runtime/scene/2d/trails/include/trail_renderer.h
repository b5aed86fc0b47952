// TrailRenderer draws a band along the path that its object has lately taken.
#pragma once

#include "component.h"

extern const ComponentType trail_renderer_type;

void trail_clear(Scene *scene, ComponentId id);
