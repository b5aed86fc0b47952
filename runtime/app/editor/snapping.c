#include "editor/snapping.h"

// In units of the screen: how close a side must come to snap, and how near its object must be in other directions.
enum { SNAP_REACH = 7, NEIGHBOURHOOD = 120 };
enum { GRID_DEGREES = 15 };
// Bounds are computed in floats, so they are rounded to this before anything is aligned with them.
#define BOUNDS_PRECISION 1e-4

static bool is_part_of_selection(const SceneEditor *editor, ObjectId object) {
  while (!id_is_none(object) && !scene_editor_is_selected(editor, object))
    object = object_parent(scene_editor_scene(editor), object);
  return !id_is_none(object);
}

void snapper_find_targets(Snapper *snapper, const SceneEditor *editor, bool is_3d) {
  Scene *scene = scene_editor_scene(editor);
  Bounds3 bounds;
  snapper->targets.count = 0;
  for (ComponentId id = component_next_created(scene, NO_COMPONENT); !id_is_none(id);
       id = component_next_created(scene, id)) {
    ObjectId object = component_object(scene, id);
    if (object_is_3d(scene, object) == is_3d && component_bounds(scene, id, &bounds) &&
        !is_part_of_selection(editor, object))
      array_push(HEAP, snapper->targets, bounds);
  }
}

void snapper_free(Snapper *snapper) {
  array_free(HEAP, snapper->targets);
  array_free(HEAP, snapper->guides);
}

double round_to_step(double number, double step) {
  double rounded = step < 1 ? round(number / step) / round(1 / step) : round(number / step) * step;
  return rounded + 0.0; // never -0
}

static bool has_grid(const Snapper *snapper) { return snapper->grid > 0 && !snapper->ignores; }

double snap_length(const Snapper *snapper, double length) {
  double power_of_ten = round(1e9 * pow(10, floor(log10(2 * snapper->unit)))) / 1e9;
  return round_to_step(length, has_grid(snapper) ? snapper->grid : MAX(power_of_ten, BOUNDS_PRECISION));
}

double snap_angle(const Snapper *snapper, double angle) {
  return round_to_step(angle * 180 / PI, has_grid(snapper) ? GRID_DEGREES : 1) * PI / 180;
}

// 0 is the low side, 1 the centre and 2 the high side.
static double side_of(Bounds3 bounds, int axis, int side) {
  double low = vec3_coordinate(bounds.min, axis), high = vec3_coordinate(bounds.max, axis);
  return round_to_step(low + (high - low) * side / 2, BOUNDS_PRECISION);
}

static bool are_neighbours(Bounds3 a, Bounds3 b, double distance) {
  Vec3 gap = vec3_max(vec3_sub(a.min, b.max), vec3_sub(b.min, a.max));
  return MAX(gap.x, MAX(gap.y, gap.z)) <= distance;
}

typedef struct Alignment {
  double shift, error, coordinate;
  const Bounds3 *target; // NULL if none is within reach
} Alignment;

// A side meets a side, and a centre a centre.
static Alignment align(const Snapper *snapper, Bounds3 bounds, Vec3 shift, int axis) {
  Alignment best = {.error = SNAP_REACH * snapper->unit};
  Bounds3 moved = {vec3_add(bounds.min, shift), vec3_add(bounds.max, shift)};
  array_each (target, snapper->targets) {
    if (snapper->ignores || !are_neighbours(moved, *target, NEIGHBOURHOOD * snapper->unit)) continue;
    for (int own = 0; own < 3; own++) {
      for (int other = own % 2; other < 3; other += 2) {
        double coordinate = side_of(*target, axis, other), wanted = coordinate - side_of(bounds, axis, own);
        double error = fabs(wanted - vec3_coordinate(shift, axis));
        if (error < best.error) best = (Alignment){round_to_step(wanted, BOUNDS_PRECISION), error, coordinate, target};
      }
    }
  }
  return best;
}

// The guide runs along the longest other side of the two bounds together.
static void add_guide(Snapper *snapper, Bounds3 moved, Alignment alignment, int axis) {
  Bounds3 both = bounds3_union(moved, *alignment.target);
  int next = (axis + 1) % 3, last = (axis + 2) % 3;
  int along = vec3_coordinate(bounds3_size(both), next) >= vec3_coordinate(bounds3_size(both), last) ? next : last;
  SnapGuide guide = {bounds3_center(moved), bounds3_center(moved)};
  *vec3_at(&guide.from, axis) = *vec3_at(&guide.to, axis) = alignment.coordinate;
  *vec3_at(&guide.from, along) = vec3_coordinate(both.min, along);
  *vec3_at(&guide.to, along) = vec3_coordinate(both.max, along);
  array_push(HEAP, snapper->guides, guide);
}

Vec3 snap_shift(Snapper *snapper, Bounds3 bounds, Vec3 origin, Vec3 shift, unsigned axes) {
  Vec3 snapped = {0, 0, 0};
  Alignment alignments[3] = {0};
  for (int axis = 0; axis < 3; axis++) {
    if (!(axes & 1U << axis)) continue;
    alignments[axis] = align(snapper, bounds, shift, axis);
    double start = has_grid(snapper) ? vec3_coordinate(origin, axis) : 0;
    *vec3_at(&snapped, axis) = alignments[axis].target
                                   ? alignments[axis].shift
                                   : snap_length(snapper, start + vec3_coordinate(shift, axis)) - start;
  }
  Bounds3 moved = {vec3_add(bounds.min, snapped), vec3_add(bounds.max, snapped)};
  for (int axis = 0; axis < 3; axis++)
    if (alignments[axis].target) add_guide(snapper, moved, alignments[axis], axis);
  return snapped;
}

Vec3 snap_point(Snapper *snapper, Vec3 from, Vec3 to, unsigned axes) {
  return vec3_add(from, snap_shift(snapper, (Bounds3){from, from}, from, vec3_sub(to, from), axes));
}
