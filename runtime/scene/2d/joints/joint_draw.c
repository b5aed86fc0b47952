// A joint in the default look: an arm from each body to its anchor, a pin there, and a link between the pins.
#include "2d/camera/camera.h"
#include "2d/presenter/presenter.h"
#include "joint_state.h"

#define PIN_RADIUS 0.005 // as a fraction of the view's height
enum { SPRING_STROKES = 12 };

static const DrawStyle arm_style = {.color = {0.86F, 0.89F, 0.95F, 0.45F}};
static const DrawStyle link_style = {.color = {0.86F, 0.89F, 0.95F, 1}};

// Starts an unscaled frame at `from` whose x axis points at `to`. Each is given for the last tick and for this one.
static void begin_span(DrawList *list, const Vec2 from[2], const Vec2 to[2]) {
  double angles[2];
  for (int i = 0; i < 2; i++) angles[i] = atan2(to[i].y - from[i].y, to[i].x - from[i].x);
  draw_list_begin_object(list, NO_OBJECT);
  array_last(list->frames).previous = (Pose){from[0], angles[1] - remainder(angles[1] - angles[0], 2 * PI)};
  array_last(list->frames).current = (Pose){from[1], angles[1]};
}

static void trace(const DrawFrame *frame, Vec2 point, Vec2 traced[2]) {
  for (int i = 0; i < 2; i++) traced[i] = affine_point(draw_frame_to_world(frame, i), point);
}

static void draw_pin(DrawList *list, const Vec2 anchor[2], const DrawFrame *frame, bool has_arm, double radius) {
  const Vec2 origin[2] = {frame->previous.position, frame->current.position};
  begin_span(list, anchor, origin);
  double reach = vec2_distance(anchor[1], origin[1]);
  if (has_arm && reach > radius) draw_list_line(list, (Vec2){0, 0}, (Vec2){reach, 0}, arm_style);
  draw_list_circle(list, (Vec2){0, 0}, radius, link_style);
}

static void draw_link(DrawList *list, double length, int strokes, double half_width) {
  Vec2 from = {0, 0};
  for (int i = 1; i <= strokes; i++) {
    Vec2 to = {length * i / strokes, i == strokes ? 0 : i % 2 ? half_width : -half_width};
    draw_list_line(list, from, to, link_style);
    from = to;
  }
}

static void draw_rope(DrawList *list, const JointComponent *joint, const Vec2 near_end[2], const Vec2 far_end[2],
                      double pin_radius) {
  const Vec2 pulleys[2][2] = {{joint->settings->pulley, joint->settings->pulley},
                              {joint->settings->connected_pulley, joint->settings->connected_pulley}};
  const Vec2 *route[] = {near_end, pulleys[0], pulleys[1], far_end};
  for (int leg = 0; leg < 3; leg++) {
    begin_span(list, route[leg], route[leg + 1]);
    draw_link(list, vec2_distance(route[leg][1], route[leg + 1][1]), 1, 0);
    if (leg > 0) draw_list_circle(list, (Vec2){0, 0}, 2 * pin_radius, link_style);
  }
}

static void joint_draw(DrawList *list, const JointComponent *joint, const DrawFrame *own, const DrawFrame *other,
                       double pin_radius) {
  Vec2 near_end[2], far_end[2];
  trace(own, joint->settings->anchor, near_end);
  trace(other, joint_connected_anchor(joint), far_end);
  double length = vec2_distance(near_end[1], far_end[1]);
  if (joint_kind(joint) == JOINT_PULLEY) {
    draw_rope(list, joint, near_end, far_end, pin_radius);
  } else if (length > pin_radius) {
    begin_span(list, near_end, far_end);
    draw_link(list, length, joint_kind(joint) == JOINT_SPRING ? SPRING_STROKES : 1, 2 * pin_radius);
  }
  draw_pin(list, far_end, other, transform_of(joint->other)->attached_body, pin_radius);
  draw_pin(list, near_end, own, true, pin_radius);
}

void joints_draw_default(const Scene *scene, Presenter *presenter, DrawList *list) {
  double pin_radius = PIN_RADIUS * camera_view(camera_of(scene)).size.y;
  ComponentIndex *index = &presenter->family_indices[FAMILY_INDEX_joints];
  component_index_extend(index, scene, is_joint);
  IndexWalk walk = {.index = index};
  for (const Component *component; (component = index_walk_next(&walk, scene));) {
    const JointComponent *joint = (const JointComponent *)component;
    if (!joint_in_world(joint)) continue;
    DrawFrame own, other = {.local = AFFINE_IDENTITY};
    fill_frame(scene, presenter, component->object, &own);
    if (joint->other != scene->root) fill_frame(scene, presenter, joint->other, &other);
    joint_draw(list, joint, &own, &other, pin_radius);
  }
}
