// Gives a draw list its views, and the presenter what they see.
#pragma once

#include "presenter.h"

// A view whose camera has no ambient light gets NIL_COLOR, for the caller to replace.
void present_views(const Scene *scene, Presenter *presenter, DrawList *list);
