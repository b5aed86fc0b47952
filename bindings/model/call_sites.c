#include "call_sites.h"

#include <stdlib.h>

#include "hash.h"
#include "heap.h"
#include "project/sources.h"
#include "vm/call_position.h"

// Recursion can make any number of different stacks, so the table and the depth of a stack are limited.
enum { MAX_SCRIPT_FRAMES = 12, MAX_LEVELS = 3 * MAX_SCRIPT_FRAMES, MAX_SITES = 1 << 22 };

typedef struct ScriptFrame {
  lua_Debug debug;
  const Source *source;
  bool is_direct;
} ScriptFrame;

// Innermost first. The calls that made a file run are of no interest, so it stops at a top level.
static int read_frames(lua_State *L, ScriptFrame frames[MAX_SCRIPT_FRAMES]) {
  // A Prefab is one C function that hands its arguments on. The constructor is at level 0, and counts as that one.
  int count = 0, between = 0;
  bool is_direct = true;
  for (int level = 0; level < MAX_LEVELS && count < MAX_SCRIPT_FRAMES; level++) {
    lua_Debug *debug = &frames[count].debug;
    if (!lua_getstack(L, level, debug)) break;
    lua_getinfo(L, "St", debug);
    const Source *source =
        debug->source[0] == '@' ? sources_named(vm_of(L)->sources, debug->source + 1, debug->srclen - 1) : NULL;
    if (!source) {
      is_direct &= debug->what[0] == 'C' && ++between == 1;
      continue;
    }
    frames[count].source = source;
    frames[count++].is_direct = is_direct;
    if (debug->linedefined == 0) break;
    is_direct = !debug->istailcall;
    between = 0;
  }
  return count;
}

static int index_of_function(CallSites *table, lua_State *L, ScriptFrame *frame, CallPosition position) {
  lua_Debug *debug = &frame->debug;
  uint64_t lines = key_of_pair(debug->linedefined, debug->lastlinedefined);
  uint64_t key = hash_u64(hash_u64(hash_text(frame->source->hash, frame->source->path), lines), position.size) | 1;
  int index = key_map_get(&table->function_indices, key);
  if (index != KEY_MAP_ABSENT) return index;
  lua_getinfo(L, "u", debug);
  SourceFunction function = {heap_format("%s", frame->source->path), frame->source->hash, debug->linedefined,
                             debug->lastlinedefined, .parameter_count = debug->nparams};
  call_position_list_calls(position, &function.calls);
  key_map_set(HEAP, &table->function_indices, key, table->functions.count);
  array_push(HEAP, table->functions, function);
  return table->functions.count - 1;
}

static int compare_ints(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static int position_among(const IntArray *calls, int instruction) {
  if (calls->count == 0) return 0;
  const int *found = bsearch(&instruction, calls->items, (size_t)calls->count, sizeof instruction, compare_ints);
  return found ? (int)(found - calls->items) + 1 : 0;
}

static int number_of_site(CallSites *table, lua_State *L, ScriptFrame *frame, int outer) {
  CallPosition position = call_position_of(&frame->debug);
  int function = index_of_function(table, L, frame, position);
  uint64_t key = hash_u64(hash_u64(hash_u64(frame->is_direct, outer), function), position.current) | 1;
  int number = key_map_get(&table->site_numbers, key);
  if (number != KEY_MAP_ABSENT) return number;
  if (table->sites.count == MAX_SITES) return 0;
  lua_getinfo(L, "l", &frame->debug);
  int call = position_among(&table->functions.items[function].calls, position.current);
  array_push(HEAP, table->sites, {function, call, frame->debug.currentline, outer, frame->is_direct});
  key_map_set(HEAP, &table->site_numbers, key, table->sites.count);
  return table->sites.count;
}

int call_sites_note(CallSites *table_or_null, lua_State *L) {
  if (!table_or_null) return 0;
  ScriptFrame frames[MAX_SCRIPT_FRAMES];
  int site = 0;
  for (int count = read_frames(L, frames); count > 0; count--)
    site = number_of_site(table_or_null, L, &frames[count - 1], site);
  return site;
}

void call_sites_destroy(CallSites *table_or_null) {
  if (!table_or_null) return;
  array_each (function, table_or_null->functions) {
    free(function->path);
    array_free(HEAP, function->calls);
  }
  array_free(HEAP, table_or_null->functions);
  array_free(HEAP, table_or_null->sites);
  key_map_free(HEAP, &table_or_null->function_indices);
  key_map_free(HEAP, &table_or_null->site_numbers);
  free(table_or_null);
}
