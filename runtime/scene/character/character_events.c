// Collision events for characters that ask for them. Physics finds no contact between a character and scenery, so after
// each step a character looks at what is within reach. Physics does find its contacts with dynamic bodies, except the
// one underfoot. Those events are merged into the same touches, so that each pair has one enter and one exit.
#include "character_state.h"

// Gaps in metres, from the swept shape. A touch ends further out than it begins, so that it cannot flicker.
#define ENTER_GAP (1.5 * SKIN)
#define EXIT_GAP (6 * SKIN)
// The least cosine between the normals of two colliders that are parts of one surface.
#define SEAM_COSINE 0.5

static const Component *collider_of(const Scene *scene, uint64_t user) {
  return component_lookup(scene, id_unpack(ComponentId, user));
}
static uint64_t key_of(const Component *a, const Component *b) { return key_of_pair(a->id.index, b->id.index); }

static CharacterTouch *find_touch(const Scene *scene, const CharacterSpace *space, const Component *a,
                                  const Component *b) {
  CharacterFamilyState *state = space->state(scene);
  int position = key_map_get(&state->touch_positions, key_of(a, b));
  return position == KEY_MAP_ABSENT ? NULL : &state->touches.items[position];
}

static CharacterTouch *add_touch(Scene *scene, const CharacterSpace *space, const Touch3 *touch) {
  CharacterFamilyState *state = space->state(scene);
  uint64_t key = key_of(collider_of(scene, touch->user_a), collider_of(scene, touch->user_b));
  key_map_set(scene->arena, &state->touch_positions, key, state->touches.count);
  array_push(scene->arena, state->touches, {*touch, .face = touch->normal, .key = key});
  return &array_last(state->touches);
}

static bool are_alike(Obstacle a, Obstacle b) {
  return a.component->object == b.component->object && a.one_way == b.one_way && a.layer == b.layer &&
         a.friction == b.friction && a.restitution == b.restitution && a.surface_speed == b.surface_speed;
}

// A collider that continues a surface of the same object, as the boxes of a tile map do, joins the touch with that.
static void join_at_seam(Scene *scene, const CharacterSpace *space, CharacterTouch *entry) {
  Touch3 *touch = &entry->touch;
  Obstacle other = space->obstacle(scene, touch->user_b);
  array_each (earlier, space->state(scene)->touches) {
    if (earlier->touch.user_a != touch->user_a || earlier->touch.phase == TOUCH_ENTER) continue;
    Obstacle neighbour = space->obstacle(scene, earlier->touch.user_b);
    if (vec3_dot(earlier->face, entry->face) < SEAM_COSINE || !are_alike(neighbour, other)) continue;
    pending_exits_transfer(scene, collider_of(scene, touch->user_a)->id, neighbour.component->id, other.component->id);
    touch->phase = TOUCH_STAY;
    return;
  }
}

// Of the reports since the last events it keeps the fastest, which is that of the impact.
static CharacterTouch *note(Scene *scene, const CharacterSpace *space, Touch3 touch) {
  const Component *a = collider_of(scene, touch.user_a), *b = collider_of(scene, touch.user_b);
  CharacterTouch *known = find_touch(scene, space, a, b);
  if (known && known->is_fresh && known->touch.speed >= touch.speed) return known;
  // An exit that is already owed is from a touch that physics began before the character asked for events.
  touch.phase = known ? known->touch.phase : pending_exit_find(scene, a->id, b->id) ? TOUCH_STAY : TOUCH_ENTER;
  if (!known) known = add_touch(scene, space, &touch);
  known->touch = touch;
  known->is_fresh = true;
  return known;
}

static CharacterTouch *note_surface(Mover *mover, const CharacterContact *surface, Vec3 velocity, double impulse) {
  Vec3 relative = vec3_sub(mover->space->velocity(mover->scene, obstacle_at(mover, surface).body), velocity);
  return note(mover->scene, mover->space,
              (Touch3){.user_a = id_pack(mover->collider.component->id),
                       .user_b = surface->user,
                       .point = surface->point,
                       .normal = vec3_sub((Vec3){0}, surface->normal),
                       .relative_velocity = relative,
                       .speed = MAX(0, vec3_dot(relative, surface->normal)),
                       .impulse = impulse});
}

void mover_note_touch(Mover *mover, const CharacterContact *surface, Vec3 velocity, double impulse) {
  if (mover->character->collision_events)
    note_surface(mover, surface, velocity, impulse)->face = vec3_scale(surface->normal, -1);
}

static bool touches_one_like(const Mover *mover, Obstacle collider) {
  array_each (surface, mover->surfaces) {
    Obstacle other = obstacle_at(mover, surface);
    if (other.component && are_alike(other, collider) &&
        find_touch(mover->scene, mover->space, mover->collider.component, other.component))
      return true;
  }
  return false;
}

// The next collider along a surface counts only once the character runs into it or stands on it, because until then the
// normal is that of a hidden corner. A character that is jumping up through a one-way platform does not touch it.
static void note_surroundings(Mover *mover) {
  const Character *character = mover->character;
  mover_find_surfaces(mover, EXIT_GAP);
  array_each (surface, mover->surfaces) {
    Obstacle other = obstacle_at(mover, surface);
    if (!other.component || (other.one_way && !character->grounded && !character->top_down)) continue;
    if (find_touch(mover->scene, mover->space, mover->collider.component, other.component) ||
        (surface->gap <= ENTER_GAP && !touches_one_like(mover, other)))
      note_surface(mover, surface, character->velocity, 0);
  }
}

void characters_find_touches(Scene *scene, const CharacterSpace *space) {
  CharacterFamilyState *state = space->state(scene);
  state->any_reports = false;
  list_each (character, state->running, active) {
    Mover mover;
    character->reporting_collider = NO_COMPONENT;
    if (!character->collision_events || !mover_begin(&mover, scene, character)) continue;
    state->any_reports = true;
    character->reporting_collider = mover.collider.component->id;
    note_surroundings(&mover);
    mover_end(&mover);
  }
}

void characters_pass_touches(Scene *scene, const CharacterSpace *space, const Component *old,
                             const Component *successor) {
  CharacterFamilyState *state = space->state(scene);
  for (int i = 0, count = state->touches.count; i < count; i++) {
    Touch3 touch = state->touches.items[i].touch;
    bool is_fresh = state->touches.items[i].is_fresh;
    const Component *own = collider_of(scene, touch.user_a);
    if (touch.user_b != id_pack(old->id) || touch.phase != TOUCH_STAY || !own) continue;
    pending_exits_transfer(scene, own->id, old->id, successor->id);
    touch.user_b = id_pack(successor->id);
    if (!find_touch(scene, space, own, successor)) add_touch(scene, space, &touch)->is_fresh = is_fresh;
  }
}

static bool is_reporting(const CharacterSpace *space, const Component *collider) {
  list_each (component, collider->object->components, sibling) {
    if (component->type == space->type)
      return id_equal(((const Character *)component)->reporting_collider, collider->id);
  }
  return false;
}

// Takes an event from physics if its pair is one whose events come from here.
static bool absorb(Scene *scene, const CharacterSpace *space, const Touch3 *touch) {
  const Component *a = collider_of(scene, touch->user_a), *b = collider_of(scene, touch->user_b);
  if (touch->is_trigger || !a || !b) return false;
  if (touch->phase == TOUCH_EXIT) return find_touch(scene, space, a, b) != NULL;
  if (!is_reporting(space, a) && !is_reporting(space, b)) return false;
  note(scene, space, *touch);
  return true;
}

// This family's hooks run before those of the colliders, which then find no event left.
void characters_deliver_events(Scene *scene, const CharacterSpace *space, const ScriptHost *host) {
  const CharacterFamilyState *state = space->state(scene);
  if (!state->any_reports && state->touches.count == 0) return;
  for (Touch3 touch; space->next_touch(scene, &touch);)
    if (!absorb(scene, space, &touch)) events_deliver(scene, host, space->events, &touch);
}

static bool is_in_world(const Scene *scene, const CharacterSpace *space, uint64_t user) {
  return obstacle_in_world(scene, space, user).component != NULL;
}

static bool is_possible(const Scene *scene, const CharacterSpace *space, const Touch3 *touch) {
  return is_in_world(scene, space, touch->user_a) && is_in_world(scene, space, touch->user_b);
}

// Ends the touches that are over, and those of a collider that has left the world.
void characters_deliver_exits(Scene *scene, const CharacterSpace *space, const ScriptHost *host) {
  CharacterFamilyState *state = space->state(scene);
  ARRAY(Touch3) exits = {0};
  int kept = 0;
  array_each (entry, state->touches) {
    if (entry->touch.phase != TOUCH_EXIT && is_possible(scene, space, &entry->touch)) {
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
  array_each (exit, exits) events_deliver(scene, host, space->events, exit);
  array_free(scene->arena, exits);
}

// Enters come before exits, so a character that walks from one floor to the next is never on neither. A callback may
// add touches and so move them, which is why the loop uses positions and copies.
void characters_report_step(Scene *scene, const CharacterSpace *space, const ScriptHost *host) {
  CharacterFamilyState *state = space->state(scene);
  characters_deliver_events(scene, space, host);
  for (int i = 0; i < state->touches.count; i++) {
    CharacterTouch *entry = &state->touches.items[i];
    if (!entry->is_fresh || !is_possible(scene, space, &entry->touch)) continue;
    if (entry->touch.phase == TOUCH_ENTER) join_at_seam(scene, space, entry);
    Touch3 touch = entry->touch;
    entry->touch.phase = TOUCH_STAY;
    events_deliver(scene, host, space->events, &touch);
  }
  array_each (entry, state->touches) {
    if (!entry->is_fresh) entry->touch.phase = TOUCH_EXIT;
    entry->is_fresh = false;
  }
  characters_deliver_exits(scene, space, host);
}

void characters_free_touches(Scene *scene, const CharacterSpace *space) {
  CharacterFamilyState *state = space->state(scene);
  array_free(scene->arena, state->touches);
  key_map_free(scene->arena, &state->touch_positions);
}
