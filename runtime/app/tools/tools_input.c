// Shares the input of a frame between the tools and the game.
#include <stdlib.h>

#include "keys.h"
#include "tools_state.h"

enum { PASTE_BYTES = 4096 };

// Whether ticks are running, and take their input from the player.
static bool is_playing(const Tools *tools) { return tools_speed(tools) > 0 && !session_repeats_input(tools->session); }

static bool game_wants_text(const Tools *tools) { return is_playing(tools) && tools->session->demand.text; }

static bool take_wheel(Tools *tools, const WindowEvent *event) {
  Ui *ui = &tools->ui;
  if (ui_covers(ui, ui->pointer)) {
    ui->wheel += event->wheel;
    return true;
  }
  if (drag_tool_take_wheel(tools, event->wheel)) return true;
  if (is_playing(tools) && tools->session->demand.wheel && !event->control) return false;
  if (viewport3_is_active(&tools->viewport)) {
    viewport3_orbit(&tools->viewport, (Vec2){0, 0}, event->wheel);
  } else {
    viewport_zoom(&tools->viewport, event->wheel, ui->pointer);
  }
  return true;
}

// Returns whether the tools consumed the event. They never consume a release, so that no button stays down in the game.
static bool take_event(Tools *tools, const WindowEvent *event) {
  Ui *ui = &tools->ui;
  if (event->kind == EVENT_PAD || tools->session->project->packed) return false;
  if (event->kind == EVENT_FINGER) return event->down && !event->repeat && ui_covers(ui, event->pointer);
  if (event->kind == EVENT_WHEEL) return take_wheel(tools, event);
  if (event->kind == EVENT_CLICK) bar_click(tools, event);
  if (event->kind == EVENT_CLICK && !event->down) drag_tool_release(tools, event);
  if (event->kind == EVENT_CLICK && event->button == MOUSE_LEFT) {
    ui->held = event->down;
    ui->released = !event->down;
    ui->release = event->pointer;
  }
  if (editor_take_event(tools, event)) return true;
  if (event->kind != EVENT_TEXT && !event->down) return false;
  if (event->kind == EVENT_CLICK) return ui_take_click(ui, event) || drag_tool_press(tools, event);
  if (event->kind == EVENT_KEY && tools_press_key(tools, event)) return true;
  if (ui->focus) array_push(HEAP, ui->typed, *event);
  return ui->focus != NULL;
}

static void paste_into_game(Session *session) {
  char *text = window_paste();
  if (strlen(text) > PASTE_BYTES) text[PASTE_BYTES] = 0;
  button_queue_push_text(&session->buttons, text);
  free(text);
}

static void give_finger(Tools *tools, const WindowEvent *event) {
  Input *input = &tools->session->input;
  bool lands = event->down && !event->repeat && is_playing(tools);
  InputTouch *touch = lands ? input_begin_touch(input, event->finger) : input_find_touch(input, event->finger);
  if (!touch) return;
  touch->pointer = viewport_to_game(&tools->viewport, event->pointer);
  if (!event->down) touch->changes |= TOUCH_RELEASED;
}

static void give_to_game(Tools *tools, const WindowEvent *event) {
  Session *session = tools->session;
  if (event->kind == EVENT_FINGER) {
    give_finger(tools, event);
  } else if (event->kind == EVENT_WHEEL) {
    if (is_playing(tools)) session->input.wheel += event->wheel;
  } else if (event->kind == EVENT_TEXT) {
    if (game_wants_text(tools)) button_queue_push_text(&session->buttons, event->text);
  } else if (!event->repeat) {
    button_queue_push(&session->buttons, event->button, event->down);
    if (event->down && event->control && event->letter == 'v' && game_wants_text(tools)) paste_into_game(session);
  }
}

// The view may have moved under a mouse or a finger that has not.
static void place_pointers(Tools *tools) {
  const Viewport *viewport = &tools->viewport;
  Input *input = &tools->session->input;
  input->ui_width = viewport_game_width(viewport);
  if (!ui_covers(&tools->ui, tools->ui.pointer)) input->pointer = viewport_to_game(viewport, tools->ui.pointer);
  input->mouse = viewport_game_to_world(viewport, input->pointer);
  for (int i = 0; i < input_touch_count(input); i++)
    input->touches[i].position = viewport_game_to_world(viewport, input->touches[i].pointer);
}

bool tools_need_mouse(const Tools *tools) {
  return !is_playing(tools) || tools->inspector_open || tools->console_open || tools->help_open || bar_is_shown(tools);
}

void tools_read_input(Tools *tools, const WindowState *shown, const WindowEvents *events) {
  Session *session = tools->session;
  Ui *ui = &tools->ui;
  ui->screen = (UiRect){0, 0, shown->ui_width, SCREEN_HEIGHT};
  ui->pointer = shown->pointer;
  viewport_follow_pointer(&tools->viewport, shown);
  if (tools->clicked_action) tools->clicked_action(tools);
  tools->clicked_action = NULL;
  tools->key_acted = false;
  editor_update(tools);
  array_each (event, *events)
    if (!take_event(tools, event)) give_to_game(tools, event);
  drag_tool_move(tools, ui->pointer);
  editor_follow_pointer(tools, ui->pointer);
  bar_drag(tools, ui->pointer);
  trails_follow_selection(tools);
  if (tools->inspector_open) plots_fill(inspector_panel_plots(tools->inspector), session, ui->held);
  if (tools_speed(tools) == 0) button_queue_drain(&session->buttons, &session->input);
  session->input.pads = shown->pads;
  if (is_playing(tools) && session->demand.mouse_delta && !tools->drag.button)
    session->input.mouse_delta = vec2_add(session->input.mouse_delta, shown->motion);
  place_pointers(tools);
  ui->game_wants_text = game_wants_text(tools);
}
