// The mouse in the world: selecting, dragging a body, panning and orbiting.
#include "keys.h"
#include "scene_picking.h"
#include "scene_picking3.h"
#include "tools_state.h"

enum { PICK_RADIUS = 5, LINE_WIDTH = 2, ANCHOR_RADIUS = 4 }; // in drawUI units
#define DEPTH_PER_NOTCH 1.05

// 2D objects are in front of 3D ones.
ObjectId tools_pick(const Tools *tools, Vec2 pointer, Vec3 *point) {
  const Viewport *viewport = &tools->viewport;
  *point = vec3_in_plane(viewport_to_world(viewport, pointer));
  ObjectId picked = object_pick(tools_scene(tools), vec3_xy(*point), PICK_RADIUS * viewport_metres_per_unit(viewport));
  if (!id_is_none(picked) || !viewport3_is_active(viewport)) return picked;
  return object3_pick(tools_scene(tools), viewport_ray(viewport, true, pointer), point);
}

// Returns the object under the pointer, if any, and takes hold of it.
static ObjectId grab(const Tools *tools, DragTool *drag) {
  const Scene *scene = tools_scene(tools);
  Vec3 point;
  ObjectId picked = tools_pick(tools, drag->pointer, &point);
  if (id_is_none(picked)) return picked;
  bool is_3d = object_is_3d(scene, picked);
  drag->held = (is_3d ? object3_drag_handle : object_drag_handle)(scene, picked);
  drag->anchor = point_to_local(scene, drag->held, point);
  if (is_3d) drag->depth = view3_depth(&tools->viewport.view3, point);
  return picked;
}

bool drag_tool_press(Tools *tools, const WindowEvent *click) {
  DragTool started = {.button = click->button, .pointer = click->pointer};
  if (click->button == MOUSE_MIDDLE) tools->drag = started;
  const TickRange *range = tools_range(tools);
  bool forced = click->control || tools_speed(tools) == 0 || (range && range->looping);
  if (click->button == MOUSE_RIGHT && forced && viewport3_is_active(&tools->viewport)) {
    tools->drag = started;
    return true;
  }
  if (click->button != MOUSE_LEFT || !forced) return false;

  ObjectId picked = grab(tools, &started);
  if (!id_is_none(picked)) tools->selected = picked;
  tools->drag = started;
  return true;
}

static bool holds_body(const Tools *tools) {
  return tools->drag.dragging && object_alive(tools_scene(tools), tools->drag.held);
}

void drag_tool_queue_edit(Tools *tools, bool at_once) {
  if (!holds_body(tools)) return;
  const DragTool *drag = &tools->drag;
  bool is_3d = object_is_3d(tools_scene(tools), drag->held);
  GameEdit edit = {
      .kind = is_3d ? EDIT_DRAG3 : EDIT_DRAG,
      .object = object_serial(tools_scene(tools), drag->held),
      .anchor = drag->anchor,
      .target = is_3d ? viewport3_to_world(&tools->viewport, drag->pointer, drag->depth)
                      : vec3_in_plane(viewport_to_world(&tools->viewport, drag->pointer)),
      .at_once = at_once,
  };
  session_queue_edit(tools->session, &edit, (EditReply){0});
}

bool drag_tool_take_wheel(Tools *tools, double notches) {
  if (!holds_body(tools) || !object_is_3d(tools_scene(tools), tools->drag.held)) return false;
  tools->drag.depth = MIN(tools->drag.depth * portable_pow(DEPTH_PER_NOTCH, notches), PHYSICS_MAX_POSITION);
  if (tools_speed(tools) == 0) drag_tool_queue_edit(tools, true);
  return true;
}

static void move_view(Viewport *viewport, int button, Vec2 shift) {
  if (!viewport3_is_active(viewport)) {
    viewport_pan(viewport, shift);
  } else if (button == MOUSE_MIDDLE) {
    viewport3_pan(viewport, shift);
  } else {
    viewport3_orbit(viewport, shift, 0);
  }
}

void drag_tool_move(Tools *tools, Vec2 pointer) {
  DragTool *drag = &tools->drag;
  if (!drag->button || vec2_distance(pointer, drag->pointer) <= (drag->dragging ? 0 : DRAG_THRESHOLD)) return;
  if (id_is_none(drag->held)) move_view(&tools->viewport, drag->button, vec2_sub(pointer, drag->pointer));
  drag->dragging = true;
  drag->pointer = pointer;
  if (tools_speed(tools) == 0) drag_tool_queue_edit(tools, true);
}

void drag_tool_release(Tools *tools, const WindowEvent *click) {
  if (click->button != tools->drag.button) return;
  drag_tool_move(tools, click->pointer);
  tools->drag = (DragTool){0};
}

void drag_tool_draw(Tools *tools) {
  if (!holds_body(tools)) return;
  const DragTool *drag = &tools->drag;
  const Scene *scene = tools_scene(tools);
  Vec2 started;
  Vec3 anchor = point_to_world(scene, drag->held, drag->anchor);
  if (!viewport_project(&tools->viewport, object_is_3d(scene, drag->held), anchor, &started)) return;
  draw_list_line(&tools->ui.list, started, drag->pointer, (DrawStyle){.color = ui_text_color, .size = LINE_WIDTH});
  draw_list_circle(&tools->ui.list, started, ANCHOR_RADIUS, (DrawStyle){.color = ui_text_color});
}
