// A character controller's methods, and what its properties read.
#include "character_state.h"

#define DROP_DEPTH (5 * SKIN) // enough to be inside a one-way platform, which then lets it fall

static Character *character_at(const Scene *scene, ComponentId id) { return (Character *)component_at(scene, id); }

const char *character_check(const Scene *scene, ComponentId id) {
  const Component *component = component_at(scene, id);
  return space_of(component)->check(component->object);
}

void character_walk(Scene *scene, ComponentId id, double x, double z) {
  Vec3 *velocity = &character_at(scene, id)->velocity;
  velocity->x = x, velocity->z = z;
}

void character_jump(Scene *scene, ComponentId id, double speed) { character_at(scene, id)->velocity.y = speed; }

void character_move(Scene *scene, ComponentId id, Vec3 offset) {
  Mover mover;
  if (!mover_begin(&mover, scene, character_at(scene, id))) return;
  Vec3 velocity = vec3_scale(offset, 1 / mover.dt);
  mover_follow_ground(&mover);
  mover_move_and_slide(&mover, offset, &velocity);
  mover_end(&mover);
}

bool character_drop_through(Scene *scene, ComponentId id) {
  Character *character = character_at(scene, id);
  Mover mover;
  if (!character->grounded || !mover_begin(&mover, scene, character)) return false;
  mover_follow_ground(&mover);
  Vec3 start = mover.position;
  CharacterContact blocker;
  mover.ignores_one_way = true;
  bool drops = mover_sweep(&mover, (Vec3){0, -DROP_DEPTH, 0}, &blocker) == 0;
  if (drops) {
    character->grounded = false;
    character->velocity.y = CLAMP(character->ground_velocity.y, -CHARACTER_MAX_SPEED, 0);
  } else {
    mover.position = start;
  }
  mover_end(&mover);
  return drops;
}

void character_visit_hits(const Scene *scene, ComponentId id, HitVisitor *visit, void *context) {
  const Character *character = character_at(scene, id);
  for (int i = 0; i < character->hit_count; i++) {
    Hit hit = character->hits[i];
    if (!component_alive(scene, hit.collider) || !component_exists(scene, hit.own_collider)) continue;
    if (!component_exists(scene, hit.body)) hit.body = NO_COMPONENT;
    visit(context, &hit);
  }
}

Value character_get_grounded(Scene *scene, void *owner) {
  (void)scene;
  return (Value){.boolean = ((const Character *)owner)->grounded};
}

Value character_get_ground_normal(Scene *scene, void *owner) {
  (void)scene;
  const Character *character = owner;
  return character->grounded ? (Value){.vector3 = character->ground.normal} : NIL_VALUE;
}

Value character_get_ground(Scene *scene, void *owner) {
  const Character *character = owner;
  const Component *collider = obstacle_in_world(scene, space_of(owner), character->ground.surface.user).component;
  return character->grounded && collider ? (Value){.object = collider->object->id} : NIL_VALUE;
}

const char *character_check_alone(const Scene *scene, const Component *component) {
  (void)scene;
  list_each (other, component->object->components, sibling) {
    if (other != component && other->type == component->type) return space_of(component)->already_has_one;
  }
  return NULL;
}

void character_sync(Scene *scene, Component *component) {
  Character *character = (Character *)component;
  if (character->listed == component->running) return;
  character->listed = component->running;
  if (character->listed) {
    list_append(space_of(component)->state(scene)->running, character, active);
  } else {
    list_remove(space_of(component)->state(scene)->running, character, active);
    character->grounded = false;
    character->hit_count = 0;
    character->reporting_collider = NO_COMPONENT;
  }
}
