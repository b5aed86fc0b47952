#include "inspector_panel.h"

#include <stdlib.h>
#include <string.h>

#include "heap.h"
#include "inspector_editor.h"

enum { INDENT = 12, ARROW_WIDTH = 16, NOTE_WIDTH = 72, COPY_WIDTH = 40, LABEL_WIDTH = 138, TITLE_WIDTH = 110 };
enum { MESSAGE_LINES = 4, DEEPEST_INDENT = 14 };

struct InspectorPanel {
  Hierarchy hierarchy;
  InspectorModel model;
  ValueEditor editor;
  Plots plots;
  Subject subject;
  int first_line, first_row;
  InspectorDock dock;
  UiField search;
  IntArray shown_rows;      // of the model, in this frame
  const InspectorRow *kept; // or NULL
  SceneEditor *scene_editor;
};

InspectorPanel *inspector_panel_create(void) {
  InspectorPanel *panel = heap_alloc(sizeof *panel);
  panel->subject = NO_SUBJECT;
  panel->dock = INSPECTOR_DOCK_DEFAULT;
  return panel;
}

void inspector_panel_destroy(InspectorPanel *panel) {
  hierarchy_free(&panel->hierarchy);
  inspector_model_free(&panel->model);
  plots_free(&panel->plots);
  array_free(HEAP, panel->shown_rows);
  free(panel);
}

Plots *inspector_panel_plots(InspectorPanel *panel) { return &panel->plots; }
InspectorDock *inspector_panel_dock(InspectorPanel *panel) { return &panel->dock; }

bool inspector_panel_take_kept(InspectorPanel *panel, SourceValue *value) {
  const InspectorRow *row = panel->kept;
  panel->kept = NULL;
  if (row) *value = (SourceValue){panel->subject.object, row->component, row->field, row->lua, NULL};
  return row != NULL;
}

void inspector_panel_follow(InspectorPanel *panel, const Successor *successors, int count) {
  Hierarchy renewed = {0};
  ObjectId shown = panel->subject.object;
  for (const Successor *successor = successors; count-- > 0; successor++) {
    if (hierarchy_is_open(&panel->hierarchy, successor->before)) hierarchy_toggle(&renewed, successor->after);
    if (id_equal(successor->before, shown)) panel->subject.object = successor->after;
  }
  hierarchy_free(&panel->hierarchy);
  panel->hierarchy = renewed;
}

static bool same_subject(Subject a, Subject b) { return id_equal(a.object, b.object) && a.component == b.component; }

static void select_subject(InspectorPanel *panel, Ui *ui, Subject subject) {
  panel->subject = subject;
  panel->first_row = 0;
  value_editor_reset(&panel->editor, ui);
}

// Reads the hierarchy. An object that was selected elsewhere is brought into view.
static void follow_selection(InspectorPanel *panel, Ui *ui, Game *game, ObjectId selected) {
  bool changed = !id_equal(selected, panel->subject.object);
  if (changed) {
    select_subject(panel, ui, id_is_none(selected) ? NO_SUBJECT : (Subject){.object = selected});
    hierarchy_reveal(&panel->hierarchy, game, selected);
  }
  const char *text = panel->search.text;
  int rows = panel->dock.list_rows;
  text[0] ? hierarchy_search(&panel->hierarchy, game, text) : hierarchy_read(&panel->hierarchy, game);
  for (int i = 0; changed && i < panel->hierarchy.lines.count; i++)
    if (same_subject(panel->hierarchy.lines.items[i].subject, panel->subject) &&
        (i < panel->first_line || i >= panel->first_line + rows))
      panel->first_line = i - rows / 2;
}

static void draw_arrow(Ui *ui, UiRect rect, bool open) {
  static const Vec2 shapes[2][3] = {{{-2, -4}, {4, 0}, {-2, 4}}, {{-4, -2}, {4, -2}, {0, 4}}};
  Vec2 center = {rect.x + rect.width / 2, rect.y + rect.height / 2}, corners[3];
  for (int i = 0; i < 3; i++) corners[i] = vec2_add(center, shapes[open][i]);
  draw_list_polygon(&ui->list, corners, 3, (DrawStyle){.color = ui_dim_color});
}

static void click_line(InspectorPanel *panel, Ui *ui, Subject subject) {
  SceneEditor *editor = panel->scene_editor;
  if (editor->is_open && ui->shift_clicked && !id_is_none(subject.object)) {
    scene_editor_toggle(editor, subject.object);
    subject = editor->selection.count > 0 ? (Subject){.object = scene_editor_primary(editor)} : NO_SUBJECT;
  } else if (editor->is_open) {
    scene_editor_select(editor, subject.object);
  }
  select_subject(panel, ui, subject);
  hierarchy_reveal(&panel->hierarchy, editor->session->game, subject.object);
}

static void draw_line(InspectorPanel *panel, Ui *ui, Game *game, UiRect rect, HierarchyLine line) {
  SubjectSummary summary = subject_summary(game, line.subject);
  summary.has_children &= !panel->search.text[0];
  bool is_in_selection =
      panel->scene_editor->is_open && scene_editor_is_selected(panel->scene_editor, line.subject.object);
  bool clicked = ui_row(ui, rect, is_in_selection || same_subject(line.subject, panel->subject));
  ui_cut_left(&rect, MIN(line.depth, DEEPEST_INDENT) * INDENT);
  UiRect arrow = ui_cut_left(&rect, ARROW_WIDTH), note = ui_inset(ui_cut_right(&rect, NOTE_WIDTH), 4, 0);
  if (summary.has_children) draw_arrow(ui, arrow, hierarchy_is_open(&panel->hierarchy, line.subject.object));
  Color color = !summary.active ? ui_dim_color : summary.id ? ui_text_color : ui_accent_color;
  ui_label(ui, rect, color, ALIGN_LEFT, "%s", summary.name);
  // The editor starts the scene over after each edit, which changes the ids, so it shows tags in their place.
  bool shows_tag = panel->scene_editor->is_open;
  const char *tag = summary.id && shows_tag ? object_tag(game_scene(game), line.subject.object) : NULL;
  if (tag) ui_label(ui, note, ui_dim_color, ALIGN_RIGHT, "%s", tag);
  if (summary.id && !shows_tag) ui_label(ui, note, ui_dim_color, ALIGN_RIGHT, "#%lld", (long long)summary.id);
  if (summary.is_system) ui_label(ui, note, ui_dim_color, ALIGN_RIGHT, "system");
  if (summary.has_children && ui_clicked(ui, arrow)) {
    hierarchy_toggle(&panel->hierarchy, line.subject.object);
  } else if (clicked) {
    click_line(panel, ui, line.subject);
  }
}

static void draw_hierarchy(InspectorPanel *panel, Ui *ui, Game *game, UiRect area) {
  UiRange shown = ui_scroll(ui, &area, &panel->first_line, panel->hierarchy.lines.count);
  for (int i = shown.first; i < shown.end; i++)
    draw_line(panel, ui, game, ui_cut_top(&area, UI_ROW_HEIGHT), panel->hierarchy.lines.items[i]);
}

static void draw_heading(InspectorPanel *panel, Ui *ui, UiRect rect, const InspectorRow *row) {
  if (ui_clicked(ui, rect)) inspector_model_toggle(&panel->model, row);
  ui_fill(ui, ui_inset(rect, 0, 1), ui_selected_color);
  draw_arrow(ui, ui_cut_left(&rect, ARROW_WIDTH), row->on);
  ui_label(ui, rect, ui_text_color, ALIGN_LEFT, "%s", row->label);
}

// A click on a number's label plots it.
static void draw_label(InspectorPanel *panel, Ui *ui, UiRect rect, const InspectorRow *row) {
  Game *game = panel->editor.session->game;
  bool plottable = row->kind == ROW_NUMBER || row->kind == ROW_VECTOR;
  bool plotted = plottable && plots_show(&panel->plots, game, panel->subject, row);
  if (plottable && ui_row(ui, rect, false)) plots_toggle(&panel->plots, game, panel->subject, &panel->model, row);
  if (plottable && ui_contains(rect, ui->pointer))
    ui_label(ui, ui_cut_right(&rect, COPY_WIDTH), ui_accent_color, ALIGN_CENTER, "plot");
  ui_label(ui, rect, plotted ? ui_accent_color : ui_dim_color, ALIGN_LEFT, "%s", row->label);
}

// In the editor every value is kept at once, so it needs no button.
static bool offers_keeping(const InspectorPanel *panel) {
  return !panel->scene_editor->is_open && !scene_editor_unavailable(panel->scene_editor->session);
}

static void draw_row(InspectorPanel *panel, Ui *ui, UiRect rect, const InspectorRow *row, ObjectId *selected) {
  bool offers_copy = row->lua && (ui_contains(rect, ui->pointer) || panel->editor.row == row->key);
  if (row->kind == ROW_TABLE && ui_row(ui, rect, false)) inspector_model_toggle(&panel->model, row);
  rect = ui_inset(rect, 0, 1);
  UiRect label = ui_cut_left(&rect, LABEL_WIDTH), copy = ui_cut_right(&rect, COPY_WIDTH);
  UiRect keep = ui_cut_right(&rect, offers_keeping(panel) ? COPY_WIDTH : 0);
  ui_cut_left(&label, MIN(row->depth - 1, DEEPEST_INDENT / 2) * INDENT);
  UiRect arrow = ui_cut_left(&label, ARROW_WIDTH);
  if (row->kind == ROW_TABLE) draw_arrow(ui, arrow, row->on);
  draw_label(panel, ui, label, row);
  if (row->kind == ROW_TABLE) {
    ui_label(ui, ui_inset(rect, 4, 0), ui_dim_color, ALIGN_LEFT, "%s", row->text);
  } else if (!id_is_none(row->link)) {
    if (ui_row(ui, rect, false)) *selected = row->link;
    ui_label(ui, ui_inset(rect, 4, 0), ui_accent_color, ALIGN_LEFT, "%s", row->text);
  } else {
    value_editor_draw_value(&panel->editor, ui, rect, row);
  }
  if (offers_copy) ui_label(ui, copy, ui_accent_color, ALIGN_CENTER, "copy");
  if (row->lua && ui_clicked(ui, copy)) value_editor_copy(&panel->editor, row);
  if (!row->field || !row->lua || keep.width == 0) return;
  if (offers_copy) ui_label(ui, keep, ui_accent_color, ALIGN_CENTER, "keep");
  if (ui_clicked(ui, keep)) panel->kept = row;
}

// If the search matches the names of any properties or fields, only those are shown, each under its heading.
static void filter_rows(InspectorPanel *panel) {
  IntArray *shown = &panel->shown_rows;
  shown->count = 0;
  for (int i = 0, heading = -1; panel->search.text[0] && i < panel->model.rows.count; i++) {
    const InspectorRow *row = &panel->model.rows.items[i];
    if (row->kind == ROW_HEADING) heading = i;
    if (row->kind == ROW_HEADING || !search_matches(row->label, panel->search.text)) continue;
    if (heading >= 0) array_push(HEAP, *shown, heading);
    array_push(HEAP, *shown, i);
    heading = -1;
  }
  if (shown->count > 0) return;
  for (int i = 0; i < panel->model.rows.count; i++) array_push(HEAP, *shown, i);
}

static void draw_model(InspectorPanel *panel, Ui *ui, UiRect area, ObjectId *selected) {
  if (panel->model.rows.count == 0)
    ui_label(ui, ui_cut_top(&area, 3 * UI_ROW_HEIGHT), ui_dim_color, ALIGN_CENTER, "%s an object to inspect it",
             panel->scene_editor->is_open ? "Click" : "Ctrl + click");
  filter_rows(panel);
  UiRange shown = ui_scroll(ui, &area, &panel->first_row, panel->shown_rows.count);
  for (int i = shown.first; i < shown.end; i++) {
    const InspectorRow *row = &panel->model.rows.items[panel->shown_rows.items[i]];
    UiRect rect = ui_cut_top(&area, UI_ROW_HEIGHT);
    row->kind == ROW_HEADING ? draw_heading(panel, ui, rect, row) : draw_row(panel, ui, rect, row, selected);
  }
}

// Takes its room from the foot of `area`.
static void draw_message(const ValueEditor *editor, Ui *ui, UiRect *area) {
  UiLine lines[MESSAGE_LINES];
  for (int count = ui_wrap(ui, editor->message, area->width, lines, MESSAGE_LINES); count-- > 0;)
    ui_label(ui, ui_cut_bottom(area, UI_ROW_HEIGHT), editor->refused ? ui_alarm_color : ui_accent_color, ALIGN_LEFT,
             "%.*s", lines[count].length, lines[count].text);
}

// `area` is the whole panel's.
static void draw_title_bar(InspectorPanel *panel, Ui *ui, UiRect area) {
  UiRect bar = ui_inset(ui_cut_top(&area, UI_ROW_HEIGHT + UI_PADDING), UI_PADDING, UI_PADDING / 2.0);
  dock_draw_title(&panel->dock, ui, ui_cut_left(&bar, TITLE_WIDTH));
  ui_cut_left(&bar, UI_PADDING);
  UiFieldAction action = ui_field(ui, bar, &panel->search);
  if (action == FIELD_ESCAPE) ui_field_set(&panel->search, "");
  if (action == FIELD_ENTER) ui_focus(ui, NULL);
  if (action == FIELD_ENTER && panel->search.text[0]) {
    hierarchy_search(&panel->hierarchy, panel->scene_editor->session->game, panel->search.text);
    ui->shift_clicked = false;
    if (panel->hierarchy.lines.count > 0) click_line(panel, ui, panel->hierarchy.lines.items[0].subject);
  }
  if (!panel->search.text[0] && ui->focus != &panel->search)
    ui_label(ui, ui_inset(bar, 4, 0), ui_dim_color, ALIGN_LEFT, "Search");
}

// A dragged value is written once, when the drag has ended and its last edit has been applied.
static void keep_set_value(InspectorPanel *panel, const Ui *ui, const SceneEditor *editor) {
  if (!panel->editor.has_set_value || ui->held || editor->session->edits.count > 0) return;
  panel->editor.has_set_value = false;
  array_each (row, panel->model.rows)
    if (editor->is_open && row->key == panel->editor.row && row->field) panel->kept = row;
}

void inspector_panel_draw(InspectorPanel *panel, Ui *ui, SceneEditor *editor, UiRect area, ObjectId *selected) {
  Session *session = editor->session;
  Game *game = session->game;
  UiRect whole = area;
  panel->scene_editor = editor;
  panel->kept = NULL;
  area = ui_panel(ui, area, "Inspector");
  follow_selection(panel, ui, game, *selected);
  draw_title_bar(panel, ui, whole);
  draw_hierarchy(panel, ui, game, dock_take_list(&panel->dock, ui, &area));
  *selected = panel->subject.object;
  inspector_model_read(&panel->model, game, panel->subject);
  value_editor_begin_frame(&panel->editor, ui, session, subject_summary(game, panel->subject).id);
  draw_message(&panel->editor, ui, &area);
  plots_draw(&panel->plots, ui, session, &area);
  draw_model(panel, ui, area, selected);
  keep_set_value(panel, ui, editor);
  if (editor->is_open && !id_equal(*selected, scene_editor_primary(editor))) scene_editor_select(editor, *selected);
}
