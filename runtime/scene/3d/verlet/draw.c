// Drawing 3D Verlet components. Earlier positions are not stored, so a particle is interpolated along its velocity.
#include "3d/presenter/point_drawing.h"
#include "verlet/cloth.h"
#include "verlet3.h"

// A link that is not solid is drawn this share as thick as its particles.
#define THIN_LINK 0.3

static MovingPoints points_of(const Particle3 *first, int count) {
  return (MovingPoints){&first->position, &first->velocity, sizeof *first, count};
}

void verlet3_draw_wireframe(const Scene *scene, Presenter3 *presenter, DrawList *list, const Component *component) {
  const VerletComponent *verlet = (const VerletComponent *)component;
  VerletContents parts = verlet_contents(scene, verlet);
  for (const ParticleLink *link = parts.links; link && link < parts.links + parts.link_count; link++) {
    const Particle3 ends[2] = {parts.particles3[link->a], parts.particles3[link->b]};
    draw3_tube(scene, presenter, list, points_of(ends, 2),
               MIN(ends[0].radius, ends[1].radius) * (verlet->solid_links ? 1 : THIN_LINK),
               verlet_attributes(verlet, link->a)->color);
  }
  for (int i = 0; i < parts.particle_count; i++)
    draw3_spheres(scene, presenter, list, points_of(&parts.particles3[i], 1), parts.particles3[i].radius,
                  verlet_attributes(verlet, i)->color);
}

void verlet3_draw_cloth(const Scene *scene, Presenter3 *presenter, DrawList *list, const Component *component) {
  (void)presenter;
  const Cloth *cloth = (const Cloth *)component;
  VerletContents parts = verlet_contents(scene, &cloth->verlet);
  IntArray cells = cloth_whole_cells(scene, cloth), corners = {0};
  array_each (cell, cells) {
    int top = *cell, bottom = top + (int)cloth->columns;
    const int triangles[6] = {top, bottom, top + 1, top + 1, bottom, bottom + 1};
    for (int i = 0; i < 6; i++) array_push(HEAP, corners, triangles[i]);
  }
  if (corners.count > 0)
    draw3_surface(scene, list,
                  &(MovingSurface){points_of(parts.particles3, parts.particle_count), .corners = corners.items,
                                   corners.count, .color = cloth->verlet.color});
  array_free(HEAP, cells);
  array_free(HEAP, corners);
}
