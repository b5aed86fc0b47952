// Shares the input of a frame between the tools and the game.
#include "keys.h"
#include "tools_state.h"

// Returns whether the tools consumed the event. They never consume a release, so that no button stays down in the game.
static bool take_event(Tools *tools, const WindowEvent *event) {
  Ui *ui = &tools->ui;
  if (event->kind == EVENT_PAD) return false;
  if (tools->session->project->packed) return event->kind == EVENT_WHEEL || event->kind == EVENT_TEXT || event->repeat;
  if (event->kind == EVENT_WHEEL) {
    if (ui_covers(ui, ui->pointer))
      ui->wheel += event->wheel;
    else
      viewport_zoom(&tools->viewport, event->wheel, ui->pointer);
    return true;
  }
  if (event->kind == EVENT_CLICK) bar_click(tools, event);
  if (event->kind == EVENT_CLICK && !event->down) drag_tool_release(tools, event);
  if (event->kind == EVENT_CLICK && event->button == MOUSE_LEFT) {
    ui->held = event->down;
    ui->released = !event->down;
    ui->release = event->pointer;
  }
  if (event->kind != EVENT_TEXT && !event->down) return false;
  if (event->kind == EVENT_CLICK) return ui_take_click(ui, event) || drag_tool_press(tools, event);
  if (event->kind == EVENT_KEY && tools_press_key(tools, event)) return true;
  if (ui->focus) array_push(HEAP, ui->typed, *event);
  return ui->focus || event->kind == EVENT_TEXT || event->repeat;
}

void tools_read_input(Tools *tools, const WindowState *shown, const WindowEvents *events) {
  Session *session = tools->session;
  Ui *ui = &tools->ui;
  ui->screen = (UiRect){0, 0, shown->ui_width, UI_HEIGHT};
  ui->pointer = shown->pointer;
  viewport_resize(&tools->viewport, shown);
  if (tools->clicked_action) tools->clicked_action(tools);
  tools->clicked_action = NULL;
  tools->key_acted = false;
  array_each (event, *events)
    if (!take_event(tools, event)) button_queue_push(&session->buttons, event->button, event->down);
  drag_tool_move(tools, ui->pointer);
  bar_drag(tools, ui->pointer);
  trails_follow_selection(tools);
  if (tools->inspector_open) plots_fill(inspector_panel_plots(tools->inspector), session, ui->held);
  if (tools_speed(tools) == 0) button_queue_drain(&session->buttons, &session->input);

  session->input.axes = shown->axes;
  session->input.ui_width = viewport_game_width(&tools->viewport);
  if (!ui_covers(ui, ui->pointer)) session->input.pointer = viewport_to_game(&tools->viewport, ui->pointer);
  session->input.mouse = viewport_game_to_world(&tools->viewport, session->input.pointer);
}
