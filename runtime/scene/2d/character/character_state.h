// A CharacterController2D, and the mover that takes it through the world.
#pragma once

#include "2d/colliders/collider.h"
#include "character.h"
#include "key_map.h"
#include "physics_query.h"

// The skin width, in metres. The swept shape is this much smaller than the collider, and rests this far from every
// surface. So the collider just touches the surfaces, and the swept shape never catches on the seams between them.
#define SKIN 0.002
#define MIN_GAP (0.95 * SKIN) // the smallest gap that a move may leave

enum { CHARACTER_MAX_HITS = 8 };

// Where a character meets a collider.
typedef struct CharacterContact {
  uint64_t user;      // the collider's; 0 for a wall of the world
  Vec2 point, normal; // on the collider, and out of it
  double gap;
} CharacterContact;

typedef struct GroundContact {
  CharacterContact surface;
  Vec2 normal; // of the ground's face; on a corner, a round shape's contact normal is steeper than this
  BodyId body;
  Pose body_pose; // the body's pose when surface.point was measured
} GroundContact;

typedef struct Character Character;
struct Character {
  Component base;
  double slope_limit, step_height, snap_distance, gravity_scale, push_force, mass;
  bool top_down, collision_events;
  Vec2 velocity; // relative to the ground

  LINK(Character) active;
  bool listed;
  Vec2 position; // in the world, after its last move
  bool grounded;
  GroundContact ground; // while grounded
  Vec2 ground_velocity; // of the last ground, kept in the air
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
  Touch touch;   // its phase is that of the next event
  Vec2 face;     // its normal when the character last ran into it or stood on it
  uint64_t key;  // the same for both orders of the pair
  bool is_fresh; // it has been found since the last step's events
} CharacterTouch;

typedef struct CharacterFamilyState {
  LIST(Character) running;       // in the order in which they started to run
  ARRAY(CharacterTouch) touches; // in the order in which they began
  KeyMap touch_positions;
  bool any_reports; // some character had `collision_events` in the last step
} CharacterFamilyState;

static inline CharacterFamilyState *character_family_state(const Scene *scene) {
  return FAMILY_STATE(scene, character);
}

// The working state of a character during one move.
typedef struct Mover {
  Scene *scene;
  Character *character;
  ColliderComponent *collider;
  Vec2 position;    // of its object, in the world
  QueryShape shape; // relative to `position`
  Bounds extent;    // the collider's bounds, also relative to `position`
  double dt;
  double min_ground_normal_y; // the y of the steepest normal that can be walked on

  BodyId ignored_body; // the mover ignores this body's colliders
  bool ignores_one_way, ignores_overlaps;
  ARRAY(CharacterContact) surfaces; // on the HEAP: see mover_find_surfaces
  QueryHits found;
} Mover;

// character_sweep.c
// Returns false if it cannot move now. Otherwise mover_end must follow, and puts the object where the mover is.
bool mover_begin(Mover *mover, Scene *scene, Character *character);
void mover_end(Mover *mover);
// Fills `surfaces` with what is solid to it within `reach`.
void mover_find_surfaces(Mover *mover, double reach);
// Sweeps in a straight line, and returns the fraction of `offset` that is left. If that is not 0, `blocker` is the
// surface that stopped it.
double mover_sweep(Mover *mover, Vec2 offset, CharacterContact *blocker);
// Returns whether the character can stand on the surface, and if so fills in the ground contact.
bool mover_find_ground(Mover *mover, const CharacterContact *surface, GroundContact *ground);
GroundContact ground_contact_on(const Scene *scene, const CharacterContact *surface, Vec2 normal);
// Returns NULL for a wall of the world, or for a collider that is no longer in the physics world.
ColliderComponent *surface_collider(const Scene *scene, const CharacterContact *surface);
// Returns a zeroed id unless the surface belongs to a dynamic body.
BodyId surface_dynamic_body(const Scene *scene, const CharacterContact *surface);

// character_move.c
// Moves and slides, and removes from `velocity` the components that were blocked.
void mover_move_and_slide(Mover *mover, Vec2 offset, Vec2 *velocity);
// Moves with the ground, and out of any overlap. Returns how far the ground carried the character.
Vec2 mover_follow_ground(Mover *mover);

// character_events.c
// Notes a collider that the character has run into or stands on, if it reports collisions.
void mover_note_touch(Mover *mover, const CharacterContact *surface, Vec2 velocity, double impulse);
// Notes what each character touches at the end of a step.
void characters_find_touches(Scene *scene);
// The touches with `old` go on with `successor`.
void characters_pass_touches(Scene *scene, const ColliderComponent *old, const ColliderComponent *successor);
// The family's hooks.
void characters_report_step(Scene *scene, const ScriptHost *host);
void characters_deliver_events(Scene *scene, const ScriptHost *host);
void characters_component_destroyed(Scene *scene, const ScriptHost *host, Component *destroyed);
void characters_free_touches(Scene *scene);

// character_step.c
void characters_before_step(Scene *scene, double dt);
void characters_after_step(Scene *scene);
// Transfers the characters that stand on `old` to `successor`, if that is under their feet, and their touches too.
void characters_replace_ground(Scene *scene, const ColliderComponent *old, const ColliderComponent *successor);
uint64_t characters_hash(const Scene *scene, uint64_t hash);
