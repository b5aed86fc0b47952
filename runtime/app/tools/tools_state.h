// What Tools is made of, for the files that implement tools.h.
#pragma once

#include "console_panel.h"
#include "editor_tools.h"
#include "inspector_panel.h"
#include "profile_panel.h"
#include "scene.h"
#include "timeline_bar.h"
#include "tools.h"
#include "viewport.h"

// In drawUI units. A click that moves less than this only selects, and so changes nothing.
enum { DRAG_THRESHOLD = 4 };

// The state of a mouse drag in the world. It is zeroed while no button is down.
typedef struct DragTool {
  int button;
  bool dragging; // it has moved too far for a click
  Vec2 pointer;
  ObjectId held; // none when panning or orbiting
  Vec3 anchor;   // in that object's space
  double depth;  // in front of the view, at which a 3D object is held
} DragTool;

typedef void ToolAction(Tools *tools);

struct Tools {
  Session *session;
  Ui ui;
  Viewport viewport;
  DragTool drag;
  TimelineBar bar;
  EditorTools editing;
  ToolAction *clicked_action; // of the button that was clicked; it runs after the frame is painted

  bool paused;
  int pending_steps;
  bool key_acted; // in this frame
  int slowdown;   // time runs at 1 / 2^slowdown

  bool help_open, debug_view_open, inspector_open, console_open, profile_open;
  bool console_just_opened;
  InspectorPanel *inspector;
  ConsolePanel *console;
  ProfilePanel *profile;
  ObjectId selected; // may be stale

  double first_painted_ms, notice_until_ms;
  char *notice; // or NULL
  int reloads_noticed;
  uint64_t painted_text_hash; // a hash of the tools' text in the last frame
};

static inline const Scene *tools_scene(const Tools *tools) { return game_scene(tools->session->game); }

static inline int64_t tools_ticks_per_second(const Tools *tools) {
  return MAX(llround(1 / game_tick_seconds(tools->session->game)), 1);
}

static inline const TickRange *tools_range(const Tools *tools) {
  return tools->session->timeline ? timeline_range(tools->session->timeline) : NULL;
}

static inline bool tools_are_editing(const Tools *tools) { return tools->editing.editor.is_open; }

// tools_input.c. While this holds, the game cannot capture the mouse.
bool tools_need_mouse(const Tools *tools);

// drag_tool.c. The object of the collider under the pointer, or NO_OBJECT, and the point in the world.
ObjectId tools_pick(const Tools *tools, Vec2 pointer, Vec3 *point);
// A press returns whether it is kept from the game.
bool drag_tool_press(Tools *tools, const WindowEvent *click);
void drag_tool_move(Tools *tools, Vec2 pointer);
void drag_tool_release(Tools *tools, const WindowEvent *click);
// Moves a held 3D body nearer or further. Returns false if there is none.
bool drag_tool_take_wheel(Tools *tools, double notches);
// Queues the edit that moves the held body, if there is one.
void drag_tool_queue_edit(Tools *tools, bool at_once);
void drag_tool_draw(Tools *tools);

// editor_mode.c. Whether the editor is open or not, the first gets every event, and the second is called in each frame.
bool editor_take_event(Tools *tools, const WindowEvent *event);
void editor_update(Tools *tools);
void editor_free(Tools *tools);
// In metres, or 0.
double editor_grid(const Tools *tools);
ToolAction editor_play, editor_return, editor_undo, editor_redo, editor_delete, editor_duplicate;
ToolAction editor_parent, editor_unparent, editor_answer, editor_next_grid;

// editor_mouse.c. A click is any button going down or up.
bool editor_take_click(Tools *tools, const WindowEvent *click);
void editor_follow_pointer(Tools *tools, Vec2 pointer);
// Drops it, and changes nothing.
void editor_end_gesture(Tools *tools);
// The selected objects that are of the last one's kind. The caller frees its list.
HandleContext editor_handle_context(const Tools *tools);
// Chooses what the next click adds.
void editor_choose(Tools *tools, const PaletteShape *shape_or_null, const PrefabName *prefab_or_null);
Vec3 editor_placement(const Tools *tools, Vec2 pointer, bool *is_3d);
// An object at the top of the scene that has no shape is shown, and picked, by a marker.
bool editor_marker_of(const Tools *tools, ObjectId object, Vec2 *at);

static inline bool editor_has_choice(const Tools *tools) {
  return tools->editing.choice.shape || tools->editing.choice.prefab.name;
}

// editor_overlay.c and editor_panels.c
void editor_draw_overlay(Tools *tools);
// Takes their areas from `room`.
void editor_draw_panels(Tools *tools, UiRect *room);
// Brings all that the held view shows into the room between the panels.
void editor_fit_view(Tools *tools);
void editor_draw_question(Tools *tools, UiRect room);

// transport.c. All but transport_tick_forward and transport_toggle_pause need a timeline. Going to a tick pauses.
void transport_seek(Tools *tools, int64_t tick);
ToolAction transport_tick_back, transport_tick_forward, transport_second_back, transport_second_forward;
// These stop at the range's own start and end on the way.
ToolAction transport_to_start, transport_to_end;
// Marks one end of a range, then the other, and then clears it.
ToolAction transport_mark_range;
ToolAction transport_toggle_pause, transport_toggle_loop;

// timeline_bar.c
bool bar_is_shown(const Tools *tools);
// Takes the bar's area from the bottom of `room`, or nothing while the bar is hidden.
UiRect bar_take_room(Tools *tools, UiRect *room);
void bar_draw(Tools *tools, UiRect area);

// timeline_mouse.c. A click is any button going down or up.
void bar_click(Tools *tools, const WindowEvent *click);
void bar_drag(Tools *tools, Vec2 pointer);
// Chooses the ticks that the bar covers, after zooming by `wheel` notches.
void bar_fit(Tools *tools, double wheel);

// trails.c
void trails_follow_selection(Tools *tools);
void trails_draw(Tools *tools);

// status.c. A notice is shown for a while, and may have several lines.
void tools_notify(Tools *tools, const char *text);
void tools_draw_status(Tools *tools, UiRect area);

// shortcuts.c. Returns whether the key is a tool's.
bool tools_press_key(Tools *tools, const WindowEvent *key);
void tools_draw_help(Tools *tools, UiRect area);
