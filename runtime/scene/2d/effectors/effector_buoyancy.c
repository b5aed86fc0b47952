// BuoyancyEffector2D: the weight of the fluid that a body displaces, upwards through the middle of that fluid.
#include "effector.h"

// The smallest distance over which the buoyancy's stiffness is measured, as a fraction of the submerged part's size.
#define MIN_PROBE_DISTANCE 1e-3

typedef struct BuoyancyEffector {
  Effector base;
  double density;
  Vec2 flow;
} BuoyancyEffector;

// The change in submerged area for each metre that the body rises or falls, measured over the coming step.
static double waterline_width(const AffectedBody *affected, double area, Vec2 up) {
  double rise = vec2_dot(affected->velocity, up) * affected->dt, least = MIN_PROBE_DISTANCE * sqrt(area);
  if (fabs(rise) < least) rise = least;
  return fabs((physics_zone_immersion(affected->zone, affected->body, vec2_scale(up, rise)).area - area) / rise);
}

// Buoyancy acts as a spring whose force is held constant for a whole step, which adds energy. Damping of ω² dt / 2
// removes exactly that energy. A spring that is too stiff for the step gets up to four times as much, so that it does
// not overshoot.
static double stabilizing_drag(double frequency_squared, double dt) {
  return frequency_squared * dt * (1 + MIN(frequency_squared * dt * dt, 3)) / 2;
}

// The result is for a particle that is wholly under the surface, and the caller scales it by the share that is.
static Influence float_particle(const BuoyancyEffector *fluid, const AffectedBody *affected) {
  Vec2 lift = vec2_scale(physics_world_settings(affected->world).gravity, -affected->particle.gravity_scale);
  double mass_ratio = fluid->density / affected->particle.density, drag = fluid->base.drag * mass_ratio;
  double share = affected->particle.share, stiffness = vec2_length(lift) * mass_ratio / (2 * affected->particle.radius);
  double stabilizing = share < 1 ? stabilizing_drag(stiffness, affected->dt) / share : 0;
  Vec2 across = vec2_left(vec2_normalized(lift)), drift = vec2_scale(across, vec2_dot(affected->velocity, across));
  Vec2 pull = vec2_add(vec2_scale(fluid->flow, drag), vec2_scale(drift, stabilizing));
  return (Influence){.acceleration = vec2_add(vec2_scale(lift, mass_ratio), pull), .drag = drag + stabilizing};
}

static Influence float_body(const Effector *effector, const AffectedBody *affected) {
  const BuoyancyEffector *fluid = (const BuoyancyEffector *)effector;
  if (id_is_none(affected->body)) return float_particle(fluid, affected);
  Immersion submerged = physics_zone_immersion(affected->zone, affected->body, (Vec2){0, 0});
  if (submerged.area == 0) return (Influence){0};
  double gravity_scale = physics_body_settings(affected->world, affected->body).gravity_scale;
  Vec2 lift = vec2_scale(physics_world_settings(affected->world).gravity, -gravity_scale), up = vec2_normalized(lift);

  // The displaced fluid's mass and inertia, as fractions of the body's.
  double per_inertia = affected->mass.inertia > 0 ? fluid->density / affected->mass.inertia : 0;
  double mass_ratio = fluid->density * submerged.area / affected->mass.mass,
         inertia_ratio = per_inertia * submerged.second_moment;

  double stiffness = vec2_length(lift) * waterline_width(affected, submerged.area, up) / submerged.area;
  double drag = effector->drag * mass_ratio, stabilizing = stabilizing_drag(stiffness * mass_ratio, affected->dt);
  // The stabilizing drag pulls towards the body's own velocity along the surface, so that it damps only the bobbing.
  Vec2 drift = vec2_sub(affected->velocity, vec2_scale(up, vec2_dot(affected->velocity, up)));
  Vec2 pull = vec2_add(vec2_scale(fluid->flow, drag), vec2_scale(drift, stabilizing));
  return (Influence){
      .acceleration = vec2_add(vec2_scale(lift, mass_ratio), pull),
      .angular_acceleration = vec2_cross(submerged.centroid, lift) * submerged.area * per_inertia,
      .drag = drag + stabilizing,
      .angular_drag =
          effector->angular_drag * inertia_ratio + stabilizing_drag(stiffness * inertia_ratio, affected->dt),
  };
}

static const Property properties[] = {
    EFFECTOR_PROPERTIES(2),
    {"density", PROPERTY_NUMBER, .initial = {.number = 2}, .min = 0, .max = PHYSICS_MAX_MASS,
     EFFECTOR_FIELD(BuoyancyEffector, density)},
    EFFECTOR_FLOW_PROPERTY(BuoyancyEffector),
};

const ComponentType buoyancy_effector_type = {
    .name = "BuoyancyEffector2D",
    .base_type = &effector_base_type,
    .properties = TABLE_OF(properties),
    .hooks = EFFECTOR_HOOKS(BuoyancyEffector, float_body),
};
