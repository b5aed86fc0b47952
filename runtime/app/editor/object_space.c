#include "editor/object_space.h"

#include "object_transform3.h"

Vec3 point_to_world(const Scene *scene, ObjectId object, Vec3 point) {
  if (id_is_none(object)) return point;
  return object_is_3d(scene, object) ? object3_to_world(scene, object, point)
                                     : vec3_in_plane(object_to_world(scene, object, vec3_xy(point)));
}

Vec3 point_to_local(const Scene *scene, ObjectId object, Vec3 point) {
  if (id_is_none(object)) return point;
  return object_is_3d(scene, object) ? object3_to_local(scene, object, point)
                                     : vec3_in_plane(object_to_local(scene, object, vec3_xy(point)));
}

Vec3 vector_to_world(const Scene *scene, ObjectId object, Vec3 vector) {
  return vec3_sub(point_to_world(scene, object, vector), object_origin(scene, object));
}

PropertyRef property_of_object(const Scene *scene, ObjectId object, const char *name) {
  return (PropertyRef){object, NO_COMPONENT, property_find(object_property_table(scene, object), name)};
}

PropertyRef property_of_component(const Scene *scene, ComponentId component, const char *name) {
  return (PropertyRef){component_object(scene, component), component,
                       property_find(component_type(scene, component)->properties, name)};
}

Value property_read(Scene *scene, PropertyRef ref) {
  if (!ref.property) return (Value){.is_nil = true};
  return id_is_none(ref.component) ? object_get(scene, ref.object, ref.property)
                                   : component_get(scene, ref.component, ref.property);
}

static bool has_three_axes(const Property *property) {
  return property->type == PROPERTY_VECTOR3 || property->type == PROPERTY_SCALE3;
}

Vec3 property_read_vector(Scene *scene, PropertyRef ref) {
  Value value = property_read(scene, ref);
  if (value.is_nil) return (Vec3){0, 0, 0};
  return has_three_axes(ref.property) ? value.vector3 : vec3_in_plane(value.vector);
}

Value vector_value(const Property *property, Vec3 vector) {
  return has_three_axes(property) ? (Value){.vector3 = vector} : (Value){.vector = vec3_xy(vector)};
}

static bool sprite_bounds(Scene *scene, ComponentId sprite, Bounds3 *bounds) {
  Vec3 half = vec3_scale(property_read_vector(scene, property_of_component(scene, sprite, "size")), 0.5);
  Vec3 offset = property_read_vector(scene, property_of_component(scene, sprite, "offset"));
  *bounds = BOUNDS3_EMPTY;
  for (int corner = 0; corner < 4; corner++) {
    Vec3 local = {corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y, 0};
    *bounds = bounds3_with(*bounds, point_to_world(scene, component_object(scene, sprite), vec3_add(offset, local)));
  }
  return !vec3_is_zero(half);
}

bool component_bounds(Scene *scene, ComponentId component, Bounds3 *bounds) {
  const ComponentType *type = component_type(scene, component);
  if (!component_running(scene, component)) return false;
  if (type == &sprite_renderer_type) return sprite_bounds(scene, component, bounds);
  if (!type_is_collider(type)) return false;
  PropertyRef ref = property_of_component(scene, component, "bounds");
  Value value = property_read(scene, ref);
  if (value.is_nil) return false;
  *bounds = ref.property->type == PROPERTY_BOUNDS3
                ? value.bounds3
                : (Bounds3){vec3_in_plane(value.bounds.min), vec3_in_plane(value.bounds.max)};
  return bounds->min.x <= bounds->max.x;
}

bool object_bounds(Scene *scene, ObjectId object, Bounds3 *bounds) {
  Bounds3 all = BOUNDS3_EMPTY, one;
  for (ObjectId id = object; !id_is_none(id); id = object_next_within(scene, object, id))
    for (ComponentId part = component_first(scene, id); !id_is_none(part); part = component_next(scene, part))
      if (component_bounds(scene, part, &one)) all = bounds3_union(all, one);
  bool has_shape = all.min.x <= all.max.x;
  *bounds = has_shape ? all : bounds3_with(all, object_origin(scene, object));
  return has_shape;
}

bool scene_has_renderers(const Scene *scene, bool is_3d) {
  for (ComponentId id = component_next_created(scene, NO_COMPONENT); !id_is_none(id);
       id = component_next_created(scene, id)) {
    bool is_of_kind = object_is_3d(scene, component_object(scene, id)) == is_3d;
    if (is_of_kind && type_replaces_default_look(component_type(scene, id), is_3d)) return true;
  }
  return false;
}
