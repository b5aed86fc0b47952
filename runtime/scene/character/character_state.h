// A character controller, and the mover that takes it through the world.
#pragma once

#include "character_space.h"
#include "core/fields.h"
#include "key_map.h"
#include "limits/ranges.h"

// The skin width, in metres. The swept shape is this much smaller than the collider, and rests this far from every
// surface. So the collider just touches the surfaces, and the swept shape never catches on the seams between them.
#define SKIN 0.002
#define MIN_GAP (0.95 * SKIN) // the smallest gap that a move may leave

enum { CHARACTER_MAX_HITS = 8 };

typedef struct GroundContact {
  CharacterContact surface;
  Vec3 normal; // of the ground's face; on a corner, a round shape's contact normal is steeper than this
  BodyId body;
  BodyPose body_pose; // the body's pose when surface.point was measured
} GroundContact;

typedef struct Character Character;
struct Character {
  Component base;
  double slope_limit, step_height, snap_distance, gravity_scale, push_force, mass;
  bool top_down, collision_events;
  Vec3 velocity; // relative to the ground

  LINK(Character) active;
  bool listed;
  Vec3 position; // in the world, after its last move
  bool grounded;
  GroundContact ground; // while grounded
  Vec3 ground_velocity; // of the last ground, kept in the air
  Hit hits[CHARACTER_MAX_HITS];
  int hit_count;
  ComponentId reporting_collider; // the one that had `collision_events` in the last step, or none

  // Only during a step.
  uint64_t one_ways_below[CHARACTER_MAX_HITS]; // one-way colliders that it was above when the step began
  int one_way_count;
  ColliderId ignored_ground; // dynamic ground that it does not collide with in this step, as that would pin it down
};

// A pair of colliders that touch, of which the first is that of a character with `collision_events`.
typedef struct CharacterTouch {
  Touch3 touch;  // its phase is that of the next event
  Vec3 face;     // its normal when the character last ran into it or stood on it
  uint64_t key;  // the same for both orders of the pair
  bool is_fresh; // it has been found since the last step's events
} CharacterTouch;

struct CharacterFamilyState {
  LIST(Character) running;       // in the order in which they started to run
  ARRAY(CharacterTouch) touches; // in the order in which they began
  KeyMap touch_positions;
  bool any_reports; // some character had `collision_events` in the last step
};

typedef struct CharacterHooks {
  ComponentHooks base;
  const CharacterSpace *space;
} CharacterHooks;

static inline const CharacterSpace *space_of(const Component *character) {
  return ((const CharacterHooks *)character->type->hooks)->space;
}
static inline Vec3 horizontal(Vec3 v) { return (Vec3){v.x, 0, v.z}; }

// The working state of a character during one move.
struct Mover {
  Scene *scene;
  const CharacterSpace *space;
  Character *character;
  Obstacle collider; // its own
  Vec3 position;     // of its object, in the world
  SweptShape shape;  // relative to `position`
  Bounds3 extent;    // the collider's bounds, also relative to `position`
  double dt;
  double min_ground_normal_y; // the y of the steepest normal that can be walked on

  BodyId ignored_body; // the mover ignores this body's colliders
  bool ignores_one_way, ignores_overlaps;
  ARRAY(CharacterContact) nearby, surfaces; // on the HEAP: see mover_find_surfaces
};

// character.c
Value character_get_grounded(Scene *scene, void *owner);
Value character_get_ground_normal(Scene *scene, void *owner);
Value character_get_ground(Scene *scene, void *owner);
const char *character_check_alone(const Scene *scene, const Component *component);
void character_sync(Scene *scene, Component *component);

#define CHARACTER_HOOKS(space)                                                                                         \
  (&(const CharacterHooks){{sizeof(Character), .check = character_check_alone, .sync = character_sync}, space}.base)

#define MAX_SLOPE_LIMIT 1.5 // radians; on a steeper slope, a short sideways move would climb almost without limit
#define MAX_REACH 1e3       // metres, of a step or a snap
#define CHARACTER_FIELD(name) .field = offsetof(Character, name)
#define CHARACTER_VELOCITY .min = -CHARACTER_MAX_SPEED, .max = CHARACTER_MAX_SPEED, CHARACTER_FIELD(velocity)

// clang-format off
#define CHARACTER_SETTINGS                                                                                             \
  {"slopeLimit", PROPERTY_NUMBER, .initial = {.number = PI / 4}, .min = 0, .max = MAX_SLOPE_LIMIT,                     \
   CHARACTER_FIELD(slope_limit)},                                                                                      \
  {"stepHeight", PROPERTY_NUMBER, .initial = {.number = 0.3}, .min = 0, .max = MAX_REACH,                              \
   CHARACTER_FIELD(step_height)},                                                                                      \
  {"snapDistance", PROPERTY_NUMBER, .initial = {.number = 0.3}, .min = 0, .max = MAX_REACH,                            \
   CHARACTER_FIELD(snap_distance)},                                                                                    \
  {"gravityScale", PROPERTY_NUMBER, .initial = {.number = 1}, .min = -MAX_GRAVITY_SCALE, .max = MAX_GRAVITY_SCALE,     \
   CHARACTER_FIELD(gravity_scale)},                                                                                    \
  {"pushForce", PROPERTY_NUMBER, .initial = {.number = 50}, .min = 0, .max = PHYSICS_MAX_FORCE,                        \
   CHARACTER_FIELD(push_force)},                                                                                       \
  {"mass", PROPERTY_NUMBER, .initial = {.number = 1}, .min = 0, .max = PHYSICS_MAX_SIZE, CHARACTER_FIELD(mass)}
#define CHARACTER_REPORTS(vector_type)                                                                                 \
  {"collisionEvents", PROPERTY_BOOLEAN, .initial = {.boolean = false}, CHARACTER_FIELD(collision_events)},             \
  {"grounded", PROPERTY_BOOLEAN, PROPERTY_READ_ONLY, .get = character_get_grounded},                                   \
  {"groundNormal", vector_type, PROPERTY_READ_ONLY | PROPERTY_OPTIONAL, .get = character_get_ground_normal},           \
  {"ground", PROPERTY_OBJECT, PROPERTY_READ_ONLY | PROPERTY_OPTIONAL, .get = character_get_ground}
// clang-format on

// character_sweep.c
// Returns false if it cannot move now. Otherwise mover_end must follow, and puts the object where the mover is.
bool mover_begin(Mover *mover, Scene *scene, Character *character);
void mover_end(Mover *mover);
// Fills `surfaces` with what is solid to it within `reach`.
void mover_find_surfaces(Mover *mover, double reach);
// Sweeps in a straight line, and returns the fraction of `offset` that is left. If that is not 0, `blocker` is the
// surface that stopped it.
double mover_sweep(Mover *mover, Vec3 offset, CharacterContact *blocker);
// Returns whether the character can stand on the surface, and if so fills in the ground contact.
bool mover_find_ground(Mover *mover, const CharacterContact *surface, GroundContact *ground);
GroundContact ground_contact_on(const Mover *mover, const CharacterContact *surface, Vec3 normal);
// It is all zero for a wall of the world, or for a collider that is no longer in the physics world.
Obstacle obstacle_in_world(const Scene *scene, const CharacterSpace *space, uint64_t user);
static inline Obstacle obstacle_at(const Mover *mover, const CharacterContact *surface) {
  return obstacle_in_world(mover->scene, mover->space, surface->user);
}

// character_move.c
// Moves and slides, and removes from `velocity` the components that were blocked.
void mover_move_and_slide(Mover *mover, Vec3 offset, Vec3 *velocity);
// Moves with the ground, and out of any overlap. Returns how far the ground carried the character.
Vec3 mover_follow_ground(Mover *mover);

// character_events.c
// Notes a collider that the character has run into or stands on, if it reports collisions.
void mover_note_touch(Mover *mover, const CharacterContact *surface, Vec3 velocity, double impulse);
// Notes what each character touches at the end of a step.
void characters_find_touches(Scene *scene, const CharacterSpace *space);
// The touches with the collider `old` go on with `successor`.
void characters_pass_touches(Scene *scene, const CharacterSpace *space, const Component *old,
                             const Component *successor);
// The hooks of a family.
void characters_report_step(Scene *scene, const CharacterSpace *space, const ScriptHost *host);
void characters_deliver_events(Scene *scene, const CharacterSpace *space, const ScriptHost *host);
void characters_deliver_exits(Scene *scene, const CharacterSpace *space, const ScriptHost *host);
void characters_free_touches(Scene *scene, const CharacterSpace *space);

// character_step.c
void characters_before_step(Scene *scene, const CharacterSpace *space);
void characters_after_step(Scene *scene, const CharacterSpace *space);
uint64_t characters_hash(const Scene *scene, const CharacterSpace *space, uint64_t hash);

// Defines a family whose hooks pass its space on to those functions.
#define CHARACTER_FAMILY(family, component_type, space, is_collider, is_3d)                                            \
  static void free_touches(Scene *scene) { characters_free_touches(scene, &(space)); }                                 \
  static void before_step(Scene *scene, double dt) { (void)dt, characters_before_step(scene, &(space)); }              \
  static void after_step(Scene *scene) { characters_after_step(scene, &(space)); }                                     \
  static void report_step(Scene *scene, const ScriptHost *host) { characters_report_step(scene, &(space), host); }     \
  static void deliver_events(Scene *scene, const ScriptHost *host) {                                                   \
    characters_deliver_events(scene, &(space), host);                                                                  \
  }                                                                                                                    \
  static void component_destroyed(Scene *scene, const ScriptHost *host, Component *destroyed) {                        \
    if (is_collider(destroyed)) characters_deliver_exits(scene, &(space), host);                                       \
  }                                                                                                                    \
  static uint64_t hash_family(const Scene *scene, uint64_t hash) { return characters_hash(scene, &(space), hash); }    \
  const ComponentFamily family = {.types = FAMILY_TYPES(&(component_type)),                                            \
                                  .state_size = sizeof(CharacterFamilyState),                                          \
                                  .clear = free_touches,                                                               \
                                  .destroy = free_touches,                                                             \
                                  .steps_in_3d = (is_3d),                                                              \
                                  .before_step = before_step,                                                          \
                                  .after_step = after_step,                                                            \
                                  .report_step = report_step,                                                          \
                                  .deliver_events = deliver_events,                                                    \
                                  .component_destroyed = component_destroyed,                                          \
                                  .hash = hash_family}
