#include "random.h"
#include "random_scene.h"

// Bodies start apart, one to each cell of a grid. These are in units of the scene's size.
#define CELL 1.5
#define ROOM 5.0
enum { ROWS = 5 };

static double between(Random *random, double low, double high) { return low + (high - low) * random_fraction(random); }
static bool chance(Random *random, double share) { return random_fraction(random) < share; }
static int one_of(Random *random, int count) { return (int)random_up_to(random, (uint64_t)count - 1); }

static double log_between(Random *random, double low, double high) {
  return low * portable_pow(high / low, random_fraction(random));
}

static Vec2 within(Random *random, double radius) {
  double distance = between(random, 0, radius);
  return vec2_scale(vec2_from_angle(between(random, 0, 2 * PI)), distance);
}

// Points round the origin, which make a simple polygon that is often concave.
static void make_star(Random *random, ColliderSpec *collider, double radius) {
  int count = collider->outline.point_count = 3 + one_of(random, MAX_POINTS - 2);
  for (int i = 0; i < count; i++) {
    double angle = 2 * PI * (i + between(random, -0.2, 0.2)) / count;
    collider->points[i] = vec2_scale(vec2_from_angle(angle), radius * between(random, 0.4, 1));
  }
}

// It fits in a circle of that radius. Only scenery is made of edges, which have no inside to keep another body out of.
static ColliderSpec make_collider(Random *random, const RandomScene *scene, double radius, bool is_dynamic) {
  bool settles = scene->kind == SCENE_SETTLING;
  ColliderSpec collider = {.outline.kind = (OutlineKind)one_of(random, is_dynamic ? OUTLINE_EDGE : OUTLINE_EDGE + 1)};
  collider.friction = between(random, settles ? 0.3 : 0, 1);
  double restitution = between(random, -0.8, settles ? 0.5 : 1.1);
  collider.restitution = CLAMP(restitution, 0, 1);
  Outline *outline = &collider.outline;
  if (outline->kind == OUTLINE_BOX) {
    outline->size.x = radius * between(random, 0.3, 1.4);
    outline->size.y = radius * log_between(random, 0.05, 1.4);
  } else if (outline->kind == OUTLINE_CIRCLE) {
    outline->radius = radius * between(random, 0.15, 0.9);
  } else if (outline->kind == OUTLINE_CAPSULE) {
    outline->radius = radius * between(random, 0.1, 0.4);
    outline->height = radius * between(random, 1, 1.9);
  } else {
    make_star(random, &collider, radius);
  }
  return collider;
}

static void make_colliders(Random *random, const RandomScene *scene, BodySpec *body) {
  body->collider_count = chance(random, 0.2) ? 2 + one_of(random, MAX_COLLIDERS - 1) : 1;
  double radius = scene->size * (body->collider_count > 1 ? 0.45 : 0.7);
  for (int i = 0; i < body->collider_count; i++) {
    ColliderSpec *collider = &body->colliders[i];
    *collider = make_collider(random, scene, radius, body->settings.type == BODY_DYNAMIC);
    if (body->collider_count == 1) break;
    collider->offset = within(random, 0.25 * scene->size);
    collider->rotation = between(random, 0, 2 * PI);
  }
}

static Vec2 to_local(Pose pose, Vec2 point) { return vec2_rotated(vec2_sub(point, pose.position), -pose.rotation); }

static void make_limits_and_motor(Random *random, const RandomScene *scene, BodySpec *body, double speed) {
  JointSettings *joint = &body->joint;
  double unit = body->joint_kind == JOINT_HINGE ? 1.5 : scene->size;
  // Without limits, a slider lets its bodies drift apart for ever.
  if (body->joint_kind != JOINT_HINGE || chance(random, 0.5)) {
    joint->lower = -unit * between(random, 0.05, 1);
    joint->upper = unit * between(random, 0.05, 1);
  }
  if (scene->kind != SCENE_DRIVEN || chance(random, 0.4)) return;
  bool slides = body->joint_kind == JOINT_SLIDER;
  joint->motor_speed = between(random, -0.5, 0.5) * speed / (slides ? 1 : scene->size);
  joint->max_motor = body->settings.mass * log_between(random, 1, 1e9) * (slides ? 1 : scene->size);
}

static void make_joint(Random *random, RandomScene *scene, BodySpec *body, int connected, double speed) {
  Pose other = connected < 0 ? (Pose){0} : scene->bodies[connected].pose;
  Vec2 far = connected < 0 ? vec2_add(body->pose.position, within(random, scene->size)) : other.position;
  JointKind kind = chance(random, 0.35) ? JOINT_HINGE : (JointKind)one_of(random, JOINT_TARGET);
  if (connected < 0 && scene->kind == SCENE_DRIVEN && chance(random, 0.3)) kind = JOINT_TARGET;
  JointSettings *joint = &body->joint;
  *joint = physics_joint_defaults();
  body->has_joint = true;
  body->connected = connected;
  body->joint_kind = kind;
  Vec2 own = vec2_lerp(body->pose.position, far, between(random, 0, 1)), theirs = own;
  if (kind == JOINT_DISTANCE || kind == JOINT_SPRING) {
    own = vec2_add(body->pose.position, within(random, 0.4 * scene->size));
    theirs = vec2_add(far, within(random, 0.4 * scene->size));
    joint->length = vec2_distance(own, theirs);
    joint->slack = kind == JOINT_DISTANCE && (chance(random, 0.4) || joint->length < 0.2 * scene->size);
  }
  if (kind == JOINT_WHEEL) own = theirs = body->pose.position;
  if (kind == JOINT_TARGET) {
    theirs = within(random, 1.2 * scene->room);
    joint->max_motor = body->settings.mass * log_between(random, 10, 1e4);
  }
  joint->anchor = to_local(body->pose, own);
  joint->connected_anchor = to_local(other, theirs);
  joint->reference_angle = body->pose.rotation - other.rotation;
  joint->axis = vec2_from_angle(between(random, 0, 2 * PI));
  joint->collide_connected = chance(random, 0.3);
  if (kind == JOINT_SPRING || kind == JOINT_WHEEL || kind == JOINT_TARGET) {
    joint->frequency = between(random, 0.5, 3) / sqrt(MAX(scene->size, 0.25));
    joint->damping = between(random, scene->kind == SCENE_SETTLING ? 0.3 : 0, 1);
  }
  if (kind == JOINT_HINGE || kind == JOINT_SLIDER || kind == JOINT_WHEEL)
    make_limits_and_motor(random, scene, body, speed);
}

// Nothing slows what rolls, swings or rocks on its corners, so bodies need damping to come to rest.
static void add_damping(RandomScene *scene) {
  for (BodySpec *body = scene->bodies; body < scene->bodies + scene->body_count; body++)
    body->settings.linear_damping = body->settings.angular_damping = 0.5 / sqrt(scene->size);
}

static void make_body(Random *random, RandomScene *scene, int index, double speed, double mass_ratio) {
  BodySpec *body = &scene->bodies[index];
  int column = index / ROWS, row = index % ROWS;
  body->pose.position = vec2_scale((Vec2){column - 1.5 + between(random, -0.03, 0.03), row - 2.7}, CELL * scene->size);
  body->pose.rotation = between(random, 0, 2 * PI);
  body->settings = physics_body_defaults();
  body->settings.mass = scene->size * scene->size * log_between(random, 1, mass_ratio);
  if (scene->kind != SCENE_FLOATING && chance(random, 0.08)) body->settings.type = BODY_STATIC;
  make_colliders(random, scene, body);
  if (body->settings.type == BODY_STATIC) return;
  body->velocity = within(random, speed);
  body->angular_velocity = between(random, -0.5, 0.5) * speed / scene->size;
}

// A kinematic body turns on the spot, far enough from the walls and the others to crush nothing against them.
static void add_paddle(Random *random, RandomScene *scene, double speed) {
  BodySpec *paddle = &scene->bodies[1];
  paddle->settings.type = BODY_KINEMATIC;
  scene->room *= 2;
  paddle->velocity = (Vec2){0, 0};
  paddle->angular_velocity = between(random, -1, 1) * speed / scene->size;
  for (BodySpec *body = scene->bodies; body < scene->bodies + scene->body_count; body++)
    if (body->settings.type == BODY_STATIC) body->is_removed = true;
}

static bool can_be_geared(const BodySpec *body) {
  return body->has_joint &&
         (body->joint_kind == JOINT_HINGE || body->joint_kind == JOINT_SLIDER || body->joint_kind == JOINT_WHEEL);
}

static void add_servo(Random *random, const RandomScene *scene, BodySpec *body) {
  body->joint.has_servo = true;
  body->joint.servo_target = between(random, -1, 1) * (body->joint_kind == JOINT_HINGE ? 1 : scene->size);
  body->joint.frequency = between(random, 0.5, 3) / sqrt(MAX(scene->size, 0.25));
  body->joint.damping = between(random, scene->kind == SCENE_SETTLING ? 0.3 : 0, 1);
}

static void add_gear(Random *random, const RandomScene *scene, BodySpec *body, const BodySpec *other) {
  double units =
      (body->joint_kind == JOINT_SLIDER ? scene->size : 1) / (other->joint_kind == JOINT_SLIDER ? scene->size : 1);
  body->coupling_kind = JOINT_GEAR;
  body->coupling.ratio = units * log_between(random, 0.25, 4);
  if (chance(random, 0.5)) body->coupling.ratio *= -1;
}

static void add_pulley(Random *random, const RandomScene *scene, BodySpec *body, const BodySpec *other) {
  JointSettings *rope = &body->coupling;
  body->coupling_kind = JOINT_PULLEY;
  rope->ratio = chance(random, 0.5) ? 1 : log_between(random, 0.25, 4);
  rope->anchor = within(random, 0.4 * scene->size);
  rope->connected_anchor = within(random, 0.4 * scene->size);
  Vec2 own = vec2_add(body->pose.position, vec2_rotated(rope->anchor, body->pose.rotation));
  Vec2 theirs = vec2_add(other->pose.position, vec2_rotated(rope->connected_anchor, other->pose.rotation));
  rope->pulley = vec2_add(own, vec2_rotated((Vec2){0, scene->size * between(random, 1, 2)}, between(random, -1, 1)));
  rope->connected_pulley = vec2_add(theirs, (Vec2){0, scene->size * between(random, 1, 2)});
  rope->length = vec2_distance(own, rope->pulley) + rope->ratio * vec2_distance(theirs, rope->connected_pulley);
  if (chance(random, 0.3)) rope->length *= between(random, 1, 1.5);
}

static void add_machines(Random *random, RandomScene *scene, bool has_paddle) {
  for (int i = 0; i < scene->body_count; i++) {
    BodySpec *body = &scene->bodies[i];
    if (chance(random, 0.3)) body->colliders[0].rolling_resistance = log_between(random, 0.01, 1);
    if (can_be_geared(body) && body->joint_kind != JOINT_WHEEL && chance(random, 0.3)) add_servo(random, scene, body);
    if (i == 0 || body->settings.type != BODY_DYNAMIC) continue;
    body->coupled = one_of(random, i);
    const BodySpec *other = &scene->bodies[body->coupled];
    body->coupling = physics_joint_defaults();
    body->coupling.collide_connected = chance(random, 0.5);
    bool meshes = can_be_geared(body) && can_be_geared(other) && chance(random, 0.7);
    bool may_hang = scene->kind != SCENE_FLOATING && !has_paddle && other->settings.type == BODY_DYNAMIC;
    body->has_coupling = meshes || (may_hang && chance(random, 0.2));
    if (body->has_coupling) (meshes ? add_gear : add_pulley)(random, scene, body, other);
  }
}

static void add_liquid(Random *random, RandomScene *scene, double speed) {
  LiquidSpec *liquid = &scene->liquid;
  liquid->spacing = scene->size * between(random, 0.12, 0.3);
  liquid->columns = 6 + one_of(random, 15);
  liquid->rows = 2 + one_of(random, 4);
  liquid->center = (Vec2){0, 3.8 * scene->size};
  liquid->velocity = vec2_add(within(random, speed / 4), (Vec2){0, -speed / 2 - 3 * sqrt(scene->size)});
  liquid->density = log_between(random, 0.3, 100);
  liquid->viscosity = log_between(random, 0.003, 1) * scene->size * sqrt(scene->size);
}

static void add_touch_rule(Random *random, RandomScene *scene) {
  scene->has_rule = true;
  scene->rule = physics_touch_rule_defaults();
  scene->rule.friction = between(random, 0, 1);
  scene->rule.restitution = between(random, 0, 1);
}

RandomScene scene_generate(uint64_t seed, SceneExtras extras) {
  Random stream = random_seeded(seed), *random = &stream;
  const SceneKind kinds[] = {SCENE_ROOM, SCENE_ROOM, SCENE_ROOM, SCENE_FLOATING, SCENE_DRIVEN};
  const int rates[] = {30, 50, 60, 60, 120, 240};
  RandomScene scene = {.kind = chance(random, 0.03) ? SCENE_SETTLING : kinds[one_of(random, COUNT_OF(kinds))]};
  scene.size = chance(random, 0.5) ? 1 : log_between(random, 0.01, 100);
  scene.tick_rate = rates[one_of(random, COUNT_OF(rates))];
  scene.gravity = scene.kind == SCENE_FLOATING && chance(random, 0.7) ? 0 : 10;
  scene.room = ROOM * scene.size;
  scene.walls = chance(random, 0.3) ? 0 : scene.size * log_between(random, 0.02, 2);
  // A scene plays alike at every size if its times and speeds go as the square root of the size.
  double unit = sqrt(scene.size), speed = unit * between(random, 0, chance(random, 0.05) ? 100 : 20);
  scene.ticks = scene.kind == SCENE_SETTLING ? (int)((240 * unit + 5) * scene.tick_rate)
                                             : (int)CLAMP(unit * scene.tick_rate, 10, 120);
  double mass_ratio = portable_pow(10, one_of(random, 4)), jointed = chance(random, 0.5) || extras.machines ? 0.6 : 0;
  scene.body_count = 2 + (int)((MAX_BODIES - 1) * portable_pow(random_fraction(random), 2));
  for (int i = 0; i < scene.body_count; i++) make_body(random, &scene, i, speed, mass_ratio);
  bool has_paddle = scene.kind == SCENE_DRIVEN && (jointed == 0 || chance(random, 0.3));
  if (has_paddle) add_paddle(random, &scene, speed);
  for (int i = 0; i < scene.body_count; i++) {
    if (scene.bodies[i].settings.type != BODY_DYNAMIC || !chance(random, jointed)) continue;
    int connected = i % ROWS > 0 ? i - 1 : i - ROWS;
    if (connected >= 0 && scene.bodies[connected].settings.type != BODY_DYNAMIC) connected = -1;
    if (connected < 0 && (scene.kind == SCENE_FLOATING || has_paddle)) continue;
    make_joint(random, &scene, &scene.bodies[i], MAX(connected, -1), speed);
  }
  if (extras.machines) add_machines(random, &scene, has_paddle);
  // What floats never sleeps, nor does what bounces.
  if (extras.liquid && scene.kind != SCENE_SETTLING) add_liquid(random, &scene, speed);
  if (extras.touch_rule && scene.kind != SCENE_SETTLING) add_touch_rule(random, &scene);
  if (scene.kind == SCENE_SETTLING) add_damping(&scene);
  return scene;
}
