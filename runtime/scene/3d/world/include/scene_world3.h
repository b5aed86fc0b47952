// The 3D physics world of a scene.
#pragma once

#include "component.h"
#include "physics3_world.h"

extern const ComponentType physics3_system_type;

// It is made when it is first needed, and scene_clear drops it.
World3 *scene_world3(Scene *scene);
// NULL until then.
World3 *scene_world3_if_any(const Scene *scene);
