// Takes the last index off a Lua expression, such as `.hp` from `self.target.hp`.
#pragma once

#include <stdbool.h>

// It owns its strings. `key` is an expression, so that of `a.b` is "b" with its quotes.
typedef struct Indexing {
  char *owner, *key;
} Indexing;

// Returns false, with nothing to free, if the expression does not end with an index.
bool indexing_parse(const char *expression, Indexing *indexing);
void indexing_free(Indexing *indexing);
