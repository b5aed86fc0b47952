// The 2D world, as Verlet components see it.
#include "2d/camera/camera.h"
#include "2d/rigidbody/rigidbody_state.h"
#include "physics_verlet_unchecked.h"
#include "random.h"
#include "verlet/emitter.h"
#include "verlet2.h"

VerletParts verlet_parts(const Scene *scene, const VerletComponent *verlet) {
  return physics_verlet_parts(world_of(scene), verlet->body);
}

static VerletId create(Scene *scene) {
  VerletSettings settings = physics_verlet_defaults();
  return physics_verlet_create(world_of(scene), &settings);
}

static void destroy(Scene *scene, VerletId id) { physics_verlet_destroy(world_of(scene), id); }
static void configure(Scene *scene, const VerletComponent *verlet, VerletSettings *settings) {
  physics_verlet_configure(world_of(scene), verlet->body, settings);
}

static VerletContents contents_of(const Scene *scene, VerletId id) {
  VerletParts parts = physics_verlet_parts(world_of(scene), id);
  return (VerletContents){parts.particles,  NULL,           parts.links, parts.pins, NULL, parts.particle_count,
                          parts.link_count, parts.pin_count};
}

static void add_particle(Scene *scene, VerletId id, Particle3 added) {
  physics_verlet_add_particle(
      world_of(scene), id,
      (Particle){vec3_xy(added.position), vec3_xy(added.velocity), .radius = added.radius, .mass = added.mass});
}

static void add_link(Scene *scene, VerletId id, ParticleLink link) {
  physics_verlet_add_link(world_of(scene), id, link);
}
static void remove_particle(Scene *scene, VerletId id, int index) {
  physics_verlet_remove_particle_unchecked(world_of(scene), id, index);
}
static void remove_link(Scene *scene, VerletId id, int index) {
  physics_verlet_remove_link(world_of(scene), id, index);
}
static void remove_pin(Scene *scene, VerletId id, int index) { physics_verlet_remove_pin(world_of(scene), id, index); }

static ParticlePin resolve_pin(const Scene *scene, VerletPin pin) {
  ParticlePin held = {.particle = pin.particle, .anchor = vec3_xy(pin.anchor)};
  if (id_is_none(pin.object)) return held;
  const Transform2D *transform = transform_of(object_at(scene, pin.object));
  if (transform->attached_body) held.body = transform->attached_body->body;
  Vec2 anchor = affine_point(affine_from_pose(transform->relative->offset, transform->relative->scale), held.anchor);
  held.anchor = pose_within_limits((Pose){anchor, 0}).position;
  return held;
}

// If the same particle was pinned there, it keeps its force.
static void write_pin(Scene *scene, VerletId id, int slot, VerletPin pin) {
  ParticlePin held = resolve_pin(scene, pin);
  VerletParts parts = physics_verlet_parts(world_of(scene), id);
  if (slot == parts.pin_count) {
    physics_verlet_add_pin(world_of(scene), id, held);
    return;
  }
  if (parts.pins[slot].particle == held.particle) held.force = parts.pins[slot].force;
  parts.pins[slot] = held;
}

void verlets_list_changed_pins(const Scene *scene, ChangedPins *changed) {
  list_each (verlet, verlet_family_state(scene, false)->components, peer) {
    if (!verlet->base.running) continue;
    VerletParts parts = verlet_parts(scene, verlet);
    ARRAY(ParticlePin) pins = {0};
    bool differs = false;
    array_each (pin, verlet->pins) {
      if (!verlet_pin_holds(scene, *pin)) continue;
      ParticlePin held = resolve_pin(scene, *pin);
      const ParticlePin *old = pins.count < parts.pin_count ? &parts.pins[pins.count] : NULL;
      if (old && old->particle == held.particle) held.force = old->force;
      differs |= !old || old->particle != held.particle || !id_equal(old->body, held.body) ||
                 old->anchor.x != held.anchor.x || old->anchor.y != held.anchor.y;
      array_push(HEAP, pins, held);
    }
    if (differs || pins.count != parts.pin_count) {
      array_push(HEAP, *changed, (PredictedPins){verlet->body, pins.items, pins.count});
    } else {
      array_free(HEAP, pins);
    }
  }
}

static Vec3 origin_of(const Scene *scene, const Object *object) {
  return vec3_in_plane(transform_world_pose(scene, object).position);
}
static Vec3 to_world(const Scene *scene, const Object *object, Vec3 point) {
  return vec3_in_plane(affine_point(transform_to_world(scene, object), vec3_xy(point)));
}
static Vec3 to_local(const Scene *scene, const Object *object, Vec3 point) {
  return vec3_in_plane(affine_point(affine_inverse(transform_to_world(scene, object)), vec3_xy(point)));
}
static Vec3 vector_to_world(const Scene *scene, const Object *object, Vec3 vector) {
  return vec3_in_plane(affine_vector(transform_to_world(scene, object), vec3_xy(vector)));
}
static bool has_body(const Object *object) { return transform_of(object)->attached_body; }
static void extend_framing(Scene *scene, Vec3 point) {
  camera_extend_framing(scene, (Bounds){vec3_xy(point), vec3_xy(point)});
}

static void aim(const Scene *scene, const VerletComponent *verlet, Vec3 *position, Vec3 *velocity) {
  const Emitter *emitter = (const Emitter *)verlet;
  Affine frame = transform_to_world(scene, verlet->base.object);
  double speed = vec3_length(emitter->velocity);
  Vec2 ahead = vec2_normalized(affine_vector(frame, speed > 0 ? vec3_xy(emitter->velocity) : (Vec2){0, -1}));
  Random random = random_seeded((uint64_t)emitter->emitted);
  *position = vec3_in_plane(vec2_add(frame.origin, vec2_scale(vec2_left(ahead), emitter_lane_offset(emitter, 0))));
  *velocity = vec3_in_plane(vec2_scale(rotated(ahead, emitter->spread * (random_fraction(&random) - 0.5)), speed));
}

const VerletSpace verlet_space2 = {create,    destroy,         configure,   contents_of,    add_particle, add_link,
                                   write_pin, remove_particle, remove_link, remove_pin,     origin_of,    to_world,
                                   to_local,  vector_to_world, has_body,    extend_framing, aim};
