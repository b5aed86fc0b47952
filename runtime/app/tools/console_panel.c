#include "console_panel.h"

#include <stdlib.h>

#include "heap.h"

struct ConsolePanel {
  int first_row;
};

ConsolePanel *console_panel_create(void) { return heap_alloc(sizeof(ConsolePanel)); }
void console_panel_destroy(ConsolePanel *panel) { free(panel); }

void console_panel_draw(ConsolePanel *panel, Ui *ui, Session *session, UiRect area, bool just_opened,
                        ObjectId selected) {
  (void)panel, (void)session, (void)just_opened, (void)selected;
  ui_panel(ui, area, "Console");
}
