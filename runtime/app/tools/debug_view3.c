#include "debug_view3.h"

#include "debug_legend.h"
#include "joint3.h"
#include "object_transform3.h"
#include "physics3_events.h"
#include "scene_survey3.h"
#include "scene_world3.h"
#include "verlet_body.h"

// More than can be told apart, and few enough to draw in a frame.
enum { MAX_COMMANDS = 300000 };
// A mesh's edges are fainter the shorter they are on the screen, so that distant triangles do not hide the picture.
#define MESH_OPACITY_PER_UNIT 0.003
#define MAX_MESH_OPACITY 0.5

typedef struct DebugPainter3 {
  DrawList *list;
  const Viewport *viewport;
  const Scene *scene;
  ObjectId highlighted;
  DrawStyle style; // of the edges that come next
  bool is_mesh;    // whether those are a mesh's
} DebugPainter3;

static bool project_line(const DebugPainter3 *painter, Vec3 from, Vec3 to, Vec2 ends[2]) {
  return painter->list->ui.count < MAX_COMMANDS && viewport3_project_line(painter->viewport, from, to, ends);
}

static void draw_edge(const DebugPainter3 *painter, Vec3 from, Vec3 to, DrawStyle style) {
  Vec2 ends[2];
  if (project_line(painter, from, to, ends)) draw_list_line(painter->list, ends[0], ends[1], style);
}

static bool project(const DebugPainter3 *painter, Vec3 point, Vec2 *at) {
  return painter->list->ui.count < MAX_COMMANDS && viewport3_project(painter->viewport, point, at) &&
         bounds_contain(painter->viewport->screen, *at);
}

static void draw_cross(const DebugPainter3 *painter, Vec3 point, DrawStyle style) {
  Vec2 at;
  if (!project(painter, point, &at)) return;
  draw_list_line(painter->list, (Vec2){at.x - CROSS_ARM, at.y}, (Vec2){at.x + CROSS_ARM, at.y}, style);
  draw_list_line(painter->list, (Vec2){at.x, at.y - CROSS_ARM}, (Vec2){at.x, at.y + CROSS_ARM}, style);
}

static void draw_solid_edge(void *context, Vec3 from, Vec3 to) {
  const DebugPainter3 *painter = context;
  Vec2 ends[2];
  if (!project_line(painter, from, to, ends)) return;
  DrawStyle style = painter->style;
  if (painter->is_mesh)
    style.color.a = (float)fmin(MESH_OPACITY_PER_UNIT * vec2_distance(ends[0], ends[1]), MAX_MESH_OPACITY);
  draw_list_line(painter->list, ends[0], ends[1], style);
}

static bool may_be_seen(const DebugPainter3 *painter, Bounds3 bounds) {
  return painter->list->ui.count < MAX_COMMANDS &&
         view3_depth(&painter->viewport->view3, bounds3_center(bounds)) > -vec3_length(bounds3_size(bounds));
}

static bool begin_solid(void *context, const SurveyedSolid *solid) {
  DebugPainter3 *painter = context;
  painter->style = legend_stroke(legend_entry_of(solid->type, solid->sleeping, solid->is_trigger));
  painter->is_mesh = solid->is_mesh;
  return may_be_seen(painter, solid->bounds);
}

static void draw_body(void *context, Vec3 center, Vec3 velocity) {
  const DebugPainter3 *painter = context;
  draw_cross(painter, center, legend_stroke(LEGEND_CENTER));
  Vec2 tail, tip;
  if (!project(painter, center, &tail) ||
      !viewport3_project(painter->viewport, vec3_along(center, velocity, VELOCITY_SECONDS), &tip) ||
      vec2_distance(tail, tip) < ARROW_HEAD)
    return;
  Vec2 back = vec2_scale(vec2_normalized(vec2_sub(tail, tip)), ARROW_HEAD), side = vec2_scale(vec2_left(back), 0.5);
  const Vec2 ends[] = {tail, vec2_add(tip, vec2_add(back, side)), vec2_add(tip, vec2_sub(back, side))};
  for (size_t i = 0; i < COUNT_OF(ends); i++)
    draw_list_line(painter->list, tip, ends[i], legend_stroke(LEGEND_VELOCITY));
}

static double units_per_metre_at(const Viewport *viewport, Vec3 point) {
  return view3_units_per_metre(&viewport->view3, viewport->screen, view3_depth(&viewport->view3, point));
}

static void draw_contact(void *context, Vec3 point, Vec3 normal) {
  const DebugPainter3 *painter = context;
  Vec2 at;
  if (!project(painter, point, &at)) return;
  double zoom = units_per_metre_at(painter->viewport, point);
  DrawStyle style = legend_stroke(LEGEND_CONTACT);
  draw_edge(painter, point, vec3_along(point, normal, NORMAL_LENGTH / zoom), style);
  draw_list_rect(painter->list, at, (Vec2){2 * DOT_RADIUS, 2 * DOT_RADIUS}, (DrawStyle){.color = style.color});
}

static void draw_joint_end(const DebugPainter3 *painter, JointEnd3 end) {
  Vec2 at;
  if (project(painter, end.anchor, &at)) draw_list_circle(painter->list, at, PIN_RADIUS, legend_stroke(LEGEND_JOINT));
  if (!id_is_none(end.mover))
    draw_edge(painter, object3_world_pose(painter->scene, end.mover).position, end.anchor, legend_stroke(LEGEND_JOINT));
}

static void draw_joints(const DebugPainter3 *painter) {
  const Scene *scene = painter->scene;
  for (ComponentId id = NO_COMPONENT; id = component_next_created(scene, id), !id_is_none(id);) {
    JointEnds3 ends = component_is(scene, id, &joint3_base_type) ? joint3_ends(scene, id) : (JointEnds3){0};
    if (!ends.holds) continue;
    draw_joint_end(painter, ends.own);
    draw_joint_end(painter, ends.connected);
    draw_edge(painter, ends.own.anchor, ends.connected.anchor, legend_stroke(LEGEND_JOINT));
  }
}

static void draw_verlet(const DebugPainter3 *painter, VerletContents parts) {
  const Particle3 *particles = parts.particles3;
  DrawStyle style = legend_stroke(LEGEND_VERLET);
  for (int i = 0; i < parts.link_count; i++)
    draw_edge(painter, particles[parts.links[i].a].position, particles[parts.links[i].b].position, style);
  for (int i = 0; i < parts.particle_count; i++) {
    Vec3 center = particles[i].position;
    Vec2 at;
    if (project(painter, center, &at))
      draw_list_circle(painter->list, at, particles[i].radius * units_per_metre_at(painter->viewport, center), style);
  }
  for (int i = 0; i < parts.pin_count; i++)
    draw_cross(painter, particles[parts.pins3[i].particle].position, legend_stroke(LEGEND_JOINT));
}

static void draw_verlets(const DebugPainter3 *painter) {
  const Scene *scene = painter->scene;
  for (ComponentId id = NO_COMPONENT; id = component_next_created(scene, id), !id_is_none(id);) {
    if (component_is(scene, id, &verlet_body3_type) && component_running(scene, id))
      draw_verlet(painter, verlet_contents(scene, verlet_at(scene, id)));
  }
}

void debug_view3_draw(Ui *ui, const Viewport *viewport, const Scene *scene) {
  const World3 *world = scene_world3_if_any(scene);
  if (!world || !viewport3_is_active(viewport)) return;
  DebugPainter3 painter = {&ui->list, viewport, scene, .highlighted = NO_OBJECT};
  scene3_survey(scene, &(Surveyor3){&painter, viewport->view3.pose.position, begin_solid, draw_solid_edge, draw_body});
  physics3_world_visit_contact_points(world, draw_contact, &painter);
  draw_joints(&painter);
  draw_verlets(&painter);
}

static bool is_highlighted(void *context, const SurveyedSolid *solid) {
  const DebugPainter3 *painter = context;
  return object_is_under(painter->scene, solid->object, painter->highlighted) && may_be_seen(painter, solid->bounds);
}

void debug_view3_highlight(Ui *ui, const Viewport *viewport, const Scene *scene, ObjectId object, DrawStyle style) {
  if (!viewport3_is_active(viewport)) return;
  DebugPainter3 painter = {&ui->list, viewport, scene, object, .style = style};
  scene3_survey(scene, &(Surveyor3){&painter, viewport->view3.pose.position, is_highlighted, draw_solid_edge, NULL});
  draw_cross(&painter, object3_world_pose(scene, object).position, painter.style);
}
