// Particles and solid links against colliders. Each piece that is near is replaced by a plane that it lies behind,
// which is cheap to test and cannot be tunnelled through. A plane is measured again only if it is hit from a new place.
#include "3d/collision/proximity.h"
#include "3d/verlet/particle_solver.h"
#include "core/tree_walk3.h"

// In radii: the room that a search leaves round an element, and how far it may move before its plane is out of date.
#define SEARCH_ROOM 1.0
#define PLANE_LASTS 0.1
// An overlap that is there as the step begins, and deeper than this many radii, is removed at this many metres per
// second. Links would turn a sudden push into speed.
#define SHALLOW_OVERLAP 0.1
#define EMERGING_SPEED 0.5
// The least cosine between a one-way collider's up and a normal that it holds along.
#define ONE_WAY_FACING 0.3
// A step that has done this much work keeps the planes that it has.
enum { WORK_BUDGET = 1 << 17, WORK_PER_ELEMENT = 64 };
// An element in a denser mesh than this sees only part of it.
enum { MAX_OBSTACLES = 256 };

static double radius_of(const Point *a, const Point *b) { return MIN(a->radius, b->radius); }

static bool collides_with(const ParticleScratch *scratch, const Cluster *cluster, const Collider3 *collider) {
  const VerletSettings3 *settings = &cluster->verlet->settings;
  if (collider->settings.is_trigger ||
      (collider->is_mesh && body3_is_dynamic(&scratch->world->bodies.items[collider->body])))
    return false;
  return collider->is_wall || !((settings->ignored_layers >> collider->settings.layer |
                                 collider->settings.ignored_layers >> settings->layer) &
                                1);
}

// A rope is often tied inside the body that it holds, and must then not be pushed out of that collider. If it is tied
// at the surface, only its end is exempt.
static bool is_tied_within(const ParticleScratch *scratch, const Cluster *cluster, const Element *element,
                           const Collider3 *collider) {
  if (collider->is_mesh || collider->is_wall) return false;
  Piece piece;
  piece_of(&piece, collider->shape, NONE, collider->pose);
  const Particle3 *particles = cluster->verlet->particles.items;
  array_each (pin, cluster->verlet->pins) {
    bool is_holder = pin->body.generation ? pin->body.index == collider->body
                                          : scratch->world->bodies.items[collider->body].settings.type == BODY_STATIC;
    const Particle3 *held = &particles[pin->particle];
    if (!is_holder || !aabb3_overlaps(aabb3_of(collider->bounds),
                                      aabb3_of(bounds3_grown((Bounds3){held->position, held->position}, held->radius))))
      continue;
    double depth =
        -convex_separation(&piece.convex, &(Convex){{held->position, QUAT_IDENTITY}, .radius = held->radius}).gap;
    int pinned = cluster->first_point + pin->particle;
    if (depth > 2 * held->radius || (depth > 0 && (element->ends[0] == pinned || element->ends[1] == pinned)))
      return true;
  }
  return false;
}

static void list_pieces(ParticleScratch *scratch, int index, Bounds3 bounds) {
  const Collider3 *collider = &scratch->world->colliders.items[index];
  if (!collider->is_mesh) {
    sorter_add(&scratch->sorter, (uint64_t)index << 32, NONE);
    return;
  }
  const ColliderMotion *motion = &collider->expected;
  double travel = vec3_length(vec3_load(motion->shift)) +
                  vec3_length(vec3_load(motion->turn)) * vec3_distance(bounds3_center(bounds), collider->center);
  TreeWalk3 walk = tree_walk3(
      &collider->shape->mesh->tree,
      aabb3_of(bounds3_posed(bounds3_grown(bounds, travel), pose3_relative(collider->pose, POSE3_IDENTITY))));
  for (int triangle; (triangle = tree_walk3_next(&walk)) != NONE;)
    sorter_add(&scratch->sorter, (uint64_t)index << 32 | (uint64_t)triangle, triangle);
}

// Bodies come first, so that what is immovable has the last word.
static void search(ParticleScratch *scratch, const Cluster *cluster, Element *element) {
  const World3 *world = scratch->world;
  element->first_obstacle = scratch->obstacles.count;
  for (int tree = 1; tree >= 0; tree--) {
    sorter_clear(&scratch->sorter);
    TreeWalk3 walk = tree_walk3(&world->broad_phase.trees[tree], aabb3_of(element->searched));
    for (int index; (index = tree_walk3_next(&walk)) != NONE;) {
      const Collider3 *collider = &world->colliders.items[index];
      if (collides_with(scratch, cluster, collider) && !is_tied_within(scratch, cluster, element, collider))
        list_pieces(scratch, index, element->searched);
    }
    sorter_sort(&scratch->sorter);
    for (int i = 0; i < MIN(scratch->sorter.entries.count, MAX_OBSTACLES); i++) {
      int index = (int)(scratch->sorter.entries.items[i].key >> 32);
      const Collider3 *collider = &world->colliders.items[index];
      array_push(HEAP, scratch->obstacles,
                 {index, scratch->sorter.entries.items[i].value, proxy_of(scratch, collider->body),
                  .friction = (float)sqrt(collider->settings.friction * cluster->verlet->settings.friction)});
    }
  }
  element->obstacle_count = scratch->obstacles.count - element->first_obstacle;
}

static Bounds3 path_of(const Point *point, double seconds) {
  return bounds3_swept(bounds3_with((Bounds3){point->safe, point->safe}, point->position),
                       vec3_scale(point->velocity, seconds));
}

static bool contains(Bounds3 outer, Bounds3 inner) {
  return vec3_equal(vec3_min(outer.min, inner.min), outer.min) && vec3_equal(vec3_max(outer.max, inner.max), outer.max);
}

void obstacles_find(ParticleScratch *scratch, const Cluster *cluster, double time, double lasts) {
  for (int i = 0; i < cluster->element_count; i++) {
    Element *element = &scratch->elements.items[cluster->first_element + i];
    const Point *a = &scratch->points.items[element->ends[0]], *b = &scratch->points.items[element->ends[1]];
    double radius = radius_of(a, b), rest = scratch->dt - time;
    if (contains(element->searched,
                 bounds3_grown(bounds3_union(path_of(a, lasts), path_of(b, lasts)), radius * (1 + SEARCH_ROOM / 4))))
      continue;
    element->searched = bounds3_grown(bounds3_union(path_of(a, rest), path_of(b, rest)), radius * (1 + SEARCH_ROOM));
    search(scratch, cluster, element);
  }
}

static Vec3 in_frame(const Proxy *proxy, Vec3 point) {
  Vec3 arm = vec3_sub(point, proxy->center);
  return quat_unrotate(proxy->rotation, proxy->is_movable ? vec3_sub(arm, proxy_shift(proxy, arm)) : arm);
}

// Its ends are in `measured_at`. Returns the work that it took.
static int measure(const World3 *world, Obstacle3 *obstacle, double radius) {
  const Collider3 *collider = &world->colliders.items[obstacle->collider];
  const Vec3 *ends = obstacle->measured_at;
  Vec3 middle = vec3_lerp(ends[0], ends[1], 0.5), along = vec3_sub(ends[1], ends[0]);
  Pose3 pose = collider->placement;
  pose.position = vec3_sub(vec3_sub(pose.position, world->bodies.items[collider->body].local_center), middle);
  Piece piece, own = {{POSE3_IDENTITY, .half_height = vec3_length(along) / 2, .radius = radius}, .packed = NULL};
  piece_of(&piece, collider->shape, obstacle->triangle, pose);
  if (own.convex.half_height > 0) {
    Vec3 y = vec3_normalized(along), x = vec3_perpendicular(y);
    own.convex.pose.rotation = quat_from_axes((Mat3){x, y, vec3_cross(x, y)});
  }
  Separation3 found = pieces_proximity(NULL, &piece, &own, collider->margin, INFINITY, (Vec3){0}).separation;
  if (vec3_is_zero(obstacle->normal)) obstacle->allowed = (float)MAX(-found.gap - SHALLOW_OVERLAP * radius, 0);
  obstacle->normal = found.normal;
  obstacle->offset = vec3_dot(found.normal, vec3_add(found.points[0], middle));
  obstacle->along =
      own.convex.half_height > 0
          ? (float)CLAMP(
                0.5 + vec3_dot(vec3_along(found.points[1], found.normal, radius), along) / vec3_dot(along, along), 0, 1)
          : 0;
  // Links would pull a buried particle back as fast as it was pushed out, which would fling a body that can move.
  if (found.gap < -radius && body3_is_dynamic(&world->bodies.items[collider->body])) obstacle->offset = -INFINITY;
  if (collider->settings.one_way &&
      (found.gap < -radius / 2 || quat_unrotate(pose.rotation, found.normal).y < ONE_WAY_FACING))
    obstacle->offset = -INFINITY;
  return proximity_work(found.gap < -radius);
}

static void move_points(Point *const ends[2], const double shares[2], Vec3 impulse, Vec3 push) {
  for (int end = 0; end < 2; end++) {
    double share = shares[end] * ends[end]->inverse_mass;
    ends[end]->velocity = vec3_along(ends[end]->velocity, impulse, share);
    ends[end]->position = vec3_along(ends[end]->position, push, share);
  }
}

// An overlap is removed whole, but gives no speed, so that nothing is flung.
static void resolve(const ParticleScratch *scratch, const Obstacle3 *obstacle, Point *const ends[2], double depth,
                    double h) {
  const Collider3 *collider = &scratch->world->colliders.items[obstacle->collider];
  Proxy *proxy = &scratch->proxies.items[obstacle->proxy];
  const double shares[2] = {1 - obstacle->along, obstacle->along};
  Vec3 normal = quat_rotate(proxy->rotation, obstacle->normal);
  Vec3 arm = vec3_along(vec3_sub(vec3_lerp(ends[0]->position, ends[1]->position, obstacle->along), proxy->center),
                        normal, depth - radius_of(ends[0], ends[1]));
  double own = shares[0] * shares[0] * ends[0]->inverse_mass + shares[1] * shares[1] * ends[1]->inverse_mass;
  // Next to a pin, a link would need a huge lever.
  if (own > 0) own = MAX(own, (ends[0]->inverse_mass + ends[1]->inverse_mass) / 8);
  double inverse_mass = own + proxy_inverse_mass(proxy, arm, normal);
  if (inverse_mass <= 0) return;
  Vec3 relative = vec3_sub(vec3_lerp(ends[0]->velocity, ends[1]->velocity, obstacle->along),
                           proxy_velocity(proxy, arm, scratch->dt));
  if (collider->settings.surface_speed != 0)
    relative = vec3_along(relative, vec3_cross(normal, quat_rotate(collider->pose.rotation, (Vec3){0, 0, 1})),
                          -collider->settings.surface_speed);
  double pressing = MAX(-vec3_dot(relative, normal), 0) / inverse_mass;
  Vec3 slip = vec3_across(relative, normal), direction = vec3_normalized(slip);
  double resisting = own + proxy_inverse_mass(proxy, arm, direction);
  // Links that force it in this deep in one substep are jammed against the collider, and friction would shake them.
  bool is_jammed =
      depth > SHALLOW_OVERLAP * radius_of(ends[0], ends[1]) && scratch->clusters.items[ends[0]->cluster].parts > 1;
  Vec3 friction = vec3_scale(
      direction, resisting > 0 && !is_jammed ? -MIN(vec3_length(slip) / resisting, obstacle->friction * pressing) : 0);
  Vec3 impulse = vec3_along(friction, normal, pressing),
       push = vec3_along(vec3_scale(friction, h), normal, depth / inverse_mass);
  move_points(ends, shares, impulse, push);
  proxy_apply(proxy, arm, vec3_negated(impulse), vec3_negated(push));
}

static double height_of(const Obstacle3 *obstacle, Vec3 point) {
  return vec3_dot(obstacle->normal, point) - obstacle->offset;
}

static void collide(ParticleScratch *scratch, Obstacle3 *obstacle, Point *const ends[2], double time, double h) {
  Proxy *proxy = &scratch->proxies.items[obstacle->proxy];
  double radius = radius_of(ends[0], ends[1]);
  proxy_follow(proxy, time, scratch->dt);
  Vec3 now[2];
  now[0] = in_frame(proxy, ends[0]->position);
  now[1] = ends[0] == ends[1] ? now[0] : in_frame(proxy, ends[1]->position);
  bool is_measured = !vec3_is_zero(obstacle->normal);
  if (is_measured && MIN(height_of(obstacle, now[0]), height_of(obstacle, now[1])) >= radius) return;
  double moved = MAX(vec3_distance(now[0], obstacle->measured_at[0]), vec3_distance(now[1], obstacle->measured_at[1]));
  if (!is_measured || (moved > PLANE_LASTS * radius &&
                       scratch->work < WORK_BUDGET + (int64_t)WORK_PER_ELEMENT * scratch->elements.count)) {
    // A plane is found from where the element was outside, as the body saw it then.
    for (int end = 0; end < 2; end++) {
      Vec3 carried = vec3_scale(proxy_velocity(proxy, vec3_sub(ends[end]->safe, proxy->center), scratch->dt), h);
      obstacle->measured_at[end] = in_frame(proxy, vec3_add(ends[end]->safe, carried));
    }
    scratch->work += measure(scratch->world, obstacle, radius);
  }
  obstacle->allowed = (float)MAX(obstacle->allowed - EMERGING_SPEED * h, 0);
  double depth = radius - obstacle->allowed - height_of(obstacle, vec3_lerp(now[0], now[1], obstacle->along));
  if (depth > 0) resolve(scratch, obstacle, ends, depth, h);
}

void obstacles_solve(ParticleScratch *scratch, const Cluster *cluster, double time, double h) {
  for (int i = 0; i < cluster->element_count; i++) {
    const Element *element = &scratch->elements.items[cluster->first_element + i];
    Point *const ends[2] = {&scratch->points.items[element->ends[0]], &scratch->points.items[element->ends[1]]};
    for (int j = 0; j < element->obstacle_count; j++)
      collide(scratch, &scratch->obstacles.items[element->first_obstacle + j], ends, time, h);
  }
}
