// The whole interface of the physics library. Units are metres, kilograms, seconds and radians.
//
// Callers pass finite numbers within the documented ranges. Any call is legal between steps, and every read sees every
// earlier edit. An id that is no longer valid is a bug in the caller, and is checked in release builds too.
#pragma once

#include "physics_body.h"
#include "physics_collider.h"
#include "physics_debug_draw.h"
#include "physics_events.h"
#include "physics_joint.h"
#include "physics_pre_solve.h"
#include "physics_prediction.h"
#include "physics_query.h"
#include "physics_verlet.h"
#include "physics_world.h"
#include "physics_zone.h"
