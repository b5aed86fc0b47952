// SoftBody2D: a ring of particles that keeps its area. Springs to the next particle are its skin, and springs to the
// one after resist creases.
#include "verlet2.h"

#define SKIN_SHADE 0.75F
enum { MIN_SEGMENTS = 5, MAX_SEGMENTS = 1000, MAX_PRESSURE = 100 };

typedef struct SoftBody {
  VerletComponent verlet;
  Vec2 size;
  double segments, pressure;
  double built_area;
} SoftBody;

static void apply_pressure(Scene *scene, void *owner) {
  SoftBody *body = owner;
  body->verlet.area = body->built_area * body->pressure;
  verlet_configure(scene, owner);
}

static Value get_area(Scene *scene, void *owner) {
  const VerletComponent *verlet = owner;
  const Particle *ring = verlet_parts(scene, verlet).particles;
  double area = 0;
  for (int i = 2; i < verlet->ring; i++) {
    Vec2 hub = ring[0].position;
    area += vec2_cross(vec2_sub(ring[i - 1].position, hub), vec2_sub(ring[i].position, hub)) / 2;
  }
  return (Value){.number = area};
}

static void build(Scene *scene, VerletComponent *verlet) {
  SoftBody *body = (SoftBody *)verlet;
  int count = (int)body->segments;
  double turn = copysign(
      2 * PI, affine_determinant(transform_of(verlet->base.object)->relative->scale)); // anticlockwise even if mirrored
  for (int i = 0; i < count; i++) {
    Vec2 spoke = vec2_from_angle(turn * i / count);
    verlet_place(scene, verlet, (Vec3){spoke.x * body->size.x / 2, spoke.y * body->size.y / 2, 0});
  }
  for (int stride = 1; stride <= 2; stride++) {
    for (int i = 0; i < count; i++) verlet_join(scene, verlet, i, (i + stride) % count, PARTICLE_SPRING);
  }
  verlet->ring = count;
  body->built_area = get_area(scene, verlet).number;
  apply_pressure(scene, body);
}

static bool is_skin(const VerletComponent *verlet, const ParticleLink *link) {
  return link->a < verlet->ring && link->b == (link->a + 1) % verlet->ring;
}

static void burst_if_torn(Scene *scene, VerletComponent *verlet, double dt) {
  (void)dt;
  VerletParts parts = verlet_parts(scene, verlet);
  int skin = 0;
  for (int i = 0; i < parts.link_count; i++) skin += is_skin(verlet, &parts.links[i]);
  if (skin >= verlet->ring) return;
  verlet->ring = 0;
  verlet_configure(scene, verlet);
}

static void draw(const Scene *scene, const VerletComponent *verlet, DrawList *list) {
  if (verlet->ring == 0) {
    verlet_draw_wireframe(scene, verlet, list);
    return;
  }
  VerletParts parts = verlet_parts(scene, verlet);
  Vec2 outline[MAX_SEGMENTS];
  for (int i = 0; i < verlet->ring; i++) outline[i] = parts.particles[i].position;
  verlet_begin_body_frame(scene, parts, list);
  draw_list_polygon(list, outline, verlet->ring, (DrawStyle){.color = verlet->color});
  draw_list_polygon(list, outline, verlet->ring,
                    (DrawStyle){verlet_dimmed(verlet->color, SKIN_SHADE), 2 * (float)verlet->radius, .outline = true});
}

#define FIELD(name, applier) .field = offsetof(SoftBody, name), .apply = (applier)

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"size", PROPERTY_VECTOR, .initial = {.vector = {1, 1}}, VERLET_SIZED, FIELD(size, verlet_rebuild)},
    {"segments", PROPERTY_INTEGER, .initial = {.number = 24}, .min = MIN_SEGMENTS, .max = MAX_SEGMENTS,
     FIELD(segments, verlet_rebuild)},
    {"pressure", PROPERTY_NUMBER, .initial = {.number = 1}, .min = 1.0 / MAX_PRESSURE, .max = MAX_PRESSURE,
     FIELD(pressure, apply_pressure)},
    {"area", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_area},
    VERLET_STIFFNESS(.number = 300),
    VERLET_BUILT_PROPERTIES(PROPERTY_POINTS, true, "mass", 0.47F, 0.81F, 0.5F),
    VERLET_PROPERTIES(PROPERTY_VECTOR, false),
    VERLET_ORDER,
};

static const VerletHooks hooks = {VERLET_HOOKS(SoftBody, verlet_check), .mass_is_total = true, .build = build,
                                  .before_step = burst_if_torn, .draw = draw};

const ComponentType soft_body_type = {
    .name = "SoftBody2D", .base_type = &verlet_body_type, .properties = TABLE_OF(properties), .hooks = &hooks.base};
