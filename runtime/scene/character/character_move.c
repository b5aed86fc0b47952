// Collide and slide: how a character walks, climbs steps, falls and pushes. It moves sideways and then vertically, a
// short distance at a time, so that pressing against a wall or a steep slope can neither slow its fall nor lift it.
#include "character_state.h"

#define STRIDE 0.1            // metres
#define WALL_NORMAL_Y 0.05    // a surface whose normal has a smaller y than this is a vertical wall
#define CEILING_NORMAL_Y -0.7 // a surface whose normal has a y below this stops a jump instead of deflecting it
#define TOUCHING (1.5 * SKIN)
enum { MAX_STRIDES = 256, MAX_SLIDES = 4, MAX_WALLS = 3, MAX_DEPENETRATIONS = 8 };

// Brings a dynamic body up to the character's speed, as far as one tick of pushForce can. Returns the impulse.
static double push(Mover *mover, const CharacterContact *surface, Vec3 velocity) {
  Obstacle other = obstacle_at(mover, surface);
  if (!other.is_dynamic || surface->normal.y >= mover->min_ground_normal_y) return 0;
  Vec3 direction = vec3_negated(surface->normal);
  // A walking character pushes horizontally, so that it does not press things into the floor.
  if (!mover->character->top_down && surface->normal.y > CEILING_NORMAL_Y)
    direction = vec3_normalized(horizontal(direction));
  double lag = vec3_dot(vec3_sub(velocity, mover->space->velocity(mover->scene, other.body)), direction);
  double budget = mover->character->push_force * mover->dt;
  for (int i = 0; i < mover->character->hit_count; i++) budget -= mover->character->hits[i].impulse;
  double impulse = MIN(lag * mover->space->mass(mover->scene, other.body), budget);
  if (impulse <= 0) return 0;
  // It is applied as a force, so that friction can resist it throughout the step.
  mover->space->add_force(mover->scene, other.body, vec3_scale(direction, impulse / mover->dt), NULL);
  return impulse;
}

// Records a hit on a collider and pushes its body, at most once in a tick.
static void record_hit(Mover *mover, const CharacterContact *surface, Vec3 velocity) {
  Character *character = mover->character;
  Obstacle other = obstacle_at(mover, surface);
  if (!other.component || character->hit_count == CHARACTER_MAX_HITS) return;
  for (const Hit *hit = character->hits; hit < character->hits + character->hit_count; hit++) {
    if (id_equal(hit->collider, other.component->id) && vec3_dot(hit->normal, surface->normal) > -CEILING_NORMAL_Y)
      return;
  }
  Vec3 relative = vec3_sub(mover->space->velocity(mover->scene, other.body), velocity);
  double impulse = push(mover, surface, velocity);
  mover_note_touch(mover, surface, velocity, impulse);
  character->hits[character->hit_count++] = (Hit){.phase = TOUCH_STAY,
                                                  .is_3d = character->base.object->is_3d,
                                                  .other = other.component->object->id,
                                                  .collider = other.component->id,
                                                  .body = other.rigidbody,
                                                  .own_collider = mover->collider.component->id,
                                                  .point = surface->point,
                                                  .normal = surface->normal,
                                                  .relative_velocity = relative,
                                                  .speed = MAX(0, vec3_dot(relative, surface->normal)),
                                                  .impulse = impulse};
}

static void set_ground(Mover *mover, const GroundContact *ground, Vec3 velocity) {
  mover->character->grounded = true;
  mover->character->ground = *ground;
  record_hit(mover, &ground->surface, velocity);
}

// Whether two surfaces that are too steep to stand on hold it up between them, along a crease that is not too steep.
static bool form_notch(const Mover *mover, Vec3 a, Vec3 b) {
  const Vec3 up = {0, 1, 0};
  Vec3 crease = vec3_cross(a, b);
  return vec3_dot(vec3_cross(a, up), crease) > 0 && vec3_dot(vec3_cross(up, b), crease) > 0 &&
         vec3_length(crease) > WALL_NORMAL_Y &&
         vec3_length(horizontal(crease)) >= mover->min_ground_normal_y * vec3_length(crease);
}

// Whether three surfaces hold it up between them, however steep their creases are.
static bool form_pit(Vec3 a, Vec3 b, Vec3 c) {
  double volume = vec3_dot(a, vec3_cross(b, c));
  return volume * vec3_cross(a, b).y > 0 && volume * vec3_cross(b, c).y > 0 && volume * vec3_cross(c, a).y > 0;
}

// Looks for ground after the character has hit something on its way down. At the foot of a steep slope, the surface
// that it hit may be the slope and not the floor.
static bool find_ground(Mover *mover, const CharacterContact *blocker, GroundContact *ground) {
  if (mover_find_ground(mover, blocker, ground)) return true;
  mover_find_surfaces(mover, TOUCHING);
  bool in_notch = false;
  array_each (surface, mover->surfaces) {
    if (mover_find_ground(mover, surface, ground)) return true;
    in_notch |= form_notch(mover, blocker->normal, surface->normal);
    for (const CharacterContact *third = mover->surfaces.items; third < surface && !in_notch; third++)
      in_notch = form_pit(blocker->normal, surface->normal, third->normal);
  }
  *ground = ground_contact_on(mover, blocker, (Vec3){0, 1, 0});
  return in_notch;
}

// Goes down to ground that is within `depth`, or else stays where it is.
static bool descend(Mover *mover, double depth, GroundContact *ground) {
  Vec3 start = mover->position;
  CharacterContact blocker;
  if (mover_sweep(mover, (Vec3){0, -depth - SKIN, 0}, &blocker) > 0 && find_ground(mover, &blocker, ground))
    return true;
  mover->position = start;
  return false;
}

// Climbs a step by sweeping up, across and down again. The step's height is measured where the character lands, because
// a round shape could roll over a higher edge.
static bool step_up(Mover *mover, Vec3 across) {
  Character *character = mover->character;
  if (!character->grounded || character->step_height == 0) return false;
  Vec3 start = mover->position;
  // Move far enough to get over the edge, however slowly the character walks.
  bool on_corner = character->ground.surface.normal.y < mover->min_ground_normal_y;
  if (!on_corner && vec3_length(across) < TOUCHING) across = vec3_scale(vec3_normalized(across), TOUCHING);
  CharacterContact blocker;
  GroundContact ground;
  mover_sweep(mover, (Vec3){0, character->step_height, 0}, &blocker);
  bool advanced = mover_sweep(mover, across, &blocker) < 1 &&
                  vec3_length(horizontal(vec3_sub(mover->position, start))) > vec3_length(across) / 8;
  if (advanced && descend(mover, mover->position.y - start.y, &ground) && mover->position.y > start.y + SKIN / 100 &&
      ground.surface.point.y <= character->ground.surface.point.y + character->step_height + SKIN) {
    character->ground = ground;
    return true;
  }
  mover->position = start;
  return false;
}

// Takes out of `v` its part along a horizontal unit vector.
static void remove_along(Vec3 *v, Vec3 direction) {
  double part = vec3_dot(horizontal(*v), direction);
  v->x -= direction.x * part, v->z -= direction.z * part;
}

// The horizontal speed is the same on slopes as on level ground. Returns what is left of `across` if a wall stops it.
static Vec3 go_to_wall(Mover *mover, Vec3 across, CharacterContact *blocker) {
  const Character *character = mover->character;
  *blocker = character->ground.surface;
  bool climbs =
      character->grounded && blocker->normal.y >= mover->min_ground_normal_y && vec3_dot(blocker->normal, across) < 0;
  for (int i = 0; i < MAX_SLIDES && !vec3_is_zero(across); i++) {
    Vec3 offset = {across.x, climbs ? -vec3_dot(across, blocker->normal) / blocker->normal.y : 0, across.z};
    across = vec3_scale(across, mover_sweep(mover, offset, blocker));
    climbs = blocker->normal.y >= mover->min_ground_normal_y;
    if (!vec3_is_zero(across) && !climbs) return step_up(mover, across) ? (Vec3){0} : across;
  }
  return (Vec3){0};
}

// Slides along each wall that it meets, until two of them form a corner. What they block is taken out of `stride`.
static void go_sideways(Mover *mover, Vec3 *stride, Vec3 *velocity) {
  Vec3 across = horizontal(*stride), last_wall = {0};
  for (int i = 0; i < MAX_WALLS; i++) {
    CharacterContact blocker;
    across = go_to_wall(mover, across, &blocker);
    if (vec3_is_zero(across)) return;
    record_hit(mover, &blocker, *velocity);
    Vec3 wall = vec3_normalized(horizontal(blocker.normal)), along = vec3_across(across, wall);
    bool is_stopped = vec3_dot(wall, across) >= 0 || vec3_dot(along, last_wall) < -1e-6 * vec3_length(along);
    if (is_stopped) wall = vec3_negated(vec3_normalized(across));
    // It keeps its velocity against a dynamic body, so that it goes on pushing.
    if (!obstacle_at(mover, &blocker).is_dynamic && vec3_dot(*velocity, wall) < 0) remove_along(velocity, wall);
    remove_along(stride, wall);
    remove_along(&mover->character->ground_velocity, wall);
    across = is_stopped ? (Vec3){0} : along;
    last_wall = wall;
  }
}

// Returns false if it was stopped.
static bool go_vertically(Mover *mover, double rise, Vec3 *velocity) {
  Vec3 offset = {0, rise, 0}, last_normal = {0};
  for (int i = 0; i < MAX_SLIDES; i++) {
    CharacterContact blocker;
    double left = mover_sweep(mover, offset, &blocker);
    if (left == 0) break;
    record_hit(mover, &blocker, *velocity);
    bool wedged = rise > 0 && vec3_dot(horizontal(blocker.normal), last_normal) < 0;
    GroundContact ground;
    bool lands = rise < 0 && find_ground(mover, &blocker, &ground);
    if (lands) set_ground(mover, &ground, *velocity);
    if (lands || wedged || blocker.normal.y < CEILING_NORMAL_Y) {
      velocity->y = 0;
      return false;
    }
    offset = vec3_across(vec3_scale(offset, left), blocker.normal);
    Vec3 crease = vec3_normalized(vec3_cross(blocker.normal, last_normal));
    if (crease.y != 0 && vec3_dot(offset, last_normal) < 0) offset = vec3_scale(crease, vec3_dot(offset, crease));
    last_normal = blocker.normal;
  }
  return true;
}

// Snaps down to the ground. The reach allows for how far the steepest walkable slope drops over the distance `across`.
static void snap_to_ground(Mover *mover, double across, Vec3 velocity) {
  Character *character = mover->character;
  double slope = portable_sin(character->slope_limit) / mover->min_ground_normal_y;
  GroundContact ground;
  character->grounded = descend(mover, character->snap_distance + across * slope, &ground);
  if (character->grounded) set_ground(mover, &ground, velocity);
}

// Slides along surfaces, treating floors and walls alike. `velocity` is NULL when the character is being carried or
// pushed out of an overlap, and then no hits are recorded.
static void slide(Mover *mover, Vec3 offset, Vec3 *velocity) {
  Vec3 wanted = offset;
  CharacterContact blocker;
  for (int i = 0; i < MAX_SLIDES && vec3_dot(offset, wanted) > 0; i++) {
    double left = mover_sweep(mover, offset, &blocker);
    if (left == 0) return;
    offset = vec3_across(vec3_scale(offset, left), blocker.normal);
    if (!velocity) continue;
    record_hit(mover, &blocker, *velocity);
    if (!obstacle_at(mover, &blocker).is_dynamic) *velocity = vec3_across(*velocity, blocker.normal);
  }
}

void mover_move_and_slide(Mover *mover, Vec3 offset, Vec3 *velocity) {
  Character *character = mover->character;
  if (offset.y > 0 || character->top_down) character->grounded = false;
  if (character->top_down) {
    slide(mover, offset, velocity);
    return;
  }
  int strides = (int)CLAMP(ceil(vec3_length(offset) / STRIDE), 1, MAX_STRIDES);
  Vec3 stride = vec3_scale(offset, 1.0 / strides);
  for (int i = 0; i < strides; i++) {
    double across = vec3_length(horizontal(stride));
    go_sideways(mover, &stride, velocity);
    if (character->grounded) snap_to_ground(mover, across, *velocity);
    if (!character->grounded && !go_vertically(mover, stride.y, velocity)) stride.y = 0;
  }
  if (character->grounded) velocity->y = 0;
}

// Resolves the deepest overlap first, which lifts the character out of a tiled floor before the seams can push it
// sideways. The solver pushes dynamic bodies away instead. Returns whether the character moved.
static bool depenetrate(Mover *mover) {
  Vec3 start = mover->position;
  for (int i = 0; i < MAX_DEPENETRATIONS; i++) {
    CharacterContact deepest = {.gap = MIN_GAP};
    mover_find_surfaces(mover, SKIN);
    array_each (surface, mover->surfaces) {
      if (surface->gap < deepest.gap && !obstacle_at(mover, surface).is_dynamic) deepest = *surface;
    }
    if (vec3_equal(deepest.normal, (Vec3){0})) break;
    if (deepest.gap < 0) record_hit(mover, &deepest, mover->character->velocity);
    double depth = SKIN - deepest.gap;
    bool is_floor = deepest.normal.y >= mover->min_ground_normal_y;
    mover->ignores_overlaps = true;
    slide(mover, is_floor ? (Vec3){0, depth / deepest.normal.y, 0} : vec3_scale(deepest.normal, depth), NULL);
    mover->ignores_overlaps = false;
  }
  return !vec3_equal(start, mover->position);
}

static Vec3 move_with_ground(Mover *mover) {
  GroundContact *ground = &mover->character->ground;
  Obstacle obstacle = obstacle_at(mover, &ground->surface);
  if (!mover->character->grounded || !obstacle.component || !id_equal(obstacle.body, ground->body)) return (Vec3){0};
  BodyPose now = mover->space->pose(mover->scene, ground->body);
  Vec3 point = ground->surface.point;
  if (!mover->space->carry(ground->body_pose, now, &point)) return (Vec3){0};
  Vec3 carried = vec3_sub(point, ground->surface.point);
  mover->ignored_body = ground->body;
  slide(mover, carried, NULL);
  mover->ignored_body = (BodyId){0};
  ground->surface.point = point;
  ground->body_pose = now;
  return carried;
}

Vec3 mover_follow_ground(Mover *mover) {
  Vec3 start = mover->position, carried = move_with_ground(mover);
  bool moved = depenetrate(mover) || !vec3_equal(start, mover->position);
  if (moved && mover->character->grounded) snap_to_ground(mover, 0, mover->character->velocity);
  return carried;
}
