// Particles are too coarse to seep under a body that lies flat on the bottom, so a crate in a tank that is being filled
// would never float. A body that is lighter than the liquid on both sides of it gets the pressure that is missing from
// its underside, until it has risen enough for particles to get there.
#include "2d/stepper/stepper.h"
#include "2d/verlet/fluid_solver.h"

// Metres per second of rising at which the push has faded away.
#define RISING_SPEED 0.5
// The pressure beside a wall is known only roughly, and a body must not stay down for that reason.
#define PRESSURE_MARGIN 1.3

void fluid_note_crevice(PhysicsStepper *stepper, const WallContact *side, const WallContact *floor) {
  Vec2 down = vec2_normalized(stepper->world->settings.gravity);
  if (side->proxy == floor->proxy || stepper->verlet->proxies.items[side->proxy].inverse_mass == 0 ||
      vec2_dot(floor->normal, down) > -0.5)
    return;
  double facing = vec2_cross(floor->normal, side->normal);
  if (fabs(facing) < 0.3) return;
  Crevice *crevice = &stepper->fluids->responses.items[side->proxy].crevices[facing > 0];
  const Liquid *liquid = side->liquid;
  crevice->count++;
  crevice->pressure += liquid->stresses.items[side->place][2] * liquid->sound_speed * liquid->sound_speed *
                       liquid->least_mass / (liquid->spacing * liquid->spacing);
  crevice->side = side;
  crevice->floor = floor;
}

static double body_area(const PhysicsWorld *world, int body) {
  double area = 0;
  EACH_BODY_SHAPE(world, body, shape) {
    const Hull *hull = &world->shapes.items[shape].hull;
    if (world->shapes.items[shape].is_trigger) continue;
    area += PI * hull->radius * hull->radius;
    for (int i = 0; i < hull->count; i++) {
      const Corner *from = &hull->corners[i], *to = &hull->corners[(i + 1) % hull->count];
      Vec2 a = {from->x, from->y}, b = {to->x, to->y};
      area += vec2_cross(a, b) / 2 + vec2_distance(a, b) * hull->radius;
    }
  }
  return area;
}

static void add_impulse(WallResponse *response, Vec2 arm, Vec2 impulse) {
  response->impulse[0] += impulse.x;
  response->impulse[1] += impulse.y;
  response->impulse[2] += vec2_cross(arm, impulse);
}

void fluid_seep_under(PhysicsStepper *stepper, int index) {
  const ParticleSolver *solver = stepper->verlet;
  WallResponse *response = &stepper->fluids->responses.items[index];
  const Crevice *right = &response->crevices[0], *left = &response->crevices[1];
  if (right->count == 0 || left->count == 0) return;
  const BodyProxy *proxy = &solver->proxies.items[index], *floor = &solver->proxies.items[left->floor->proxy];
  Vec2 up = left->floor->normal, arm = vec2_lerp(left->side->arm, right->side->arm, 0.5);
  double width = vec2_cross(up, vec2_sub(left->side->arm, right->side->arm)), spacing = left->side->liquid->spacing;
  double liquid_mass = 1 / solver->particles.items[left->side->particle].inverse_mass;
  if (width <= 0 || body_area(stepper->world, proxy->body) * liquid_mass * proxy->inverse_mass <= spacing * spacing)
    return;
  double rising = vec2_dot(vec2_sub(left->floor->velocity, left->side->velocity), up);
  double pressure = (left->pressure / left->count + right->pressure / right->count) / 2;
  double h = solver->h[RATE_COARSE],
         lift = PRESSURE_MARGIN * pressure * width * CLAMP(1 - rising / RISING_SPEED, 0, 1) * h;
  // Under a sudden high pressure, one substep could throw a light body far faster than that.
  double speed = RISING_SPEED - rising + vec2_length(stepper->world->settings.gravity) * h;
  double most = speed / proxy_inverse_mass_along(proxy, arm, up) -
                vec2_dot((Vec2){response->impulse[0], response->impulse[1]}, up);
  Vec2 impulse = vec2_scale(up, CLAMP(most, 0, lift));
  add_impulse(response, arm, impulse);
  add_impulse(&stepper->fluids->responses.items[left->floor->proxy],
              vec2_add(arm, vec2_sub(proxy->now.center, floor->now.center)), vec2_scale(impulse, -1));
}
