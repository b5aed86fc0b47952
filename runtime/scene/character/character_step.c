// A character's part in a step. It moves before the step, so that triggers and the bodies that it pushes respond in the
// same tick. After the step, it follows whatever the step has moved.
#include "character_state.h"
#include "hash.h"

#define ONE_WAY_REACH 0.5 // metres that a one-way platform may rise in a step and still pick a character up

static Vec3 within_speed_limit(Vec3 v) {
  const Vec3 most = {CHARACTER_MAX_SPEED, CHARACTER_MAX_SPEED, CHARACTER_MAX_SPEED};
  return vec3_min(vec3_max(v, vec3_negated(most)), most);
}

static Vec3 belt_velocity(const Mover *mover) {
  const GroundContact *ground = &mover->character->ground;
  Obstacle belt = obstacle_at(mover, &ground->surface);
  if (!mover->character->grounded || !belt.component) return (Vec3){0};
  return horizontal(vec3_scale(mover->space->belt_direction(mover->scene, belt.component->object, ground->normal),
                               belt.surface_speed));
}

static void advance(Mover *mover, Vec3 gravity) {
  Character *character = mover->character;
  Vec3 *velocity = &character->velocity;
  bool jumps = character->grounded && velocity->y > 0;
  if (jumps) velocity->y += MAX(0, character->ground_velocity.y);
  bool airborne = jumps || !character->grounded;
  Vec3 gain = vec3_scale(airborne ? gravity : (Vec3){0, gravity.y, 0}, mover->dt);
  Vec3 mean = vec3_add(*velocity, vec3_scale(gain, 0.5));
  mean = vec3_add(mean, airborne ? horizontal(character->ground_velocity) : belt_velocity(mover));
  *velocity = within_speed_limit(vec3_add(*velocity, gain));
  mover_move_and_slide(mover, vec3_scale(within_speed_limit(mean), mover->dt), velocity);
}

static void apply_weight(Mover *mover, Vec3 gravity) {
  Character *character = mover->character;
  const CharacterContact *ground = &character->ground.surface;
  Obstacle obstacle = obstacle_at(mover, ground);
  if (!character->grounded || !obstacle.is_dynamic) return;
  mover->space->add_force(mover->scene, obstacle.body, vec3_scale(gravity, character->mass), &ground->point);
  character->ignored_ground = obstacle.handle;
  mover->space->ignore(mover->scene, mover->collider.handle, character->ignored_ground, true);
}

static void record_if_moving_one_way(Mover *mover, uint64_t user) {
  Character *character = mover->character;
  Obstacle obstacle = obstacle_in_world(mover->scene, mover->space, user);
  if (obstacle.one_way && obstacle.is_movable && character->one_way_count < CHARACTER_MAX_HITS)
    character->one_ways_below[character->one_way_count++] = user;
}

static bool is_level_with_a_surface(const Mover *mover, Vec3 point) {
  array_each (surface, mover->surfaces)
    if (fabs(vec3_dot(vec3_sub(point, surface->point), surface->normal)) <= SKIN) return true;
  return false;
}

// This includes the next collider along a join between one-way colliders. It is not solid yet, but the step may bring
// it under the character.
static void record_one_ways_below(Mover *mover) {
  mover_find_surfaces(mover, ONE_WAY_REACH);
  array_each (surface, mover->surfaces) record_if_moving_one_way(mover, surface->user);
  array_each (hit, mover->nearby)
    if (hit->is_inner && hit->gap > 0 && is_level_with_a_surface(mover, hit->point))
      record_if_moving_one_way(mover, hit->user);
}

// A character's colliders are on static bodies, and triggers ignore static bodies that have never moved. This runs in
// every step, because colliders may be added or enabled at any time.
static void mark_colliders_movable(Scene *scene, const CharacterSpace *space, Object *top) {
  subtree_each (object, top)
    list_each (component, object->components, sibling) space->mark_movable(scene, component);
}

void characters_before_step(Scene *scene, const CharacterSpace *space) {
  list_each (character, space->state(scene)->running, active) {
    Mover mover;
    character->hit_count = 0;
    mark_colliders_movable(scene, space, character->base.object);
    if (!mover_begin(&mover, scene, character)) continue;
    bool teleported = vec3_distance(mover.position, character->position) > character->snap_distance + SKIN;
    if (teleported || character->top_down) {
      character->grounded = false;
      character->ground_velocity = (Vec3){0};
    }
    Vec3 gravity = vec3_scale(space->gravity(scene), character->top_down ? 0 : character->gravity_scale);
    mover_follow_ground(&mover);
    advance(&mover, gravity);
    apply_weight(&mover, gravity);
    record_one_ways_below(&mover);
    mover_end(&mover);
  }
}

void characters_after_step(Scene *scene, const CharacterSpace *space) {
  list_each (character, space->state(scene)->running, active) {
    Mover mover;
    if (!mover_begin(&mover, scene, character)) continue;
    space->ignore(scene, mover.collider.handle, character->ignored_ground, false);
    mover.position = character->position; // like a dynamic body, it moves in the world whatever its parent does
    Vec3 carried = mover_follow_ground(&mover);
    if (character->grounded) {
      character->ground_velocity = vec3_add(vec3_scale(carried, 1 / mover.dt), belt_velocity(&mover));
    }
    character->ignored_ground = (ColliderId){0};
    character->one_way_count = 0;
    mover_end(&mover);
  }
  characters_find_touches(scene, space);
}

uint64_t characters_hash(const Scene *scene, const CharacterSpace *space, uint64_t hash) {
  list_each (character, space->state(scene)->running, active) {
    const Vec3 state[] = {character->position, character->velocity, character->ground_velocity};
    for (size_t i = 0; i < COUNT_OF(state); i++) {
      hash = hash_double(hash_double(hash, state[i].x), state[i].y);
      if (character->base.object->is_3d) hash = hash_double(hash, state[i].z);
    }
    hash = hash_u64(hash, character->grounded);
  }
  return hash;
}
