// A scene and its tick. All of a scene's state is in its arena, so a snapshot of the arena is a snapshot of the scene.
#pragma once

#include "component.h"
#include "input.h"
#include "object.h"

// The core only passes these on, between the families of components and its caller.
typedef struct PhysicsStepper PhysicsStepper;
typedef struct Hit Hit;
typedef struct HitRule HitRule;

// Returns the scene's memory to the arena. It calls no script.
void scene_destroy(Scene *scene);

// Sets where components find the files that their properties name. The store must outlive the scene.
void scene_use_assets(Scene *scene, const Assets *assets);
// Updates the components that were made from an asset. Call it between ticks, after the asset has been reloaded.
void scene_asset_changed(Scene *scene, const Asset *asset);

int scene_object_count(const Scene *scene);
// Adds the tick, the time and each family's simulation state to a running hash.
uint64_t scene_hash(Scene *scene, uint64_t hash);

// For tests, between ticks. Returns NULL, or a description of the first invariant that does not hold.
const char *scene_validate(Scene *scene);

typedef struct SceneTime {
  int64_t tick;                     // 0 until the first begins
  double now;                       // simulated seconds at the tick's start; it stands still while paused
  double dt;                        // it follows Time.scale, so it is 0 while that stops time
  double step_dt;                   // as dt, but never 0: while Time.scale stops time, it is the unscaled length
  double unscaled_now, unscaled_dt; // these follow neither a pause nor Time.scale
  bool paused;                      // by Time.paused, or by a Time.scale of 0
} SceneTime;

SceneTime scene_time(const Scene *scene);

// In the order of a tick. While paused there is no TICK_FIXED_UPDATE.
typedef enum TickPhase {
  TICK_START,
  TICK_TIMERS,
  TICK_EARLY_UPDATE,
  TICK_FIXED_UPDATE,
  TICK_LATE_UPDATE,
  TICK_DRAW,
  TICK_DRAW_UI,
} TickPhase;

// The callbacks through which the scene calls scripts. All but the two that release may edit the scene in any way. All
// must return normally, without a longjmp.
typedef struct ScriptHost {
  void *context;
  // Runs the phase for every component and then every system.
  void (*run_phase)(void *context, TickPhase phase);
  // Must deliver the event even if the script has been disabled or destroyed, since the scene has decided it is due.
  void (*deliver_hit)(void *context, ComponentId script, const Hit *hit);
  // Calls onJointBreak, before the joint is destroyed.
  void (*joint_broke)(void *context, ComponentId script, ComponentId joint);
  // Calls onDestroy, after the script's last exit event.
  void (*script_destroyed)(void *context, ComponentId script);
  // Called at the last moment when a destroyed component or object can be read. Components go first.
  void (*release_component)(void *context, ComponentId component);
  void (*release_object)(void *context, ObjectId object);
  // Calls onPreCollision, and changes the rule as its result says.
  void (*decide_hit)(void *context, ComponentId script, const Hit *hit, HitRule *rule);
} ScriptHost;

typedef struct TickResult {
  double physics_ms;
  bool out_of_memory; // the step left out some contacts because the arena was full
} TickResult;

TickResult scene_tick(Scene *scene, PhysicsStepper *stepper, const Input *input, const ScriptHost *host);

// Empties the scene so that another can be loaded; call it between ticks. It destroys and releases every object, with
// the exit and onDestroy callbacks that are due, and resets the singletons. The tick count and the time continue, and
// old ids stay stale. Families may replace their state, so pointers into it become invalid.
void scene_clear(Scene *scene, const ScriptHost *host);
