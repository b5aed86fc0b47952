// The tools' keys, and the help that lists them.
#include <stdlib.h>

#include "keys.h"
#include "session/recording/recorder.h"
#include "tools_state.h"

enum { SLOWDOWN_COUNT = 5, HELP_WIDTH = 620, HELP_KEY_WIDTH = 130, HELP_ROW_HEIGHT = 22 };

static void toggle_help(Tools *tools) { tools->help_open = !tools->help_open; }
static void toggle_debug_view(Tools *tools) { tools->debug_view_open = !tools->debug_view_open; }
static void toggle_inspector(Tools *tools) { tools->inspector_open = !tools->inspector_open; }
static void toggle_profile(Tools *tools) { tools->profile_open = !tools->profile_open; }
static void toggle_timeline(Tools *tools) { tools->bar.pinned = !tools->bar.pinned; }
static void slow_down(Tools *tools) { tools->slowdown = (tools->slowdown + 1) % SLOWDOWN_COUNT; }
static void reset_view(Tools *tools) { viewport_reset(&tools->viewport); }

static void toggle_console(Tools *tools) {
  tools->console_open = !tools->console_open;
  tools->console_just_opened = tools->console_open;
}

static void restart(Tools *tools) {
  session_queue_edit(tools->session, &(GameEdit){.kind = EDIT_RESTART}, (EditReply){0});
}

static void save_recording(Tools *tools) {
  Session *session = tools->session;
  session_add_checkpoint(session);
  char *outcome = recording_save_new(session->journal, &session->options);
  tools_notify(tools, outcome);
  free(outcome);
}

typedef enum Requirement {
  NEEDS_NOTHING,
  NEEDS_HISTORY,
  NEEDS_BAR, // the key is the game's, or a text field's, unless the timeline is on screen
} Requirement;

typedef struct Shortcut {
  const char *name, *meaning;
  int key;
  bool shift, repeats;
  Requirement requirement;
  ToolAction *act; // NULL for what the mouse does
} Shortcut;

static const Shortcut shortcuts[] = {
    {"F1", "This help", KEY_F1, .act = toggle_help},
    {"F2", "Debug view: colliders, joints, contacts, velocities", KEY_F2, .act = toggle_debug_view},
    {"F3", "Inspector", KEY_F3, .act = toggle_inspector},
    {"F4", "Console", KEY_F4, .act = toggle_console},
    {"F5", "Restart the scene", KEY_F5, .act = restart},
    {"F6", "Pause or go on", KEY_F6, .act = transport_toggle_pause},
    {"F7", "Step one tick", KEY_F7, .repeats = true, .act = transport_tick_forward},
    {"F8", "Slow motion: 1/2, 1/4, 1/8, 1/16, off", KEY_F8, .act = slow_down},
    {"F9", "Profile", KEY_F9, .act = toggle_profile},
    {"F10", "Back to the game's own view", KEY_F10, .act = reset_view},
    {"F11", "Keep the timeline on screen during play", KEY_F11, .requirement = NEEDS_HISTORY, .act = toggle_timeline},
    {"F12", "Save the run so far as a recording", KEY_F12, .requirement = NEEDS_HISTORY, .act = save_recording},
    {"Shift + F7", "Step one tick back", KEY_F7, true, true, NEEDS_HISTORY, transport_tick_back},
    {"Shift + F11", "Mark a stretch: its start, its end, and none", KEY_F11, true, false, NEEDS_HISTORY,
     transport_mark_range},
    {"Shift + F6", "Loop the stretch", KEY_F6, true, false, NEEDS_HISTORY, transport_toggle_loop},
    {"Page Up", "With the timeline on screen: a second back", KEY_PAGE_UP, false, true, NEEDS_BAR,
     transport_second_back},
    {"Page Down", "A second forward", KEY_PAGE_DOWN, false, true, NEEDS_BAR, transport_second_forward},
    {"Home", "To the start of the stretch, then of the run", KEY_HOME, .requirement = NEEDS_BAR,
     .act = transport_to_start},
    {"End", "To the end of the stretch, then the present", KEY_END, .requirement = NEEDS_BAR, .act = transport_to_end},
    {.name = "Ctrl + E", "Edit this scene"},
    {.name = "Wheel", "Zoom the world or the timeline; with Ctrl if the game uses it"},
    {.name = "Middle drag", "Pan"},
    {.name = "Ctrl + drag", "Select and move a body, or pan from empty space"},
    {.name = "Ctrl + right drag", "Orbit a 3D scene"},
    {.name = "", "While paused, no Ctrl is needed"},
};
enum { SHORTCUT_COUNT = sizeof shortcuts / sizeof *shortcuts };

// editor_mode.c and editor_mouse.c carry these out.
static const Shortcut editor_shortcuts[] = {
    {.name = "Click", "Select; again for the child under the pointer; with Shift, add"},
    {.name = "Drag", "Move, drag a handle, or select all within a rectangle"},
    {.name = "Ctrl + drag", "Without snapping"},
    {.name = "Shift + drag", "Resize about the centre"},
    {.name = "Right drag", "Pan, or orbit a 3D scene; a right click removes a point"},
    {.name = "W, E, R, T", "Handles to move, to rotate, to resize, and for points and joints"},
    {.name = "Arrows", "Move by one step of the grid"},
    {.name = "G", "Change the grid"},
    {.name = "Ctrl + A", "Select all"},
    {.name = "Ctrl + D", "Duplicate"},
    {.name = "Delete", "Delete"},
    {.name = "P", "Make the last one selected the parent; with Shift, unparent"},
    {.name = "Ctrl + Z", "Undo; with Shift, redo"},
    {.name = "Escape", "Cancel, or select nothing"},
    {.name = "Ctrl + P", "Play from here, and come back"},
    {.name = "F2, F3, F4", "Debug view, inspector and console"},
    {.name = "F10", "Back to the first view"},
};

// Shift is ignored unless the key has a shortcut with Shift, since the player may be holding it for the game.
static const Shortcut *shortcut_for(const WindowEvent *key) {
  const Shortcut *found = NULL;
  for (const Shortcut *shortcut = shortcuts; shortcut < shortcuts + SHORTCUT_COUNT; shortcut++)
    if (shortcut->act && shortcut->key == key->button && (!shortcut->shift || key->shift)) found = shortcut;
  return found;
}

bool tools_press_key(Tools *tools, const WindowEvent *key) {
  const Shortcut *shortcut = shortcut_for(key);
  if (!shortcut || (shortcut->requirement == NEEDS_BAR && (tools->ui.focus || !bar_is_shown(tools)))) return false;
  // Drop key repeats that arrive faster than they are carried out, so that stepping stops when the key is released.
  if (key->repeat && (!shortcut->repeats || tools->pending_steps > 0 || tools->key_acted)) return true;
  tools->key_acted = true;
  if (shortcut->requirement != NEEDS_NOTHING && !tools->session->timeline)
    tools_notify(tools, "There is no timeline with --history 0");
  else if (shortcut->requirement == NEEDS_NOTHING || tools->session->state != SESSION_UNLOADED)
    shortcut->act(tools);
  return true;
}

void tools_obey(Tools *tools, ToolCommand command) {
  if (tools_are_editing(tools) || !tools->session->timeline || tools->session->state == SESSION_UNLOADED) return;
  if (command.kind == TOOL_TOGGLE_PAUSE) transport_toggle_pause(tools);
  if (command.kind == TOOL_SEEK) transport_seek(tools, command.tick);
  if (command.kind == TOOL_SAVE_RECORDING) save_recording(tools);
}

void tools_draw_help(Tools *tools, UiRect area) {
  Ui *ui = &tools->ui;
  const Shortcut *first = tools_are_editing(tools) ? editor_shortcuts : shortcuts;
  int count = tools_are_editing(tools) ? (int)COUNT_OF(editor_shortcuts) : SHORTCUT_COUNT;
  double height = count * HELP_ROW_HEIGHT + UI_ROW_HEIGHT + 3 * UI_PADDING;
  UiRect room = ui_panel(ui, ui_inset(area, MAX(area.width - HELP_WIDTH, 0) / 2, (area.height - height) / 2), "Tools");
  for (const Shortcut *shortcut = first; shortcut < first + count; shortcut++) {
    UiRect row = ui_cut_top(&room, HELP_ROW_HEIGHT);
    ui_label(ui, ui_cut_left(&row, HELP_KEY_WIDTH), ui_accent_color, ALIGN_RIGHT, "%s", shortcut->name);
    ui_cut_left(&row, 2 * UI_PADDING);
    ui_label(ui, row, *shortcut->name ? ui_text_color : ui_dim_color, ALIGN_LEFT, "%s", shortcut->meaning);
  }
}
