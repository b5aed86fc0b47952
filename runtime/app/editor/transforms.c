#include "editor/transforms.h"

enum { ALL_AXES = 7, X_AND_Z = 5 };

static void place(PropertyChanges *changes, Scene *scene, ObjectId object, Vec3 point) {
  if (vec3_equal(point, object_origin(scene, object))) return;
  changes_add_vector(changes, scene, property_of_object(scene, object, "position"),
                     point_to_local(scene, object_parent(scene, object), point));
}

void transform_move(PropertyChanges *changes, Scene *scene, ObjectList objects, Vec3 shift) {
  array_each (object, objects) place(changes, scene, *object, vec3_add(object_origin(scene, *object), shift));
}

// The axis in the parent's space. A mirrored parent makes its children turn the other way.
static Vec3 axis_in_parent(const Scene *scene, ObjectId object, Vec3 axis) {
  ObjectId parent = object_parent(scene, object);
  Vec3 x = vec3_normalized(vector_to_world(scene, parent, vec3_axis(0)));
  Vec3 y = vec3_normalized(vector_to_world(scene, parent, vec3_axis(1)));
  Vec3 z = object_is_3d(scene, object) ? vec3_normalized(vector_to_world(scene, parent, vec3_axis(2))) : vec3_axis(2);
  Vec3 local = {vec3_dot(axis, x), vec3_dot(axis, y), vec3_dot(axis, z)};
  return vec3_dot(vec3_cross(x, y), z) < 0 ? vec3_negated(local) : local;
}

void transform_turn(PropertyChanges *changes, Scene *scene, ObjectList objects, Vec3 pivot, Vec3 axis, double angle) {
  if (angle == 0) return;
  array_each (object, objects) {
    Vec3 arm = vec3_sub(object_origin(scene, *object), pivot), local_axis = axis_in_parent(scene, *object, axis);
    if (!vec3_is_zero(arm)) place(changes, scene, *object, vec3_add(pivot, quat_rotate(quat_around(axis, angle), arm)));
    PropertyRef ref = property_of_object(scene, *object, "rotation");
    Value rotation = property_read(scene, ref);
    if (object_is_3d(scene, *object)) {
      rotation.rotation = quat_normalized(quat_compose(quat_around(local_axis, angle), rotation.rotation));
    } else {
      rotation.number += local_axis.z < 0 ? -angle : angle;
    }
    changes_add(changes, ref, rotation);
  }
}

static double number_of(Scene *scene, ComponentId component, const char *name) {
  Value value = property_read(scene, property_of_component(scene, component, name));
  return value.is_nil ? 0 : value.number;
}

// In the object's space. It is zero for a collider that is not a box, a ball, a capsule or a cylinder.
static Vec3 size_of_collider(Scene *scene, ComponentId collider) {
  if (property_of_component(scene, collider, "image").property) return (Vec3){0, 0, 0};
  double diameter = 2 * number_of(scene, collider, "radius"), height = number_of(scene, collider, "height");
  if (diameter == 0) return property_read_vector(scene, property_of_component(scene, collider, "size"));
  return (Vec3){diameter, MAX(height, diameter), object_is_3d(scene, component_object(scene, collider)) ? diameter : 0};
}

// The collider that is all there is to see of the object, or NO_COMPONENT.
static ComponentId only_collider(Scene *scene, ObjectId object) {
  ComponentId found = NO_COMPONENT;
  if (!id_is_none(object_first_child(scene, object))) return found;
  for (ComponentId id = component_first(scene, object); !id_is_none(id); id = component_next(scene, id)) {
    const ComponentType *type = component_type(scene, id);
    bool has_picture = type == &sprite_renderer_type || strcmp(type->name, "MeshRenderer") == 0;
    if (has_picture || (type_is_collider(type) && !id_is_none(found))) return NO_COMPONENT;
    if (type_is_collider(type)) found = id;
  }
  return id_is_none(found) || vec3_is_zero(size_of_collider(scene, found)) ? NO_COMPONENT : found;
}

static ResizeBox box_of_collider(Scene *scene, ComponentId collider) {
  ObjectId object = component_object(scene, collider);
  Vec3 offset = property_read_vector(scene, property_of_component(scene, collider, "offset"));
  ResizeBox box = {point_to_world(scene, object, offset), size_of_collider(scene, collider), .collider = collider};
  unsigned round = number_of(scene, collider, "radius") == 0  ? 0
                   : number_of(scene, collider, "height") > 0 ? X_AND_Z
                                                              : ALL_AXES;
  for (int axis = 0; axis < 3; axis++) {
    Vec3 step = vector_to_world(scene, object, vec3_axis(axis));
    box.axes[axis] = vec3_is_zero(step) ? vec3_axis(axis) : vec3_normalized(step);
    *vec3_at(&box.size, axis) *= vec3_length(step);
    box.linked[axis] = round & 1U << axis ? round : 1U << axis;
  }
  return box;
}

static bool is_upright(const Scene *scene, ObjectId object) {
  Vec3 x = vector_to_world(scene, object, vec3_axis(0)), y = vector_to_world(scene, object, vec3_axis(1));
  return x.y == 0 && x.z == 0 && y.x == 0 && y.z == 0;
}

ResizeBox resize_box_of(Scene *scene, ObjectList objects) {
  ComponentId collider = objects.count == 1 ? only_collider(scene, objects.items[0]) : NO_COMPONENT;
  if (!id_is_none(collider)) return box_of_collider(scene, collider);
  Bounds3 all = BOUNDS3_EMPTY, one;
  bool is_free = true; // A scale acts along an object's own axes, so a turned one can only grow evenly.
  array_each (object, objects) {
    if (!object_bounds(scene, *object, &one)) one = bounds3_grown(one, 0.5);
    all = bounds3_union(all, one);
    is_free &= is_upright(scene, *object);
  }
  ResizeBox box = {bounds3_center(all), bounds3_size(all), .collider = NO_COMPONENT};
  for (int axis = 0; axis < 3; axis++) {
    box.axes[axis] = vec3_axis(axis);
    box.linked[axis] = is_free ? 1U << axis : ALL_AXES;
  }
  return box;
}

// How far a point moves.
static Vec3 stretch(const ResizeBox *box, Vec3 fixed, Vec3 factors, Vec3 point) {
  Vec3 shift = {0, 0, 0};
  for (int axis = 0; axis < 3; axis++)
    shift = vec3_along(shift, box->axes[axis],
                       vec3_dot(vec3_sub(point, fixed), box->axes[axis]) * (vec3_coordinate(factors, axis) - 1));
  return shift;
}

static void resize_collider(PropertyChanges *changes, Scene *scene, ComponentId collider, Vec3 factors) {
  Vec3 size = vec3_times(size_of_collider(scene, collider), factors);
  PropertyRef radius = property_of_component(scene, collider, "radius");
  PropertyRef height = property_of_component(scene, collider, "height");
  if (!radius.property) changes_add_vector(changes, scene, property_of_component(scene, collider, "size"), size);
  if (radius.property && factors.x != 1) changes_add(changes, radius, (Value){.number = size.x / 2});
  if (height.property && factors.y != 1) changes_add(changes, height, (Value){.number = size.y});
}

void transform_resize(PropertyChanges *changes, Scene *scene, ObjectList objects, const ResizeBox *box, Vec3 fixed,
                      Vec3 factors) {
  if (!id_is_none(box->collider)) {
    transform_move(changes, scene, objects, stretch(box, fixed, factors, box->center));
    resize_collider(changes, scene, box->collider, factors);
    return;
  }
  array_each (object, objects) {
    Vec3 origin = object_origin(scene, *object);
    place(changes, scene, *object, vec3_add(origin, stretch(box, fixed, factors, origin)));
    PropertyRef scale = property_of_object(scene, *object, "scale");
    changes_add_vector(changes, scene, scale, vec3_times(property_read_vector(scene, scale), factors));
  }
}
