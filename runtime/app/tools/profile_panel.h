// The window's profile.
#pragma once

#include "session.h"
#include "ui.h"

typedef struct ProfilePanel ProfilePanel;

ProfilePanel *profile_panel_create(void);
void profile_panel_destroy(ProfilePanel *panel);
// Called in each frame while it is open, with the part of the screen that it may use.
void profile_panel_draw(ProfilePanel *panel, Ui *ui, Session *session, UiRect area);
