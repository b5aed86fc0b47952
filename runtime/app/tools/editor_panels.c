// The editor's toolbar and palette, and the panel that asks what to do about a value that is not a plain literal.
#include <stdio.h>
#include <string.h>

#include "tools_state.h"

enum { TOOLBAR_HEIGHT = 36, PALETTE_WIDTH = 136, QUESTION_WIDTH = 640, BUTTON_HEIGHT = 26, REASON_LINES = 4 };

typedef struct ToolbarButton {
  const char *label;
  ToolAction *action; // NULL for one that chooses `mode`
  bool begins_group, is_on;
  EditorMode mode;
  UiRect rect;
} ToolbarButton;

static void toggle_aligning(Tools *tools) { tools->editing.ignores_objects = !tools->editing.ignores_objects; }

// The buttons go on in another row where the room is narrow. Returns their height.
static double place_buttons(const Ui *ui, ToolbarButton *buttons, int count, UiRect room) {
  double margin = (TOOLBAR_HEIGHT - BUTTON_HEIGHT) / 2.0, left = room.x + UI_PADDING, x = left, y = room.y + margin;
  for (ToolbarButton *button = buttons; button < buttons + count; button++) {
    double width = ceil(ui_text_width(ui, button->label, (int)strlen(button->label))) + 2 * UI_PADDING;
    if (button->begins_group) x += UI_PADDING;
    if (x > left && x + width > room.x + room.width) {
      x = left;
      y += BUTTON_HEIGHT + margin;
    }
    button->rect = (UiRect){x, y, width, BUTTON_HEIGHT};
    x += width;
  }
  return y + BUTTON_HEIGHT + margin - room.y;
}

static void draw_toolbar(Tools *tools, UiRect *room) {
  EditorTools *editing = &tools->editing;
  Ui *ui = &tools->ui;
  char grid[32] = "No grid";
  if (editor_grid(tools) > 0) snprintf(grid, sizeof grid, "Grid %g", editor_grid(tools));
  ToolbarButton buttons[] = {
      {"Play", .action = editor_play},
      {"Move", .begins_group = true, .mode = MODE_MOVE},
      {"Rotate", .mode = MODE_ROTATE},
      {"Resize", .mode = MODE_RESIZE},
      {"Points", .mode = MODE_POINTS},
      {"Undo", editor_undo, .begins_group = true},
      {"Redo", .action = editor_redo},
      {"Duplicate", editor_duplicate, .begins_group = true},
      {"Delete", .action = editor_delete},
      {"Parent", .action = editor_parent},
      {"Unparent", .action = editor_unparent},
      {"Align", toggle_aligning, .begins_group = true, .is_on = !editing->ignores_objects},
      {grid, editor_next_grid, .is_on = editor_grid(tools) > 0},
  };
  ui_panel(ui, ui_cut_top(room, place_buttons(ui, buttons, (int)COUNT_OF(buttons), *room)), NULL);
  for (const ToolbarButton *button = buttons; button < buttons + COUNT_OF(buttons); button++) {
    if (button->action ? button->is_on : button->mode == editing->mode)
      ui_fill(ui, ui_inset(button->rect, 1, 1), ui_selected_color);
    if (!ui_button(ui, button->rect, button->label)) continue;
    if (button->action)
      tools->clicked_action = button->action;
    else
      editing->mode = button->mode;
  }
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
  draw_toolbar(tools, room);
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

static int count_line_breaks(const char *text) {
  int count = 0;
  for (; (text = strchr(text, '\n')); text++) count++;
  return count;
}

static void draw_lines(Ui *ui, UiRect row, const char *text) {
  for (int length; *text; text += length + (text[length] == '\n')) {
    length = (int)strcspn(text, "\n");
    ui_label(ui, row, ui_text_color, ALIGN_LEFT, "%.*s", length, text);
    row.y += UI_ROW_HEIGHT;
  }
}

void editor_draw_question(Tools *tools, UiRect room) {
  const SourcePlan *question = &tools->editing.editor.question;
  Ui *ui = &tools->ui;
  if (!question->obstacle) return;
  room = ui_inset(room, MAX(room.width - QUESTION_WIDTH, 2 * UI_PADDING) / 2, UI_PADDING);
  UiLine lines[REASON_LINES];
  int count = ui_wrap(ui, question->obstacle, room.width - 2 * UI_PADDING, lines, REASON_LINES);
  int options = question->options.count, rows = count + (question->place.path ? 2 : 0) + 1;
  array_each (option, question->options) rows += count_line_breaks(option->label);
  UiRect area = ui_cut_top(&room, rows * UI_ROW_HEIGHT + (options + 1) * BUTTON_HEIGHT + 4 * UI_PADDING);
  area = ui_panel(ui, area, options > 0 ? "What should change?" : "Nothing was changed");
  for (int i = 0; i < count; i++)
    ui_label(ui, ui_cut_top(&area, UI_ROW_HEIGHT), ui_text_color, ALIGN_LEFT, "%.*s", lines[i].length, lines[i].text);
  if (question->place.path) draw_source_line(tools, &area, question->place);
  ui_cut_top(&area, UI_PADDING);
  for (int i = 0; i <= options; i++) {
    const char *label = i < options ? question->options.items[i].label : options > 0 ? "Nothing" : "Close";
    UiRect row = ui_cut_top(&area, BUTTON_HEIGHT + count_line_breaks(label) * UI_ROW_HEIGHT);
    if (ui_button(ui, row, "")) {
      tools->editing.answer = i;
      tools->clicked_action = editor_answer;
    }
    row = ui_inset(ui_cut_top(&row, BUTTON_HEIGHT), UI_PADDING, 0);
    UiRect key = ui_cut_left(&row, 5 * UI_PADDING);
    i < options ? ui_label(ui, key, ui_accent_color, ALIGN_LEFT, "%d", i + 1)
                : ui_label(ui, key, ui_accent_color, ALIGN_LEFT, "Esc");
    draw_lines(ui, row, label);
  }
}
