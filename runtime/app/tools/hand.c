// The mouse in the world: selecting, dragging a body and panning.
#include "keys.h"
#include "scene_handling.h"
#include "tools_state.h"

// In drawUI units. A click that strays less than the slack only selects, and so changes nothing.
enum { PICK_REACH = 5, CLICK_SLACK = 4, TETHER_WIDTH = 2, GRIP_RADIUS = 4 };

static ObjectId pick(const Tools *tools, Vec2 point) {
  return object_pick(tools_scene(tools), point, PICK_REACH * viewport_metres_per_unit(&tools->viewport));
}

bool hand_press(Tools *tools, const WindowEvent *click) {
  Hand grip = {.button = click->button, .pointer = click->pointer};
  if (click->button == MOUSE_MIDDLE) tools->hand = grip;
  const Stretch *stretch = tools_stretch(tools);
  bool insisted = click->control || tools_speed(tools) == 0 || (stretch && stretch->looping);
  if (click->button != MOUSE_LEFT || !(insisted || tools->inspector_open)) return false;

  const Scene *scene = tools_scene(tools);
  Vec2 point = viewport_to_world(&tools->viewport, click->pointer);
  ObjectId picked = pick(tools, point);
  if (!id_is_none(picked)) {
    tools->selected = picked;
    grip.held = object_drag_handle(scene, picked);
    grip.anchor = object_to_local(scene, grip.held, point);
  } else if (!insisted) {
    return false;
  }
  tools->hand = grip;
  return true;
}

static bool holds_body(const Tools *tools) {
  return tools->hand.dragging && object_alive(tools_scene(tools), tools->hand.held);
}

void hand_drag(Tools *tools, bool at_once) {
  if (!holds_body(tools)) return;
  const Hand *hand = &tools->hand;
  GameEdit edit = {
      .kind = EDIT_DRAG,
      .object = object_serial(tools_scene(tools), hand->held),
      .anchor = hand->anchor,
      .target = viewport_to_world(&tools->viewport, hand->pointer),
      .at_once = at_once,
  };
  session_queue_edit(tools->session, &edit, (EditReply){0});
}

void hand_move(Tools *tools, Vec2 pointer) {
  Hand *hand = &tools->hand;
  if (!hand->button || vec2_distance(pointer, hand->pointer) <= (hand->dragging ? 0 : CLICK_SLACK)) return;
  if (id_is_none(hand->held)) viewport_pan(&tools->viewport, vec2_sub(pointer, hand->pointer));
  hand->dragging = true;
  hand->pointer = pointer;
  if (tools_speed(tools) == 0) hand_drag(tools, true);
}

void hand_release(Tools *tools, const WindowEvent *click) {
  if (click->button != tools->hand.button) return;
  hand_move(tools, click->pointer);
  tools->hand = (Hand){0};
}

void hand_draw(Tools *tools) {
  if (!holds_body(tools)) return;
  const Hand *hand = &tools->hand;
  Vec2 grip = viewport_to_screen(&tools->viewport, object_to_world(tools_scene(tools), hand->held, hand->anchor));
  draw_list_line(&tools->ui.list, grip, hand->pointer, (DrawStyle){.color = ui_text_color, .size = TETHER_WIDTH});
  draw_list_circle(&tools->ui.list, grip, GRIP_RADIUS, (DrawStyle){.color = ui_text_color});
}
