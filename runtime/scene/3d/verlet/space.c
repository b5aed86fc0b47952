// The 3D world, as Verlet components see it.
#include "3d/transform/transform.h"
#include "random.h"
#include "verlet/emitter.h"
#include "verlet3.h"

static VerletId create(Scene *scene) { return physics3_verlet_create(world3_of(scene), &(VerletSettings3){0}); }
static void destroy(Scene *scene, VerletId id) { physics3_verlet_destroy(world3_of(scene), id); }

static void configure(Scene *scene, const VerletComponent *verlet, VerletSettings *given) {
  physics3_verlet_configure(world3_of(scene), verlet->body,
                            &(VerletSettings3){given->friction, given->damping, given->gravity_scale,
                                               verlet->acceleration, given->layer, given->ignored_layers,
                                               given->self_collision, given->solid_links, given->disabled});
}

static VerletContents contents_of(const Scene *scene, VerletId id) {
  VerletParts3 parts = physics3_verlet_parts(world3_of(scene), id);
  return (VerletContents){NULL,       parts.particles,      parts.links,      NULL,
                          parts.pins, parts.particle_count, parts.link_count, parts.pin_count};
}

static void add_particle(Scene *scene, VerletId id, Particle3 added) {
  physics3_verlet_add_particle(world3_of(scene), id, added);
}
static void add_link(Scene *scene, VerletId id, ParticleLink link) {
  physics3_verlet_add_link(world3_of(scene), id, link);
}
static void remove_particle(Scene *scene, VerletId id, int index) {
  physics3_verlet_remove_particle(world3_of(scene), id, index);
}
static void remove_link(Scene *scene, VerletId id, int index) {
  physics3_verlet_remove_link(world3_of(scene), id, index);
}
static void remove_pin(Scene *scene, VerletId id, int index) {
  physics3_verlet_remove_pin(world3_of(scene), id, index);
}

static void write_pin(Scene *scene, VerletId id, int slot, VerletPin pin) {
  ParticlePin3 held = {pin.particle, .anchor = pin.anchor};
  if (!id_is_none(pin.object)) {
    const Object *object = object_at(scene, pin.object);
    const Transform3D *transform = transform3_of(object);
    if (transform->attached_body) held.body = transform->attached_body->body;
    held.anchor = within_world(transform3_point_out(object, transform->relative.pose, pin.anchor));
  }
  VerletParts3 parts = physics3_verlet_parts(world3_of(scene), id);
  if (slot < parts.pin_count) {
    parts.pins[slot] = held;
  } else {
    physics3_verlet_add_pin(world3_of(scene), id, held);
  }
}

static Vec3 origin_of(const Scene *scene, const Object *object) {
  return transform3_world_pose(scene, object).position;
}
static Vec3 to_world(const Scene *scene, const Object *object, Vec3 point) {
  return object3_to_world(scene, object->id, point);
}
static Vec3 to_local(const Scene *scene, const Object *object, Vec3 point) {
  return object3_to_local(scene, object->id, point);
}
static Vec3 vector_to_world(const Scene *scene, const Object *object, Vec3 vector) {
  return transform3_point_out(object, (Pose3){.rotation = transform3_world_pose(scene, object).rotation}, vector);
}
static bool has_body(const Object *object) { return transform3_of(object)->attached_body; }
static void extend_framing(Scene *scene, Vec3 point) { world3_extend_framing(scene, (Bounds3){point, point}); }

// The nozzle is a square, and its directions are spread evenly over a cone.
static void aim(const Scene *scene, const VerletComponent *verlet, Vec3 *position, Vec3 *velocity) {
  const Emitter *emitter = (const Emitter *)verlet;
  double speed = vec3_length(emitter->velocity);
  Vec3 ahead = vec3_normalized(
      vector_to_world(scene, verlet->base.object, speed > 0 ? vec3_direction(emitter->velocity) : (Vec3){0, -1, 0}));
  Vec3 across = vec3_perpendicular(ahead);
  *position = vec3_along(vec3_along(origin_of(scene, verlet->base.object), across, emitter_lane_offset(emitter, 0)),
                         vec3_cross(ahead, across), emitter_lane_offset(emitter, 1));
  Random random = random_seeded((uint64_t)emitter->emitted);
  double cosine = 1 - random_fraction(&random) * (1 - portable_cos(emitter->spread / 2));
  Vec3 aside = quat_rotate(quat_around(ahead, 2 * PI * random_fraction(&random)), across);
  *velocity = vec3_along(vec3_scale(ahead, speed * cosine), aside, speed * sqrt(MAX(1 - cosine * cosine, 0)));
}

const VerletSpace verlet_space3 = {create,    destroy,         configure,   contents_of,    add_particle, add_link,
                                   write_pin, remove_particle, remove_link, remove_pin,     origin_of,    to_world,
                                   to_local,  vector_to_world, has_body,    extend_framing, aim};

// A point in the triangle's plane counts as behind it, so a cut through a particle takes the links on one side.
static bool crosses(Vec3 from, Vec3 to, const Vec3 triangle[3]) {
  Vec3 normal = vec3_cross(vec3_sub(triangle[1], triangle[0]), vec3_sub(triangle[2], triangle[0]));
  double before = vec3_dot(normal, vec3_sub(from, triangle[0])), after = vec3_dot(normal, vec3_sub(to, triangle[0]));
  if ((before > 0) == (after > 0)) return false;
  Vec3 point = vec3_lerp(from, to, before / (before - after));
  for (int i = 0; i < 3; i++)
    if (vec3_dot(vec3_cross(vec3_sub(triangle[(i + 1) % 3], triangle[i]), vec3_sub(point, triangle[i])), normal) < 0)
      return false;
  return true;
}

int verlet3_cut(Scene *scene, VerletComponent *verlet, const Vec3 triangle[3]) {
  VerletContents parts = verlet_contents(scene, verlet);
  for (int i = parts.link_count - 1; i >= 0; i--)
    if (crosses(parts.particles3[parts.links[i].a].position, parts.particles3[parts.links[i].b].position, triangle))
      verlet_remove_link(scene, verlet, i);
  return parts.link_count - verlet_contents(scene, verlet).link_count;
}
