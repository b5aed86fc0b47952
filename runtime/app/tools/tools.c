#include "tools.h"

#include <stdlib.h>

#include "debug_legend.h"
#include "debug_view.h"
#include "error_panel.h"
#include "hash.h"
#include "heap.h"
#include "tools_state.h"

enum { CONSOLE_HEIGHT = 240, PROFILE_WIDTH = 340 };

Tools *tools_create(Session *session, const Window *window) {
  Tools *tools = heap_alloc(sizeof *tools);
  tools->session = tools->editing.editor.session = session;
  tools->ui.window = window;
  tools->inspector = inspector_panel_create();
  tools->console = console_panel_create();
  tools->profile = profile_panel_create();
  return tools;
}

void tools_destroy(Tools *tools) {
  editor_free(tools);
  inspector_panel_destroy(tools->inspector);
  console_panel_destroy(tools->console);
  profile_panel_destroy(tools->profile);
  ui_free(&tools->ui);
  free(tools->notice);
  free(tools);
}

double tools_speed(const Tools *tools) {
  return tools->paused || !session_can_tick(tools->session) ? 0 : 1.0 / (1 << tools->slowdown);
}

void tools_before_tick(Tools *tools) {
  plots_sample(inspector_panel_plots(tools->inspector), tools->session);
  drag_tool_queue_edit(tools, false);
  session_apply_edits(tools->session);
}

bool tools_take_step(Tools *tools) {
  if (tools->pending_steps == 0) return false;
  tools->pending_steps--;
  return true;
}

static bool shows_selection(const Tools *tools) {
  return (tools->inspector_open || tools->console_open) && object_alive(tools_scene(tools), tools->selected);
}

static void draw_overlays_of_view(Tools *tools, UiRect uncovered) {
  const Scene *scene = tools_scene(tools);
  if (tools->debug_view_open) debug_view_draw(&tools->ui, &tools->viewport, scene, uncovered);
  if (tools_are_editing(tools)) {
    editor_draw_overlay(tools);
    return;
  }
  if (shows_selection(tools))
    debug_view_highlight(&tools->ui, &tools->viewport, scene, tools->selected, highlight_stroke());
  trails_draw(tools);
  drag_tool_draw(tools);
}

// Each view of a split screen gets its own, clipped to it.
static void draw_overlays(Tools *tools, UiRect uncovered) {
  Viewport *viewport = &tools->viewport;
  DrawList *list = &tools->ui.list;
  int active = viewport->active;
  for (viewport->active = 0; viewport->active < viewport->view_count; viewport->active++) {
    int first = list->ui.count;
    draw_overlays_of_view(tools, uncovered);
    if (viewport->view_count == 1) continue;
    DrawOptions clipped = default_draw_options;
    clipped.clip = draw_list_add_clip(list, 0, AFFINE_IDENTITY, viewport->views[viewport->active].area);
    for (int i = first, options = draw_list_add_options(list, &clipped); i < list->ui.count; i++)
      list->ui.items[i].style.options = options;
  }
  viewport->active = active;
}

// In the window's drawUI units.
static Bounds game_screen(const Tools *tools) {
  WindowSettings settings = scene_window_settings(tools_scene(tools));
  Vec2 pixels = window_pixels(tools->ui.window);
  Bounds screen = window_settings_screen(&settings, pixels);
  return (Bounds){{screen.min.x * SCREEN_HEIGHT / pixels.y, screen.min.y * SCREEN_HEIGHT / pixels.y},
                  {screen.max.x * SCREEN_HEIGHT / pixels.y, screen.max.y * SCREEN_HEIGHT / pixels.y}};
}

static void draw_tools(Tools *tools) {
  Ui *ui = &tools->ui;
  UiRect room = ui->screen;
  UiRect side = tools->inspector_open ? dock_take_room(inspector_panel_dock(tools->inspector), ui, &room) : (UiRect){0};
  UiRect bar = bar_take_room(tools, &room);
  UiRect bottom = ui_cut_bottom(&room, tools->console_open ? CONSOLE_HEIGHT : 0);
  draw_overlays(tools, room);
  if (tools_are_editing(tools)) editor_draw_panels(tools, &room);
  if (!tools->session->project->packed) tools_draw_status(tools, room);
  if (error_panel_draw(ui, tools->session, &room)) tools->clicked_action = transport_tick_back;
  bar_draw(tools, bar);
  if (tools->inspector_open) inspector_panel_draw(tools->inspector, ui, &tools->editing.editor, side, &tools->selected);
  editor_draw_question(tools, room);
  if (tools->console_open) {
    console_panel_draw(tools->console, ui, tools->session, bottom, tools->console_just_opened, tools->selected);
    tools->console_just_opened = false;
  }
  profile_panel_set_open(tools->profile, tools->session, tools->profile_open);
  if (tools->profile_open) profile_panel_draw(tools->profile, ui, tools->session, ui_cut_left(&room, PROFILE_WIDTH));
  if (tools->help_open) tools_draw_help(tools, ui->screen);
}

static const DrawList *picture(Tools *tools) {
  if (!tools_are_editing(tools)) return game_draw_list(tools->session->game);
  game_present(tools->session->game, &tools->editing.drawing);
  return &tools->editing.drawing;
}

static void paint(Tools *tools, Window *window_or_null, double blend, double now_ms, bool idle) {
  Ui *ui = &tools->ui;
  // Overlays are drawn at the last tick, so the game must not be interpolated under them.
  if (tools->debug_view_open || shows_selection(tools) || !id_is_none(tools->drag.held)) blend = 1;
  Bounds screen = game_screen(tools);
  Vec2 size = vec2_sub(screen.max, screen.min);
  game_cull_draw_list(tools->session->game,
                      viewport_moved(&tools->viewport) || tools->viewport.is_held ? 0 : size.x / size.y);
  DrawList draw_list = *picture(tools); // borrows the game's commands, under a view of its own
  viewport_apply(&tools->viewport, &draw_list, blend, screen);
  draw_list.window.capture_mouse &= !tools_need_mouse(tools);
  ui->now_ms = now_ms;
  ui_begin_frame(ui);
  draw_tools(tools);
  ui_end_frame(ui);
  uint64_t text_hash = hash_bytes(0, ui->list.text.items, (size_t)ui->list.text.count);
  if (idle && text_hash == tools->painted_text_hash) return;
  tools->painted_text_hash = text_hash;
  if (window_or_null)
    stats_add_frame(&tools->session->stats, window_paint(window_or_null, &draw_list, blend, &ui->list));
}

// What a drag in the editor is about to do is in the scene only while a frame is painted, so the game never sees it.
void tools_paint(Tools *tools, Window *window_or_null, double blend, double now_ms, bool idle) {
  EditorTools *editing = &tools->editing;
  Game *game = tools->session->game;
  const PropertyChanges *changes = editing->asked.count > 0 ? &editing->asked : &editing->gesture.changes;
  bool previews = changes->count > 0 && game_undo_state_take(game, &editing->before_preview);
  if (previews) changes_preview(changes, game_scene(game));
  paint(tools, window_or_null, blend, now_ms, idle);
  if (previews) game_undo_state_restore(game, &editing->before_preview);
}
