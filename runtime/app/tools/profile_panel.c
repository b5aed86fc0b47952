#include "profile_panel.h"

#include <stdlib.h>

#include "heap.h"

struct ProfilePanel {
  int first_row;
};

ProfilePanel *profile_panel_create(void) { return heap_alloc(sizeof(ProfilePanel)); }
void profile_panel_destroy(ProfilePanel *panel) { free(panel); }

void profile_panel_draw(ProfilePanel *panel, Ui *ui, Session *session, UiRect area) {
  (void)panel, (void)session;
  ui_panel(ui, area, "Profile");
}
