// The three-way merge of a file's tables: as its last run left them, as play has them now, and as this run made them.
#pragma once

#include <lua.h>

// Stack indices of what survey_file gave for one run.
typedef struct FileTables {
  int roots, baselines;
} FileTables;

// Each new table that has a counterpart in the former run gives it its functions and its edits, and is entered in
// `replacements` as discarded. `fresh` then describes the tables that were kept.
void merge_file(lua_State *L, FileTables former, FileTables fresh, int replacements);
