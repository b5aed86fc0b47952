#include "indexing.h"

#include <ctype.h>
#include <stdlib.h>

#include "heap.h"
#include "project/tokens.h"

bool indexing_parse(const char *expression, Indexing *indexing) {
  Token last = {0}, before_last = {0};
  const char *bracket = NULL; // the last '[' that is within no other
  int depth = 0;
  for (Token token = token_first(expression); token.kind != TOKEN_END; token = token_after(token)) {
    if (token_is(token, "[") && depth++ == 0) bracket = token.text;
    depth -= token_is(token, "]");
    before_last = last;
    last = token;
  }
  bool is_field = last.kind == TOKEN_WORD && !isdigit((unsigned char)last.text[0]) && token_is(before_last, ".");
  if (!is_field && !(bracket && depth == 0 && token_is(last, "]"))) return false;
  indexing->owner = heap_format("%.*s", (int)((is_field ? before_last.text : bracket) - expression), expression);
  indexing->key = is_field ? heap_format("\"%.*s\"", (int)last.length, last.text)
                           : heap_format("%.*s", (int)(last.text - bracket - 1), bracket + 1);
  return true;
}

void indexing_free(Indexing *indexing) {
  free(indexing->owner);
  free(indexing->key);
  *indexing = (Indexing){0};
}
