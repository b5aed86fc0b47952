#include "collider3_draw.h"

#include "physics3_survey.h"

static void add_face(void *mesh, const Vec3 *corners, int count, Vec3 normal) {
  triangle_mesh_add_face(mesh, corners, count, normal);
}

// A height field is smooth. A mesh may have creases, so its triangles are flat.
static void build_mesh(TriangleMesh *mesh, const Scene *scene, const void *source) {
  const Collider3Component *collider = source;
  BuiltSolid built = collider3_solid(scene, collider);
  if (built.solid.kind == SOLID_HULL) {
    physics3_hull_visit_faces(built.points.items, built.points.count, add_face, mesh);
  } else if (built.corners.count > 0) {
    array_each (point, built.points)
      array_push(HEAP, mesh->vertices, model_vertex(*point, (Vec3){0, 0, 0}, (Vec2){0, 0}));
    array_each (corner, built.corners) array_push(HEAP, mesh->corners, *corner);
    if (collider->base.type == &height_field_collider_type)
      smooth_normals(mesh->vertices.items, mesh->vertices.count, mesh->corners.items, mesh->corners.count);
  }
  built_solid_free(&built);
}

DrawInstance *collider3_draw(const Scene *scene, Presenter3 *presenter, DrawList *list,
                             const Collider3Component *collider, Color color) {
  const ComponentType *type = collider->base.type;
  double radius = collider->radius;
  Vec3 scale = {1, 1, 1};
  int mesh;
  if (type == &box3_collider_type) {
    mesh = presenter3_primitive(presenter, list, PRIMITIVE_BOX);
    scale = vec3_scale(collider->size, 0.5);
  } else if (type == &cylinder_collider_type) {
    mesh = presenter3_primitive(presenter, list, PRIMITIVE_CYLINDER);
    scale = (Vec3){radius, collider->height / 2, radius};
  } else if (type == &sphere_collider_type || type == &capsule3_collider_type) {
    mesh = presenter3_primitive(presenter, list, PRIMITIVE_SPHERE);
    scale = (Vec3){radius, radius, radius};
  } else {
    mesh = presenter3_built_mesh(scene, presenter, list, collider->solid_hash, build_mesh, collider);
  }
  DrawInstance *instance = presenter3_add_instance(scene, presenter, list, collider->base.object, mesh, color);
  Mat3 stretch = instance->linear;
  instance->offset = mat3_vector(stretch, collider->settings->offset);
  instance->linear =
      (Mat3){vec3_scale(stretch.x, scale.x), vec3_scale(stretch.y, scale.y), vec3_scale(stretch.z, scale.z)};
  if (type == &capsule3_collider_type) instance->elongation = (float)MAX(collider->height / (2 * radius) - 1, 0);
  return instance;
}
