// Delivers collision and trigger events to scripts, and makes sure that each enter event gets exactly one exit.
#pragma once

#include "physics_events.h"
#include "scripts/script.h"

// Delivers events until physics has none left, including those that the callbacks cause.
void collision_events_deliver(Scene *scene, const ScriptHost *host);
// Asks scripts for the rules of the collisions that an undone step would have begun.
void collision_events_decide(Scene *scene, const ScriptHost *host);
// Delivers one event, to the scripts on both sides.
void collision_event_deliver(Scene *scene, const ScriptHost *host, const Touch *touch);
// If the destroyed component is a script, delivers its pending exits, for pairs that are still touching.
void collision_events_flush_exits(Scene *scene, const ScriptHost *host, Component *destroyed);

// An exit event that a script must receive, recorded at the enter. By the time of the exit the collider may belong to
// another body, so the hierarchy can no longer tell which scripts should receive it.
typedef struct PendingExit PendingExit;
struct PendingExit {
  Script *script;
  ComponentId own_collider, other_collider;
  ComponentId entered[2];    // the two colliders of the enter event, which differ if they were replaced since
  PendingExit *next_in_ring; // a replaced collider may have several successors; the exit is due after the last
  bool is_trigger;
  LINK(PendingExit) in_bucket, in_script;
};

void pending_exit_add(Scene *scene, Script *script, ComponentId own_collider, ComponentId other_collider,
                      bool is_trigger);
// Returns the oldest pending exit for a pair of colliders, given in either order, or NULL.
PendingExit *pending_exit_find(const Scene *scene, ComponentId a, ComponentId b);
// Makes each pending exit between `other` and `from` also wait until `other` stops touching `to`.
void pending_exits_transfer(Scene *scene, ComponentId other, ComponentId from, ComponentId to);
void pending_exit_remove(Scene *scene, PendingExit *pending);
