// Collision events for characters that ask for them. Physics finds no contact between a character and scenery, so after
// each step a character looks at what is within reach. Physics does find its contacts with dynamic bodies, except the
// one underfoot. Those events are merged into the same touches, so that each pair has one enter and one exit.
#include "2d/colliders/collision_events.h"
#include "character_state.h"

// Gaps in metres, from the swept shape. A touch ends further out than it begins, so that it cannot flicker.
#define ENTER_GAP (1.5 * SKIN)
#define EXIT_GAP (6 * SKIN)
// The least cosine between the normals of two colliders that are parts of one surface.
#define SEAM_COSINE 0.5

static uint64_t key_of(const ColliderComponent *a, const ColliderComponent *b) {
  return key_of_pair(a->base.id.index, b->base.id.index);
}

static CharacterTouch *find_touch(const Scene *scene, const ColliderComponent *a, const ColliderComponent *b) {
  CharacterFamilyState *state = character_family_state(scene);
  int position = key_map_get(&state->touch_positions, key_of(a, b));
  return position == KEY_MAP_ABSENT ? NULL : &state->touches.items[position];
}

static CharacterTouch *add_touch(Scene *scene, const Touch *touch) {
  CharacterFamilyState *state = character_family_state(scene);
  uint64_t key = key_of(collider_of_user(scene, touch->user_a), collider_of_user(scene, touch->user_b));
  key_map_set(scene->arena, &state->touch_positions, key, state->touches.count);
  array_push(scene->arena, state->touches, {*touch, .face = touch->normal, .key = key});
  return &array_last(state->touches);
}

static bool are_alike(const ColliderComponent *a, const ColliderComponent *b) {
  const ColliderProperties *first = a->settings, *second = b->settings;
  return a->base.object == b->base.object && a->one_way == b->one_way && first->layer == second->layer &&
         first->friction == second->friction && first->restitution == second->restitution &&
         first->surface_speed == second->surface_speed;
}

// A collider that continues a surface of the same object, as the boxes of a tile map do, joins the touch with that.
static void join_at_seam(Scene *scene, CharacterTouch *entry) {
  Touch *touch = &entry->touch;
  const ColliderComponent *own = collider_of_user(scene, touch->user_a),
                          *other = collider_of_user(scene, touch->user_b);
  array_each (earlier, character_family_state(scene)->touches) {
    if (earlier->touch.user_a != touch->user_a || earlier->touch.phase == TOUCH_ENTER) continue;
    const ColliderComponent *neighbour = collider_of_user(scene, earlier->touch.user_b);
    if (vec2_dot(earlier->face, entry->face) < SEAM_COSINE || !are_alike(neighbour, other)) continue;
    pending_exits_transfer(scene, own->base.id, neighbour->base.id, other->base.id);
    touch->phase = TOUCH_STAY;
    return;
  }
}

// Of the reports since the last events it keeps the fastest, which is that of the impact.
static CharacterTouch *note(Scene *scene, Touch touch) {
  const ColliderComponent *a = collider_of_user(scene, touch.user_a), *b = collider_of_user(scene, touch.user_b);
  CharacterTouch *known = find_touch(scene, a, b);
  if (known && known->is_fresh && known->touch.speed >= touch.speed) return known;
  // An exit that is already owed is from a touch that physics began before the character asked for events.
  touch.phase = known                                              ? known->touch.phase
                : pending_exit_find(scene, a->base.id, b->base.id) ? TOUCH_STAY
                                                                   : TOUCH_ENTER;
  if (!known) known = add_touch(scene, &touch);
  known->touch = touch;
  known->is_fresh = true;
  return known;
}

static CharacterTouch *note_surface(Mover *mover, const CharacterContact *surface, Vec2 velocity, double impulse) {
  const ColliderComponent *other = surface_collider(mover->scene, surface);
  Vec2 relative = vec2_sub(physics_body_velocity(world_of(mover->scene), other->body), velocity);
  return note(mover->scene, (Touch){.user_a = component_user(&mover->collider->base),
                                    .user_b = surface->user,
                                    .point = surface->point,
                                    .normal = vec2_sub((Vec2){0, 0}, surface->normal),
                                    .relative_velocity = relative,
                                    .speed = MAX(0, vec2_dot(relative, surface->normal)),
                                    .impulse = impulse});
}

void mover_note_touch(Mover *mover, const CharacterContact *surface, Vec2 velocity, double impulse) {
  if (mover->character->collision_events)
    note_surface(mover, surface, velocity, impulse)->face = vec2_scale(surface->normal, -1);
}

static bool touches_one_like(const Mover *mover, const ColliderComponent *collider) {
  array_each (surface, mover->surfaces) {
    const ColliderComponent *other = surface_collider(mover->scene, surface);
    if (other && are_alike(other, collider) && find_touch(mover->scene, mover->collider, other)) return true;
  }
  return false;
}

// The next collider along a surface counts only once the character runs into it or stands on it, because until then the
// normal is that of a hidden corner. A character that is jumping up through a one-way platform does not touch it.
static void note_surroundings(Mover *mover) {
  const Character *character = mover->character;
  mover_find_surfaces(mover, EXIT_GAP);
  array_each (surface, mover->surfaces) {
    const ColliderComponent *other = surface_collider(mover->scene, surface);
    if (!other || (other->one_way && !character->grounded && !character->top_down)) continue;
    if (find_touch(mover->scene, mover->collider, other) ||
        (surface->gap <= ENTER_GAP && !touches_one_like(mover, other)))
      note_surface(mover, surface, character->velocity, 0);
  }
}

void characters_find_touches(Scene *scene) {
  CharacterFamilyState *state = character_family_state(scene);
  state->any_reports = false;
  list_each (character, state->running, active) {
    Mover mover;
    character->reporting_collider = NO_COMPONENT;
    if (!character->collision_events || !mover_begin(&mover, scene, character)) continue;
    state->any_reports = true;
    character->reporting_collider = mover.collider->base.id;
    note_surroundings(&mover);
    mover_end(&mover);
  }
}

void characters_pass_touches(Scene *scene, const ColliderComponent *old, const ColliderComponent *successor) {
  CharacterFamilyState *state = character_family_state(scene);
  for (int i = 0, count = state->touches.count; i < count; i++) {
    Touch touch = state->touches.items[i].touch;
    bool is_fresh = state->touches.items[i].is_fresh;
    const ColliderComponent *own = collider_of_user(scene, touch.user_a);
    if (touch.user_b != component_user(&old->base) || touch.phase != TOUCH_STAY || !own) continue;
    pending_exits_transfer(scene, own->base.id, old->base.id, successor->base.id);
    touch.user_b = component_user(&successor->base);
    if (!find_touch(scene, own, successor)) add_touch(scene, &touch)->is_fresh = is_fresh;
  }
}

static bool is_reporting(const ColliderComponent *collider) {
  list_each (component, collider->base.object->components, sibling) {
    if (component->type == &character_type)
      return id_equal(((const Character *)component)->reporting_collider, collider->base.id);
  }
  return false;
}

// Takes an event from physics if its pair is one whose events come from here.
static bool absorb(Scene *scene, const Touch *touch) {
  const ColliderComponent *a = collider_of_user(scene, touch->user_a), *b = collider_of_user(scene, touch->user_b);
  if (touch->is_trigger || !a || !b) return false;
  if (touch->phase == TOUCH_EXIT) return find_touch(scene, a, b) != NULL;
  if (!is_reporting(a) && !is_reporting(b)) return false;
  note(scene, *touch);
  return true;
}

// This family's hooks run before those of the colliders, which then find no event left.
void characters_deliver_events(Scene *scene, const ScriptHost *host) {
  const CharacterFamilyState *state = character_family_state(scene);
  if (!state->any_reports && state->touches.count == 0) return;
  for (Touch touch; physics_world_next_touch(world_of(scene), &touch);)
    if (!absorb(scene, &touch)) collision_event_deliver(scene, host, &touch);
}

static bool is_in_world(const Scene *scene, uint64_t user) {
  return surface_collider(scene, &(CharacterContact){.user = user}) != NULL;
}

static bool is_possible(const Scene *scene, const Touch *touch) {
  return is_in_world(scene, touch->user_a) && is_in_world(scene, touch->user_b);
}

// Ends the touches that are over, and those of a collider that has left the world.
static void deliver_exits(Scene *scene, const ScriptHost *host) {
  CharacterFamilyState *state = character_family_state(scene);
  ARRAY(Touch) exits = {0};
  int kept = 0;
  array_each (entry, state->touches) {
    if (entry->touch.phase != TOUCH_EXIT && is_possible(scene, &entry->touch)) {
      if (entry != &state->touches.items[kept]) key_map_set(scene->arena, &state->touch_positions, entry->key, kept);
      state->touches.items[kept++] = *entry;
    } else {
      key_map_remove(&state->touch_positions, entry->key);
      array_push(scene->arena, exits,
                 {TOUCH_EXIT, .user_a = entry->touch.user_a, .user_b = entry->touch.user_b, .point = entry->touch.point,
                  .normal = entry->touch.normal});
    }
  }
  state->touches.count = kept;
  array_each (exit, exits) collision_event_deliver(scene, host, exit);
  array_free(scene->arena, exits);
}

// Enters come before exits, so a character that walks from one floor to the next is never on neither. A callback may
// add touches and so move them, which is why the loop uses positions and copies.
void characters_report_step(Scene *scene, const ScriptHost *host) {
  CharacterFamilyState *state = character_family_state(scene);
  characters_deliver_events(scene, host);
  for (int i = 0; i < state->touches.count; i++) {
    CharacterTouch *entry = &state->touches.items[i];
    if (!entry->is_fresh || !is_possible(scene, &entry->touch)) continue;
    if (entry->touch.phase == TOUCH_ENTER) join_at_seam(scene, entry);
    Touch touch = entry->touch;
    entry->touch.phase = TOUCH_STAY;
    collision_event_deliver(scene, host, &touch);
  }
  array_each (entry, state->touches) {
    if (!entry->is_fresh) entry->touch.phase = TOUCH_EXIT;
    entry->is_fresh = false;
  }
  deliver_exits(scene, host);
}

void characters_component_destroyed(Scene *scene, const ScriptHost *host, Component *destroyed) {
  if (is_collider(destroyed)) deliver_exits(scene, host);
}

void characters_free_touches(Scene *scene) {
  CharacterFamilyState *state = character_family_state(scene);
  array_free(scene->arena, state->touches);
  key_map_free(scene->arena, &state->touch_positions);
}
