// Fluid2D: a liquid, which starts as a filled box or comes from a nozzle.
#include "2d/transform/transform.h"
#include "verlet/emitter.h"
#include "verlet2.h"

#define MAX_VISCOSITY 1e6
#define MAX_DENSITY 1e9

typedef struct Fluid {
  Emitter emitter;
  Vec2 size; // zero for none
  double density, viscosity;
  RendererPaint paint;
} Fluid;

static double spacing_of(const Fluid *fluid) { return 2 * fluid->emitter.verlet.radius; }

static bool has_box(const Fluid *fluid) { return fluid->size.x > 0 && fluid->size.y > 0; }

// Whole rows from the bottom, and then what is left of the volume, in the middle of one more.
typedef struct Filling {
  double columns, count;
} Filling;

static Filling filling_of(const Fluid *fluid, Vec2 size) {
  double spacing = spacing_of(fluid);
  if (!has_box(fluid)) return (Filling){1, 0};
  return (Filling){MAX(round(size.x / spacing), 1), MAX(round(size.x * size.y / (spacing * spacing)), 1)};
}

static const char *check(const Scene *scene, const Component *component) {
  const Fluid *fluid = (const Fluid *)component;
  if (filling_of(fluid, fluid->size).count > PHYSICS_MAX_PARTICLES)
    return "that size holds more than 1,000,000 particles of this radius";
  return verlet_check(scene, component);
}

static void set_mass(Fluid *fluid) {
  fluid->emitter.verlet.mass = MIN(fluid->density * spacing_of(fluid) * spacing_of(fluid), PHYSICS_MAX_MASS);
}

// The object's scale enlarges the box, and not its particles.
static void build(Scene *scene, VerletComponent *verlet) {
  Fluid *fluid = (Fluid *)verlet;
  set_mass(fluid);
  Affine to_world = transform_to_world(scene, verlet->base.object);
  Vec2 scale = {vec2_length(to_world.x_axis), vec2_length(to_world.y_axis)};
  Vec2 size = {fluid->size.x * scale.x, fluid->size.y * scale.y};
  Filling filling = filling_of(fluid, size);
  int count = (int)MIN(filling.count, fluid->emitter.max_particles), columns = (int)MIN(filling.columns, MAX(count, 1));
  Vec2 cell = {size.x / filling.columns, size.y * filling.columns / MAX(filling.count, filling.columns)};
  for (int i = 0; i < count && verlet_has_room(scene, verlet); i++) {
    int row = i / columns, in_row = MIN(columns, count - row * columns);
    Vec2 point = {(i % columns - (in_row - 1) / 2.0) * cell.x, MIN((row + 0.5) * cell.y, size.y) - size.y / 2};
    verlet_place(scene, verlet, (Vec3){point.x / scale.x, point.y / scale.y, 0});
  }
}

static bool lets_go(const VerletComponent *verlet) {
  const Fluid *fluid = (const Fluid *)verlet;
  return !has_box(fluid) || fluid->emitter.emitted > 0;
}

static void configure(const VerletComponent *verlet, VerletSettings *settings) {
  settings->fluid_spacing = spacing_of((const Fluid *)verlet);
  settings->viscosity = ((const Fluid *)verlet)->viscosity;
}

static void apply_density(Scene *scene, void *owner) {
  set_mass(owner);
  verlet_apply_mass(scene, owner);
}

// A box is filled again, since it holds another number of particles.
static void apply_radius(Scene *scene, void *owner) {
  if (has_box(owner)) verlet_rebuild(scene, owner);
  verlet_apply_radius(scene, owner);
  apply_density(scene, owner);
  verlet_configure(scene, owner);
}

static void draw(const Scene *scene, const VerletComponent *verlet, DrawList *list) {
  const Fluid *fluid = (const Fluid *)verlet;
  VerletParts parts = verlet_parts(scene, verlet);
  double rate = scene->clock.stepped_at_rate;
  draw_list_begin_object(list, NO_OBJECT);
  DrawLiquid liquid = {.count = parts.particle_count,
                       .spacing = spacing_of(fluid),
                       .step = rate > 0 ? 1 / rate : 0,
                       .order = (int)verlet->order};
  LiquidDrop *drops = draw_list_liquid(list, liquid, paint_style(list, &fluid->paint, verlet->color));
  for (int i = 0; i < parts.particle_count; i++) {
    const Particle *particle = &parts.particles[i];
    drops[i] = (LiquidDrop){particle->position, (float)particle->velocity.x, (float)particle->velocity.y,
                            verlet_attributes(verlet, i)->color};
  }
}

#define FIELD(name, applier) .field = offsetof(Fluid, name), .apply = (applier)

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"size", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, .min = 0, .max = PHYSICS_MAX_SIZE,
     FIELD(size, verlet_rebuild)},
    {"radius", PROPERTY_NUMBER, .initial = {.number = 0.05}, VERLET_SIZED, VERLET_FIELD(radius, apply_radius)},
    {"density", PROPERTY_NUMBER, .initial = {.number = 1}, .min = 1e-6, .max = MAX_DENSITY,
     FIELD(density, apply_density)},
    {"viscosity", PROPERTY_NUMBER, .initial = {.number = 0.1}, .min = 0, .max = MAX_VISCOSITY,
     FIELD(viscosity, verlet_configure)},
    {"color", PROPERTY_COLOR, .initial = {.color = {0.2F, 0.56F, 0.92F, 0.8F}},
     VERLET_FIELD(color, verlet_apply_color)},
    EMITTER_PROPERTIES(PROPERTY_VECTOR),
    PAINT_STYLE_PROPERTIES(Fluid),
    VERLET_PROPERTIES_WITH(PROPERTY_VECTOR, true, 0, 0),
    VERLET_ORDER,
};

static const VerletHooks hooks = {
    VERLET_HOOKS(Fluid, check),          .build = build, .lets_go = lets_go, .configure = configure,
    .before_step = emitter_emit_at_rate, .draw = draw};

const ComponentType fluid_type = {
    .name = "Fluid2D", .base_type = &verlet_body_type, .properties = TABLE_OF(properties), .hooks = &hooks.base};
