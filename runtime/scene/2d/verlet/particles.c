// Particles2D: loose particles, emitted from a nozzle.
#include "2d/transform/transform.h"
#include "emitter.h"
#include "random.h"

// Successive particles take successive lanes of the nozzle, so that they do not start inside each other.
static double lane_offset(const Emitter *emitter) {
  int64_t lanes = (int64_t)MAX(emitter->width / (2 * emitter->verlet.radius), 1);
  return emitter->width * (((double)(emitter->emitted % lanes) + 0.5) / (double)lanes - 0.5);
}

NewParticle particles_next(const Scene *scene, const VerletComponent *verlet) {
  const Emitter *emitter = (const Emitter *)verlet;
  Affine to_world = transform_to_world(scene, verlet->base.object);
  double speed = vec2_length(emitter->velocity);
  Vec2 ahead = vec2_normalized(affine_vector(to_world, speed > 0 ? emitter->velocity : (Vec2){0, -1}));
  NewParticle next =
      verlet_new_particle(verlet, vec2_add(to_world.origin, vec2_scale(vec2_left(ahead), lane_offset(emitter))));
  Random random = random_seeded((uint64_t)emitter->emitted);
  next.particle.velocity = vec2_scale(rotated(ahead, emitter->spread * (random_fraction(&random) - 0.5)), speed);
  if (!isnan(emitter->lifetime)) next.traits.lifetime = emitter->lifetime;
  return next;
}

int particles_emit(Scene *scene, VerletComponent *verlet, NewParticle emitted) {
  Emitter *emitter = (Emitter *)verlet;
  if (verlet->traits.count >= emitter->max_particles || !verlet_has_room(scene, verlet)) return -1;
  emitter->emitted++;
  return verlet_add_particle(scene, verlet, emitted);
}

// Each particle is advanced by the time since it was due, so that the stream is evenly spaced.
void emitter_emit_at_rate(Scene *scene, VerletComponent *verlet, double dt) {
  Emitter *emitter = (Emitter *)verlet;
  emitter->accumulated += emitter->rate * dt;
  while (emitter->accumulated >= 1) {
    emitter->accumulated--;
    NewParticle next = particles_next(scene, verlet);
    Vec2 lead = vec2_scale(next.particle.velocity, emitter->accumulated / emitter->rate);
    next.particle.position = vec2_add(next.particle.position, lead);
    if (particles_emit(scene, verlet, next) < 0) emitter->accumulated = 0;
  }
}

static bool lets_go(const VerletComponent *verlet) {
  (void)verlet;
  return true;
}

static const Property properties[] = {
    ENABLED_PROPERTY,
    EMITTER_PROPERTIES,
    {"particleMass", PROPERTY_NUMBER, .initial = {.number = 0.01}, .min = PHYSICS_MIN_MASS, .max = PHYSICS_MAX_MASS,
     EMITTER_FIELD(verlet.mass)},
    {"radius", PROPERTY_NUMBER, .initial = {.number = 0.05}, VERLET_SIZED, EMITTER_FIELD(verlet.radius)},
    {"color", PROPERTY_COLOR, .initial = {.color = {0.29F, 0.76F, 0.85F, 1}}, EMITTER_FIELD(verlet.color)},
    VERLET_PROPERTIES(true),
};

static const VerletHooks hooks = {VERLET_HOOKS(Emitter, verlet_check), .before_step = emitter_emit_at_rate,
                                  .lets_go = lets_go, .draw = verlet_draw_wireframe};

const ComponentType particles_type = {
    .name = "Particles2D", .base_type = &verlet_body_type, .properties = TABLE_OF(properties), .hooks = &hooks.base};
