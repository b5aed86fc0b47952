// A scene and its tick. All of a scene's state is in its arena, so a snapshot of the arena holds it.
#pragma once

#include "component.h"
#include "input.h"
#include "object.h"
#include "physics.h"
#include "rigidbody.h"

Scene *scene_create(Arena *arena);
// Gives its memory back to the arena, calling no script.
void scene_destroy(Scene *scene);

// Where its components find the files that their properties name. The store outlives the scene.
void scene_use_assets(Scene *scene, const Assets *assets);
// Between ticks, after a good save of the asset: lets the components that were made from it follow.
void scene_asset_changed(Scene *scene, const Asset *asset);

PhysicsWorld *scene_world(const Scene *scene);
int scene_object_count(const Scene *scene);
// The tick, the time, the bodies and the joints.
uint64_t scene_hash(Scene *scene, uint64_t hash);

// For tests, between ticks: NULL, or the first invariant of the scene or its physics that does not hold.
const char *scene_validate(Scene *scene);

// Judges a scene by its first dynamic bodies. If they were evidently typed in pixels, gives one of them and its
// thickness, only once in a run; otherwise NO_OBJECT. Cheap enough to ask in every tick.
ObjectId scene_judge_units(Scene *scene, double *thickness);

typedef struct SceneTime {
  int64_t tick; // 0 until the first begins
  double now;   // simulated seconds at the tick's start; it stands still while paused
  double dt;
  bool paused;
} SceneTime;

SceneTime scene_time(const Scene *scene);

// A touch as one side sees it. Every id in it exists, though it may have been destroyed.
typedef struct Hit {
  TouchPhase phase;
  bool is_trigger; // then only the ids mean anything
  ObjectId other;
  ComponentId collider, body; // theirs; a collider with no Rigidbody2D has no body
  ComponentId own_collider;
  Vec2 point;
  Vec2 normal;            // from them towards us
  Vec2 relative_velocity; // theirs as seen from us, before the impact
  double speed, impulse;
} Hit;

// The collisions that a Rigidbody2D has now, but for those with the world's walls. The visitor must not edit the scene.
typedef void HitVisitor(void *context, const Hit *hit);
void rigidbody_visit_hits(const Scene *scene, ComponentId id, HitVisitor *visit, void *context);

// In the order of a tick. While paused there is no TICK_TIMERS or TICK_FIXED_UPDATE.
typedef enum TickPhase {
  TICK_START,
  TICK_TIMERS,
  TICK_EARLY_UPDATE,
  TICK_FIXED_UPDATE,
  TICK_LATE_UPDATE,
  TICK_DRAW,
  TICK_DRAW_UI,
} TickPhase;

// How the scene calls scripts. The first four may edit the scene in any way. All must return normally.
typedef struct ScriptHost {
  void *context;
  // Runs the phase for every component and then every system.
  void (*run_phase)(void *context, TickPhase phase);
  // Must be delivered even if the script has been disabled or destroyed: the scene has decided that it is owed.
  void (*deliver_hit)(void *context, ComponentId script, const Hit *hit);
  // onJointBreak, while the joint is still there.
  void (*joint_broke)(void *context, ComponentId script, ComponentId joint);
  // onDestroy, after the script's last exit.
  void (*script_destroyed)(void *context, ComponentId script);
  // The last moment at which a destroyed thing can be read. Components go before objects.
  void (*release_component)(void *context, ComponentId component);
  void (*release_object)(void *context, ObjectId object);
} ScriptHost;

typedef struct TickResult {
  double physics_ms;
  bool out_of_memory; // the step left out contacts for want of room in the arena
} TickResult;

TickResult scene_tick(Scene *scene, PhysicsStepper *stepper, const Input *input, const ScriptHost *host);

// Between ticks, for loading another scene: destroys and releases every object, with the exits and onDestroy calls that
// are due, and returns the singletons to their defaults. The tick and time run on, and old ids stay stale. scene_world
// changes.
void scene_clear(Scene *scene, const ScriptHost *host);
