#include "3d/geometry/shape.h"

#include "core/tree_walk3.h"
#include "hash.h"

// A round solid that is stretched unevenly gets this many corners round its middle, and rings on each round end.
enum { OVAL_SIDES = 16, OVAL_RINGS = 4, OVAL_CYLINDER_SIDES = 32 };
// The sine of the sharpest corner below which a triangle has no area.
#define SLIVER 1e-7

static Vec3 triangle_normal(const Vec3 *vertices, const int *corners) {
  Vec3 first = vec3_sub(vertices[corners[1]], vertices[corners[0]]),
       second = vec3_sub(vertices[corners[2]], vertices[corners[0]]);
  Vec3 area = vec3_cross(first, second);
  double longest = MAX(vec3_dot(first, first), vec3_dot(second, second));
  return vec3_length(area) > SLIVER * longest && longest > 1e-18 ? vec3_normalized(area) : (Vec3){0, 0, 0};
}

static const char *check_mesh(const Solid *solid) {
  if (solid->triangle_count > PHYSICS_MAX_TRIANGLES) return "it has more than 2,097,152 triangles";
  for (int i = 0; i < 3 * solid->triangle_count; i++)
    if (solid->corners[i] < 0 || solid->corners[i] >= solid->point_count)
      return "a triangle names a vertex that does not exist";
  for (int i = 0; i < solid->triangle_count; i++)
    if (!vec3_is_zero(triangle_normal(solid->points, solid->corners + 3 * i))) return NULL;
  return "it has no triangle with any area";
}

const char *physics3_solid_check(const Solid *solid) {
  if (solid->kind != SOLID_HULL) return solid->kind == SOLID_MESH ? check_mesh(solid) : NULL;
  Polyhedron hull = {0};
  const char *fault = polyhedron_from_points(HEAP, &hull, solid->points, solid->point_count);
  polyhedron_free(HEAP, &hull);
  return fault;
}

uint64_t shape3_key(const Solid *solid, Mat3 stretch) {
  uint64_t key = hash_bytes(hash_bytes(solid->kind, &stretch, sizeof stretch), &solid->size, sizeof solid->size);
  key = hash_double(hash_double(key, solid->radius), solid->height);
  key = hash_bytes(key, solid->points, (size_t)solid->point_count * sizeof(Vec3));
  return hash_bytes(key, solid->corners, 3 * (size_t)solid->triangle_count * sizeof(int)) | 1;
}

static void make_mesh(Arena *arena, Shape3 *shape, const Solid *solid, Mat3 stretch) {
  TriangleMesh *mesh = shape->mesh = arena_alloc(arena, sizeof *mesh);
  array_resize(arena, mesh->vertices, solid->point_count);
  array_reserve(arena, mesh->corners, 3 * solid->triangle_count);
  shape->bounds = BOUNDS3_EMPTY;
  for (int i = 0; i < solid->point_count; i++) {
    mesh->vertices.items[i] = mat3_vector(stretch, solid->points[i]);
    shape->bounds = bounds3_with(shape->bounds, mesh->vertices.items[i]);
  }
  for (const int *corners = solid->corners; corners < solid->corners + 3 * solid->triangle_count; corners += 3) {
    if (vec3_is_zero(triangle_normal(mesh->vertices.items, corners))) continue;
    int triangle = mesh->corners.count / 3;
    for (int i = 0; i < 3; i++) array_push(arena, mesh->corners, corners[i]);
    tree_insert3(arena, &mesh->tree, triangle, aabb3_of(triangle_bounds(mesh, triangle)));
  }
  Sorter sorter = {0};
  tree_sort(arena, &mesh->tree, &sorter);
  sorter_free(&sorter);
  shape->mass.center = bounds3_center(shape->bounds);
  shape->core_reach = vec3_length(bounds3_size(shape->bounds)) / 2;
  shape->margin = MAX_CONTACT_MARGIN;
}

// Half of the straight part.
static double half_height_of(const Solid *solid) {
  if (solid->kind == SOLID_CYLINDER) return solid->height / 2;
  return solid->kind == SOLID_CAPSULE ? MAX(solid->height / 2 - solid->radius, 0) : 0;
}

static bool stays_round(const Solid *solid, Mat3 stretch) {
  Vec3 sizes = {vec3_length(stretch.x), vec3_length(stretch.y), vec3_length(stretch.z)};
  double tolerance = 1e-9 * sizes.x;
  bool is_diagonal = MAX(MAX(fabs(fabs(stretch.x.x) - sizes.x), fabs(fabs(stretch.y.y) - sizes.y)),
                         fabs(fabs(stretch.z.z) - sizes.z)) <= tolerance;
  return is_diagonal && fabs(sizes.x - sizes.z) <= tolerance &&
         (solid->kind == SOLID_CYLINDER || fabs(sizes.x - sizes.y) <= tolerance);
}

static void make_round(Shape3 *shape, const Solid *solid, Mat3 stretch) {
  double radius = solid->radius * vec3_length(stretch.x), half_height = half_height_of(solid) * vec3_length(stretch.y);
  bool is_cylinder = solid->kind == SOLID_CYLINDER;
  shape->convex.half_height = half_height;
  *(is_cylinder ? &shape->convex.core_radius : &shape->convex.radius) = radius;
  shape->mass = (is_cylinder ? mass_of_cylinder : mass_of_capsule)(radius, half_height);
  shape->inner_radius = is_cylinder ? MIN(radius, half_height) : radius;
}

// It is built with a radius of 1 and a modest length, so that the hull is never too thin, and then given its real size.
static void make_oval(Arena *arena, Polyhedron *polyhedron, const Solid *solid) {
  Vec3 points[2 * (OVAL_SIDES * OVAL_RINGS + 1)];
  bool is_cylinder = solid->kind == SOLID_CYLINDER;
  int count = 0, sides = is_cylinder ? OVAL_CYLINDER_SIDES : OVAL_SIDES;
  double half_height = is_cylinder ? 1 : MIN(half_height_of(solid) / solid->radius, 100);
  for (int ring = 0; ring <= (is_cylinder ? 0 : OVAL_RINGS); ring++) {
    Vec2 latitude = vec2_from_angle(PI / 2 * ring / OVAL_RINGS);
    for (int side = 0; side < (ring == OVAL_RINGS ? 1 : sides); side++) {
      Vec2 spoke = vec2_scale(vec2_from_angle(2 * PI * side / sides), latitude.x);
      for (int end = -1; end <= 1; end += 2)
        points[count++] = (Vec3){spoke.x, end * (half_height + latitude.y), spoke.y};
    }
  }
  polyhedron_from_points(arena, polyhedron, points, count);
  double length = is_cylinder ? half_height_of(solid) : (half_height_of(solid) + solid->radius) / (half_height + 1);
  polyhedron_stretch(polyhedron, mat3_diagonal((Vec3){solid->radius, length, solid->radius}));
  polyhedron->mass = (is_cylinder ? mass_of_cylinder : mass_of_capsule)(solid->radius, half_height_of(solid));
}

static size_t packed_bytes(const Polyhedron *polyhedron) {
  return sizeof(float) *
         (size_t)PACKED_SIZE(polyhedron->vertices.count, polyhedron->faces.count, polyhedron->edges.count);
}

static void make_polyhedron(Arena *arena, Shape3 *shape, const Solid *solid, Mat3 stretch) {
  Polyhedron *polyhedron = &shape->polyhedron;
  if (solid->kind == SOLID_BOX) {
    polyhedron_from_box(arena, polyhedron, solid->size);
  } else if (solid->kind == SOLID_HULL) {
    polyhedron_from_points(arena, polyhedron, solid->points, solid->point_count);
  } else {
    make_oval(arena, polyhedron, solid);
  }
  if (!mat3_equal(stretch, MAT3_IDENTITY)) polyhedron_stretch(polyhedron, stretch);
  shape->convex.polyhedron = polyhedron;
  shape->packed = polyhedron_pack(polyhedron, arena_alloc(arena, packed_bytes(polyhedron)));
  shape->mass = polyhedron->mass;
  shape->inner_radius = INFINITY;
  array_each (face, polyhedron->faces)
    shape->inner_radius = MIN(shape->inner_radius, face->offset - vec3_dot(face->normal, shape->mass.center));
}

Shape3 *shape3_create(Arena *arena, const Solid *solid, Mat3 stretch) {
  Shape3 *shape = arena_alloc(arena, sizeof *shape);
  shape->convex.pose = POSE3_IDENTITY;
  if (solid->kind == SOLID_MESH) {
    make_mesh(arena, shape, solid, stretch);
    return shape;
  }
  if (solid->kind != SOLID_BOX && solid->kind != SOLID_HULL && stays_round(solid, stretch)) {
    make_round(shape, solid, stretch);
  } else {
    make_polyhedron(arena, shape, solid, stretch);
  }
  double reach = convex_reach(&shape->convex);
  shape->bounds = convex_bounds(&shape->convex);
  Vec3 size = bounds3_size(shape->bounds);
  shape->fills_bounds = shape->mass.volume > 0.999 * size.x * size.y * size.z;
  shape->is_box = solid->kind == SOLID_BOX && shape->fills_bounds;
  shape->core_reach = reach - shape->convex.radius;
  // By its thickness alone, a sheet would get a margin below rounding.
  shape->margin = MIN(MAX_CONTACT_MARGIN, CLAMP(shape->inner_radius / 2, reach / 400, reach / 4));
  return shape;
}

void shape3_destroy(Arena *arena, Shape3 *shape) {
  if (shape->mesh) {
    array_free(arena, shape->mesh->vertices);
    array_free(arena, shape->mesh->corners);
    tree_free(arena, &shape->mesh->tree);
    arena_free(arena, shape->mesh, sizeof *shape->mesh);
  }
  if (shape->convex.polyhedron) arena_free(arena, (void *)shape->packed.vertices, packed_bytes(&shape->polyhedron));
  polyhedron_free(arena, &shape->polyhedron);
  arena_free(arena, shape, sizeof *shape);
}

// A triangle is a polyhedron with a front and a back.
void piece_of(Piece *piece, const Shape3 *shape, int triangle, Pose3 pose) {
  static const uint16_t corners[] = {0, 1, 2, 2, 1, 0}, faces_at_vertices[] = {4, 6, 8, 10, 0, 1, 0, 1, 0, 1};
  static const PolyhedronEdge edges[] = {{{0, 1}, {0, 1}}, {{1, 2}, {0, 1}}, {{2, 0}, {0, 1}}};
  piece->convex = shape->convex;
  piece->convex.pose = pose;
  piece->packed = shape->convex.polyhedron ? &shape->packed : NULL;
  if (!shape->mesh) return;
  Vec3 *vertices = piece->triangle.vertices;
  for (int i = 0; i < 3; i++) vertices[i] = shape->mesh->vertices.items[shape->mesh->corners.items[3 * triangle + i]];
  Vec3 normal = vec3_normalized(vec3_cross(vec3_sub(vertices[1], vertices[0]), vec3_sub(vertices[2], vertices[0])));
  Vec3 center = vec3_scale(vec3_add(vertices[0], vec3_add(vertices[1], vertices[2])), 1.0 / 3);
  double squared = 0;
  for (int i = 0; i < 3; i++)
    squared = MAX(squared, vec3_dot(vec3_sub(vertices[i], center), vec3_sub(vertices[i], center)));
  piece->triangle.faces[0] = (PolyhedronFace){normal, vec3_dot(normal, center), 0, 3};
  piece->triangle.faces[1] = (PolyhedronFace){vec3_negated(normal), -vec3_dot(normal, center), 3, 3};
  // Nothing reads the rest of it, and clearing that would take longer than all this.
  Polyhedron *polyhedron = &piece->triangle.polyhedron;
  polyhedron->vertices.items = vertices, polyhedron->vertices.count = 3;
  polyhedron->faces.items = piece->triangle.faces, polyhedron->faces.count = 2;
  polyhedron->edges.items = (PolyhedronEdge *)edges, polyhedron->edges.count = 3;
  polyhedron->corners.items = (uint16_t *)corners;
  polyhedron->faces_at_vertices.items = (uint16_t *)faces_at_vertices;
  polyhedron->mass.center = center;
  polyhedron->reach = sqrt(squared);
  polyhedron->is_plain_box = false;
  piece->convex.polyhedron = &piece->triangle.polyhedron;
}

void piece_pack(Piece *piece) {
  if (!piece_is_triangle(piece) || piece->packed) return;
  triangle_pack(&piece->triangle.packed, &piece->triangle.polyhedron, piece->triangle.storage);
  piece->packed = &piece->triangle.packed;
}
