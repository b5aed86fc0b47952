// Drawing Verlet components. Earlier positions are not stored, so a particle is interpolated along its velocity.
#include "verlet2.h"

static void begin_interpolated_frame(const Scene *scene, Vec2 velocity, DrawList *list) {
  double rate = scene->clock.stepped_at_rate;
  draw_list_begin_object(list, NO_OBJECT);
  if (rate > 0) array_last(list->frames).previous.position = vec2_scale(velocity, -1 / rate);
}

void verlet_begin_body_frame(const Scene *scene, VerletParts parts, DrawList *list) {
  Vec2 sum = {0, 0};
  for (int i = 0; i < parts.particle_count; i++) sum = vec2_add(sum, parts.particles[i].velocity);
  begin_interpolated_frame(scene, vec2_scale(sum, 1.0 / MAX(parts.particle_count, 1)), list);
}

void verlet_draw_link(VerletParts parts, const ParticleLink *link, DrawList *list, Color color, float width) {
  draw_list_line(list, parts.particles[link->a].position, parts.particles[link->b].position,
                 (DrawStyle){.color = color, .size = width});
}

void verlet_draw_wireframe(const Scene *scene, const VerletComponent *verlet, DrawList *list) {
  VerletParts parts = verlet_parts(scene, verlet);
  for (int i = 0; i < parts.link_count; i++) {
    const ParticleLink *link = &parts.links[i];
    const Particle *a = &parts.particles[link->a], *b = &parts.particles[link->b];
    begin_interpolated_frame(scene, vec2_lerp(a->velocity, b->velocity, 0.5), list);
    float width = verlet->solid_links ? 2 * MIN(a->radius, b->radius) : 0;
    verlet_draw_link(parts, link, list, verlet_attributes(verlet, link->a)->color, width);
  }
  for (int i = 0; i < parts.particle_count; i++) {
    const Particle *particle = &parts.particles[i];
    begin_interpolated_frame(scene, particle->velocity, list);
    draw_list_circle(list, particle->position, particle->radius,
                     (DrawStyle){.color = verlet_attributes(verlet, i)->color});
  }
}

void verlets_draw(const Scene *scene, Presenter *presenter, DrawList *list) {
  (void)presenter;
  list_each (verlet, verlet_family_state(scene, false)->components, peer) {
    if (!verlet->base.running) continue;
    int first = list->world.count;
    verlet_hooks(verlet)->draw(scene, verlet, list);
    set_order_from(list, first, verlet->order);
  }
}
