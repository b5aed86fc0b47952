// CharacterController2D's properties and methods.
#include "2d/rigidbody/rigidbody_state.h"
#include "character_state.h"

#define MAX_SLOPE_LIMIT 1.5   // radians; on a steeper slope, a short sideways move would climb almost without limit
#define MAX_REACH 1e3         // metres, of a step or a snap
#define DROP_DEPTH (5 * SKIN) // enough to be inside a one-way platform, which then lets it fall

static Character *character_at(const Scene *scene, ComponentId id) { return (Character *)component_at(scene, id); }

const char *character_check(const Scene *scene, ComponentId id) {
  const Object *object = component_at(scene, id)->object;
  if (transform_of(object)->rigidbody && transform_of(object)->rigidbody->base.enabled &&
      transform_of(object)->rigidbody->type == BODY_DYNAMIC)
    return "a CharacterController2D cannot move an object that has a dynamic Rigidbody2D";
  list_each (component, object->components, sibling)
    if (is_collider(component)) return NULL;
  return "a CharacterController2D needs a collider on its object, such as a CapsuleCollider2D";
}

void character_walk(Scene *scene, ComponentId id, double speed) { character_at(scene, id)->velocity.x = speed; }
void character_jump(Scene *scene, ComponentId id, double speed) { character_at(scene, id)->velocity.y = speed; }

void character_move(Scene *scene, ComponentId id, Vec2 offset) {
  Mover mover;
  if (!mover_begin(&mover, scene, character_at(scene, id))) return;
  Vec2 velocity = vec2_scale(offset, 1 / mover.dt);
  mover_follow_ground(&mover);
  mover_move_and_slide(&mover, offset, &velocity);
  mover_end(&mover);
}

bool character_drop_through(Scene *scene, ComponentId id) {
  Character *character = character_at(scene, id);
  Mover mover;
  if (!character->grounded || !mover_begin(&mover, scene, character)) return false;
  mover_follow_ground(&mover);
  Vec2 start = mover.position;
  CharacterContact blocker;
  mover.ignores_one_way = true;
  bool drops = mover_sweep(&mover, (Vec2){0, -DROP_DEPTH}, &blocker) == 0;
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

static Value get_grounded(Scene *scene, void *owner) {
  (void)scene;
  return (Value){.boolean = ((const Character *)owner)->grounded};
}

static Value get_ground_normal(Scene *scene, void *owner) {
  (void)scene;
  const Character *character = owner;
  return character->grounded ? (Value){.vector = character->ground.normal} : NIL_VALUE;
}

static Value get_ground(Scene *scene, void *owner) {
  const Character *character = owner;
  const ColliderComponent *collider = character->grounded ? surface_collider(scene, &character->ground.surface) : NULL;
  return collider ? (Value){.object = collider->base.object->id} : NIL_VALUE;
}

static const char *check_alone(const Scene *scene, const Component *component) {
  (void)scene;
  list_each (other, component->object->components, sibling) {
    if (other != component && other->type == &character_type) return "the object already has a CharacterController2D";
  }
  return NULL;
}

static void sync_character(Scene *scene, Component *component) {
  Character *character = (Character *)component;
  if (character->listed == component->running) return;
  character->listed = component->running;
  if (character->listed) {
    list_append(character_family_state(scene)->running, character, active);
  } else {
    list_remove(character_family_state(scene)->running, character, active);
    character->grounded = false;
    character->hit_count = 0;
    character->reporting_collider = NO_COMPONENT;
  }
}

#define FIELD(name) .field = offsetof(Character, name)

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"velocity", PROPERTY_VECTOR, PROPERTY_HANDED, .initial = {.vector = {0, 0}}, .min = -CHARACTER_MAX_SPEED,
     .max = CHARACTER_MAX_SPEED, FIELD(velocity)},
    {"slopeLimit", PROPERTY_NUMBER, .initial = {.number = PI / 4}, .min = 0, .max = MAX_SLOPE_LIMIT,
     FIELD(slope_limit)},
    {"stepHeight", PROPERTY_NUMBER, .initial = {.number = 0.3}, .min = 0, .max = MAX_REACH, FIELD(step_height)},
    {"snapDistance", PROPERTY_NUMBER, .initial = {.number = 0.3}, .min = 0, .max = MAX_REACH, FIELD(snap_distance)},
    {"gravityScale", PROPERTY_NUMBER, .initial = {.number = 1}, .min = -MAX_GRAVITY_SCALE, .max = MAX_GRAVITY_SCALE,
     FIELD(gravity_scale)},
    {"pushForce", PROPERTY_NUMBER, .initial = {.number = 50}, .min = 0, .max = PHYSICS_MAX_FORCE, FIELD(push_force)},
    {"mass", PROPERTY_NUMBER, .initial = {.number = 1}, .min = 0, .max = PHYSICS_MAX_SIZE, FIELD(mass)},
    {"topDown", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FIELD(top_down)},
    {"collisionEvents", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FIELD(collision_events)},
    {"grounded", PROPERTY_BOOLEAN, PROPERTY_READ_ONLY, .get = get_grounded},
    {"groundNormal", PROPERTY_VECTOR, PROPERTY_READ_ONLY | PROPERTY_OPTIONAL, .get = get_ground_normal},
    {"ground", PROPERTY_OBJECT, PROPERTY_READ_ONLY | PROPERTY_OPTIONAL, .get = get_ground},
};

const ComponentType character_type = {
    .name = "CharacterController2D",
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){sizeof(Character), .check = check_alone, .sync = sync_character},
};

const ComponentFamily family_character = {
    .types = FAMILY_TYPES(&character_type),
    .state_size = sizeof(CharacterFamilyState),
    .clear = characters_free_touches,
    .destroy = characters_free_touches,
    .before_step = characters_before_step,
    .after_step = characters_after_step,
    .report_step = characters_report_step,
    .deliver_events = characters_deliver_events,
    .component_destroyed = characters_component_destroyed,
    .hash = characters_hash,
};
