// Contacts of particles and solid links with colliders. With the closest point q and normal n from the substep's start,
//
//   C = n . (x - q) - radius >= 0,   with |friction impulse| <= mu * normal impulse
//
// in the shape's frame (Macklin et al., "Unified Particle Physics for Real-Time Applications"). The plane is fixed
// before the particle moves, so no speed takes a particle through the shape. A link can also turn about its contact
// point, so continuous collision detection checks it against the shape's corners afterwards.
#include "2d/collision/surfaces.h"
#include "2d/verlet/capsule.h"
#include "2d/world/world.h"

// A particle that began inside a shape comes out at this many times its depth each second, so that a rope laid a little
// too tightly does not throw its load.
#define DEPENETRATION_RATE 10.0
// Pressure keeps a fluid particle about its radius from a surface. A contact stops it only at this fraction of that.
#define FLUID_CORE 0.5

// In a hull's frame: a point on its core, and the direction from there to the particle or link.
typedef struct ClosestPoint {
  Vec2 point, normal;
  double distance;
  double fraction; // of the way along a link
} ClosestPoint;

// How far a particle, or the point at `fraction` along a link, must move along the normal, which is in the hull's
// frame.
typedef struct Penetration {
  double fraction, depth;
  Vec2 normal;
  Vec2 travel; // of that point in this substep, in the same frame
} Penetration;

static Vec2 corner_of(const Hull *hull, int index) { return (Vec2){hull->corners[index].x, hull->corners[index].y}; }

static ClosestPoint closest_to_point(const Hull *hull, Vec2 point) {
  ClosestPoint best = {.distance = -INFINITY};
  int face = 0;
  for (int i = 0; i < hull->count; i++) {
    Vec2 normal = {hull->corners[i].normal_x, hull->corners[i].normal_y};
    double distance = vec2_dot(vec2_sub(point, corner_of(hull, i)), normal);
    if (distance <= best.distance) continue;
    best = (ClosestPoint){vec2_sub(point, vec2_scale(normal, distance)), normal, distance, 0};
    face = i;
  }
  if (best.distance <= 0 && hull->count > 1) return best;
  Vec2 from = corner_of(hull, face), to = corner_of(hull, (face + 1) % hull->count);
  Vec2 nearest = vec2_lerp(from, to, segment_closest_fraction((Segment){from, to}, point)),
       apart = vec2_sub(point, nearest);
  double distance = vec2_length(apart);
  return distance > 1e-9 ? (ClosestPoint){nearest, vec2_scale(apart, 1 / distance), distance, 0} : best;
}

// Where the nearest feature of the link is an end, the distance is infinite: that particle's own contact applies.
static ClosestPoint closest_to_link(const Hull *hull, Vec2 from, Vec2 to) {
  ClosestPoint best = {.distance = INFINITY};
  for (int i = 0; i < hull->count; i++) {
    double fraction = segment_closest_fraction((Segment){from, to}, corner_of(hull, i));
    Vec2 apart = vec2_sub(vec2_lerp(from, to, fraction), corner_of(hull, i));
    double distance = vec2_length(apart);
    if (fraction > 0 && fraction < 1 && distance < best.distance && distance > 1e-9)
      best = (ClosestPoint){corner_of(hull, i), vec2_scale(apart, 1 / distance), distance, fraction};
  }
  for (int i = 0; i < hull->count; i++)
    if (vec2_dot(vec2_sub(corner_of(hull, i), best.point), best.normal) > best.distance) best.distance = INFINITY;
  return best;
}

static Vec2 to_hull_frame(const ProxyPose *pose, Vec2 offset, Vec2 point) {
  return vec2_sub(vec2_rotated_by(vec2_sub(point, pose->center), (Vec2){pose->rotation.x, -pose->rotation.y}), offset);
}

static Vec2 hull_offset(const PhysicsWorld *world, const Shape *shape) {
  return vec2_sub(shape->local_center, world->bodies.items[shape->body].local_center);
}

// `distance` is from the shape's surface to the centre of the particle or link.
static bool passes_one_way(const PhysicsWorld *world, int shape, Vec2 normal, double distance, double radius) {
  const Collider *collider = &world->colliders.items[world->shapes.items[shape].collider];
  return distance < radius / 2 || vec2_dot(normal, collider_up(collider)) < 0.3 || side_is_inner(world, shape, normal);
}

static inline void separate(ParticleSolver *solver, const PhysicsWorld *world, const ParticleContact *contact,
                            const Penetration *penetration, SubstepRate rate) {
  const ColliderSettings *surface = world->colliders.items[world->shapes.items[contact->shape].collider].settings;
  BodyProxy *proxy = &solver->proxies.items[contact->proxy];
  SolverParticle *ends[2] = {&solver->particles.items[contact->particle],
                             &solver->particles.items[contact->other == NONE ? contact->particle : contact->other]};
  const ParticleGroup *group = &solver->groups.items[ends[0]->group];
  double fraction = penetration->fraction, h = solver->h[rate], inverse_mass = link_inverse_mass_at(ends, fraction);
  if (inverse_mass + proxy->inverse_mass == 0) return;
  Vec2 normal = vec2_rotated_by(penetration->normal, proxy->now.rotation), tangent = vec2_left(normal);
  Vec2 position = vec2_lerp(ends[0]->position, ends[1]->position, fraction);
  Vec2 arm = vec2_sub(vec2_sub(position, proxy->now.center), vec2_scale(normal, link_radius_at(ends, fraction)));
  double normal_impulse = penetration->depth / (inverse_mass + proxy_inverse_mass_along(proxy, arm, normal));
  double max_friction = normal_impulse * sqrt(surface->friction * group->body->settings.friction);
  double slide = vec2_cross(penetration->normal, penetration->travel) + surface->surface_speed * h;
  double friction_impulse =
      CLAMP(-slide / (inverse_mass + proxy_inverse_mass_along(proxy, arm, tangent)), -max_friction, max_friction);
  Vec2 impulse = vec2_add(vec2_scale(normal, normal_impulse), vec2_scale(tangent, friction_impulse));
  link_apply_impulse(ends, fraction, impulse);
  proxy_apply_impulse(proxy, arm, vec2_scale(impulse, -1), h);
  if (group->damper.proxy_count > 0)
    damper_note_contact(solver, ends[0]->group, contact->proxy, arm, vec2_scale(normal, -normal_impulse));
  if (proxy->moves || surface->surface_speed != 0) ends[0]->max_speed_squared = INFINITY;
}

static inline bool all_beyond(double a, double b, double c, double d, double reach) {
  return MIN(MIN(a, b), MIN(c, d)) > reach || MAX(MAX(a, b), MAX(c, d)) < -reach;
}

// Contacts are listed for a whole step, so in one fine substep most of a fast particle's are far from their shapes.
static inline bool is_near(const ParticleSolver *solver, const ParticleContact *contact) {
  const BodyProxy *proxy = &solver->proxies.items[contact->proxy];
  const SolverParticle *a = &solver->particles.items[contact->particle],
                       *b = contact->other == NONE ? a : &solver->particles.items[contact->other];
  Segment start = segment_relative_to((Segment){a->previous, b->previous}, proxy->before[RATE_FINE].center);
  Segment end = segment_relative_to((Segment){a->position, b->position}, proxy->now.center);
  return !all_beyond(start.a.x, start.b.x, end.a.x, end.b.x, contact->reach) &&
         !all_beyond(start.a.y, start.b.y, end.a.y, end.b.y, contact->reach);
}

bool particle_contact_plane(const ParticleSolver *solver, const PhysicsWorld *world, const ParticleContact *contact,
                            ParticlePlane *plane) {
  const Shape *shape = &world->shapes.items[contact->shape];
  const ProxyPose *pose = &solver->proxies.items[contact->proxy].now;
  const SolverParticle *particle = &solver->particles.items[contact->particle];
  ClosestPoint closest =
      closest_to_point(&shape->hull, to_hull_frame(pose, hull_offset(world, shape), particle->position));
  double distance = closest.distance - shape->hull.radius;
  Vec2 normal = vec2_rotated_by(closest.normal, pose->rotation);
  *plane = (ParticlePlane){vec2_sub(particle->position, vec2_scale(normal, distance)), normal, distance,
                           world->colliders.items[shape->collider].settings->surface_speed, contact->proxy};
  return !shape->one_way ||
         !passes_one_way(world, contact->shape, closest.normal, distance, FLUID_CORE * particle->radius);
}

// Returns whether they touched.
static bool solve_contact(ParticleSolver *solver, const PhysicsWorld *world, const ParticleContact *contact,
                          SubstepRate rate) {
  const Shape *shape = &world->shapes.items[contact->shape];
  const BodyProxy *proxy = &solver->proxies.items[contact->proxy];
  SolverParticle *ends[2] = {&solver->particles.items[contact->particle],
                             &solver->particles.items[contact->other == NONE ? contact->particle : contact->other]};
  Vec2 offset = hull_offset(world, shape), from = to_hull_frame(&proxy->before[rate], offset, ends[0]->previous);
  Vec2 to = contact->other == NONE ? from : to_hull_frame(&proxy->before[rate], offset, ends[1]->previous);
  ClosestPoint closest =
      contact->other == NONE ? closest_to_point(&shape->hull, from) : closest_to_link(&shape->hull, from, to);
  if (isinf(closest.distance)) return false;
  double fraction = closest.fraction, radius = link_radius_at(ends, fraction), h = solver->h[rate];
  if (solver->groups.items[ends[0]->group].liquid != NONE) {
    if (closest.distance < shape->hull.radius && proxy->inverse_mass == 0) return false; // see fluid_burial.c
    radius *= FLUID_CORE;
  }
  double gap = closest.distance - radius - shape->hull.radius;
  if (shape->one_way && passes_one_way(world, contact->shape, closest.normal, gap + radius, radius)) return false;
  Vec2 position = vec2_lerp(ends[0]->position, ends[1]->position, fraction);
  Vec2 travel = vec2_sub(to_hull_frame(&proxy->now, offset, position), vec2_lerp(from, to, fraction));
  double depth = -vec2_dot(travel, closest.normal) -
                 (gap > 0 ? gap : MAX(gap * MIN(DEPENETRATION_RATE * h, 1), -MAX_DEPENETRATION_SPEED * h));
  if (depth > 0) separate(solver, world, contact, &(Penetration){fraction, depth, closest.normal, travel}, rate);
  return depth > 0;
}

// Takes the particle's move off the contact's clearance. A diameter is kept in hand for other contacts to push it by.
static inline bool stays_clear(const ParticleSolver *solver, ParticleContact *contact) {
  if (contact->clearance <= 0) return false;
  const SolverParticle *particle = &solver->particles.items[contact->particle];
  Vec2 move = vec2_sub(particle->position, particle->previous);
  contact->clearance -= (float)(fabs(move.x) + fabs(move.y));
  return contact->clearance > 2 * particle->radius;
}

static bool has_left_its_aabb(const ParticleSolver *solver, int index) {
  const SolverParticle *particle = &solver->particles.items[index];
  return solver->groups.items[particle->group].liquid != NONE &&
         !aabb_contains_disc(&solver->fluid_aabbs.items[index], particle->position, 0);
}

bool particle_contacts_solve(ParticleSolver *solver, const PhysicsWorld *world, SubstepRate rate) {
  bool is_stale = false;
  array_each (contact, solver->contacts[rate]) {
    if (solver->flags.items[contact->particle].rate != rate) {
      contact->clearance = 0;
    } else if (rate == RATE_COARSE ? !stays_clear(solver, contact) : is_near(solver, contact)) {
      is_stale |= solve_contact(solver, world, contact, rate) && rate == RATE_COARSE &&
                  has_left_its_aabb(solver, contact->particle);
    }
  }
  return is_stale;
}

// Whether a face of the hull's core, or the link's own line, separates the two.
static bool is_outside(const Hull *hull, Segment link) {
  int left = 0;
  for (int i = 0; i < hull->count; i++) {
    Segment relative = segment_relative_to(link, corner_of(hull, i));
    Vec2 normal = {hull->corners[i].normal_x, hull->corners[i].normal_y};
    if (vec2_dot(relative.a, normal) > 0 && vec2_dot(relative.b, normal) > 0) return true;
    left += vec2_cross(relative.a, relative.b) > 0;
  }
  return left == 0 || left == hull->count;
}

// The pose from which a shape's motion through this fine substep is measured. A circle's spin is left out: it moves no
// surface, and a small circle can turn many times in one substep.
static ProxyPose sweep_start(const BodyProxy *proxy, const Hull *hull, Vec2 offset) {
  const ProxyPose *before = &proxy->before[RATE_FINE];
  if (hull->count > 1) return *before;
  Vec2 position_delta =
      vec2_sub(vec2_rotated_by(offset, before->rotation), vec2_rotated_by(offset, proxy->now.rotation));
  return (ProxyPose){vec2_add(before->center, position_delta), proxy->now.rotation};
}

// Takes away the particle's displacement relative to the body in this fine substep.
static void stick(ParticleSolver *solver, const PhysicsWorld *world, const ParticleContact *contact, int index) {
  const Shape *shape = &world->shapes.items[contact->shape];
  BodyProxy *proxy = &solver->proxies.items[contact->proxy];
  SolverParticle *particle = &solver->particles.items[index];
  if (particle->inverse_mass + proxy->inverse_mass == 0) return;
  Vec2 offset = hull_offset(world, shape);
  ProxyPose start = sweep_start(proxy, &shape->hull, offset);
  Vec2 local = to_hull_frame(&start, (Vec2){0, 0}, particle->previous);
  Vec2 arm = vec2_rotated_by(local, proxy->now.rotation),
       gap = vec2_sub(particle->position, vec2_add(proxy->now.center, arm));
  if (shape->hull.count == 1) arm = vec2_rotated_by(offset, proxy->now.rotation);
  Vec2 impulse = proxy_point_impulse(proxy, arm, particle->inverse_mass, gap);
  particle->position = vec2_sub(particle->position, vec2_scale(impulse, particle->inverse_mass));
  proxy_apply_impulse(proxy, arm, impulse, solver->h[RATE_FINE]);
  impact_zone_add(solver, index, proxy->inverse_mass == 0);
}

void particle_contacts_support_zones(ParticleSolver *solver, const PhysicsWorld *world) {
  array_each (contact, solver->contacts[RATE_FINE]) {
    if (contact->other != NONE || !solver->flags.items[contact->particle].in_impact_zone) continue;
    if (is_near(solver, contact) && solve_contact(solver, world, contact, RATE_FINE))
      stick(solver, world, contact, contact->particle);
  }
}

static bool undo_crossing(ParticleSolver *solver, const PhysicsWorld *world, const ParticleContact *contact,
                          CrossingResponse response) {
  const Shape *shape = &world->shapes.items[contact->shape];
  BodyProxy *proxy = &solver->proxies.items[contact->proxy];
  SolverParticle *ends[2] = {&solver->particles.items[contact->particle], &solver->particles.items[contact->other]};
  if (ends[0]->inverse_mass + ends[1]->inverse_mass + proxy->inverse_mass == 0) return false;
  Vec2 offset = hull_offset(world, shape);
  ProxyPose pose = sweep_start(proxy, &shape->hull, offset);
  Segment before = {to_hull_frame(&pose, offset, ends[0]->previous), to_hull_frame(&pose, offset, ends[1]->previous)};
  Segment now = {to_hull_frame(&proxy->now, offset, ends[0]->position),
                 to_hull_frame(&proxy->now, offset, ends[1]->position)};
  for (int i = 0; i < shape->hull.count; i++) {
    Segment start = segment_relative_to(before, corner_of(&shape->hull, i)),
            end = segment_relative_to(now, corner_of(&shape->hull, i));
    Crossing crossing;
    if (!segment_sweep_hits(start, end, CROSSING_CLEARANCE * ends[0]->radius, &crossing)) continue;
    if (!is_outside(&shape->hull, before)) return false; // a link that was laid through the shape is free to leave it
    Vec2 normal = vec2_scale(crossing.normal, -1), reached = segment_point(end, crossing.fraction);
    double radius = link_radius_at(ends, crossing.fraction);
    if (shape->one_way && passes_one_way(world, contact->shape, normal,
                                         segment_distance(start, (Vec2){0, 0}) - shape->hull.radius, radius))
      continue;
    if (response == CROSSING_STICK) {
      stick(solver, world, contact, contact->particle);
      stick(solver, world, contact, contact->other);
      return true;
    }
    double depth =
        separation_target(start, radius + shape->hull.radius, solver->h[RATE_FINE]) - vec2_dot(reached, normal);
    Penetration penetration = {crossing.fraction, depth, normal,
                               vec2_sub(reached, segment_point(start, crossing.fraction))};
    if (depth > 0) separate(solver, world, contact, &penetration, RATE_FINE);
    return true;
  }
  return false;
}

bool particle_contacts_undo_crossings(ParticleSolver *solver, const PhysicsWorld *world, CrossingResponse response) {
  bool found = false;
  array_each (contact, solver->contacts[RATE_FINE])
    if (contact->other != NONE && is_near(solver, contact)) found |= undo_crossing(solver, world, contact, response);
  return found;
}
