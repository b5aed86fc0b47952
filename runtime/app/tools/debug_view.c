#include "debug_view.h"

#include "debug_legend.h"
#include "debug_view3.h"
#include "joint.h"
#include "scene_picking.h"
#include "verlet_body.h"

// Dims the game, so that the overlay stands out on any colours.
static const Color dimming_color = {0.02f, 0.03f, 0.05f, 0.6f};

typedef struct DebugPainter {
  Ui *ui;
  const Viewport *viewport;
  const Scene *scene;
  ObjectId highlighted;
  DrawStyle highlight;
} DebugPainter;

static void draw_edge(const DebugPainter *painter, Vec2 from, Vec2 to, DrawStyle style) {
  draw_list_line(&painter->ui->list, viewport_to_screen(painter->viewport, from),
                 viewport_to_screen(painter->viewport, to), style);
}

static void draw_cross(const DebugPainter *painter, Vec2 at, DrawStyle style) {
  double arm = CROSS_ARM * viewport_metres_per_unit(painter->viewport);
  draw_edge(painter, (Vec2){at.x - arm, at.y}, (Vec2){at.x + arm, at.y}, style);
  draw_edge(painter, (Vec2){at.x, at.y - arm}, (Vec2){at.x, at.y + arm}, style);
}

static void draw_outline(const DebugPainter *painter, const SurveyedShape *shape, DrawStyle style) {
  double radius = shape->radius / viewport_metres_per_unit(painter->viewport);
  for (int i = 0; i < shape->corner_count; i++) {
    Vec2 from = shape->corners[i], to = shape->corners[(i + 1) % shape->corner_count];
    if (radius > 0) draw_list_circle(&painter->ui->list, viewport_to_screen(painter->viewport, from), radius, style);
    Vec2 outwards = vec2_scale(vec2_left(vec2_normalized(vec2_sub(from, to))), shape->radius);
    if (!vec2_equal(from, to)) draw_edge(painter, vec2_add(from, outwards), vec2_add(to, outwards), style);
  }
}

static void draw_shape(void *painter, const SurveyedShape *shape) {
  DrawStyle style = legend_stroke(legend_entry_of(shape->type, shape->sleeping, shape->is_trigger));
  draw_outline(painter, shape, style);
  if (shape->corner_count > 1) return;
  Vec2 spoke = vec2_scale(vec2_from_angle(shape->rotation), shape->radius);
  draw_edge(painter, shape->corners[0], vec2_add(shape->corners[0], spoke), style);
}

static void draw_body(void *context, Vec2 center, Vec2 velocity) {
  const DebugPainter *painter = context;
  draw_cross(painter, center, legend_stroke(LEGEND_CENTER));
  double head = ARROW_HEAD * viewport_metres_per_unit(painter->viewport);
  if (vec2_length(velocity) * VELOCITY_SECONDS < head) return;
  Vec2 tip = vec2_add(center, vec2_scale(velocity, VELOCITY_SECONDS));
  Vec2 back = vec2_scale(vec2_normalized(velocity), -head), side = vec2_scale(vec2_left(back), 0.5);
  draw_edge(painter, center, tip, legend_stroke(LEGEND_VELOCITY));
  draw_edge(painter, tip, vec2_add(tip, vec2_add(back, side)), legend_stroke(LEGEND_VELOCITY));
  draw_edge(painter, tip, vec2_add(tip, vec2_sub(back, side)), legend_stroke(LEGEND_VELOCITY));
}

static void draw_contact(void *context, Vec2 point, Vec2 normal) {
  const DebugPainter *painter = context;
  double length = NORMAL_LENGTH * viewport_metres_per_unit(painter->viewport);
  draw_edge(painter, point, vec2_add(point, vec2_scale(normal, length)), legend_stroke(LEGEND_CONTACT));
  DrawStyle dot = {.color = legend_stroke(LEGEND_CONTACT).color};
  draw_list_rect(&painter->ui->list, viewport_to_screen(painter->viewport, point),
                 (Vec2){2 * DOT_RADIUS, 2 * DOT_RADIUS}, dot);
}

static void draw_joint_end(const DebugPainter *painter, JointEnd end) {
  draw_list_circle(&painter->ui->list, viewport_to_screen(painter->viewport, end.anchor), PIN_RADIUS,
                   legend_stroke(LEGEND_JOINT));
  if (id_is_none(end.mover)) return;
  draw_edge(painter, object_world_pose(painter->scene, end.mover).position, end.anchor, legend_stroke(LEGEND_JOINT));
}

static void draw_joints(const DebugPainter *painter) {
  const Scene *scene = painter->scene;
  for (ComponentId id = component_next_created(scene, NO_COMPONENT); !id_is_none(id);
       id = component_next_created(scene, id)) {
    if (!component_is(scene, id, &joint_base_type)) continue;
    JointEnds ends = joint_ends(scene, id);
    if (!ends.holds) continue;
    draw_joint_end(painter, ends.own);
    draw_joint_end(painter, ends.connected);
    Vec2 from = ends.own.anchor;
    for (int i = 0; ends.has_pulleys && i < 2; from = ends.pulleys[i++]) {
      draw_edge(painter, from, ends.pulleys[i], legend_stroke(LEGEND_JOINT));
      draw_joint_end(painter, (JointEnd){.anchor = ends.pulleys[i]});
    }
    draw_edge(painter, from, ends.connected.anchor, legend_stroke(LEGEND_JOINT));
  }
}

static void draw_verlet(const DebugPainter *painter, VerletParts parts) {
  for (int i = 0; i < parts.link_count; i++) {
    ParticleLink link = parts.links[i];
    draw_edge(painter, parts.particles[link.a].position, parts.particles[link.b].position,
              legend_stroke(LEGEND_VERLET));
  }
  for (int i = 0; i < parts.particle_count; i++) {
    Particle particle = parts.particles[i];
    draw_list_circle(&painter->ui->list, viewport_to_screen(painter->viewport, particle.position),
                     particle.radius / viewport_metres_per_unit(painter->viewport), legend_stroke(LEGEND_VERLET));
  }
  for (int i = 0; i < parts.pin_count; i++) {
    draw_cross(painter, parts.particles[parts.pins[i].particle].position, legend_stroke(LEGEND_JOINT));
  }
}

static void draw_verlets(const DebugPainter *painter) {
  const Scene *scene = painter->scene;
  for (ComponentId id = component_next_created(scene, NO_COMPONENT); !id_is_none(id);
       id = component_next_created(scene, id)) {
    if (!component_is(scene, id, &verlet_body_type) || !component_running(scene, id)) continue;
    draw_verlet(painter, verlet_parts(scene, verlet_at(scene, id)));
  }
}

void debug_view_draw(Ui *ui, const Viewport *viewport, const Scene *scene, UiRect legend_area) {
  ui_fill(ui, ui->screen, dimming_color);
  DebugPainter painter = {ui, viewport, scene, .highlighted = NO_OBJECT};
  physics_world_survey(scene_world(scene), &(Surveyor){&painter, draw_shape, draw_body, draw_contact});
  draw_joints(&painter);
  draw_verlets(&painter);
  debug_view3_draw(ui, viewport, scene);
  legend_draw(ui, legend_area);
}

static void highlight_shape(void *context, const SurveyedShape *shape) {
  const DebugPainter *painter = context;
  ObjectId owner = object_of_collider_user(painter->scene, shape->user);
  if (object_is_under(painter->scene, owner, painter->highlighted)) draw_outline(painter, shape, painter->highlight);
}

void debug_view_highlight(Ui *ui, const Viewport *viewport, const Scene *scene, ObjectId object, DrawStyle style) {
  if (object_is_3d(scene, object)) {
    debug_view3_highlight(ui, viewport, scene, object, style);
    return;
  }
  DebugPainter painter = {ui, viewport, scene, object, style};
  physics_world_survey(scene_world(scene), &(Surveyor){&painter, .shape = highlight_shape});
  draw_cross(&painter, object_world_pose(scene, object).position, style);
}
