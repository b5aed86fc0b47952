// Moves joints from an object that is about to be destroyed to those that replace it.
#include "joint_state.h"

typedef struct Handover {
  JointComponent *joint;
  Object *successor;
} Handover;

static double rotation_between(const Scene *scene, const Object *from, const Object *to) {
  return transform_world_pose(scene, to).rotation - transform_world_pose(scene, from).rotation;
}

// Editing an anchor measures the joint again, so its rest pose is put back afterwards.
static void move_own_end(Scene *scene, JointComponent *joint, Object *to) {
  Component *component = &joint->base;
  Object *from = component->object;
  JointRest rest = joint->rest;
  rest.angle += rotation_between(scene, from, to);
  list_remove(from->components, component, sibling);
  list_append(to->components, component, sibling);
  component->object = to;
  joint_set_vector(scene, joint, "anchor", transform_between(scene, from, to, joint->settings->anchor));
  joint->rest = rest;
  component_sync(scene, component);
}

static void move_far_end(Scene *scene, JointComponent *joint, Object *to) {
  const Object *from = joint->other;
  JointRest rest = joint->rest;
  rest.angle -= rotation_between(scene, from, to);
  rest.connected_anchor = transform_between(scene, from, to, joint_connected_anchor(joint));
  Vec2 axis = vec2_sub(transform_between(scene, from, to, joint->settings->axis),
                       transform_between(scene, from, to, (Vec2){0, 0}));
  joint->connected = to->id;
  joint_connect(scene, &joint->base);
  if (joint_has_separate_anchors(joint) || !isnan(joint->settings->connected_anchor.x))
    joint_set_vector(scene, joint, "connectedAnchor", rest.connected_anchor);
  if (joint_kind(joint) == JOINT_TARGET && !isnan(joint->target.x))
    joint_set_vector(scene, joint, "target", rest.connected_anchor);
  joint_set_vector(scene, joint, "axis", axis);
  joint->rest = rest;
  joint_sync(scene, &joint->base);
}

// A gear follows the hinge or slider that it turns.
static Handover plan(Scene *scene, Component *component, const Object *from, Successor *successor, void *context) {
  JointComponent *joint = (JointComponent *)component;
  const JointComponent *geared = joint_kind(joint) == JOINT_GEAR ? joint_geared_on(from) : NULL;
  Vec2 anchor = geared                      ? geared->settings->anchor
                : component->object == from ? joint->settings->anchor
                                            : joint_connected_anchor(joint);
  return (Handover){joint, successor(context, affine_point(transform_to_world(scene, from), anchor))};
}

void joints_hand_over(Scene *scene, Object *from, Successor *successor, void *context) {
  ARRAY(Handover) handovers = {0};
  list_each (component, from->components, sibling)
    if (is_joint(component)) array_push(HEAP, handovers, plan(scene, component, from, successor, context));
  list_each (connection, transform_of(from)->connections, link)
    if (is_joint(connection->component))
      array_push(HEAP, handovers, plan(scene, connection->component, from, successor, context));
  array_each (handover, handovers) {
    JointComponent *joint = handover->joint;
    // A joint within one body would come to be connected to its own object, and is left to be destroyed.
    if (handover->successor == joint->other || handover->successor == joint->base.object) continue;
    (joint->base.object == from ? move_own_end : move_far_end)(scene, joint, handover->successor);
  }
  array_free(HEAP, handovers);
}
