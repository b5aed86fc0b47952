// Turns the drag of a handle into new values.
#include "editor_handles.h"

enum { X_AND_Y = 3, X_AND_Z = 5, ALL_AXES = 7 };
#define SCALE_STEP 0.01

// How the pointer has moved within a plane through the handle's point, or not at all if that is seen edge on.
static Vec3 shift_in_plane(const HandleDrag *drag, const HandleContext *context, Vec3 normal) {
  Vec3 hits[2];
  for (int i = 0; i < 2; i++) {
    Ray3 ray = viewport_ray(context->viewport, context->is_3d, i ? drag->pointer : drag->start);
    if (!ray_meets_plane(ray, drag->handle.point, normal, &hits[i])) return (Vec3){0, 0, 0};
  }
  return vec3_sub(hits[1], hits[0]);
}

static Vec3 line_of_sight(const HandleDrag *drag, const HandleContext *context) {
  return viewport_ray(context->viewport, context->is_3d, drag->start).direction;
}

// Of the planes that hold the line, it uses the one that faces the view best.
static double shift_along(const HandleDrag *drag, const HandleContext *context, Vec3 direction) {
  Vec3 normal = vec3_normalized(vec3_across(line_of_sight(drag, context), direction));
  return vec3_dot(shift_in_plane(drag, context, normal), direction);
}

// The angle by which the pointer has gone round the handle's centre on the screen.
static double angle_turned(const HandleDrag *drag, const HandleContext *context) {
  Vec2 center;
  if (!viewport_project(context->viewport, context->is_3d, drag->handle.center, &center)) return 0;
  Vec2 from = vec2_sub(drag->start, center), to = vec2_sub(drag->pointer, center);
  double clockwise = atan2(vec2_cross(from, to), vec2_dot(from, to)); // since y is down on the screen
  return vec3_dot(drag->handle.axis, line_of_sight(drag, context)) < 0 ? -clockwise : clockwise;
}

static void move(HandleDrag *drag, const HandleContext *context, PropertyChanges *changes) {
  const Handle *handle = &drag->handle;
  bool is_arrow = handle->kind == HANDLE_ARROW;
  Vec3 shift = is_arrow ? vec3_scale(handle->axis, shift_along(drag, context, handle->axis))
                        : shift_in_plane(drag, context, vec3_axis(context->is_3d ? 1 : 2));
  Bounds3 all = BOUNDS3_EMPTY, one;
  array_each (object, context->objects) {
    object_bounds(context->scene, *object, &one);
    all = bounds3_union(all, one);
  }
  unsigned axes = is_arrow ? 1U << handle->index : context->is_3d ? X_AND_Z : X_AND_Y;
  Vec3 origin = object_origin(context->scene, array_last(context->objects));
  transform_move(changes, context->scene, context->objects, snap_shift(&drag->snapper, all, origin, shift, axes));
}

// One 2D object ends at a round angle. Others turn by one.
static void turn(const HandleDrag *drag, const HandleContext *context, PropertyChanges *changes) {
  Vec3 x = vector_to_world(context->scene, context->objects.items[0], vec3_axis(0));
  double start = context->objects.count == 1 && !context->is_3d ? atan2(x.y, x.x) : 0;
  double angle = snap_angle(&drag->snapper, start + angle_turned(drag, context)) - start;
  transform_turn(changes, context->scene, context->objects, drag->handle.center, drag->handle.axis, angle);
}

// A side that is square to the world snaps by its position, and any other by the size that it gives.
static double stretch_factor(HandleDrag *drag, const HandleContext *context, const ResizeBox *box, int axis) {
  Vec3 outwards = vec3_scale(box->axes[axis], vec3_coordinate(drag->handle.axis, axis)), point = drag->handle.point;
  double size = vec3_coordinate(box->size, axis), sides = drag->is_even ? 2 : 1;
  double growth = shift_along(drag, context, outwards), grown = snap_length(&drag->snapper, size + sides * growth);
  for (int world = 0; world < 3; world++) {
    if (fabs(vec3_coordinate(outwards, world)) < 1 - 1e-12) continue;
    Vec3 snapped = snap_point(&drag->snapper, point, vec3_along(point, outwards, growth), 1U << world);
    grown = size + sides * vec3_dot(vec3_sub(snapped, point), outwards);
  }
  if (size == 0) return 1;
  if (grown < drag->snapper.unit) grown = MIN(size, MAX(drag->snapper.grid, SCALE_STEP));
  return id_is_none(box->collider) ? MAX(round_to_step(grown / size, SCALE_STEP), SCALE_STEP) : grown / size;
}

static void resize(HandleDrag *drag, const HandleContext *context, PropertyChanges *changes) {
  ResizeBox box = resize_box_of(context->scene, context->objects);
  Vec3 signs = drag->handle.axis, factors = {1, 1, 1};
  bool keeps_proportions = drag->is_even && signs.x != 0 && signs.y != 0;
  for (int axis = 0; axis < 3; axis++) {
    if (vec3_coordinate(signs, axis) == 0) continue;
    double factor = stretch_factor(drag, context, &box, axis);
    unsigned linked = (keeps_proportions ? ALL_AXES : box.linked[axis]) & (context->is_3d ? ALL_AXES : X_AND_Y);
    for (int other = 0; other < 3; other++)
      if (linked & 1U << other && (factor != 1 || other == axis)) *vec3_at(&factors, other) = factor;
    if (linked == X_AND_Y && factor != 1) break;
  }
  Vec3 fixed = drag->is_even ? box.center : vec3_lerp(drag->handle.point, box.center, 2);
  transform_resize(changes, context->scene, context->objects, &box, fixed, factors);
}

// In the handle's space. In 3D it moves in the plane of two axes that faces the view best.
static Vec3 dragged_point(HandleDrag *drag, const HandleContext *context) {
  const Handle *handle = &drag->handle;
  Vec3 sight = vec3_abs(line_of_sight(drag, context));
  int normal = sight.z == vec3_largest(sight) ? 2 : sight.y == vec3_largest(sight) ? 1 : 0;
  Vec3 to = vec3_add(handle->point, shift_in_plane(drag, context, vec3_axis(normal)));
  Vec3 point = snap_point(&drag->snapper, handle->point, to, ALL_AXES & ~(1U << normal));
  return vec3_sub(point_to_local(context->scene, handle->space, point), handle->offset);
}

static void move_point(HandleDrag *drag, const HandleContext *context, PropertyChanges *changes) {
  const Handle *handle = &drag->handle;
  Vec3 points[MAX_HANDLE_POINTS], *point = points + handle->index;
  int count = handle_points_read(context->scene, handle->ref, points);
  if (handle->kind == HANDLE_NEW_POINT) memmove(point + 1, point, (size_t)(count++ - handle->index) * sizeof *point);
  *point = dragged_point(drag, context);
  changes_add_points(changes, handle->ref, points, count);
}

void handle_remove_point(const Handle *handle, Scene *scene, PropertyChanges *changes) {
  Vec3 points[MAX_HANDLE_POINTS], *point = points + handle->index;
  int count = handle_points_read(scene, handle->ref, points) - 1;
  memmove(point, point + 1, (size_t)(count - handle->index) * sizeof *point);
  changes_add_points(changes, handle->ref, points, count);
}

static void move_limit(const HandleDrag *drag, const HandleContext *context, PropertyChanges *changes) {
  const Handle *handle = &drag->handle;
  const Property *property = handle->ref.property;
  Vec2 range = handle->range;
  double end = handle->index ? range.y : range.x;
  end = handle->kind == HANDLE_ANGLE_LIMIT
            ? snap_angle(&drag->snapper, end + angle_turned(drag, context))
            : snap_length(&drag->snapper, end + shift_along(drag, context, handle->axis));
  end = CLAMP(end, property->min, property->max);
  range = handle->index ? (Vec2){range.x, MAX(end, range.x)} : (Vec2){MIN(end, range.y), range.y};
  changes_add(changes, handle->ref,
              property->type == PROPERTY_NUMBER ? (Value){.number = end} : (Value){.vector = range});
}

void handle_drag_changes(HandleDrag *drag, const HandleContext *context, PropertyChanges *changes) {
  drag->snapper.guides.count = 0;
  switch (drag->handle.kind) {
  case HANDLE_BODY:
  case HANDLE_ARROW: move(drag, context, changes); break;
  case HANDLE_RING: turn(drag, context, changes); break;
  case HANDLE_SIDE: resize(drag, context, changes); break;
  case HANDLE_POINT:
  case HANDLE_NEW_POINT: move_point(drag, context, changes); break;
  case HANDLE_ANCHOR:
  case HANDLE_OTHER_ANCHOR:
    changes_add_vector(changes, context->scene, drag->handle.ref, dragged_point(drag, context));
    break;
  case HANDLE_ANGLE_LIMIT:
  case HANDLE_SLIDE_LIMIT: move_limit(drag, context, changes); break;
  }
}
