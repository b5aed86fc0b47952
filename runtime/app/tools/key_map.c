// The tools' keys, and the help that lists them.
#include "keys.h"
#include "tools_state.h"

enum { SLOWDOWN_COUNT = 5, HELP_WIDTH = 480, HELP_KEY_WIDTH = 110, HELP_ROW_HEIGHT = 24 };

static void toggle_help(Tools *tools) { tools->help_open = !tools->help_open; }
static void toggle_debug_view(Tools *tools) { tools->debug_view_open = !tools->debug_view_open; }
static void toggle_inspector(Tools *tools) { tools->inspector_open = !tools->inspector_open; }
static void toggle_profile(Tools *tools) { tools->profile_open = !tools->profile_open; }
static void toggle_pause(Tools *tools) { tools->paused = !tools->paused; }
static void slow_down(Tools *tools) { tools->slowdown = (tools->slowdown + 1) % SLOWDOWN_COUNT; }
static void reset_view(Tools *tools) { viewport_reset(&tools->viewport); }

static void toggle_console(Tools *tools) {
  tools->console_open = !tools->console_open;
  tools->console_just_opened = tools->console_open;
}

static void restart(Tools *tools) {
  session_queue_edit(tools->session, &(GameEdit){.kind = EDIT_RESTART}, (EditReply){0});
}

static void step(Tools *tools) {
  tools->paused = true;
  tools->steps_owed++;
}

typedef struct Control {
  const char *name, *meaning;
  int key;
  bool repeats;
  void (*act)(Tools *tools); // NULL for what the mouse does
} Control;

static const Control controls[] = {
    {"F1", "This help", KEY_F1, .act = toggle_help},
    {"F2", "Debug view: colliders, joints, contacts, velocities", KEY_F2, .act = toggle_debug_view},
    {"F3", "Inspector", KEY_F3, .act = toggle_inspector},
    {"F4", "Console", KEY_F4, .act = toggle_console},
    {"F5", "Restart the scene", KEY_F5, .act = restart},
    {"F6", "Pause or go on", KEY_F6, .act = toggle_pause},
    {"F7", "Step one tick", KEY_F7, .repeats = true, .act = step},
    {"F8", "Slow motion: 1/2, 1/4, 1/8, 1/16, off", KEY_F8, .act = slow_down},
    {"F9", "Profile", KEY_F9, .act = toggle_profile},
    {"F10", "Back to the game's own view", KEY_F10, .act = reset_view},
    {.name = "Wheel", "Zoom"},
    {.name = "Middle drag", "Pan"},
    {.name = "Ctrl + drag", "Move a body, or pan from empty space"},
    {.name = "", "While paused or inspecting, no Ctrl is needed"},
};
enum { CONTROL_COUNT = sizeof controls / sizeof *controls };

bool tools_press_key(Tools *tools, const WindowEvent *key) {
  for (const Control *control = controls; control < controls + CONTROL_COUNT; control++) {
    if (!control->act || control->key != key->button) continue;
    // A held key must not get ahead of the game, which should stop when it is let go.
    if (!key->repeat || (control->repeats && tools->steps_owed == 0)) control->act(tools);
    return true;
  }
  return false;
}

void tools_draw_help(Tools *tools, UiRect area) {
  Ui *ui = &tools->ui;
  double height = CONTROL_COUNT * HELP_ROW_HEIGHT + UI_ROW_HEIGHT + 3 * UI_PADDING;
  UiRect room = ui_panel(ui, ui_inset(area, MAX(area.width - HELP_WIDTH, 0) / 2, (area.height - height) / 2), "Tools");
  for (const Control *control = controls; control < controls + CONTROL_COUNT; control++) {
    UiRect row = ui_cut_top(&room, HELP_ROW_HEIGHT);
    ui_label(ui, ui_cut_left(&row, HELP_KEY_WIDTH), ui_accent_color, ALIGN_RIGHT, "%s", control->name);
    ui_cut_left(&row, 2 * UI_PADDING);
    ui_label(ui, row, *control->name ? ui_text_color : ui_dim_color, ALIGN_LEFT, "%s", control->meaning);
  }
}
