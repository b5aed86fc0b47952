// Delivers collision and trigger events to scripts, in 2D and 3D, and makes sure that each enter event gets exactly one
// exit. A 2D touch comes as a Touch3 whose every z is 0.
#pragma once

#include "hit.h"
#include "physics3_events.h"
#include "registry/families.h"
#include "scripts/script.h"

// What events need to know of the colliders of one kind.
typedef struct EventSource {
  ComponentId (*last_body)(const Component *collider); // the last one that it belonged to
  const Object *(*body_object)(const Object *object);  // the object of the running body at or above it, or NULL
  int (*reports)(const Object *object);                // the REPORT_ flags that its scripts listen to
  // Keeps a replaced collider from being released. It is NULL for a kind that is never replaced.
  void (*count_exit_references)(Component *collider, int change);
} EventSource;

// A touch's users are the ids of its colliders. Delivers it to the scripts on both sides.
void events_deliver(Scene *scene, const ScriptHost *host, const EventSource *source, const Touch3 *touch);
// Asks them for the rule of a touch that is about to begin.
TouchRule events_decide(Scene *scene, const ScriptHost *host, const EventSource *source, const Touch3 *touch);
// Shows the visitor a touch as its `a` sees it, unless the other side is one of the world's walls.
void events_visit(const Scene *scene, const EventSource *source, const Touch3 *touch, HitVisitor *visit, void *context);

// Tells the scripts on both sides of a joint that it has broken, and destroys it.
void events_deliver_break(Scene *scene, const ScriptHost *host, const Component *joint, const Object *other);

// An exit event that a script must receive, recorded at the enter. By the time of the exit the collider may belong to
// another body, so the hierarchy can no longer tell which scripts should receive it.
typedef struct PendingExit PendingExit;
struct PendingExit {
  Script *script;
  const EventSource *source;
  ComponentId own_collider, other_collider;
  ComponentId entered[2];    // the two colliders of the enter event, which differ if they were replaced since
  PendingExit *next_in_ring; // a replaced collider may have several successors; the exit is due after the last
  bool is_trigger;
  LINK(PendingExit) in_bucket, in_script;
};

void pending_exit_add(Scene *scene, const EventSource *source, Script *script, ComponentId own_collider,
                      ComponentId other_collider, bool is_trigger);
// Returns the oldest pending exit for a pair of colliders, given in either order, or NULL.
PendingExit *pending_exit_find(const Scene *scene, ComponentId a, ComponentId b);
// Makes each pending exit between `other` and `from` also wait until `other` stops touching `to`.
void pending_exits_transfer(Scene *scene, ComponentId other, ComponentId from, ComponentId to);
void pending_exit_remove(Scene *scene, PendingExit *pending);

// A script that is about to receive an event, and which side of the pair it is on.
typedef struct Listener {
  Component *script;
  int side;
} Listener;

typedef LIST(PendingExit) PendingExitList;

typedef struct EventFamilyState {
  ARRAY(Listener) listeners;            // of the event that is being delivered
  ARRAY(PendingExitList) pending_exits; // hash buckets, by pair of colliders
  int pending_exit_count;
} EventFamilyState;

static inline EventFamilyState *event_family_state(const Scene *scene) { return FAMILY_STATE(scene, events); }
