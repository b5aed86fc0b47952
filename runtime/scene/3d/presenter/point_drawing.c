#include "point_drawing.h"

static Vec3 member_at(const Vec3 *first, size_t stride, int index) {
  return *(const Vec3 *)(const void *)((const char *)first + (size_t)index * (stride ? stride : sizeof(Vec3)));
}

// Where a point was in the previous tick, and where it is.
static void trace(const Scene *scene, const MovingPoints *points, int index, Vec3 path[2]) {
  double rate = scene->clock.stepped_at_rate;
  path[0] = path[1] = member_at(points->positions, points->stride, index);
  if (points->velocities && rate > 0)
    path[0] = vec3_along(path[1], member_at(points->velocities, points->stride, index), -1 / rate);
}

static DrawInstance *add_sphere(Presenter3 *presenter, DrawList *list, const Vec3 path[2], double radius, Color color) {
  int mesh = presenter3_primitive(presenter, list, PRIMITIVE_SPHERE);
  array_push(HEAP, list->world3.instances,
             {{path[0], QUAT_IDENTITY},
              {path[1], QUAT_IDENTITY},
              mat3_scale(MAT3_IDENTITY, radius),
              .color = color,
              .mesh = mesh});
  return &array_last(list->world3.instances);
}

void draw3_spheres(const Scene *scene, Presenter3 *presenter, DrawList *list, MovingPoints centers, double radius,
                   Color color) {
  for (int i = 0; i < centers.count; i++) {
    Vec3 path[2];
    trace(scene, &centers, i, path);
    add_sphere(presenter, list, path, radius, color);
  }
}

// The least rotation from one direction to another. It is half a turn about x if they are opposite, or either is zero.
static Quat turn_between(Vec3 from, Vec3 to) {
  Vec3 axis = vec3_cross(from, to);
  double w = vec3_length(from) * vec3_length(to) + vec3_dot(from, to);
  return w > 0 ? quat_normalized((Quat){axis.x, axis.y, axis.z, w}) : (Quat){1, 0, 0, 0};
}

void draw3_link(Presenter3 *presenter, DrawList *list, const Vec3 from[2], const Vec3 to[2], double radius,
                Color color) {
  if (radius <= 0) return;
  Vec3 middle[2] = {vec3_lerp(from[0], to[0], 0.5), vec3_lerp(from[1], to[1], 0.5)}, span = vec3_sub(to[1], from[1]);
  DrawInstance *capsule = add_sphere(presenter, list, middle, radius, color);
  capsule->elongation = (float)(vec3_length(span) / (2 * radius));
  capsule->current.rotation = turn_between((Vec3){0, 1, 0}, span);
  capsule->previous.rotation = quat_compose(turn_between(span, vec3_sub(to[0], from[0])), capsule->current.rotation);
}

void draw3_tube(const Scene *scene, Presenter3 *presenter, DrawList *list, MovingPoints points, double radius,
                Color color) {
  for (int i = 1; i < points.count; i++) {
    Vec3 from[2], to[2];
    trace(scene, &points, i - 1, from);
    trace(scene, &points, i, to);
    draw3_link(presenter, list, from, to, radius, color);
  }
}

// The vertices are floats, so they are kept relative to the first point.
void draw3_surface(const Scene *scene, DrawList *list, const MovingSurface *surface) {
  if (surface->corner_count == 0) return;
  DrawList3 *world = &list->world3;
  DrawMesh mesh = {.vertex_count = surface->points.count,
                   .corner_count = surface->corner_count,
                   .first_own_vertex = world->vertices.count,
                   .first_own_corner = world->corners.count,
                   .drawn_count = surface->corner_count,
                   .image = surface->image};
  Pose3 origin = {surface->points.positions[0], QUAT_IDENTITY};
  Bounds3 bounds = BOUNDS3_EMPTY;
  for (int i = 0; i < mesh.vertex_count; i++) {
    Vec3 path[2];
    trace(scene, &surface->points, i, path);
    Vec2 uv = surface->uvs ? surface->uvs[i] : (Vec2){0, 0};
    array_push(HEAP, world->vertices, model_vertex(vec3_sub(path[1], origin.position), (Vec3){0, 0, 0}, uv));
    array_push(HEAP, world->motions, vec3_sub(path[1], path[0]));
    bounds = bounds3_with(bounds3_with(bounds, path[0]), path[1]);
  }
  for (int i = 0; i < mesh.corner_count; i++) array_push(HEAP, world->corners, surface->corners[i]);
  smooth_normals(world->vertices.items + mesh.first_own_vertex, mesh.vertex_count, surface->corners, mesh.corner_count);
  mesh.center = vec3_sub(bounds3_center(bounds), origin.position);
  mesh.radius = vec3_length(bounds3_size(bounds)) / 2;
  array_push(HEAP, world->instances,
             {origin, origin, MAT3_IDENTITY, .color = surface->color, .mesh = world->meshes.count});
  array_push(HEAP, world->meshes, mesh);
}
