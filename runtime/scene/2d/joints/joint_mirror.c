// Mirrors a joint whose own object has been mirrored. Anchors and axes on mirrored objects have followed their scale,
// so this is left with the rest angle, and with what lies in the space of the world or of scenery.
#include "joint_state.h"

static void mirror_far_end(Scene *scene, JointComponent *joint, const Reflection *reflection) {
  Affine to_world = transform_to_world(scene, joint->other);
  Affine flip = {{-1, 0}, {0, 1}, {2 * reflection->x, 0}};
  Affine local = affine_compose(affine_inverse(to_world), affine_compose(flip, to_world));
  JointKind kind = joint_kind(joint);
  bool has_separate_anchors = joint_has_separate_anchors(joint);
  Vec2 measured = affine_point(local, joint->rest.connected_anchor);
  joint_set_vector(
      scene, joint, "connectedAnchor",
      affine_point(local, has_separate_anchors ? joint_connected_anchor(joint) : joint->settings->connected_anchor));
  if (kind == JOINT_TARGET) joint_set_vector(scene, joint, "target", affine_point(local, joint->target));
  joint_set_vector(scene, joint, "axis", affine_vector(local, joint->settings->axis));
  if (!has_separate_anchors) joint->rest.connected_anchor = measured;
}

static bool slides(const Object *object) {
  const JointComponent *geared = joint_geared_on(object);
  return geared && joint_kind(geared) == JOINT_SLIDER;
}

// A mirrored wheel turns the other way, but a mirrored slider's travel keeps its sign.
static void mirror_gear(Scene *scene, JointComponent *gear, const Reflection *reflection) {
  bool other_reverses = is_reflected(reflection, gear->other) && !slides(gear->other);
  if (other_reverses == !slides(gear->base.object)) return;
  component_set(scene, gear->base.id, property_find(gear->base.type->properties, "ratio"),
                (Value){.number = -gear->settings->ratio}, &(Problem){0});
}

void joint_mirror(Scene *scene, Component *component, const Reflection *reflection) {
  JointComponent *joint = (JointComponent *)component;
  const Rigidbody *far_body = transform_of(joint->other)->attached_body;
  bool is_inside = is_reflected(reflection, joint->other);
  bool is_on_scenery = !is_inside && (!far_body || far_body->type != BODY_DYNAMIC);
  if (is_on_scenery) mirror_far_end(scene, joint, reflection);
  joint_set_vector(scene, joint, "pulley", reflected(reflection, joint->settings->pulley));
  if (is_inside || is_on_scenery)
    joint_set_vector(scene, joint, "connectedPulley", reflected(reflection, joint->settings->connected_pulley));
  if (joint_kind(joint) == JOINT_GEAR) mirror_gear(scene, joint, reflection);
  joint->rest.angle = -joint->rest.angle - (is_inside ? 0 : 2 * transform_world_pose(scene, joint->other).rotation);
  joint_sync(scene, component);
}
