// What the runtime itself draws over a game. It only reads the session, and is no part of the simulation.
#pragma once

#include "draw_list.h"
#include "session.h"

// Adds to the list's `ui`.
void overlay_draw(DrawList *list, const Session *session, double ui_width);
