// The game's error, with its source lines and traceback.
#pragma once

#include "session/session.h"
#include "ui.h"

// Takes its place off the top of `room`. It draws nothing if there is no error. Returns whether the user
// has asked to step back to just before the error.
bool error_panel_draw(Ui *ui, const Session *session, UiRect *room);

// A script's error, or else a shader's. Returns false if there is neither.
bool error_to_show(const Session *session, const Window *window, GameError *error);
