// The editor's toolbar and palette, and the panel that asks what to do about a value that is not a plain literal.
#include <stdio.h>
#include <string.h>

#include "tools_state.h"

enum { TOOLBAR_HEIGHT = 36, PALETTE_WIDTH = 136, QUESTION_WIDTH = 640, BUTTON_HEIGHT = 26, REASON_LINES = 4 };

// Takes its room from the left of the row. Returns whether it was clicked.
static bool toolbar_button(Ui *ui, UiRect *row, const char *label, bool is_on) {
  UiRect rect = ui_cut_left(row, ceil(ui_text_width(ui, label, (int)strlen(label))) + 2 * UI_PADDING);
  if (is_on) ui_fill(ui, ui_inset(rect, 1, 1), ui_selected_color);
  return ui_button(ui, rect, label);
}

static void action_button(Tools *tools, UiRect *row, const char *label, ToolAction *action) {
  if (toolbar_button(&tools->ui, row, label, false)) tools->clicked_action = action;
}

static void draw_toolbar(Tools *tools, UiRect area) {
  static const char *const modes[MODE_COUNT] = {"Move", "Rotate", "Resize", "Points"};
  EditorTools *editing = &tools->editing;
  Ui *ui = &tools->ui;
  ui_panel(ui, area, NULL);
  UiRect row = ui_inset(area, UI_PADDING, (TOOLBAR_HEIGHT - BUTTON_HEIGHT) / 2.0);
  action_button(tools, &row, "Play", editor_play);
  ui_cut_left(&row, UI_PADDING);
  for (EditorMode mode = 0; mode < MODE_COUNT; mode++)
    if (toolbar_button(ui, &row, modes[mode], editing->mode == mode)) editing->mode = mode;
  ui_cut_left(&row, UI_PADDING);
  action_button(tools, &row, "Undo", editor_undo);
  action_button(tools, &row, "Redo", editor_redo);
  ui_cut_left(&row, UI_PADDING);
  action_button(tools, &row, "Duplicate", editor_duplicate);
  action_button(tools, &row, "Delete", editor_delete);
  action_button(tools, &row, "Parent", editor_parent);
  action_button(tools, &row, "Unparent", editor_unparent);
  ui_cut_left(&row, UI_PADDING);
  if (toolbar_button(ui, &row, "Align", !editing->ignores_objects))
    editing->ignores_objects = !editing->ignores_objects;
  char grid[32] = "No grid";
  if (editor_grid(tools) > 0) snprintf(grid, sizeof grid, "Grid %g", editor_grid(tools));
  if (toolbar_button(ui, &row, grid, editor_grid(tools) > 0)) editor_next_grid(tools);
}

// A scene is offered objects of the kinds that it has, and an empty one both kinds.
static void find_kinds(const Tools *tools, bool has_kind[2]) {
  const Scene *scene = tools_scene(tools);
  has_kind[false] = false;
  has_kind[true] = tools->viewport.shows_3d;
  for (ObjectId id = object_first_child(scene, NO_OBJECT); !id_is_none(id); id = object_next_sibling(scene, id))
    has_kind[object_is_3d(scene, id)] = true;
  if (!has_kind[false] && !has_kind[true]) has_kind[false] = has_kind[true] = true;
}

static bool palette_row(Ui *ui, UiRect *area, const char *name, const char *note, bool is_chosen) {
  UiRect row = ui_cut_top(area, UI_ROW_HEIGHT);
  bool clicked = ui_row(ui, row, is_chosen);
  ui_label(ui, ui_inset(row, 4, 0), ui_dim_color, ALIGN_RIGHT, "%s", note);
  ui_label(ui, ui_inset(row, 4, 0), ui_text_color, ALIGN_LEFT, "%s", name);
  return clicked;
}

static void draw_prefabs(Tools *tools, UiRect area) {
  EditorTools *editing = &tools->editing;
  Ui *ui = &tools->ui;
  if (editing->prefabs.count == 0) return;
  ui_label(ui, ui_cut_top(&area, 2 * UI_ROW_HEIGHT), ui_accent_color, ALIGN_LEFT, "Prefabs");
  UiRange shown = ui_scroll(ui, &area, &editing->first_palette_row, editing->prefabs.count);
  for (const PrefabName *prefab = editing->prefabs.items + shown.first; shown.first++ < shown.end; prefab++) {
    bool is_chosen = editing->choice.prefab.name && strcmp(editing->choice.prefab.name, prefab->name) == 0;
    if (palette_row(ui, &area, prefab->name, "", is_chosen)) editor_choose(tools, NULL, is_chosen ? NULL : prefab);
  }
}

static void draw_palette(Tools *tools, UiRect area) {
  EditorTools *editing = &tools->editing;
  Ui *ui = &tools->ui;
  area = ui_panel(ui, area, "Add");
  if (ui_button(ui, ui_cut_top(&area, BUTTON_HEIGHT), editing->adds_bodies ? "Dynamic" : "Static"))
    editing->adds_bodies = !editing->adds_bodies;
  ui_cut_top(&area, UI_PADDING);
  bool has_kind[2];
  find_kinds(tools, has_kind);
  for (const PaletteShape *shape = palette_shapes; shape->name; shape++) {
    const char *note = !has_kind[!shape->is_3d] ? "" : shape->is_3d ? "3D" : "2D";
    bool is_chosen = editing->choice.shape == shape;
    if (has_kind[shape->is_3d] && palette_row(ui, &area, shape->name, note, is_chosen))
      editor_choose(tools, is_chosen ? NULL : shape, NULL);
  }
  draw_prefabs(tools, area);
}

void editor_draw_panels(Tools *tools, UiRect *room) {
  draw_toolbar(tools, ui_cut_top(room, TOOLBAR_HEIGHT));
  draw_palette(tools, ui_cut_left(room, PALETTE_WIDTH));
}

void editor_fit_view(Tools *tools) {
  UiRect screen = tools->ui.screen, room = screen;
  dock_cut(inspector_panel_dock(tools->inspector), &room);
  ui_cut_left(&room, PALETTE_WIDTH);
  viewport_fit_held(&tools->viewport, (Bounds){{0, 0}, {screen.width, screen.height}},
                    (Bounds){{room.x, 0}, {room.x + room.width, screen.height}});
}

static void draw_source_line(Tools *tools, UiRect *area, SourcePlace place) {
  Ui *ui = &tools->ui;
  int length = 0;
  const char *line = game_source_line(tools->session->game, place.path, place.line, &length);
  int indent = line ? (int)strspn(line, " \t") : 0;
  ui_label(ui, ui_cut_top(area, UI_ROW_HEIGHT), ui_accent_color, ALIGN_LEFT, "%s:%d", place.path, place.line);
  UiRect row = ui_cut_top(area, UI_ROW_HEIGHT);
  ui_fill(ui, row, ui_well_color);
  if (line) ui_label(ui, ui_inset(row, 4, 0), ui_text_color, ALIGN_LEFT, "%.*s", length - indent, line + indent);
}

void editor_draw_question(Tools *tools, UiRect room) {
  const SourcePlan *question = &tools->editing.editor.question;
  Ui *ui = &tools->ui;
  if (!question->obstacle) return;
  room = ui_inset(room, MAX(room.width - QUESTION_WIDTH, 2 * UI_PADDING) / 2, UI_PADDING);
  UiLine lines[REASON_LINES];
  int count = ui_wrap(ui, question->obstacle, room.width - 2 * UI_PADDING, lines, REASON_LINES);
  int options = question->options.count, rows = count + (question->place.path ? 2 : 0) + 1;
  UiRect area = ui_cut_top(&room, rows * UI_ROW_HEIGHT + (options + 1) * BUTTON_HEIGHT + 4 * UI_PADDING);
  area = ui_panel(ui, area, options > 0 ? "What should change?" : "Nothing was changed");
  for (int i = 0; i < count; i++)
    ui_label(ui, ui_cut_top(&area, UI_ROW_HEIGHT), ui_text_color, ALIGN_LEFT, "%.*s", lines[i].length, lines[i].text);
  if (question->place.path) draw_source_line(tools, &area, question->place);
  ui_cut_top(&area, UI_PADDING);
  for (int i = 0; i <= options; i++) {
    UiRect row = ui_cut_top(&area, BUTTON_HEIGHT);
    if (ui_button(ui, row, "")) {
      tools->editing.answer = i;
      tools->clicked_action = editor_answer;
    }
    row = ui_inset(row, UI_PADDING, 0);
    UiRect key = ui_cut_left(&row, 5 * UI_PADDING);
    i < options ? ui_label(ui, key, ui_accent_color, ALIGN_LEFT, "%d", i + 1)
                : ui_label(ui, key, ui_accent_color, ALIGN_LEFT, "Esc");
    const char *label = i < options ? question->options.items[i].label : options > 0 ? "Nothing" : "Close";
    ui_label(ui, row, ui_text_color, ALIGN_LEFT, "%s", label);
  }
}
