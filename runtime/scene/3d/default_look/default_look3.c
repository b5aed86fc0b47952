// How a 3D scene with no renderer is drawn: its colliders, its walls, and the joints that span a gap.
#include "3d/colliders/collider3_draw.h"
#include "3d/joints/joint_state.h"
#include "3d/presenter/point_drawing.h"

#define SLEEP_DIMMING 0.1F
#define LINK_RADIUS 0.0016 // as a share of the view's scale

static const Color static_color = {0.73F, 0.75F, 0.78F, 1}, kinematic_color = {0.50F, 0.62F, 0.84F, 1},
                   trigger_color = {0.99F, 0.87F, 0.35F, 0.3F}, wall_color = {1, 1, 1, 0.6F},
                   link_color = {0.25F, 0.28F, 0.35F, 1};

static Color color_of_body(const Scene *scene, const Rigidbody3 *rigidbody) {
  if (!rigidbody || rigidbody->type == BODY_STATIC) return static_color;
  if (rigidbody->type == BODY_KINEMATIC) return kinematic_color;
  Color color = dynamic_body_color(rigidbody->base.object->serial - scene->last_serial_of_earlier_scenes);
  float light = physics3_body_sleeping(world3_of(scene), rigidbody->body) ? 1 - SLEEP_DIMMING : 1;
  return (Color){color.r * light, color.g * light, color.b * light, 1};
}

static void draw_collider(const Scene *scene, Presenter3 *presenter, DrawList *list,
                          const Collider3Component *collider) {
  const Transform3D *transform = transform3_of(collider->base.object);
  bool is_trigger = collider->settings->is_trigger;
  DrawInstance *instance = collider3_draw(scene, presenter, list, collider,
                                          is_trigger ? trigger_color : color_of_body(scene, transform->attached_body));
  bool is_box = collider->base.type == &box3_collider_type;
  if (is_box) instance->marks |= MARK_BOX_EDGES;
  if (is_trigger) return;
  if (!transform->movable) instance->marks |= MARK_GRID;
  if (transform->movable && !is_box && list->world3.meshes.items[instance->mesh].is_closed)
    instance->marks |= MARK_SECTORS;
}

static void draw_walls(const Scene *scene, Presenter3 *presenter, DrawList *list, double radius) {
  WorldSettings3 world = physics3_world_settings(world3_of(scene));
  for (int corner = 0; world.has_bounds && corner < 8; corner++) {
    for (int axis = 1; axis < 8; axis *= 2) {
      Vec3 from = bounds3_corner(world.bounds, corner), to = bounds3_corner(world.bounds, corner | axis);
      if (!(corner & axis)) draw3_link(presenter, list, (Vec3[]){from, from}, (Vec3[]){to, to}, radius, wall_color);
    }
  }
}

static void trace(const Scene *scene, Presenter3 *presenter, const Object *object, Vec3 local, Vec3 path[2]) {
  path[0] = path[1] = local;
  if (!object->is_3d) return;
  const PoseHistory3 *poses = presenter3_poses(scene, presenter, object);
  path[0] = transform3_point_out(object, poses->previous, local);
  path[1] = transform3_point_out(object, poses->current, local);
}

static bool spans_a_gap(const Component *component) {
  if (component->type->base_type != &joint3_base_type) return false;
  JointKind3 kind = joint3_kind((const Joint3Component *)component);
  return kind == JOINT3_DISTANCE || kind == JOINT3_SPRING;
}

static void draw_joints(const Scene *scene, Presenter3 *presenter, DrawList *list, double radius) {
  component_index_extend(&presenter->joints, scene, spans_a_gap);
  IndexWalk walk = {.index = &presenter->joints};
  for (const Component *component; (component = index_walk_next(&walk, scene));) {
    const Joint3Component *joint = (const Joint3Component *)component;
    if (!joint3_in_world(joint)) continue;
    Vec3 from[2], to[2];
    trace(scene, presenter, component->object, joint->settings->anchor, from);
    trace(scene, presenter, joint->other, joint3_connected_anchor(joint), to);
    draw3_link(presenter, list, from, to, radius, link_color);
  }
}

static void draw_default(const Scene *scene, Presenter3 *presenter, DrawList *list) {
  component_index_extend(&presenter->colliders, scene, is_collider3);
  IndexWalk walk = {.index = &presenter->colliders};
  for (const Component *collider; (collider = index_walk_next(&walk, scene));)
    if (collider->running) draw_collider(scene, presenter, list, (const Collider3Component *)collider);
  double radius = LINK_RADIUS * presenter->view.scale;
  draw_walls(scene, presenter, list, radius);
  draw_joints(scene, presenter, list, radius);
}

const ComponentFamily family_default_look3 = {.draw_default3 = draw_default};
