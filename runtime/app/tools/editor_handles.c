// Where the handles of each mode are.
#include "editor_handles.h"

// In units of the screen.
enum { ARROW_LENGTH = 70, RING_RADIUS = 64, LIMIT_RADIUS = 48 };

static int axis_count(const HandleContext *context) { return context->is_3d ? 3 : 2; }

static double metres(const HandleContext *context, Vec3 at, double units) {
  return units * viewport_unit_at(context->viewport, context->is_3d, at);
}

// One object turns about its origin, and several about the middle of theirs.
static Vec3 pivot_of(const HandleContext *context) {
  Bounds3 origins = BOUNDS3_EMPTY;
  array_each (object, context->objects) origins = bounds3_with(origins, object_origin(context->scene, *object));
  return context->objects.count == 1 ? origins.min : bounds3_center(origins);
}

static void add_arrows(Handles *handles, const HandleContext *context) {
  Vec3 pivot = pivot_of(context);
  for (int axis = 0; axis < axis_count(context); axis++) {
    Vec3 tip = vec3_along(pivot, vec3_axis(axis), metres(context, pivot, ARROW_LENGTH));
    array_push(HEAP, *handles, {HANDLE_ARROW, tip, pivot, vec3_axis(axis), .index = axis});
  }
}

static void add_rings(Handles *handles, const HandleContext *context) {
  Vec3 pivot = pivot_of(context);
  for (int axis = context->is_3d ? 0 : 2; axis < 3; axis++) {
    Vec3 point = vec3_along(pivot, vec3_axis((axis + 1) % 3), metres(context, pivot, RING_RADIUS));
    array_push(HEAP, *handles, {HANDLE_RING, point, pivot, vec3_axis(axis), .index = axis});
  }
}

// A 2D box has handles on its sides and corners, and a 3D one on its faces.
static void add_sides(Handles *handles, const HandleContext *context) {
  ResizeBox box = resize_box_of(context->scene, context->objects);
  for (int number = 0; number < 27; number++) {
    int signs[3] = {number % 3 - 1, number / 3 % 3 - 1, number / 9 - 1}, count = 0;
    Vec3 point = box.center;
    for (int axis = 0; axis < 3; axis++) {
      point = vec3_along(point, box.axes[axis], signs[axis] * vec3_coordinate(box.size, axis) / 2);
      count += signs[axis] != 0;
    }
    if (context->is_3d ? count != 1 : count == 0 || signs[2] != 0) continue;
    array_push(HEAP, *handles, {HANDLE_SIDE, point, box.center, .axis = {signs[0], signs[1], signs[2]}});
  }
}

int handle_points_read(Scene *scene, PropertyRef ref, Vec3 points[MAX_HANDLE_POINTS]) {
  Value value = property_read(scene, ref);
  if (value.is_nil || !property_is_described(ref.property)) return 0;
  bool is_grid = ref.property->type == PROPERTY_POINTS3;
  int count = is_grid ? value.grid.rows : value.points.count;
  if (count > MAX_HANDLE_POINTS) return 0;
  for (int i = 0; i < count; i++) {
    const double *row = is_grid ? value.grid.items + 3 * i : NULL;
    points[i] = row ? (Vec3){row[0], row[1], row[2]} : vec3_in_plane(value.points.items[i]);
  }
  return count;
}

static void add_points(Handles *handles, const HandleContext *context, ComponentId component) {
  Scene *scene = context->scene;
  Vec3 points[MAX_HANDLE_POINTS];
  PropertyRef ref = property_of_component(scene, component, "points");
  Handle handle = {.ref = ref, .space = ref.object};
  handle.offset = property_read_vector(scene, property_of_component(scene, component, "offset"));
  int count = handle_points_read(scene, ref, points);
  for (int i = 0; i < count; i++) points[i] = point_to_world(scene, ref.object, vec3_add(points[i], handle.offset));
  // The points of a hull or of particles have no order, so there are no edges to divide.
  Value loop = property_read(scene, property_of_component(scene, component, "loop"));
  bool is_outline = !context->is_3d && !property_of_component(scene, component, "links").property;
  int edges = !is_outline || count == MAX_HANDLE_POINTS ? 0 : loop.is_nil || loop.boolean ? count : count - 1;
  handle.kind = HANDLE_NEW_POINT;
  for (handle.index = 1; handle.index <= edges; handle.index++) {
    handle.point = vec3_lerp(points[handle.index - 1], points[handle.index % count], 0.5);
    array_push(HEAP, *handles, handle);
  }
  handle.kind = HANDLE_POINT;
  for (handle.index = 0; handle.index < count; handle.index++) {
    handle.point = points[handle.index];
    array_push(HEAP, *handles, handle);
  }
}

// `zero` is the direction of an angle of 0.
static void add_limit(Handles *handles, const HandleContext *context, Handle handle, Vec3 zero) {
  Value value = property_read(context->scene, handle.ref);
  bool is_single = handle.ref.property->type == PROPERTY_NUMBER;
  double usual = handle.kind == HANDLE_SLIDE_LIMIT ? 1 : PI / 4;
  handle.is_unset = value.is_nil;
  handle.range = value.is_nil ? (Vec2){-usual, usual} : is_single ? (Vec2){0, value.number} : value.vector;
  for (handle.index = is_single; handle.index < 2; handle.index++) {
    double end = handle.index ? handle.range.y : handle.range.x;
    handle.point = handle.kind == HANDLE_SLIDE_LIMIT
                       ? vec3_along(handle.center, handle.axis, end)
                       : vec3_along(handle.center, quat_rotate(quat_around(handle.axis, end), zero),
                                    metres(context, handle.center, LIMIT_RADIUS));
    array_push(HEAP, *handles, handle);
  }
}

// At rest a joint's angle is 0, so its limits are drawn about the line from the anchor to the object.
static void add_limits(Handles *handles, const HandleContext *context, ComponentId joint, const Handle *other) {
  Scene *scene = context->scene;
  PropertyRef axis_ref = property_of_component(scene, joint, "axis");
  Vec3 axis =
      axis_ref.property ? vector_to_world(scene, other->space, property_read_vector(scene, axis_ref)) : vec3_axis(2);
  Handle limit = {HANDLE_ANGLE_LIMIT, .center = other->point, .axis = vec3_normalized(axis)};
  Vec3 zero = vec3_across(vec3_sub(object_origin(scene, axis_ref.object), limit.center), limit.axis);
  if (vec3_length(zero) < metres(context, limit.center, 1))
    zero = context->is_3d ? vec3_perpendicular(limit.axis) : vector_to_world(scene, axis_ref.object, vec3_axis(0));
  zero = vec3_normalized(zero);
  if (property_of_component(scene, joint, "translation").property) limit.kind = HANDLE_SLIDE_LIMIT;
  if ((limit.ref = property_of_component(scene, joint, "limits")).property) add_limit(handles, context, limit, zero);
  if ((limit.ref = property_of_component(scene, joint, "twistLimits")).property)
    add_limit(handles, context, limit, zero);
  if (!(limit.ref = property_of_component(scene, joint, "coneLimit")).property) return;
  Vec3 cone_axis = limit.axis;
  limit.axis = zero;
  add_limit(handles, context, limit, cone_axis);
}

static Handle anchor_handle(Scene *scene, HandleKind kind, PropertyRef ref, ObjectId space) {
  return (Handle){kind, point_to_world(scene, space, property_read_vector(scene, ref)), .ref = ref, .space = space};
}

static void add_joint(Handles *handles, const HandleContext *context, ComponentId joint) {
  Scene *scene = context->scene;
  PropertyRef ref = property_of_component(scene, joint, "anchor");
  if (!ref.property) return;
  Handle own = anchor_handle(scene, HANDLE_ANCHOR, ref, ref.object);
  Value connected = property_read(scene, property_of_component(scene, joint, "connected"));
  ref = property_of_component(scene, joint, "connectedAnchor");
  Handle other = anchor_handle(scene, HANDLE_OTHER_ANCHOR, ref, connected.is_nil ? NO_OBJECT : connected.object);
  if (property_read(scene, ref).is_nil) other.point = own.point;
  other.center = own.point;
  add_limits(handles, context, joint, &other);
  if (ref.property) array_push(HEAP, *handles, other);
  array_push(HEAP, *handles, own);
}

// A joint is often on a child, such as a wheel, so descendants count too.
static void add_points_and_joints(Handles *handles, const HandleContext *context, ObjectId top) {
  const Scene *scene = context->scene;
  for (ObjectId id = top; !id_is_none(id); id = object_next_within(scene, top, id))
    for (ComponentId part = component_first(scene, id); !id_is_none(part); part = component_next(scene, part))
      type_is_joint(component_type(scene, part)) ? add_joint(handles, context, part)
                                                 : add_points(handles, context, part);
}

void handles_list(Handles *handles, const HandleContext *context, EditorMode mode) {
  handles->count = 0;
  if (context->objects.count == 0) return;
  if (mode == MODE_MOVE) add_arrows(handles, context);
  if (mode == MODE_ROTATE) add_rings(handles, context);
  if (mode == MODE_RESIZE) add_sides(handles, context);
  if (mode == MODE_POINTS) add_points_and_joints(handles, context, array_last(context->objects));
}
