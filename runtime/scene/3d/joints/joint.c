// Keeps a 3D joint in the physics world, between the bodies that its two objects belong to.
#include "3d/colliders/collider.h"
#include "joint_state.h"

static BodyId body_of(const Object *object) {
  return transform3_of(object)->attached_body ? transform3_of(object)->attached_body->body : (BodyId){0};
}

// Physics sees a joint to an object with no Rigidbody3D as a joint to the world, and does not know that object's
// colliders. So collideConnected has to be enforced here. The new pairs are counted before the old are dropped, so that
// one which is in both never changes.
static void ignore_static_colliders(Scene *scene, Joint3Component *joint, bool wanted) {
  __typeof__(joint->ignored_bodies) old = joint->ignored_bodies;
  memset(&joint->ignored_bodies, 0, sizeof old);
  list_each (component, joint->other->components, sibling) {
    const Collider3Component *collider = (const Collider3Component *)component;
    if (!wanted || !is_collider3(component) || !collider->owns_body) continue;
    physics3_body_ignore(world3_of(scene), joint->body, collider->body, true);
    array_push(scene->arena, joint->ignored_bodies, collider->body);
  }
  array_each (body, old) physics3_body_ignore(world3_of(scene), joint->body, *body, false);
  array_free(scene->arena, old);
}

static void remove_from_world(Scene *scene, Joint3Component *joint) {
  if (!joint3_in_world(joint)) return;
  ignore_static_colliders(scene, joint, false);
  physics3_joint_destroy(world3_of(scene), joint->handle);
  joint->handle = (JointId){0};
}

static void add_or_update(Scene *scene, Joint3Component *joint) {
  BodyId body = body_of(joint->base.object), connected = body_of(joint->other);
  if (!id_equal(body, joint->body) || !id_equal(connected, joint->connected_body)) remove_from_world(scene, joint);
  JointSettings3 settings = joint3_settings(joint);
  if (joint3_in_world(joint)) {
    physics3_joint_configure(world3_of(scene), joint->handle, &settings);
  } else {
    joint->handle = physics3_joint_create(world3_of(scene), joint3_kind(joint), body, connected, &settings,
                                          id_pack(joint->base.id));
  }
  joint->body = body;
  joint->connected_body = connected;
  joint->has_been_in_world = true;
  ignore_static_colliders(scene, joint, !settings.collide_connected);
}

static void disconnect(Joint3Component *joint) {
  if (joint->connection.component) list_remove(transform3_of(joint->other)->connections, &joint->connection, link);
  joint->connection.component = NULL;
}

void joint3_sync_component(Scene *scene, Component *component) {
  Joint3Component *joint = (Joint3Component *)component;
  if (!joint->other) return; // it is being added, and joint3_connect comes next
  if (component->destroyed) disconnect(joint);
  if (!joint->has_been_in_world) joint->rest = joint3_rest_now(scene, joint);
  const Rigidbody3 *own = transform3_of(component->object)->attached_body;
  bool has_two_sides = own && joint->other->active_in_hierarchy && own != transform3_of(joint->other)->attached_body;
  bool holds = component->running && component->object->active_in_hierarchy && has_two_sides && !joint->broken;
  (holds ? add_or_update : remove_from_world)(scene, joint);
}

void joint3_connect(Scene *scene, Component *component) {
  Joint3Component *joint = (Joint3Component *)component;
  Object *other = id_is_none(joint->connected) ? scene->root : object_at(scene, joint->connected);
  if (joint->other) remove_from_world(scene, joint); // so that a hinge counts its turns afresh
  disconnect(joint);
  joint->other = other;
  if (other != scene->root) {
    joint->connection.component = component;
    list_append(transform3_of(other)->connections, &joint->connection, link);
  }
  joint->has_been_in_world = false;
  joint3_sync_component(scene, component);
}

// All the joints are marked as broken before any callback runs, so that a callback cannot restore one by editing it.
void joints3_take_breaks(Scene *scene) {
  for (uint64_t user; world3_of(scene) && physics3_world_next_broken_joint(world3_of(scene), &user);) {
    Joint3Component *joint = (Joint3Component *)component_at(scene, id_unpack(ComponentId, user));
    joint->broken = true;
    joint->breaking_force = physics3_joint_force(world3_of(scene), joint->handle);
    array_push(scene->arena, joint3_family_state(scene)->broken, joint);
  }
}

void joints3_deliver_breaks(Scene *scene, const ScriptHost *host) {
  array_each (joint, joint3_family_state(scene)->broken)
    events_deliver_break(scene, host, &(*joint)->base, (*joint)->other);
  joint3_family_state(scene)->broken.count = 0;
}

static Joint3Component *joint_at(const Scene *scene, ComponentId id) {
  if (!component_is(scene, id, &joint3_base_type)) fatal("internal error: a component was taken for a 3D joint");
  return (Joint3Component *)component_at(scene, id);
}

static JointEnd3 end_on(const Scene *scene, const Object *object, Vec3 anchor) {
  const Rigidbody3 *body = transform3_of(object)->attached_body;
  return (JointEnd3){object->id, body && body->type != BODY_STATIC ? body->base.object->id : NO_OBJECT,
                     transform3_point_out(object, transform3_world_pose(scene, object), anchor)};
}

JointEnds3 joint3_ends(const Scene *scene, ComponentId id) {
  const Joint3Component *joint = joint_at(scene, id);
  return (JointEnds3){end_on(scene, joint->base.object, joint->settings->anchor),
                      end_on(scene, joint->other, joint3_connected_anchor(joint)), joint3_in_world(joint)};
}

ComponentId joint3_connected_to(const Scene *scene, ObjectId object) {
  list_each (connection, transform3_of(object_at(scene, object))->connections, link)
    if (connection->component->type->base_type == &joint3_base_type) return connection->component->id;
  return NO_COMPONENT;
}

void joint3_measure_at(Scene *scene, ComponentId id, Pose3 own, Pose3 connected) {
  Joint3Component *joint = joint_at(scene, id);
  joint->rest = joint3_rest_at(joint, own, connected);
  joint3_sync_component(scene, &joint->base);
}
