#include "debug_view.h"

#include <string.h>

#include "joint.h"
#include "scene_picking.h"
#include "verlet_body.h"

#define VELOCITY_SECONDS 0.2 // an arrow reaches to where the body would be after this long
#define OUTLINE_WIDTH 1.5F
#define HIGHLIGHT_WIDTH 2.5F
enum { NORMAL_LENGTH = 14, DOT_RADIUS = 2, CROSS_ARM = 4, ARROW_HEAD = 7, PIN_RADIUS = 4 };

// Each kind of thing that is drawn has an entry here, which gives it a colour and a place in the legend.
typedef enum LegendEntry {
  LEGEND_DYNAMIC = BODY_DYNAMIC,
  LEGEND_KINEMATIC = BODY_KINEMATIC,
  LEGEND_STATIC = BODY_STATIC,
  LEGEND_ASLEEP,
  LEGEND_TRIGGER,
  LEGEND_CONTACT,
  LEGEND_JOINT,
  LEGEND_VERLET,
  LEGEND_VELOCITY,
  LEGEND_CENTER,
  LEGEND_COUNT,
} LegendEntry;

static const struct {
  const char *name;
  Color color;
} legend[LEGEND_COUNT] = {
    [LEGEND_DYNAMIC] = {"dynamic", {0.4f, 1, 0.4f, 1}},  [LEGEND_KINEMATIC] = {"kinematic", {0.2f, 0.8f, 1, 1}},
    [LEGEND_STATIC] = {"static", {0.8f, 0.8f, 0.8f, 1}}, [LEGEND_ASLEEP] = {"asleep", {0.6f, 0.4f, 1, 1}},
    [LEGEND_CONTACT] = {"contact", {1, 0.2f, 0.4f, 1}},  [LEGEND_VELOCITY] = {"velocity", {1, 0.8f, 0.2f, 1}},
    [LEGEND_CENTER] = {"centre of mass", {1, 1, 1, 1}},  [LEGEND_JOINT] = {"joint", {1, 0.5f, 1, 1}},
    [LEGEND_TRIGGER] = {"trigger", {1, 0.5f, 0.1f, 1}},  [LEGEND_VERLET] = {"Verlet", {0.3f, 1, 0.85f, 1}},
};

// Dims the game, so that the overlay stands out on any colours.
static const Color dimming_color = {0.02f, 0.03f, 0.05f, 0.6f};

typedef struct DebugPainter {
  Ui *ui;
  const Viewport *viewport;
  const Scene *scene;
  ObjectId highlighted;
} DebugPainter;

static DrawStyle stroke(LegendEntry entry) { return (DrawStyle){legend[entry].color, OUTLINE_WIDTH, .outline = true}; }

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

static LegendEntry legend_entry_of(const SurveyedShape *shape) {
  if (shape->is_trigger) return LEGEND_TRIGGER;
  return shape->sleeping && shape->type == BODY_DYNAMIC ? LEGEND_ASLEEP : (LegendEntry)shape->type;
}

static void draw_shape(void *painter, const SurveyedShape *shape) {
  DrawStyle style = stroke(legend_entry_of(shape));
  draw_outline(painter, shape, style);
  if (shape->corner_count > 1) return;
  Vec2 spoke = vec2_scale(vec2_from_angle(shape->rotation), shape->radius);
  draw_edge(painter, shape->corners[0], vec2_add(shape->corners[0], spoke), style);
}

static void draw_body(void *context, Vec2 center, Vec2 velocity) {
  const DebugPainter *painter = context;
  draw_cross(painter, center, stroke(LEGEND_CENTER));
  double head = ARROW_HEAD * viewport_metres_per_unit(painter->viewport);
  if (vec2_length(velocity) * VELOCITY_SECONDS < head) return;
  Vec2 tip = vec2_add(center, vec2_scale(velocity, VELOCITY_SECONDS));
  Vec2 back = vec2_scale(vec2_normalized(velocity), -head), side = vec2_scale(vec2_left(back), 0.5);
  draw_edge(painter, center, tip, stroke(LEGEND_VELOCITY));
  draw_edge(painter, tip, vec2_add(tip, vec2_add(back, side)), stroke(LEGEND_VELOCITY));
  draw_edge(painter, tip, vec2_add(tip, vec2_sub(back, side)), stroke(LEGEND_VELOCITY));
}

static void draw_contact(void *context, Vec2 point, Vec2 normal) {
  const DebugPainter *painter = context;
  double length = NORMAL_LENGTH * viewport_metres_per_unit(painter->viewport);
  draw_edge(painter, point, vec2_add(point, vec2_scale(normal, length)), stroke(LEGEND_CONTACT));
  DrawStyle dot = {.color = legend[LEGEND_CONTACT].color};
  draw_list_rect(&painter->ui->list, viewport_to_screen(painter->viewport, point),
                 (Vec2){2 * DOT_RADIUS, 2 * DOT_RADIUS}, dot);
}

static void draw_joint_end(const DebugPainter *painter, JointEnd end) {
  draw_list_circle(&painter->ui->list, viewport_to_screen(painter->viewport, end.anchor), PIN_RADIUS,
                   stroke(LEGEND_JOINT));
  if (id_is_none(end.mover)) return;
  draw_edge(painter, object_world_pose(painter->scene, end.mover).position, end.anchor, stroke(LEGEND_JOINT));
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
      draw_edge(painter, from, ends.pulleys[i], stroke(LEGEND_JOINT));
      draw_joint_end(painter, (JointEnd){.anchor = ends.pulleys[i]});
    }
    draw_edge(painter, from, ends.connected.anchor, stroke(LEGEND_JOINT));
  }
}

static void draw_verlet(const DebugPainter *painter, VerletParts parts) {
  for (int i = 0; i < parts.link_count; i++) {
    ParticleLink link = parts.links[i];
    draw_edge(painter, parts.particles[link.a].position, parts.particles[link.b].position, stroke(LEGEND_VERLET));
  }
  for (int i = 0; i < parts.particle_count; i++) {
    Particle particle = parts.particles[i];
    draw_list_circle(&painter->ui->list, viewport_to_screen(painter->viewport, particle.position),
                     particle.radius / viewport_metres_per_unit(painter->viewport), stroke(LEGEND_VERLET));
  }
  for (int i = 0; i < parts.pin_count; i++) {
    draw_cross(painter, parts.particles[parts.pins[i].particle].position, stroke(LEGEND_JOINT));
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

static void draw_legend(Ui *ui, UiRect area) {
  UiRect row = ui_cut_bottom(&area, UI_ROW_HEIGHT + UI_PADDING);
  for (int entry = 0; entry < LEGEND_COUNT; entry++) {
    const char *name = legend[entry].name;
    UiRect cell = ui_cut_left(&row, ui_text_width(ui, name, (int)strlen(name)) + 2 * UI_PADDING);
    ui_fill(ui, cell, ui_panel_color);
    ui_label(ui, cell, legend[entry].color, ALIGN_CENTER, "%s", name);
  }
}

void debug_view_draw(Ui *ui, const Viewport *viewport, const Scene *scene, UiRect legend_area) {
  ui_fill(ui, ui->screen, dimming_color);
  DebugPainter painter = {ui, viewport, scene, NO_OBJECT};
  physics_world_survey(scene_world(scene), &(Surveyor){&painter, draw_shape, draw_body, draw_contact});
  draw_joints(&painter);
  draw_verlets(&painter);
  draw_legend(ui, legend_area);
}

static DrawStyle highlight(void) { return (DrawStyle){ui_accent_color, HIGHLIGHT_WIDTH, .outline = true}; }

static void highlight_shape(void *context, const SurveyedShape *shape) {
  const DebugPainter *painter = context;
  ObjectId owner = object_of_collider_user(painter->scene, shape->user);
  while (!id_is_none(owner) && !id_equal(owner, painter->highlighted)) owner = object_parent(painter->scene, owner);
  if (!id_is_none(owner)) draw_outline(painter, shape, highlight());
}

void debug_view_highlight(Ui *ui, const Viewport *viewport, const Scene *scene, ObjectId object) {
  DebugPainter painter = {ui, viewport, scene, object};
  physics_world_survey(scene_world(scene), &(Surveyor){&painter, .shape = highlight_shape});
  draw_cross(&painter, object_world_pose(scene, object).position, highlight());
}
