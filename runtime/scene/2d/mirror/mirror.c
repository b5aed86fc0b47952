#include "2d/joints/joint_state.h"
#include "2d/verlet/verlet2.h"
#include "object_mirror.h"

typedef ARRAY(Object *) Objects;

typedef struct Figure {
  Scene *scene;
  Reflection reflection;
  Objects objects;
} Figure;

static void add_subtree(Figure *figure, Object *top) {
  subtree_each (object, top) {
    if (is_reflected(&figure->reflection, object)) continue;
    key_map_set(HEAP, &figure->reflection.objects, (uint64_t)object->id.index + 1, 0);
    array_push(HEAP, figure->objects, object);
  }
}

static void list_tied(Scene *scene, const Object *object, Objects *partners) {
  list_each (verlet, verlet_family_state(scene, false)->components, peer) {
    bool is_tied = false;
    array_each (pin, verlet->pins) is_tied |= verlet->base.running && id_equal(pin->object, object->id);
    if (!is_tied) continue;
    array_each (pin, verlet->pins)
      if (object_alive(scene, pin->object)) array_push(HEAP, *partners, object_at(scene, pin->object));
  }
}

// Appends the objects at the far ends of the joints and ropes that hold this one. A target is no such hold.
static void list_partners(Scene *scene, const Object *object, Objects *partners) {
  if (transform_of(object)->attached_body) list_tied(scene, object, partners);
  list_each (component, object->components, sibling) {
    const JointComponent *joint = (const JointComponent *)component;
    if (is_joint(component) && joint_in_world(joint) && joint_kind(joint) != JOINT_TARGET)
      array_push(HEAP, *partners, joint->other);
  }
  list_each (connection, transform_of(object)->connections, link) {
    const Component *component = connection->component;
    if (is_joint(component) && joint_in_world((const JointComponent *)component))
      array_push(HEAP, *partners, component->object);
  }
}

// Adds the jointed group that `start` is in. If that turns out to be held by something immovable, its objects are taken
// out again and marked in `anchored`.
static void add_group(Figure *figure, Object *start, Reflection *anchored) {
  int first = figure->objects.count;
  bool is_anchored = false;
  Objects pending = {0};
  array_push(HEAP, pending, start);
  while (pending.count > 0 && !is_anchored) {
    const Object *object = array_pop(pending);
    if (is_reflected(&figure->reflection, object)) continue;
    const Rigidbody *body = transform_of(object)->attached_body;
    is_anchored = !body || body->type != BODY_DYNAMIC || is_reflected(anchored, object);
    int next = figure->objects.count;
    if (!is_anchored) add_subtree(figure, body->base.object);
    for (; next < figure->objects.count; next++) list_partners(figure->scene, figure->objects.items[next], &pending);
  }
  while (is_anchored && figure->objects.count > first) {
    uint64_t key = (uint64_t)array_pop(figure->objects)->id.index + 1;
    key_map_remove(&figure->reflection.objects, key);
    key_map_set(HEAP, &anchored->objects, key, 0);
  }
  array_free(HEAP, pending);
}

static void gather(Figure *figure, Object *top) {
  add_subtree(figure, top);
  Objects partners = {0};
  Reflection anchored = {0};
  array_each (object, figure->objects) list_partners(figure->scene, *object, &partners);
  array_each (partner, partners) add_group(figure, *partner, &anchored);
  array_free(HEAP, partners);
  key_map_free(HEAP, &anchored.objects);
}

// A descendant's local transform stays as it is, since its parent's scale mirrors it.
static const char *mirror_subtree(Scene *scene, const Reflection *reflection, Object *top) {
  Pose world = transform_world_pose(scene, top);
  LocalTransform local = transform_local(scene, top);
  local.pose = transform_pose_in(top->parent, transform_world_pose(scene, top->parent),
                                 (Pose){reflected(reflection, world.position), 0 - world.rotation});
  local.shape_angle = -local.shape_angle;
  local.scale.x = -local.scale.x;
  return transform_edit(scene, top, local, MOVE_ALL_BODIES);
}

// Mirrors the subtrees among the first `count` objects. After a refusal, `count` is how many came before it.
static const char *mirror_transforms(Scene *scene, const Figure *figure, int *count) {
  for (int i = 0; i < *count; i++) {
    Object *object = figure->objects.items[i];
    const char *reason =
        is_reflected(&figure->reflection, object->parent) ? NULL : mirror_subtree(scene, &figure->reflection, object);
    if (!reason) continue;
    *count = i;
    return reason;
  }
  return NULL;
}

// Subtracting, unlike negating, makes no negative zero.
static void mirror_property(Scene *scene, Component *component, const Property *property) {
  Value value = field_get(scene, component, property);
  if (value.is_nil) return;
  if (property->type == PROPERTY_RANGE) {
    value.vector = (Vec2){0 - value.vector.y, 0 - value.vector.x};
  } else {
    double *handed = property->type == PROPERTY_VECTOR ? &value.vector.x : &value.number;
    if (*handed == 0) return;
    *handed = -*handed;
  }
  component_set(scene, component->id, property, value, &(Problem){0});
}

static void mirror_component(Scene *scene, Component *component, const Reflection *reflection) {
  PropertyTable table = component->type->properties;
  for (const Property *property = table.items; property < table.items + table.count; property++)
    if (property->flags & PROPERTY_HANDED) mirror_property(scene, component, property);
  if (component->type->hooks->mirror) component->type->hooks->mirror(scene, component, reflection);
}

bool object_mirror(Scene *scene, ObjectId id, Problem *problem) {
  Object *top = object_for_edit(scene, id);
  Figure figure = {scene, .reflection.x = transform_world_pose(scene, top).position.x};
  gather(&figure, top);
  int count = figure.objects.count;
  const char *reason = mirror_transforms(scene, &figure, &count);
  if (reason) mirror_transforms(scene, &figure, &count);
  for (int i = 0; !reason && i < count; i++) {
    Object *object = figure.objects.items[i];
    object->teleported_in = scene_coming_tick(scene);
    list_each (component, object->components, sibling) mirror_component(scene, component, &figure.reflection);
  }
  array_free(HEAP, figure.objects);
  key_map_free(HEAP, &figure.reflection.objects);
  return !reason || refuse(problem, "%s", reason);
}
