// Collide and slide: how a character walks, climbs steps, falls and pushes. It moves sideways and then vertically, a
// short distance at a time, so that pressing against a wall or a steep slope can neither slow its fall nor lift it.
#include "2d/transform/transform.h"
#include "character_state.h"

#define STRIDE 0.1            // metres
#define WALL_NORMAL_Y 0.05    // a surface whose normal has a smaller y than this is a vertical wall
#define CEILING_NORMAL_Y -0.7 // a surface whose normal has a y below this stops a jump instead of deflecting it
#define TOUCHING (1.5 * SKIN)
enum { MAX_STRIDES = 256, MAX_SLIDES = 4, MAX_DEPENETRATIONS = 8 };

static Vec2 project_on_plane(Vec2 offset, Vec2 normal) {
  return vec2_sub(offset, vec2_scale(normal, vec2_dot(offset, normal)));
}

// Brings a dynamic body up to the character's speed, as far as one tick of pushForce can. Returns the impulse.
static double push(Mover *mover, const CharacterContact *surface, Vec2 velocity) {
  BodyId body = surface_dynamic_body(mover->scene, surface);
  if (id_is_none(body) || surface->normal.y >= mover->min_ground_normal_y) return 0;
  PhysicsWorld *world = world_of(mover->scene);
  BodyMass mass = physics_body_mass(world, body);
  Vec2 direction = vec2_scale(surface->normal, -1);
  // A walking character pushes horizontally, so that it does not press things into the floor.
  if (!mover->character->top_down && surface->normal.y > CEILING_NORMAL_Y)
    direction = (Vec2){copysign(1, direction.x), 0};
  double lag = vec2_dot(vec2_sub(velocity, physics_body_velocity(world, body)), direction);
  double budget = mover->character->push_force * mover->dt;
  for (int i = 0; i < mover->character->hit_count; i++) budget -= mover->character->hits[i].impulse;
  double impulse = MIN(lag * mass.mass, budget);
  if (impulse <= 0) return 0;
  // It is applied as a force, so that friction can resist it throughout the step.
  physics_body_add_force(world, body, vec2_scale(direction, impulse / mover->dt), FORCE_FORCE);
  return impulse;
}

// Records a hit on a collider and pushes its body, at most once in a tick.
static void record_hit(Mover *mover, const CharacterContact *surface, Vec2 velocity) {
  Character *character = mover->character;
  const ColliderComponent *other = surface_collider(mover->scene, surface);
  if (!other || character->hit_count == CHARACTER_MAX_HITS) return;
  for (const Hit *hit = character->hits; hit < character->hits + character->hit_count; hit++) {
    if (id_equal(hit->collider, other->base.id) && vec2_dot(hit->normal, surface->normal) > -CEILING_NORMAL_Y) return;
  }
  Vec2 relative = vec2_sub(physics_body_velocity(world_of(mover->scene), other->body), velocity);
  double impulse = push(mover, surface, velocity);
  mover_note_touch(mover, surface, velocity, impulse);
  character->hits[character->hit_count++] = (Hit){.phase = TOUCH_STAY,
                                                  .other = other->base.object->id,
                                                  .collider = other->base.id,
                                                  .body = other->rigidbody,
                                                  .own_collider = mover->collider->base.id,
                                                  .point = surface->point,
                                                  .normal = surface->normal,
                                                  .relative_velocity = relative,
                                                  .speed = MAX(0, vec2_dot(relative, surface->normal)),
                                                  .impulse = impulse};
}

static void set_ground(Mover *mover, const GroundContact *ground, Vec2 velocity) {
  mover->character->grounded = true;
  mover->character->ground = *ground;
  record_hit(mover, &ground->surface, velocity);
}

// Whether two surfaces that are too steep to stand on hold it up between them.
static bool form_notch(Vec2 a, Vec2 b) { return a.x * b.x < 0 && a.y * fabs(b.x) + b.y * fabs(a.x) > WALL_NORMAL_Y; }

// Looks for ground after the character has hit something on its way down. At the foot of a steep slope, the surface
// that it hit may be the slope and not the floor.
static bool find_ground(Mover *mover, const CharacterContact *blocker, GroundContact *ground) {
  if (mover_find_ground(mover, blocker, ground)) return true;
  mover_find_surfaces(mover, TOUCHING);
  bool in_notch = false;
  array_each (surface, mover->surfaces) {
    if (mover_find_ground(mover, surface, ground)) return true;
    in_notch |= form_notch(blocker->normal, surface->normal);
  }
  *ground = ground_contact_on(mover->scene, blocker, (Vec2){0, 1});
  return in_notch;
}

// Goes down to ground that is within `depth`, or else stays where it is.
static bool descend(Mover *mover, double depth, GroundContact *ground) {
  Vec2 start = mover->position;
  CharacterContact blocker;
  if (mover_sweep(mover, (Vec2){0, -depth - SKIN}, &blocker) > 0 && find_ground(mover, &blocker, ground)) return true;
  mover->position = start;
  return false;
}

// Climbs a step by sweeping up, across and down again. The step's height is measured where the character lands, because
// a round shape could roll over a higher edge.
static bool step_up(Mover *mover, double across) {
  Character *character = mover->character;
  if (!character->grounded || character->step_height == 0) return false;
  Vec2 start = mover->position;
  // Move far enough to get over the edge, however slowly the character walks.
  bool on_corner = character->ground.surface.normal.y < mover->min_ground_normal_y;
  if (!on_corner) across = copysign(MAX(fabs(across), TOUCHING), across);
  CharacterContact blocker;
  GroundContact ground;
  mover_sweep(mover, (Vec2){0, character->step_height}, &blocker);
  bool advanced =
      mover_sweep(mover, (Vec2){across, 0}, &blocker) < 1 && fabs(mover->position.x - start.x) > fabs(across) / 8;
  if (advanced && descend(mover, mover->position.y - start.y, &ground) && mover->position.y > start.y + SKIN / 100 &&
      ground.surface.point.y <= character->ground.surface.point.y + character->step_height + SKIN) {
    character->ground = ground;
    return true;
  }
  mover->position = start;
  return false;
}

// The horizontal speed is the same on slopes as on level ground. Returns false if the character was stopped.
static bool go_sideways(Mover *mover, double across, Vec2 *velocity) {
  const Character *character = mover->character;
  CharacterContact blocker = character->ground.surface;
  bool climbs = character->grounded && blocker.normal.y >= mover->min_ground_normal_y && blocker.normal.x * across < 0;
  for (int i = 0; i < MAX_SLIDES && across != 0; i++) {
    across *= mover_sweep(mover, (Vec2){across, climbs ? -across * blocker.normal.x / blocker.normal.y : 0}, &blocker);
    climbs = blocker.normal.y >= mover->min_ground_normal_y;
    if (across == 0 || climbs) continue;
    if (step_up(mover, across)) return true;
    record_hit(mover, &blocker, *velocity);
    // It keeps its velocity against a dynamic body, so that it goes on pushing.
    if (id_is_none(surface_dynamic_body(mover->scene, &blocker)) && velocity->x * across > 0) velocity->x = 0;
    return false;
  }
  return true;
}

// Returns false if it was stopped.
static bool go_vertically(Mover *mover, double rise, Vec2 *velocity) {
  Vec2 offset = {0, rise}, last_normal = {0, 0};
  for (int i = 0; i < MAX_SLIDES; i++) {
    CharacterContact blocker;
    double left = mover_sweep(mover, offset, &blocker);
    if (left == 0) break;
    record_hit(mover, &blocker, *velocity);
    bool wedged = rise > 0 && blocker.normal.x * last_normal.x < 0;
    GroundContact ground;
    bool lands = rise < 0 && find_ground(mover, &blocker, &ground);
    if (lands) set_ground(mover, &ground, *velocity);
    if (lands || wedged || blocker.normal.y < CEILING_NORMAL_Y) {
      velocity->y = 0;
      return false;
    }
    offset = project_on_plane(vec2_scale(offset, left), blocker.normal);
    last_normal = blocker.normal;
  }
  return true;
}

// Snaps down to the ground. The reach allows for how far the steepest walkable slope drops over the distance `across`.
static void snap_to_ground(Mover *mover, double across, Vec2 velocity) {
  Character *character = mover->character;
  double slope = portable_sin(character->slope_limit) / mover->min_ground_normal_y;
  GroundContact ground;
  character->grounded = descend(mover, character->snap_distance + fabs(across) * slope, &ground);
  if (character->grounded) set_ground(mover, &ground, velocity);
}

// Slides along surfaces, treating floors and walls alike. `velocity` is NULL when the character is being carried or
// pushed out of an overlap, and then no hits are recorded.
static void slide(Mover *mover, Vec2 offset, Vec2 *velocity) {
  Vec2 wanted = offset;
  CharacterContact blocker;
  for (int i = 0; i < MAX_SLIDES && vec2_dot(offset, wanted) > 0; i++) {
    double left = mover_sweep(mover, offset, &blocker);
    if (left == 0) return;
    offset = project_on_plane(vec2_scale(offset, left), blocker.normal);
    if (!velocity) continue;
    record_hit(mover, &blocker, *velocity);
    if (id_is_none(surface_dynamic_body(mover->scene, &blocker)))
      *velocity = project_on_plane(*velocity, blocker.normal);
  }
}

void mover_move_and_slide(Mover *mover, Vec2 offset, Vec2 *velocity) {
  Character *character = mover->character;
  if (offset.y > 0 || character->top_down) character->grounded = false;
  if (character->top_down) {
    slide(mover, offset, velocity);
    return;
  }
  int strides = (int)CLAMP(ceil(vec2_length(offset) / STRIDE), 1, MAX_STRIDES);
  Vec2 stride = vec2_scale(offset, 1.0 / strides);
  for (int i = 0; i < strides; i++) {
    bool went_sideways = go_sideways(mover, stride.x, velocity);
    if (character->grounded) snap_to_ground(mover, stride.x, *velocity);
    if (!character->grounded && !go_vertically(mover, stride.y, velocity)) stride.y = 0;
    if (!went_sideways) stride.x = character->ground_velocity.x = 0;
  }
  if (character->grounded) velocity->y = 0;
}

// Resolves the deepest overlap first, which lifts the character out of a tiled floor before the seams can push it
// sideways. The solver pushes dynamic bodies away instead. Returns whether the character moved.
static bool depenetrate(Mover *mover) {
  Vec2 start = mover->position;
  for (int i = 0; i < MAX_DEPENETRATIONS; i++) {
    CharacterContact deepest = {.gap = MIN_GAP};
    mover_find_surfaces(mover, SKIN);
    array_each (surface, mover->surfaces) {
      if (surface->gap < deepest.gap && id_is_none(surface_dynamic_body(mover->scene, surface))) deepest = *surface;
    }
    if (vec2_equal(deepest.normal, (Vec2){0, 0})) break;
    if (deepest.gap < 0) record_hit(mover, &deepest, mover->character->velocity);
    double depth = SKIN - deepest.gap;
    bool is_floor = deepest.normal.y >= mover->min_ground_normal_y;
    mover->ignores_overlaps = true;
    slide(mover, is_floor ? (Vec2){0, depth / deepest.normal.y} : vec2_scale(deepest.normal, depth), NULL);
    mover->ignores_overlaps = false;
  }
  return !vec2_equal(start, mover->position);
}

static Vec2 move_with_ground(Mover *mover) {
  GroundContact *ground = &mover->character->ground;
  const ColliderComponent *collider = surface_collider(mover->scene, &ground->surface);
  if (!mover->character->grounded || !collider || !id_equal(collider->body, ground->body)) return (Vec2){0, 0};
  Pose before = ground->body_pose, now = physics_body_pose(world_of(mover->scene), ground->body);
  if (pose_equal(before, now)) return (Vec2){0, 0};
  Vec2 arm = vec2_sub(ground->surface.point, before.position);
  Vec2 point = vec2_add(now.position, rotated(arm, now.rotation - before.rotation));
  Vec2 carried = vec2_sub(point, ground->surface.point);
  mover->ignored_body = ground->body;
  slide(mover, carried, NULL);
  mover->ignored_body = (BodyId){0};
  ground->surface.point = point;
  ground->body_pose = now;
  return carried;
}

Vec2 mover_follow_ground(Mover *mover) {
  Vec2 start = mover->position, carried = move_with_ground(mover);
  bool moved = depenetrate(mover) || !vec2_equal(start, mover->position);
  if (moved && mover->character->grounded) snap_to_ground(mover, 0, mover->character->velocity);
  return carried;
}
