// Physics2D.predict in terms of objects. See physics_prediction.h.
#pragma once

#include "physics_prediction.h"
#include "scene_core.h"

// Whether the object moves with a running Rigidbody2D, its own or an ancestor's.
bool object_can_be_predicted(const Scene *scene, ObjectId id);

// Writes the object's world pose after each step, with the effectors at work. It takes only the velocities and the
// number of steps from `request`. Returns false if it gave up.
bool scene_predict(const Scene *scene, PhysicsStepper *stepper, ObjectId id, Prediction request, Pose *poses);
