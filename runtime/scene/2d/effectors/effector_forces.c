// AreaEffector2D and PointEffector2D, which push a whole body at its centre of mass.
#include "effector.h"

enum { MODE_FORCE, MODE_ACCELERATION };
enum { SPACE_WORLD, SPACE_LOCAL };
enum { FALLOFF_NONE, FALLOFF_INVERSE, FALLOFF_INVERSE_SQUARE };

static const char *const modes[] = {"force", "acceleration", NULL};
static const char *const spaces[] = {"world", "local", NULL};
static const char *const falloffs[] = {"none", "inverse", "inverseSquare", NULL};

typedef struct AreaEffector {
  Effector base;
  Vec2 force, flow;
  int mode, space;
} AreaEffector;

typedef struct PointEffector {
  Effector base;
  double force, min_distance;
  int mode, falloff;
} PointEffector;

static Influence push(const Effector *effector, const AffectedBody *affected, Vec2 force, int mode) {
  return (Influence){.acceleration = mode == MODE_FORCE ? vec2_scale(force, 1 / affected->mass.mass) : force,
                     .drag = effector->drag,
                     .angular_drag = effector->angular_drag};
}

static Influence area_influence(const Effector *effector, const AffectedBody *affected) {
  const AreaEffector *area = (const AreaEffector *)effector;
  Influence influence = push(effector, affected, area->force, area->mode);
  influence.acceleration = vec2_add(influence.acceleration, vec2_scale(area->flow, effector->drag));
  if (area->space == SPACE_LOCAL)
    influence.acceleration = vec2_rotated(influence.acceleration, affected->source.rotation);
  return influence;
}

static Influence point_influence(const Effector *effector, const AffectedBody *affected) {
  const PointEffector *point = (const PointEffector *)effector;
  // Measured from where the body will be half way through the step, or an orbit would spiral outwards.
  Vec2 midway = vec2_add(affected->mass.world_center, vec2_scale(affected->velocity, affected->dt / 2));
  Vec2 away = vec2_sub(midway, affected->source.position);
  double distance = MAX(vec2_length(away), point->min_distance);
  double strength = point->force;
  if (point->falloff != FALLOFF_NONE) strength /= point->falloff == FALLOFF_INVERSE ? distance : distance * distance;
  return push(effector, affected, vec2_scale(away, strength / distance), point->mode);
}

#define FORCE_RANGE .min = -PHYSICS_MAX_FORCE, .max = PHYSICS_MAX_FORCE

static const Property area_properties[] = {
    EFFECTOR_PROPERTIES(0),
    {"force", PROPERTY_VECTOR, PROPERTY_HANDED, .initial = {.vector = {0, 0}}, FORCE_RANGE,
     EFFECTOR_FIELD(AreaEffector, force)},
    {"mode", PROPERTY_CHOICE, .initial = {.choice = MODE_FORCE}, .choices = modes, EFFECTOR_FIELD(AreaEffector, mode)},
    EFFECTOR_FLOW_PROPERTY(AreaEffector),
    {"space", PROPERTY_CHOICE, .initial = {.choice = SPACE_WORLD}, .choices = spaces,
     EFFECTOR_FIELD(AreaEffector, space)},
};

static const Property point_properties[] = {
    EFFECTOR_PROPERTIES(0),
    {"force", PROPERTY_NUMBER, .initial = {.number = 0}, FORCE_RANGE, EFFECTOR_FIELD(PointEffector, force)},
    {"mode", PROPERTY_CHOICE, .initial = {.choice = MODE_FORCE}, .choices = modes, EFFECTOR_FIELD(PointEffector, mode)},
    {"falloff", PROPERTY_CHOICE, .initial = {.choice = FALLOFF_NONE}, .choices = falloffs,
     EFFECTOR_FIELD(PointEffector, falloff)},
    {"minDistance", PROPERTY_NUMBER, .initial = {.number = 0.25}, .min = PHYSICS_MIN_SIZE, .max = PHYSICS_MAX_SIZE,
     EFFECTOR_FIELD(PointEffector, min_distance)},
};

const ComponentType area_effector_type = {
    .name = "AreaEffector2D",
    .base_type = &effector_base_type,
    .properties = TABLE_OF(area_properties),
    .hooks = EFFECTOR_HOOKS(AreaEffector, area_influence),
};

const ComponentType point_effector_type = {
    .name = "PointEffector2D",
    .base_type = &effector_base_type,
    .properties = TABLE_OF(point_properties),
    .hooks = EFFECTOR_HOOKS(PointEffector, point_influence),
};
