// The pairs of colliders that touch. Two colliders may share many contacts, and the table turns those into one enter
// and one exit for the pair. It knows no geometry: its owner keeps each pair's point and normal under the pair's index.
#pragma once

#include "core/constraint_graph.h"
#include "key_map.h"
#include "physics_events.h"
#include "pool.h"
#include "sorter.h"

typedef struct TouchingPair {
  int collider[2];        // the lower index first
  uint32_t generation[2]; // of those colliders, whose indices may be reused while the pair still owes its exit
  int contact_count;      // with none, the pair exits at the next flush
  bool is_trigger;        // a collider that becomes a trigger, or stops being one, ends one pair and begins another
  bool entered;           // its enter has been reported
  bool dirty;             // it is in the dirty list
} TouchingPair;

// A zeroed table is empty.
typedef struct TouchTable {
  POOL(TouchingPair) pairs; // a vacant one is zeroed
  KeyMap pair_of_colliders;
  IntArray dirty; // pairs that may have an event to report
} TouchTable;

// The REPORT_ flags that ask for an event. A listener for exits needs the enter too, to know that an exit is due.
static inline int event_reports(TouchPhase event) {
  return event == TOUCH_ENTER ? REPORT_ENTER | REPORT_EXIT : event == TOUCH_STAY ? REPORT_STAY : REPORT_EXIT;
}

// The callbacks of a flush. Neither may edit the table.
typedef struct PairListener {
  bool (*is_alive)(void *context, const TouchingPair *pair); // whether both of its colliders still exist
  void (*report)(void *context, int pair, TouchPhase event);
  void *context;
} PairListener;

// Returns the index of the pair with the colliders, generations and kind of `wanted`, or NONE.
int touch_table_find(const TouchTable *table, const TouchingPair *wanted);
// Adds a pair that touch_table_find did not find, marks it dirty, and returns its index.
int touch_table_add(Arena *arena, TouchTable *table, const TouchingPair *pair);

// Count a contact towards the pair, and stop counting it.
static inline void touch_table_hold(TouchTable *table, int pair) { table->pairs.items[pair].contact_count++; }
void touch_table_release(Arena *arena, TouchTable *table, int pair);

// Has the next flush report a stay for every pair that goes on touching.
void touch_table_mark_all(Arena *arena, TouchTable *table);
// Reports the event of every dirty pair, in the order of their colliders, and removes the pairs that have ended.
void touch_table_flush(Arena *arena, TouchTable *table, Sorter *sorter, const PairListener *listener);
// The same for only the pairs with a destroyed collider, in the order in which they became dirty.
void touch_table_flush_dead(Arena *arena, TouchTable *table, const PairListener *listener);
void touch_table_free(Arena *arena, TouchTable *table);
