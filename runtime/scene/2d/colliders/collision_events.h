// Hands the 2D world's collision and trigger events on to scripts.
#pragma once

#include "events/events.h"

extern const EventSource collider_events;

bool collision_events_next(Scene *scene, Touch3 *event);
// Delivers events until physics has none left, including those that the callbacks cause.
void collision_events_deliver(Scene *scene, const ScriptHost *host);
// Asks scripts for the rules of the collisions that an undone step would have begun.
void collision_events_decide(Scene *scene, const ScriptHost *host);
void colliders_listen(Scene *scene, Object *object, int reports);
