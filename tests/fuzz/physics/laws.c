// Plays a random scene, and checks after each tick what must hold in any.
#include <stdarg.h>

#include "random_scene.h"

// The share of its first energy by which a scene's may rise above the lowest that it has had.
#define MAX_ENERGY_GAIN 0.03
// Of the sum of the sizes of the bodies' momenta. Velocities are rounded to floats in every tick.
#define MAX_MOMENTUM_CHANGE 1e-5
// A liquid's forces are summed in floats.
#define MAX_CHANGE_IN_LIQUID 1e-3
// Liquid reaches a body once its step is done, so the lever of its push is known only to within that step's travel.
#define MAX_ANGULAR_CHANGE_IN_LIQUID 0.01
// A joint may open by this share of the scene's size but never by more metres than this, and turn this many radians.
#define MAX_GAP_SHARE 0.05
#define MAX_GAP 0.1
#define MAX_ANGLE_ERROR 0.1

typedef struct Momentum {
  Vec2 linear;
  double angular; // about the centre of mass
  double linear_size, angular_size;
} Momentum;

typedef struct Trial {
  const RandomScene *scene;
  PhysicsWorld *world;
  BodyId ids[MAX_BODIES];
  JointId joints[MAX_BODIES];
  VerletId liquid;
  double stiffness[MAX_BODIES]; // of each body's own joint, if that is a spring or has a servo
  double first_energy, lowest_energy;
  Momentum first_momentum;
  int tick;
  char *fault;
  size_t fault_size;
} Trial;

#define EACH_BODY(trial, i)                                                                                            \
  for (int i = 0; (i) < (trial)->scene->body_count; (i)++)                                                             \
    if (!(trial)->scene->bodies[i].is_removed)
#define EACH_DYNAMIC_BODY(trial, i) EACH_BODY(trial, i) if ((trial)->scene->bodies[i].settings.type == BODY_DYNAMIC)

#define EACH_PARTICLE(trial, particle)                                                                                 \
  for (const Particle *particle = physics_verlet_parts((trial)->world, (trial)->liquid).particles,                     \
                      *end_ = (particle) ? (particle) + particle_count(trial) : NULL;                                  \
       (particle) != end_; (particle)++)

static int particle_count(const Trial *trial) { return trial->scene->liquid.columns * trial->scene->liquid.rows; }

__attribute__((format(printf, 2, 3))) static bool fail(Trial *trial, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(trial->fault, trial->fault_size, format, arguments);
  va_end(arguments);
  snprintf(trial->fault + length, trial->fault_size - (size_t)length, ", at tick %d", trial->tick);
  return false;
}

static void add_room(PhysicsWorld *world, const RandomScene *scene) {
  BodySettings settings = physics_body_defaults();
  settings.type = BODY_STATIC;
  BodyId room = physics_body_create(world, &settings, (Pose){0});
  ColliderSettings material = physics_collider_defaults();
  double half = scene->room, thickness = scene->walls;
  const Vec2 corners[] = {{-half, -half}, {half, -half}, {half, half}, {-half, half}};
  if (thickness == 0) {
    Outline loop = {.kind = OUTLINE_EDGE, .points = corners, .point_count = 4, .loop = true};
    physics_collider_create(world, room, &material, &loop, AFFINE_IDENTITY, 1);
  }
  for (int side = 0; thickness > 0 && side < 4; side++) {
    Outline wall = {.kind = OUTLINE_BOX, .size = {thickness, 2 * (half + thickness)}};
    Vec2 place = vec2_scale(vec2_from_angle(side * PI / 2), half + thickness / 2);
    physics_collider_create(world, room, &material, &wall, affine_make(place, side * PI / 2, (Vec2){1, 1}), 1);
  }
}

typedef struct JointState {
  Vec2 anchors[2], gap, axis;
  double angle;
} JointState;

static JointState joint_state(const Trial *trial, int index) {
  const BodySpec *body = &trial->scene->bodies[index];
  Pose own = physics_body_pose(trial->world, trial->ids[index]);
  Pose other = body->connected < 0 ? (Pose){0} : physics_body_pose(trial->world, trial->ids[body->connected]);
  JointState state = {{vec2_add(other.position, vec2_rotated(body->joint.connected_anchor, other.rotation)),
                       vec2_add(own.position, vec2_rotated(body->joint.anchor, own.rotation))},
                      .axis = vec2_rotated(body->joint.axis, other.rotation),
                      .angle = own.rotation - other.rotation - body->joint.reference_angle};
  state.gap = vec2_sub(state.anchors[1], state.anchors[0]);
  return state;
}

// A spring's frequency holds for the mass that it feels when it is made.
static double spring_stiffness(const Trial *trial, int index) {
  const BodySpec *body = &trial->scene->bodies[index];
  JointState state = joint_state(trial, index);
  Vec2 direction = body->joint_kind == JOINT_WHEEL ? state.axis : vec2_normalized(state.gap);
  double inverse_mass = 0, angular_frequency = 2 * PI * body->joint.frequency;
  for (int side = body->connected < 0; side < 2; side++) {
    BodyMass mass = physics_body_mass(trial->world, trial->ids[side ? index : body->connected]);
    double lever = vec2_cross(vec2_sub(state.anchors[1], mass.world_center), direction);
    inverse_mass += 1 / mass.mass + lever * lever / mass.inertia;
  }
  return angular_frequency * angular_frequency / inverse_mass;
}

// When the two bodies of a free hinge turn about it at a and b, they have this much kinetic energy, twice over.
static double hinge_energy(const BodyMass masses[2], Vec2 pin, double a, double b) {
  Vec2 parting = vec2_sub(vec2_scale(vec2_sub(masses[1].world_center, pin), b),
                          vec2_scale(vec2_sub(masses[0].world_center, pin), a));
  return masses[0].inertia * a * a + masses[1].inertia * b * b +
         vec2_dot(parting, parting) / (1 / masses[0].mass + 1 / masses[1].mass);
}

// A servo's frequency holds for the least energy with which its joint can move at a speed of one.
static double servo_stiffness(const Trial *trial, int index) {
  const BodySpec *body = &trial->scene->bodies[index];
  BodyMass masses[2] = {{.mass = INFINITY}, physics_body_mass(trial->world, trial->ids[index])};
  if (body->connected >= 0) masses[0] = physics_body_mass(trial->world, trial->ids[body->connected]);
  Vec2 pin = joint_state(trial, index).anchors[1];
  double mass = body->joint_kind == JOINT_SLIDER ? 1 / (1 / masses[0].mass + 1 / masses[1].mass)
                                                 : hinge_energy(masses, pin, 0, 1);
  if (body->joint_kind == JOINT_HINGE && body->connected >= 0) {
    double before = hinge_energy(masses, pin, -1, 0), after = hinge_energy(masses, pin, 1, 2);
    mass -= (after - before) * (after - before) / (8 * (after + before - 2 * mass));
  }
  return mass * 4 * PI * PI * body->joint.frequency * body->joint.frequency;
}

// A hinge's or wheel's angle, or a slider's travel.
static double coordinate(const Trial *trial, int index) {
  JointState state = joint_state(trial, index);
  return trial->scene->bodies[index].joint_kind == JOINT_SLIDER ? vec2_dot(state.gap, state.axis) : state.angle;
}

static void add_coupling(Trial *trial, int index) {
  const BodySpec *body = &trial->scene->bodies[index];
  JointSettings settings = body->coupling;
  settings.geared = trial->joints[index];
  settings.connected_geared = trial->joints[body->coupled];
  physics_joint_create(trial->world, body->coupling_kind, trial->ids[index], trial->ids[body->coupled], &settings, 1);
}

static void add_liquid(Trial *trial) {
  const LiquidSpec *liquid = &trial->scene->liquid;
  VerletSettings settings = {
      .gravity_scale = 1, .self_collision = true, .fluid_spacing = liquid->spacing, .viscosity = liquid->viscosity};
  trial->liquid = physics_verlet_create(trial->world, &settings);
  for (int i = 0; i < particle_count(trial); i++) {
    int row = i / liquid->columns;
    Vec2 place = {i % liquid->columns - (liquid->columns - 1) / 2.0, row - (liquid->rows - 1) / 2.0};
    physics_verlet_add_particle(trial->world, trial->liquid,
                                (Particle){vec2_add(liquid->center, vec2_scale(place, liquid->spacing)),
                                           liquid->velocity, .radius = (float)(liquid->spacing / 2),
                                           .mass = (float)(liquid->density * liquid->spacing * liquid->spacing)});
  }
}

static void build(Trial *trial) {
  const RandomScene *scene = trial->scene;
  add_liquid(trial);
  if (scene->kind != SCENE_FLOATING) add_room(trial->world, scene);
  EACH_BODY(trial, i) {
    const BodySpec *body = &scene->bodies[i];
    BodyId id = trial->ids[i] = physics_body_create(trial->world, &body->settings, body->pose);
    for (const ColliderSpec *collider = body->colliders; collider < body->colliders + body->collider_count;
         collider++) {
      ColliderSettings material = physics_collider_defaults();
      material.friction = collider->friction;
      material.restitution = collider->restitution;
      material.rolling_resistance = collider->rolling_resistance;
      Outline outline = collider->outline;
      outline.points = collider->points;
      ColliderId added = physics_collider_create(trial->world, id, &material, &outline,
                                                 affine_make(collider->offset, collider->rotation, (Vec2){1, 1}), 1);
      if (scene->has_rule) physics_collider_set_reports(trial->world, added, REPORT_PRE_SOLVE);
    }
    physics_body_set_velocity(trial->world, id, body->velocity);
    physics_body_set_angular_velocity(trial->world, id, body->angular_velocity);
    if (!spec_has_joint(scene, i)) continue;
    trial->joints[i] =
        physics_joint_create(trial->world, body->joint_kind, id,
                             body->connected < 0 ? (BodyId){0} : trial->ids[body->connected], &body->joint, 1);
    if (body->joint_kind == JOINT_SPRING || body->joint_kind == JOINT_WHEEL)
      trial->stiffness[i] = spring_stiffness(trial, i);
    if (body->joint.has_servo) trial->stiffness[i] = servo_stiffness(trial, i);
  }
  EACH_BODY(trial, i) if (spec_has_coupling(scene, i)) add_coupling(trial, i);
}

// Heights count from the floor. A floating scene is seen from a frame that falls with it.
static double energy(const Trial *trial) {
  const RandomScene *scene = trial->scene;
  bool floats = scene->kind == SCENE_FLOATING;
  Vec2 frame = {0, floats ? -scene->gravity * trial->tick / scene->tick_rate : 0};
  double sum = 0;
  EACH_PARTICLE(trial, particle) {
    Vec2 velocity = vec2_sub(particle->velocity, frame);
    sum += particle->mass *
           (vec2_dot(velocity, velocity) / 2 + (floats ? 0 : scene->gravity * (particle->position.y + scene->room)));
  }
  EACH_DYNAMIC_BODY(trial, i) {
    BodyMass mass = physics_body_mass(trial->world, trial->ids[i]);
    Vec2 velocity = vec2_sub(physics_body_velocity(trial->world, trial->ids[i]), frame);
    double angular_velocity = physics_body_angular_velocity(trial->world, trial->ids[i]);
    sum += (mass.mass * vec2_dot(velocity, velocity) + mass.inertia * angular_velocity * angular_velocity) / 2;
    if (!floats) sum += mass.mass * scene->gravity * (mass.world_center.y + scene->room);
    if (trial->stiffness[i] == 0) continue;
    JointState state = joint_state(trial, i);
    double stretch = scene->bodies[i].joint_kind == JOINT_WHEEL
                         ? vec2_dot(state.gap, state.axis)
                         : vec2_length(state.gap) - scene->bodies[i].joint.length;
    if (scene->bodies[i].joint.has_servo) stretch = coordinate(trial, i) - scene->bodies[i].joint.servo_target;
    sum += trial->stiffness[i] * stretch * stretch / 2;
  }
  return sum;
}

// Gravity's part is taken out of the linear momentum.
static void add_momentum(const Trial *trial, Momentum *sum, double mass, Vec2 arm, Vec2 velocity, double spin) {
  Vec2 fall = {0, -trial->scene->gravity * trial->tick / trial->scene->tick_rate};
  Vec2 own = vec2_scale(vec2_sub(velocity, fall), mass);
  double size = mass * (vec2_length(velocity) + vec2_length(fall));
  sum->linear = vec2_add(sum->linear, own);
  sum->angular += vec2_cross(arm, own) + spin;
  sum->linear_size += size;
  sum->angular_size += size * (vec2_length(arm) + trial->scene->size) + fabs(spin);
}

static Momentum momentum(const Trial *trial) {
  Momentum sum = {0};
  Vec2 center = {0, 0};
  double total_mass = 0;
  EACH_DYNAMIC_BODY(trial, i) {
    BodyMass mass = physics_body_mass(trial->world, trial->ids[i]);
    center = vec2_add(center, vec2_scale(mass.world_center, mass.mass));
    total_mass += mass.mass;
  }
  EACH_PARTICLE(trial, particle) {
    center = vec2_add(center, vec2_scale(particle->position, particle->mass));
    total_mass += particle->mass;
  }
  center = vec2_scale(center, 1 / total_mass);
  EACH_DYNAMIC_BODY(trial, i) {
    BodyMass mass = physics_body_mass(trial->world, trial->ids[i]);
    add_momentum(trial, &sum, mass.mass, vec2_sub(mass.world_center, center),
                 physics_body_velocity(trial->world, trial->ids[i]),
                 mass.inertia * physics_body_angular_velocity(trial->world, trial->ids[i]));
  }
  EACH_PARTICLE(trial, particle)
  add_momentum(trial, &sum, particle->mass, vec2_sub(particle->position, center), particle->velocity, 0);
  return sum;
}

static bool check_momentum(Trial *trial) {
  Momentum first = trial->first_momentum, now = momentum(trial);
  double linear = vec2_distance(now.linear, first.linear) / MAX(now.linear_size, first.linear_size);
  double angular = fabs(now.angular - first.angular) / MAX(now.angular_size, first.angular_size);
  if (linear > (particle_count(trial) ? MAX_CHANGE_IN_LIQUID : MAX_MOMENTUM_CHANGE))
    return fail(trial, "momentum: it changed by %.2g", linear);
  if (angular > (particle_count(trial) ? MAX_ANGULAR_CHANGE_IN_LIQUID : MAX_MOMENTUM_CHANGE))
    return fail(trial, "angular momentum: it changed by %.2g", angular);
  return true;
}

static bool check_energy(Trial *trial) {
  double now = energy(trial), gain = (now - trial->lowest_energy) / trial->first_energy;
  // A squeezed liquid holds energy that is not counted here, and gives it back.
  if (particle_count(trial) == 0) trial->lowest_energy = MIN(trial->lowest_energy, now);
  return !(gain > MAX_ENERGY_GAIN) || fail(trial, "energy: it rose by %.1f%%", 100 * gain);
}

static double beyond(double value, const JointSettings *joint) {
  return MAX(joint->lower - value, value - joint->upper);
}

static bool check_joint(Trial *trial, int index) {
  const JointSettings *joint = &trial->scene->bodies[index].joint;
  JointKind kind = trial->scene->bodies[index].joint_kind;
  JointState state = joint_state(trial, index);
  double gap = 0, angle = kind == JOINT_FIXED || kind == JOINT_SLIDER ? fabs(state.angle) : 0;
  if (kind == JOINT_HINGE || kind == JOINT_FIXED) gap = vec2_length(state.gap);
  if (kind == JOINT_HINGE) angle = beyond(state.angle, joint);
  if (kind == JOINT_SLIDER || kind == JOINT_WHEEL)
    gap = MAX(fabs(vec2_cross(state.gap, state.axis)), beyond(vec2_dot(state.gap, state.axis), joint));
  if (kind == JOINT_DISTANCE) gap = vec2_length(state.gap) - joint->length;
  if (kind == JOINT_DISTANCE && !joint->slack) gap = fabs(gap);
  if (gap > MIN(MAX_GAP_SHARE * trial->scene->size, MAX_GAP))
    return fail(trial, "joint: body %d's opened by %.3g m", index, gap);
  return angle <= MAX_ANGLE_ERROR || fail(trial, "joint angle: body %d's is %.2f rad off", index, angle);
}

static double rope_length(const Trial *trial, int index, Vec2 anchor, Vec2 pulley) {
  Pose pose = physics_body_pose(trial->world, trial->ids[index]);
  return vec2_distance(vec2_add(pose.position, vec2_rotated(anchor, pose.rotation)), pulley);
}

// Either side of a coupling may be off by as much as a joint may.
static bool check_coupling(Trial *trial, int index) {
  const BodySpec *body = &trial->scene->bodies[index];
  const JointSettings *coupling = &body->coupling;
  double gap = MIN(MAX_GAP_SHARE * trial->scene->size, MAX_GAP);
  if (body->coupling_kind == JOINT_PULLEY) {
    double stretch =
        rope_length(trial, index, coupling->anchor, coupling->pulley) - coupling->length +
        coupling->ratio * rope_length(trial, body->coupled, coupling->connected_anchor, coupling->connected_pulley);
    return stretch <= gap * (1 + coupling->ratio) ||
           fail(trial, "pulley: body %d's stretched by %.3g m", index, stretch);
  }
  double error = coordinate(trial, index) - coupling->ratio * coordinate(trial, body->coupled);
  double own = body->joint_kind == JOINT_SLIDER ? gap : MAX_ANGLE_ERROR;
  double theirs = trial->scene->bodies[body->coupled].joint_kind == JOINT_SLIDER ? gap : MAX_ANGLE_ERROR;
  return fabs(error) <= own + fabs(coupling->ratio) * theirs ||
         fail(trial, "gear: body %d's is %.3g off", index, error);
}

static bool check(Trial *trial) {
  const RandomScene *scene = trial->scene;
  const char *invalid = physics_world_validate(trial->world);
  if (invalid) return fail(trial, "validity: %s", invalid);
  EACH_DYNAMIC_BODY(trial, i) {
    Vec2 center = physics_body_mass(trial->world, trial->ids[i]).world_center;
    if (scene->kind != SCENE_FLOATING && MAX(fabs(center.x), fabs(center.y)) > scene->room)
      return fail(trial, "containment: body %d left the room", i);
    if (spec_has_joint(scene, i) && !check_joint(trial, i)) return false;
    if (spec_has_coupling(scene, i) && !check_coupling(trial, i)) return false;
  }
  EACH_PARTICLE(trial, particle) {
    if (scene->kind != SCENE_FLOATING && !(MAX(fabs(particle->position.x), fabs(particle->position.y)) <= scene->room))
      return fail(trial, "leak: liquid left the room");
  }
  return (scene->kind == SCENE_DRIVEN || check_energy(trial)) &&
         (scene->kind != SCENE_FLOATING || check_momentum(trial));
}

static bool play(Trial *trial, PhysicsStepper *stepper) {
  build(trial);
  trial->first_energy = trial->lowest_energy = energy(trial);
  trial->first_momentum = momentum(trial);
  for (trial->tick = 1; trial->tick <= trial->scene->ticks; trial->tick++) {
    do {
      if (!physics_world_step(trial->world, stepper, 1.0 / trial->scene->tick_rate))
        return fail(trial, "memory: it ran out");
      while (physics_world_next_pending_touch(trial->world, &(Touch){0}))
        physics_world_rule_touch(trial->world, &trial->scene->rule);
    } while (physics_world_step_undone(trial->world));
    if (!check(trial)) return false;
    if (physics_world_counts(trial->world).awake_bodies == 0 && particle_count(trial) == 0) return true;
  }
  return trial->scene->kind != SCENE_SETTLING || fail(trial, "rest: some bodies never slept");
}

bool scene_obeys_laws(const RandomScene *scene, PhysicsStepper *stepper, char *fault, size_t size) {
  Arena *arena = arena_create((size_t)1 << 26);
  WorldSettings settings = physics_world_defaults();
  settings.gravity = (Vec2){0, -scene->gravity};
  Trial trial = {scene, physics_world_create(arena, &settings), .fault = fault, .fault_size = size};
  bool obeys = play(&trial, stepper);
  arena_destroy(arena);
  return obeys;
}
