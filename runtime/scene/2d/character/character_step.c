// A character's part in a step. It moves before the step, so that triggers and the bodies that it pushes respond in the
// same tick. After the step, it follows whatever the step has moved.
#include "character_state.h"
#include "hash.h"

#define ONE_WAY_REACH 0.5 // metres that a one-way platform may rise in a step and still pick a character up

static Vec2 within_speed_limit(Vec2 v) {
  return (Vec2){CLAMP(v.x, -CHARACTER_MAX_SPEED, CHARACTER_MAX_SPEED),
                CLAMP(v.y, -CHARACTER_MAX_SPEED, CHARACTER_MAX_SPEED)};
}

static double belt_speed(const Mover *mover) {
  const Character *character = mover->character;
  const ColliderComponent *ground =
      character->grounded ? surface_collider(mover->scene, &character->ground.surface) : NULL;
  return ground ? ground->settings->surface_speed * character->ground.normal.y : 0;
}

static void advance(Mover *mover, Vec2 gravity) {
  Character *character = mover->character;
  Vec2 *velocity = &character->velocity;
  bool jumps = character->grounded && velocity->y > 0;
  if (jumps) velocity->y += MAX(0, character->ground_velocity.y);
  bool airborne = jumps || !character->grounded;
  Vec2 gain = vec2_scale((Vec2){airborne ? gravity.x : 0, gravity.y}, mover->dt);
  Vec2 mean = vec2_add(*velocity, vec2_scale(gain, 0.5));
  mean.x += airborne ? character->ground_velocity.x : belt_speed(mover);
  *velocity = within_speed_limit(vec2_add(*velocity, gain));
  mover_move_and_slide(mover, vec2_scale(within_speed_limit(mean), mover->dt), velocity);
}

static void apply_weight(Mover *mover, Vec2 gravity) {
  Character *character = mover->character;
  const CharacterContact *ground = &character->ground.surface;
  BodyId body = character->grounded ? surface_dynamic_body(mover->scene, ground) : (BodyId){0};
  if (id_is_none(body)) return;
  PhysicsWorld *world = world_of(mover->scene);
  physics_body_add_force_at(world, body, vec2_scale(gravity, character->mass), ground->point, FORCE_FORCE);
  character->ignored_ground = surface_collider(mover->scene, ground)->handle;
  physics_collider_ignore(world, mover->collider->handle, character->ignored_ground, true);
}

static void record_if_moving_one_way(Mover *mover, uint64_t user) {
  Character *character = mover->character;
  const ColliderComponent *collider = surface_collider(mover->scene, &(CharacterContact){.user = user});
  if (collider && collider->one_way && transform_of(collider->base.object)->movable &&
      character->one_way_count < CHARACTER_MAX_HITS)
    character->one_ways_below[character->one_way_count++] = user;
}

static bool is_level_with_a_surface(const Mover *mover, Vec2 point) {
  array_each (surface, mover->surfaces)
    if (fabs(vec2_dot(vec2_sub(point, surface->point), surface->normal)) <= SKIN) return true;
  return false;
}

// This includes the next collider along a join between one-way colliders. It is not solid yet, but the step may bring
// it under the character.
static void record_one_ways_below(Mover *mover) {
  mover_find_surfaces(mover, ONE_WAY_REACH);
  array_each (surface, mover->surfaces) record_if_moving_one_way(mover, surface->user);
  array_each (hit, mover->found)
    if (hit->is_inner && hit->distance > 0 && is_level_with_a_surface(mover, hit->point))
      record_if_moving_one_way(mover, hit->user);
}

// A character's colliders are on static bodies, and triggers ignore static bodies that have never moved. This runs in
// every step, because colliders may be added or enabled at any time.
static void mark_colliders_movable(Scene *scene, Object *top) {
  subtree_each (object, top) {
    list_each (component, object->components, sibling) {
      const ColliderComponent *collider = (const ColliderComponent *)component;
      if (is_collider(component) && !id_is_none(collider->handle))
        physics_collider_mark_movable(world_of(scene), collider->handle);
    }
  }
}

void characters_before_step(Scene *scene, double dt) {
  (void)dt;
  list_each (character, character_family_state(scene)->running, active) {
    Mover mover;
    character->hit_count = 0;
    mark_colliders_movable(scene, character->base.object);
    if (!mover_begin(&mover, scene, character)) continue;
    bool teleported = vec2_distance(mover.position, character->position) > character->snap_distance + SKIN;
    if (teleported || character->top_down) {
      character->grounded = false;
      character->ground_velocity = (Vec2){0, 0};
    }
    Vec2 gravity =
        vec2_scale(physics_world_settings(world_of(scene)).gravity, character->top_down ? 0 : character->gravity_scale);
    mover_follow_ground(&mover);
    advance(&mover, gravity);
    apply_weight(&mover, gravity);
    record_one_ways_below(&mover);
    mover_end(&mover);
  }
}

void characters_after_step(Scene *scene) {
  list_each (character, character_family_state(scene)->running, active) {
    Mover mover;
    if (!mover_begin(&mover, scene, character)) continue;
    if (physics_collider_valid(world_of(scene), character->ignored_ground))
      physics_collider_ignore(world_of(scene), mover.collider->handle, character->ignored_ground, false);
    mover.position = character->position; // like a dynamic body, it moves in the world whatever its parent does
    Vec2 carried = mover_follow_ground(&mover);
    if (character->grounded) {
      character->ground_velocity = vec2_add(vec2_scale(carried, 1 / mover.dt), (Vec2){belt_speed(&mover), 0});
    }
    character->ignored_ground = (ColliderId){0};
    character->one_way_count = 0;
    mover_end(&mover);
  }
  characters_find_touches(scene);
}

void characters_replace_ground(Scene *scene, const ColliderComponent *old, const ColliderComponent *successor) {
  characters_pass_touches(scene, old, successor);
  list_each (character, character_family_state(scene)->running, active) {
    GroundContact *ground = &character->ground;
    if (!character->grounded || ground->surface.user != component_user(&old->base)) continue;
    Bounds bounds = physics_collider_bounds(world_of(scene), successor->handle);
    Vec2 point = ground->surface.point;
    Vec2 nearest = {CLAMP(point.x, bounds.min.x, bounds.max.x), CLAMP(point.y, bounds.min.y, bounds.max.y)};
    if (vec2_distance(point, nearest) > SKIN) continue;
    ground->surface.user = component_user(&successor->base);
    ground->body = successor->body;
  }
}

uint64_t characters_hash(const Scene *scene, uint64_t hash) {
  list_each (character, character_family_state(scene)->running, active) {
    const Vec2 state[] = {character->position, character->velocity, character->ground_velocity};
    for (size_t i = 0; i < COUNT_OF(state); i++) hash = hash_double(hash_double(hash, state[i].x), state[i].y);
    hash = hash_u64(hash, character->grounded);
  }
  return hash;
}
