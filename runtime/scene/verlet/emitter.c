#include "emitter.h"

double emitter_lane_offset(const Emitter *emitter, int way) {
  int64_t lanes = (int64_t)MAX(emitter->width / (2 * emitter->verlet.radius), 1);
  return emitter->width *
         (((double)((way ? emitter->emitted / lanes : emitter->emitted) % lanes) + 0.5) / (double)lanes - 0.5);
}

NewParticle particles_next(const Scene *scene, const VerletComponent *verlet) {
  const Emitter *emitter = (const Emitter *)verlet;
  Vec3 position, velocity;
  verlet_space(verlet)->aim(scene, verlet, &position, &velocity);
  NewParticle next = verlet_new_particle(verlet, position);
  next.particle.velocity = velocity;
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
    Vec3 lead = vec3_scale(next.particle.velocity, emitter->accumulated / emitter->rate);
    next.particle.position = vec3_add(next.particle.position, lead);
    if (particles_emit(scene, verlet, next) < 0) emitter->accumulated = 0;
  }
}

bool emitter_always_lets_go(const VerletComponent *verlet) {
  (void)verlet;
  return true;
}
