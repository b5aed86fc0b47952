// Keeps a joint in the physics world, between the bodies that its two objects belong to. This code runs only for edits,
// so a joint that is left alone costs the scene nothing in a tick.
#include "2d/colliders/collider.h"
#include "2d/rigidbody/rigidbody_state.h"
#include "2d/transform/transform.h"
#include "events/events.h"
#include "joint_state.h"

static BodyId body_of(const Object *object) {
  return transform_of(object)->attached_body ? transform_of(object)->attached_body->body : (BodyId){0};
}

// The body of a collider that belongs to no Rigidbody2D; none for any other component.
static BodyId own_static_body(const Component *component) {
  const ColliderComponent *collider = is_collider(component) ? (const ColliderComponent *)component : NULL;
  return collider && collider->owns_body ? collider->body : (BodyId){0};
}

static void clear_ignored_bodies(Scene *scene, JointComponent *joint) {
  array_each (body, joint->ignored_bodies) {
    if (physics_body_valid(world_of(scene), *body)) physics_body_ignore(world_of(scene), joint->body, *body, false);
  }
  array_free(scene->arena, joint->ignored_bodies);
}

static bool ignored_bodies_are_current(const JointComponent *joint) {
  int count = 0;
  list_each (component, joint->other->components, sibling) {
    BodyId body = own_static_body(component);
    if (id_is_none(body)) continue;
    if (count == joint->ignored_bodies.count || !id_equal(body, joint->ignored_bodies.items[count])) return false;
    count++;
  }
  return count == joint->ignored_bodies.count;
}

// Physics sees a joint to an object with no Rigidbody2D as a joint to the world, and does not know that object's
// colliders. So collideConnected has to be enforced here.
static void ignore_static_colliders(Scene *scene, JointComponent *joint) {
  bool wanted = !joint->settings->collide_connected && !transform_of(joint->other)->attached_body;
  if (wanted && ignored_bodies_are_current(joint)) return;
  clear_ignored_bodies(scene, joint);
  if (!wanted) return;
  list_each (component, joint->other->components, sibling) {
    BodyId body = own_static_body(component);
    if (id_is_none(body)) continue;
    physics_body_ignore(world_of(scene), joint->body, body, true);
    array_push(scene->arena, joint->ignored_bodies, body);
  }
}

static void remove_from_world(Scene *scene, JointComponent *joint) {
  if (!joint_in_world(joint)) return;
  clear_ignored_bodies(scene, joint);
  physics_joint_destroy(world_of(scene), joint->handle);
  joint->handle = (JointId){0};
}

static void add_or_update(Scene *scene, JointComponent *joint) {
  BodyId body = body_of(joint->base.object), connected = body_of(joint->other);
  if (!id_equal(body, joint->body) || !id_equal(connected, joint->connected_body)) remove_from_world(scene, joint);
  JointSettings settings = joint_settings(joint);
  if (joint_in_world(joint)) {
    physics_joint_configure(world_of(scene), joint->handle, &settings);
  } else {
    joint->handle = physics_joint_create(world_of(scene), joint_kind(joint), body, connected, &settings,
                                         component_user(&joint->base));
  }
  joint->body = body;
  joint->connected_body = connected;
  joint->has_been_in_world = true;
  ignore_static_colliders(scene, joint);
}

static void disconnect(JointComponent *joint) {
  if (joint->connection.component) list_remove(transform_of(joint->other)->connections, &joint->connection, link);
  joint->connection.component = NULL;
}

static void update_gear(Scene *scene, Component *component) {
  JointComponent *gear = (JointComponent *)component;
  if (!is_joint(component) || joint_kind(gear) != JOINT_GEAR || !joint_in_world(gear)) return;
  // A gear whose body has just been replaced is synced by itself later.
  if (!physics_joint_valid(world_of(scene), gear->handle)) return;
  JointSettings settings = joint_settings(gear);
  physics_joint_configure(world_of(scene), gear->handle, &settings);
}

// Tells the gears on either side of an object that one of its hinges or sliders has come or gone.
static void update_gears(Scene *scene, const Object *object) {
  list_each (component, object->components, sibling) update_gear(scene, component);
  list_each (connection, transform_of(object)->connections, link) update_gear(scene, connection->component);
}

void joint_sync(Scene *scene, Component *component) {
  JointComponent *joint = (JointComponent *)component;
  if (!joint->other) return; // it is being added, and joint_connect comes next
  JointId before = joint->handle;
  const Object *own = component->object, *other = joint->other;
  if (component->destroyed) disconnect(joint);
  if (!joint->has_been_in_world) joint->rest = joint_rest_now(scene, joint);
  bool has_two_sides = transform_of(own)->attached_body && other->active_in_hierarchy &&
                       transform_of(own)->attached_body != transform_of(other)->attached_body;
  if (component->running && own->active_in_hierarchy && has_two_sides && !joint->broken) {
    add_or_update(scene, joint);
  } else {
    remove_from_world(scene, joint);
  }
  if (joint_has_coordinate(joint) && !id_equal(before, joint->handle)) update_gears(scene, own);
}

void joint_connect(Scene *scene, Component *component) {
  JointComponent *joint = (JointComponent *)component;
  Object *other = id_is_none(joint->connected) ? scene->root : object_at(scene, joint->connected);
  if (other != joint->other) {
    disconnect(joint);
    joint->other = other;
    joint->connection.component = component;
    list_append(transform_of(other)->connections, &joint->connection, link);
  }
  joint->has_been_in_world = false;
  joint_sync(scene, component);
}

void joint_set_vector(Scene *scene, JointComponent *joint, const char *name, Vec2 vector) {
  const Property *property = property_find(joint->base.type->properties, name);
  if (property && !isnan(vector.x))
    component_set(scene, joint->base.id, property, (Value){.vector = vector}, &(Problem){0});
}

// All the joints are marked as broken before any callback runs, so that a callback cannot restore one by editing it.
void joints_take_breaks(Scene *scene) {
  for (uint64_t user; physics_world_next_broken_joint(world_of(scene), &user);) {
    JointComponent *joint = (JointComponent *)component_of_user(scene, user);
    joint->broken = true;
    joint->breaking_force = physics_joint_force(world_of(scene), joint->handle);
    array_push(scene->arena, joint_family_state(scene)->broken, joint);
  }
}

void joints_deliver_breaks(Scene *scene, const ScriptHost *host) {
  array_each (joint, joint_family_state(scene)->broken)
    events_deliver_break(scene, host, &(*joint)->base, (*joint)->other);
  joint_family_state(scene)->broken.count = 0;
}

static JointComponent *joint_at(const Scene *scene, ComponentId id) {
  Component *component = component_at(scene, id);
  if (!is_joint(component)) fatal("internal error: a component was taken for a joint");
  return (JointComponent *)component;
}

static JointEnd end_on(const Scene *scene, const Object *object, Vec2 anchor) {
  const Rigidbody *body = transform_of(object)->attached_body;
  return (JointEnd){object->id, body && body->type != BODY_STATIC ? body->base.object->id : NO_OBJECT,
                    affine_point(transform_to_world(scene, object), anchor)};
}

JointEnds joint_ends(const Scene *scene, ComponentId id) {
  const JointComponent *joint = joint_at(scene, id);
  return (JointEnds){end_on(scene, joint->base.object, joint->settings->anchor),
                     end_on(scene, joint->other, joint_connected_anchor(joint)),
                     joint_in_world(joint),
                     joint_kind(joint) == JOINT_PULLEY,
                     {joint->settings->pulley, joint->settings->connected_pulley}};
}

ComponentId joint_connected_to(const Scene *scene, ObjectId object) {
  list_each (connection, transform_of(object_at(scene, object))->connections, link) {
    if (is_joint(connection->component)) return connection->component->id;
  }
  return NO_COMPONENT;
}

void joint_measure_at(Scene *scene, ComponentId id, Pose own, Pose connected) {
  JointComponent *joint = joint_at(scene, id);
  joint->rest = joint_rest_at(joint, own, connected);
  joint_sync(scene, &joint->base);
}
