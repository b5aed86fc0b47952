#include "collector.h"

#include "common.h"
#include "stack.h"

// Sizes are in kilobytes. A major collection of a small heap takes about a millisecond.
enum { MIN_NURSERY = 256, SMALL_HEAP = 4096 };
// Garbage that has lived long piles up slowly, so a small heap also gets a major collection this often.
enum { MINORS_PER_MAJOR = 8 };
// Percentages by which the heap grows before a minor and before a major collection. Within one update Lua decides for
// itself, and waits longer.
enum { MINOR_GROWTH = 10, MAJOR_GROWTH = 50, LUAS_MINOR_GROWTH = 50, LUAS_MAJOR_GROWTH = 400 };
// Lua's default speed finishes a cycle within a few hundred kilobytes of allocation, which is usually a single tick.
enum { DEFAULT_SPEED = 100, GRADUAL_SPEED = 8, KEEP_SETTING = 0 };

typedef enum CollectorMode { MODE_GENERATIONAL, MODE_INCREMENTAL, MODE_SCRIPTED } CollectorMode;

typedef struct Collector {
  CollectorMode mode;
  int64_t after_minor, after_major; // the heap's sizes
  int minors;                       // since the last major collection
} Collector;

static int64_t heap_size(lua_State *L) { return lua_gc(L, LUA_GCCOUNT); }
static void go_incremental(lua_State *L, int speed) { lua_gc(L, LUA_GCINC, KEEP_SETTING, speed, KEEP_SETTING); }

// Lua leaves the generational mode by unmarking every object at once, which takes 100 ms for a million. A sweep does
// the same in steps, so this hides the objects from Lua for the change of mode and then starts a sweep.
static void go_incremental_gradually(lua_State *L) {
  GlobalHead *global = state_head(L)->global;
  void *objects = global->objects;
  global->objects = NULL;
  go_incremental(L, GRADUAL_SPEED);
  if (global->collector_phase != PHASE_PAUSE) fatal("this build of Lua 5.4 collects garbage in an unknown way");
  global->objects = objects;
  global->next_to_sweep = &global->objects;
  global->collector_phase = PHASE_SWEEP_OBJECTS;
}

// Entering the generational mode is a major collection, and the step after it schedules the next minor one.
static void collect_all(lua_State *L, Collector *collector) {
  go_incremental(L, KEEP_SETTING);
  lua_gc(L, LUA_GCGEN, LUAS_MINOR_GROWTH, LUAS_MAJOR_GROWTH);
  lua_gc(L, LUA_GCSTEP, 0);
  *collector = (Collector){MODE_GENERATIONAL, heap_size(L), heap_size(L), 0};
}

static bool has_grown(lua_State *L, int64_t since, int percentage) {
  return heap_size(L) - since > MAX(since * percentage / 100, MIN_NURSERY);
}

static bool is_in_charge(lua_State *L) {
  return vm_of(L)->collector->mode != MODE_SCRIPTED && lua_gc(L, LUA_GCISRUNNING);
}

void collector_end_tick(lua_State *L) {
  Collector *collector = vm_of(L)->collector;
  if (!is_in_charge(L)) return;
  if (collector->mode == MODE_GENERATIONAL) {
    if (!has_grown(L, collector->after_minor, MINOR_GROWTH)) return;
    lua_gc(L, LUA_GCSTEP, 0);
    collector->after_minor = heap_size(L);
    bool is_due = heap_size(L) <= SMALL_HEAP && ++collector->minors >= MINORS_PER_MAJOR;
    if (!is_due && !has_grown(L, collector->after_major, MAJOR_GROWTH)) return;
  }
  if (heap_size(L) <= SMALL_HEAP) {
    collect_all(L, collector);
  } else if (collector->mode == MODE_GENERATIONAL) {
    go_incremental_gradually(L);
    collector->mode = MODE_INCREMENTAL;
  }
}

void collector_end_load(lua_State *L) {
  Collector *collector = vm_of(L)->collector;
  if (is_in_charge(L) && (collector->mode == MODE_INCREMENTAL || has_grown(L, collector->after_major, MINOR_GROWTH)))
    collect_all(L, collector);
}

// In the generational mode, "step" would never report a cycle's end.
void collector_hand_over(lua_State *L) {
  Collector *collector = vm_of(L)->collector;
  if (collector->mode != MODE_SCRIPTED) go_incremental(L, DEFAULT_SPEED);
  collector->mode = MODE_SCRIPTED;
}

void collector_open(lua_State *L) {
  collect_all(L, vm_of(L)->collector = arena_alloc(vm_of(L)->arena, sizeof(Collector)));
}
