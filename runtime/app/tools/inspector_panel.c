#include "inspector_panel.h"

#include <stdlib.h>

#include "heap.h"

struct InspectorPanel {
  int first_row;
};

InspectorPanel *inspector_panel_create(void) { return heap_alloc(sizeof(InspectorPanel)); }
void inspector_panel_destroy(InspectorPanel *panel) { free(panel); }

void inspector_panel_draw(InspectorPanel *panel, Ui *ui, Session *session, UiRect area, ObjectId *selected) {
  (void)panel, (void)session, (void)selected;
  ui_panel(ui, area, "Inspector");
}
