#include "3d/geometry/polyhedron.h"
#include "3d/world/world.h"
#include "physics3_survey.h"

void physics3_hull_visit_faces(const Vec3 *points, int count, HullFaceVisitor *visit, void *context) {
  Polyhedron hull = {0};
  if (!polyhedron_from_points(HEAP, &hull, points, count)) {
    array_each (face, hull.faces) {
      Vec3 corners[MAX_HULL_VERTICES];
      for (int i = 0; i < face->count; i++) corners[i] = face_corner(&hull, face, i);
      visit(context, corners, face->count, face->normal);
    }
  }
  polyhedron_free(HEAP, &hull);
}

Vec3 physics3_body_last_center(const World3 *world, BodyId id) { return world->bodies.items[id.index].center; }
