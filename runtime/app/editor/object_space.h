// Objects and components of 2D and 3D scenes alike, for the editor. A 2D point is one whose z is 0.
#pragma once

#include "geometry3.h"
#include "scene.h"

static inline double *vec3_at(Vec3 *v, int axis) { return axis == 0 ? &v->x : axis == 1 ? &v->y : &v->z; }
static inline double vec3_coordinate(Vec3 v, int axis) { return *vec3_at(&v, axis); }
static inline Vec3 vec3_axis(int axis) { return (Vec3){axis == 0, axis == 1, axis == 2}; }

// The space of NO_OBJECT is the world.
Vec3 point_to_world(const Scene *scene, ObjectId object, Vec3 point);
Vec3 point_to_local(const Scene *scene, ObjectId object, Vec3 point);
Vec3 vector_to_world(const Scene *scene, ObjectId object, Vec3 vector);

static inline Vec3 object_origin(const Scene *scene, ObjectId object) {
  return point_to_world(scene, object, (Vec3){0, 0, 0});
}

// A property of an object, or of one of its components.
typedef struct PropertyRef {
  ObjectId object;
  ComponentId component;    // NO_COMPONENT for the object's own
  const Property *property; // NULL if it has none of that name
} PropertyRef;

PropertyRef property_of_object(const Scene *scene, ObjectId object, const char *name);
PropertyRef property_of_component(const Scene *scene, ComponentId component, const char *name);
Value property_read(Scene *scene, PropertyRef ref);
// Of a vector or a scale. It is zero if the property is missing or nil.
Vec3 property_read_vector(Scene *scene, PropertyRef ref);
Value vector_value(const Property *property, Vec3 vector);

// These give AABBs in the world. The first is that of a running collider, or of a sprite that has a size.
bool component_bounds(Scene *scene, ComponentId component, Bounds3 *bounds);
// Of those of the object and its descendants. With none, it returns false and gives the object's origin.
bool object_bounds(Scene *scene, ObjectId object, Bounds3 *bounds);

// A scene with no renderer draws all its colliders. One that has any draws only the objects that have one.
bool scene_has_renderers(const Scene *scene, bool is_3d);
