// Where in the source each description and class was made: the call that made it, and the calls that led to that one.
// The editor needs this to change the text that a value came from.
//
// The table is outside the arenas and only grows, so a site's number stays valid when the game is rewound. Scripts can
// see nothing of it, so a game runs the same with it and without.
#pragma once

#include "key_map.h"
#include "vm/vm.h"

// A function in one version of a file.
typedef struct SourceFunction {
  char *path;
  uint64_t text_hash;
  int first_line, last_line; // both are 0 for a file's top level
  int parameter_count;
  IntArray calls; // see call_position_list_calls
} SourceFunction;

typedef struct CallSite {
  int function; // its index in `functions`
  int call;     // its position among the function's calls, from 1; 0 if an operator or a loop made the call
  int line;
  int outer; // the site that called this one's function, or 0
  // The call's arguments are those that the next function in, or the constructor, received. They are not if the
  // engine's own Lua or a tail call came in between.
  bool is_direct;
} CallSite;

typedef struct CallSites {
  ARRAY(SourceFunction) functions;
  ARRAY(CallSite) sites;
  KeyMap function_indices, site_numbers;
} CallSites;

// Returns the number of the site that has called the running C function. It is 0 if no script did, or with no table.
int call_sites_note(CallSites *table_or_null, lua_State *L);
void call_sites_destroy(CallSites *table_or_null);

// Numbers count from 1.
static inline const CallSite *call_site_at(const CallSites *table, int number) {
  return number > 0 ? &table->sites.items[number - 1] : NULL;
}
