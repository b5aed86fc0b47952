// Completes the draw list of a tick that will be shown. This only reads the scene.
#pragma once

#include "draw_list.h"
#include "scene_ids.h"

// Sends the next commands to an object's space, or to the world's for NO_OBJECT.
static inline void draw_list_begin_object(DrawList *list, ObjectId object) {
  draw_list_begin_frame(list, id_pack(object));
}

// Remembers the poses of the last tick that it presented, for interpolation. It lives outside the arenas.
typedef struct Presenter Presenter;

Presenter *presenter_create(void);
void presenter_destroy(Presenter *presenter);

// Turns on culling of whatever is well outside a screen `aspect` times as wide as it is high. An
// aspect of 0, the default, culls nothing. Returns whether the setting changed.
bool presenter_set_culling(Presenter *presenter, double aspect);
// Call it when the scene has been restored from a snapshot.
void presenter_forget_components(Presenter *presenter);
// Also call this if the snapshot is of another tick, so that nothing is interpolated from its old pose.
void presenter_forget_motion(Presenter *presenter);

// Call it after a tick, on the list that the tick's scripts recorded into, and again after any edit. Poses are
// interpolated only if the tick before was presented too, so a window presents at least the last two ticks before each
// frame.
void scene_present(Scene *scene, Presenter *presenter, DrawList *list);
