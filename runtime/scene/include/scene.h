// Creates scenes from the built-in families of components. It also includes the headers that most callers need.
#pragma once

#include "camera_type.h"
#include "colliders.h"
#include "object_transform.h"
#include "physics_system.h"
#include "rigidbody.h"
#include "scene_core.h"
#include "scene_present.h"
#include "scene_spaces.h"
#include "scene_world.h"
#include "script_component.h"
#include "shape_renderer_type.h"
#include "sprite_types.h"
#include "time_types.h"
#include "window_type.h"

Scene *scene_create(Arena *arena);

// Every type that scripts can name, including abstract types and singletons. The array ends with NULL.
const ComponentType *const *builtin_types(void);
