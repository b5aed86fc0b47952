// Finds the renderers that may be on screen, without visiting the others.
//
// Each object that has a renderer is filed in one of three ways. One that only an edit can move is in a hierarchical
// loose grid. One that rides on a body and has a collider is found through the broad phase. Any other is always a
// candidate. An edit only marks the object, which is filed again once in each tick, and is a candidate until then.
#pragma once

#include "presenter.h"

// Call it from a renderer's sync hook.
void renderer_index_sync(Scene *scene, Component *renderer);
// Call it when the reach of one of the object's components may have changed.
void renderer_index_invalidate(Scene *scene, Object *object);

// How many objects have a renderer, running or not.
int renderer_index_count(const Scene *scene);
// Leaves the running renderers that may be seen in the presenter's `found`. Returns false, and finds nothing, if the
// views are so large that a walk over all renderers is quicker.
bool renderer_index_search(const Scene *scene, Presenter *presenter);

static inline bool is_renderer(const Component *component) {
  return component->type->hooks->draw && !component->object->is_3d;
}
