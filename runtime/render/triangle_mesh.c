#include "triangle_mesh.h"

#define EQUATOR_GAP 1e-6

void triangle_mesh_free(TriangleMesh *mesh) {
  array_free(HEAP, mesh->vertices);
  array_free(HEAP, mesh->corners);
}

ModelVertex model_vertex(Vec3 position, Vec3 normal, Vec2 uv) {
  return (ModelVertex){{(float)position.x, (float)position.y, (float)position.z},
                       {(float)normal.x, (float)normal.y, (float)normal.z},
                       {(float)uv.x, (float)uv.y},
                       {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
}

static void add_triangle(TriangleMesh *mesh, int a, int b, int c) {
  array_push(HEAP, mesh->corners, a);
  array_push(HEAP, mesh->corners, b);
  array_push(HEAP, mesh->corners, c);
}

void triangle_mesh_add_face(TriangleMesh *mesh, const Vec3 *points, int count, Vec3 normal) {
  int first = mesh->vertices.count;
  for (int i = 0; i < count; i++) array_push(HEAP, mesh->vertices, model_vertex(points[i], normal, (Vec2){0, 0}));
  for (int i = 2; i < count; i++) add_triangle(mesh, first, first + i - 1, first + i);
}

void triangle_mesh_add_box(TriangleMesh *mesh) {
  static const Vec3 normals[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  for (size_t face = 0; face < COUNT_OF(normals); face++) {
    Vec3 normal = normals[face], across = vec3_perpendicular(normal), up = vec3_cross(normal, across), points[4];
    for (int i = 0; i < 4; i++)
      points[i] = vec3_along(vec3_along(normal, across, i == 1 || i == 2 ? 1 : -1), up, i >= 2 ? 1 : -1);
    triangle_mesh_add_face(mesh, points, 4, normal);
  }
}

// Adds a ring of a surface of revolution about y. Both vectors are a distance from the axis and then a height. It is
// joined to the ring before it, which is the next one down, if `joins` is set.
static void add_ring(TriangleMesh *mesh, int sides, Vec2 point, Vec2 normal, bool joins) {
  int first = mesh->vertices.count, below = first - sides;
  bool leaves_axis = joins && mesh->vertices.items[below].position[0] == 0;
  for (int i = 0; i < sides; i++) {
    Vec2 turn = vec2_from_angle(-2 * PI * i / sides);
    array_push(HEAP, mesh->vertices,
               model_vertex((Vec3){turn.x * point.x, point.y, turn.y * point.x},
                            (Vec3){turn.x * normal.x, normal.y, turn.y * normal.x}, (Vec2){0, 0}));
    int next = (i + 1) % sides;
    if (joins && !leaves_axis) add_triangle(mesh, below + i, below + next, first + i);
    if (joins && point.x > 0) add_triangle(mesh, below + next, first + next, first + i);
  }
}

void triangle_mesh_add_sphere(TriangleMesh *mesh, int sides) {
  int steps = sides / 4;
  for (int half = -1; half <= 1; half += 2) {
    for (int i = 0; i <= steps; i++) {
      int from_equator = half < 0 ? steps - i : i;
      Vec2 point = from_equator == steps ? (Vec2){0, 1} : vec2_from_angle(PI / 2 * from_equator / steps + EQUATOR_GAP);
      point.y *= half;
      add_ring(mesh, sides, point, point, half > 0 || i > 0);
    }
  }
}

void triangle_mesh_add_cylinder(TriangleMesh *mesh, int sides) {
  static const Vec2 profile[] = {{0, -1}, {1, -1}, {1, 1}, {0, 1}}, normals[] = {{0, -1}, {1, 0}, {0, 1}};
  for (size_t band = 0; band < COUNT_OF(normals); band++) {
    add_ring(mesh, sides, profile[band], normals[band], false);
    add_ring(mesh, sides, profile[band + 1], normals[band], true);
  }
}

static Vec3 widened(const float *numbers) { return (Vec3){numbers[0], numbers[1], numbers[2]}; }

static void set_normal(ModelVertex *vertex, Vec3 normal) {
  vertex->normal[0] = (float)normal.x, vertex->normal[1] = (float)normal.y, vertex->normal[2] = (float)normal.z;
}

void smooth_normals(ModelVertex *vertices, int vertex_count, const int *corners, int corner_count) {
  for (const int *corner = corners; corner < corners + corner_count; corner += 3) {
    Vec3 first = widened(vertices[corner[0]].position);
    Vec3 area = vec3_cross(vec3_sub(widened(vertices[corner[1]].position), first),
                           vec3_sub(widened(vertices[corner[2]].position), first));
    for (int i = 0; i < 3; i++) set_normal(&vertices[corner[i]], vec3_add(widened(vertices[corner[i]].normal), area));
  }
  for (int i = 0; i < vertex_count; i++) set_normal(&vertices[i], vec3_normalized(widened(vertices[i].normal)));
}
