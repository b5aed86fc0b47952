#include "3d/colliders/collider.h"
#include "physics3_survey.h"
#include "scene_survey3.h"
#include "view3.h"

enum { RING_SIDES = 24 };

typedef struct HullEdge {
  Vec3 from, to, normal; // the normal of the face that it runs round
} HullEdge;

// Edges are given in the collider's own space.
typedef struct Survey {
  const Surveyor3 *surveyor;
  Vec3 origin, eye; // the first is in the world
  Mat3 to_world;
  ARRAY(HullEdge) hull; // of the last hull, since its neighbours often have the same one
  uint64_t hull_hash;
} Survey;

static void add_edge(const Survey *survey, Vec3 from, Vec3 to) {
  survey->surveyor->edge(survey->surveyor->context, vec3_add(survey->origin, mat3_vector(survey->to_world, from)),
                         vec3_add(survey->origin, mat3_vector(survey->to_world, to)));
}

static bool faces_eye(const Survey *survey, Vec3 point, Vec3 normal) {
  return vec3_dot(normal, vec3_sub(survey->eye, point)) > 0;
}

static void add_box(const Survey *survey, Bounds3 box) {
  Vec3 eye = survey->eye;
  int low = (eye.x < box.min.x) | (eye.y < box.min.y) << 1 | (eye.z < box.min.z) << 2;
  int high = (eye.x > box.max.x) | (eye.y > box.max.y) << 1 | (eye.z > box.max.z) << 2;
  for (int corner = 0; corner < 8; corner++) {
    for (int axis = 1; axis < 8; axis *= 2) {
      bool is_seen = ((corner & high) | (~corner & low)) & ~axis;
      if (is_seen && !(corner & axis))
        add_edge(survey, bounds3_corner(box, corner), bounds3_corner(box, corner | axis));
    }
  }
}

// A circle from `x` towards `y`, whose second half is centred on a point of its own.
static void add_ring(const Survey *survey, const Vec3 centers[2], Vec3 x, Vec3 y, bool hides_back) {
  Vec3 last = vec3_add(centers[1], x);
  for (int i = 0; i < RING_SIDES + 2; i++) {
    int half = i > RING_SIDES / 2;
    Vec2 turn = vec2_from_angle(2 * PI * (i - half) / RING_SIDES);
    Vec3 arm = vec3_along(vec3_scale(x, turn.x), y, turn.y), point = vec3_add(centers[half], arm);
    if (!hides_back || faces_eye(survey, point, arm)) add_edge(survey, last, point);
    last = point;
  }
}

// Its outline is taken as if it were seen from far away.
static void add_round(const Survey *survey, double radius, double half_length, bool has_flat_ends) {
  Vec3 ends[2] = {{0, half_length, 0}, {0, -half_length, 0}}, x = {radius, 0, 0}, y = {0, radius, 0},
       z = {0, 0, radius};
  for (int i = 0; i < (half_length > 0 ? 2 : 1); i++)
    add_ring(survey, (Vec3[]){ends[i], ends[i]}, x, z, !has_flat_ends || !faces_eye(survey, ends[i], ends[i]));
  Vec3 side = vec3_normalized(vec3_cross(y, survey->eye));
  side = vec3_is_zero(side) ? x : vec3_scale(side, radius);
  if (has_flat_ends) {
    for (int sign = -1; sign <= 1; sign += 2)
      add_edge(survey, vec3_along(ends[0], side, sign), vec3_along(ends[1], side, sign));
    return;
  }
  add_ring(survey, ends, side, vec3_cross(vec3_normalized(survey->eye), side), false);
  add_ring(survey, ends, x, y, true);
  add_ring(survey, ends, z, y, true);
}

static void keep_face(void *context, const Vec3 *corners, int count, Vec3 normal) {
  Survey *survey = context;
  for (int i = 0; i < count; i++) array_push(HEAP, survey->hull, {corners[i], corners[(i + 1) % count], normal});
}

static void add_hull(const Scene *scene, Survey *survey, const Collider3Component *collider) {
  if (survey->hull.count == 0 || survey->hull_hash != collider->solid_hash) {
    BuiltSolid built = collider3_solid(scene, collider);
    survey->hull.count = 0;
    survey->hull_hash = collider->solid_hash;
    physics3_hull_visit_faces(built.points.items, built.points.count, keep_face, survey);
    built_solid_free(&built);
  }
  array_each (edge, survey->hull)
    if (faces_eye(survey, edge->from, edge->normal)) add_edge(survey, edge->from, edge->to);
}

static void add_triangles(const Scene *scene, const Survey *survey, const Collider3Component *collider) {
  BuiltSolid built = collider3_solid(scene, collider);
  for (int i = 0; i < built.corners.count; i++)
    add_edge(survey, built.points.items[built.corners.items[i]],
             built.points.items[built.corners.items[i % 3 == 2 ? i - 2 : i + 1]]);
  built_solid_free(&built);
}

static void survey_collider(const Scene *scene, Survey *survey, const Collider3Component *collider) {
  const Object *object = collider->base.object;
  const Rigidbody3 *rigidbody = transform3_of(object)->attached_body;
  SurveyedSolid solid = {object->id,
                         rigidbody ? (BodyType)rigidbody->type : BODY_STATIC,
                         physics3_body_sleeping(world3_of(scene), collider->body),
                         collider->settings->is_trigger,
                         physics3_collider_bounds(world3_of(scene), collider->handle),
                         collider3_is_mesh(&collider->base)};
  if (!survey->surveyor->solid(survey->surveyor->context, &solid)) return;
  Placement3 placement = collider3_placement(collider, transform3_world_pose(scene, object));
  survey->origin = placement.pose.position;
  survey->to_world = mat3_compose(mat3_from_quat(placement.pose.rotation), placement.stretch);
  survey->eye = mat3_vector(mat3_inverse(survey->to_world), vec3_sub(survey->surveyor->eye, survey->origin));
  const ComponentType *type = collider->base.type;
  if (type == &box3_collider_type) {
    add_box(survey, collider->own_bounds);
  } else if (type == &convex_collider_type) {
    add_hull(scene, survey, collider);
  } else if (solid.is_mesh) {
    add_triangles(scene, survey, collider);
  } else {
    bool is_cylinder = type == &cylinder_collider_type;
    add_round(survey, collider->radius, collider->own_bounds.max.y - (is_cylinder ? 0 : collider->radius), is_cylinder);
  }
}

void scene3_survey(const Scene *scene, const Surveyor3 *surveyor) {
  const World3 *world = world3_of(scene);
  if (!world) return;
  Survey survey = {.surveyor = surveyor};
  list_each (component, scene->components, created) {
    if (is_collider3(component) && collider3_in_world((const Collider3Component *)component))
      survey_collider(scene, &survey, (const Collider3Component *)component);
  }
  array_free(HEAP, survey.hull);
  list_each (object, scene->objects, created) {
    const Rigidbody3 *rigidbody = transform3_of(object)->rigidbody;
    if (surveyor->body && rigidbody && !id_is_none(rigidbody->body) && rigidbody->type != BODY_STATIC)
      surveyor->body(surveyor->context, physics3_body_last_center(world, rigidbody->body),
                     physics3_body_velocity(world, rigidbody->body));
  }
}
