#include "debug_legend.h"

static const struct {
  const char *name;
  Color color;
} legend[LEGEND_COUNT] = {
    [LEGEND_DYNAMIC] = {"dynamic", {0.4f, 1, 0.4f, 1}},  [LEGEND_KINEMATIC] = {"kinematic", {0.2f, 0.8f, 1, 1}},
    [LEGEND_STATIC] = {"static", {0.8f, 0.8f, 0.8f, 1}}, [LEGEND_ASLEEP] = {"asleep", {0.6f, 0.4f, 1, 1}},
    [LEGEND_CONTACT] = {"contact", {1, 0.2f, 0.4f, 1}},  [LEGEND_VELOCITY] = {"velocity", {1, 0.8f, 0.2f, 1}},
    [LEGEND_CENTER] = {"centre of mass", {1, 1, 1, 1}},  [LEGEND_JOINT] = {"joint", {1, 0.5f, 1, 1}},
    [LEGEND_TRIGGER] = {"trigger", {1, 0.5f, 0.1f, 1}},  [LEGEND_VERLET] = {"Verlet", {0.3f, 1, 0.85f, 1}},
};

DrawStyle legend_stroke(LegendEntry entry) { return (DrawStyle){legend[entry].color, OUTLINE_WIDTH, .outline = true}; }
DrawStyle highlight_stroke(void) { return (DrawStyle){ui_accent_color, HIGHLIGHT_WIDTH, .outline = true}; }

LegendEntry legend_entry_of(BodyType type, bool sleeping, bool is_trigger) {
  if (is_trigger) return LEGEND_TRIGGER;
  return sleeping && type == BODY_DYNAMIC ? LEGEND_ASLEEP : (LegendEntry)type;
}

void legend_draw(Ui *ui, UiRect area) {
  UiRect row = ui_cut_bottom(&area, UI_ROW_HEIGHT + UI_PADDING);
  for (int entry = 0; entry < LEGEND_COUNT; entry++) {
    const char *name = legend[entry].name;
    UiRect cell = ui_cut_left(&row, ui_text_width(ui, name, (int)strlen(name)) + 2 * UI_PADDING);
    ui_fill(ui, cell, ui_panel_color);
    ui_label(ui, cell, legend[entry].color, ALIGN_CENTER, "%s", name);
  }
}
