#include "declarations.h"

#include <limits.h>
#include <stdio.h>

#include "hash.h"
#include "key_map.h"
#include "tokens.h"

static bool is_on(Token token, int last_line) { return token.kind != TOKEN_END && token.line <= last_line; }

static void append(DeclaredName *name, Token token) {
  size_t length = strlen(name->text);
  snprintf(name->text + length, sizeof name->text - length, "%.*s", (int)token.length, token.text);
}

DeclaredName declared_variable(const char *code, int line) {
  DeclaredName name = {""};
  Token before = {.text = ""}, variable = before;
  for (Token token = token_at_line(code, line); is_on(token, line); before = token, token = token_after(token)) {
    bool is_attribute = token_is(before, "<"); // as in `local name <const> =`
    if (token.kind == TOKEN_WORD && !is_attribute) variable = token;
    if (token_is(token, "=") && (before.kind == TOKEN_WORD || token_is(before, ">"))) append(&name, variable);
    if (token_is(token, "=") || token_is(token, "{") || token_is(token, "(")) break;
  }
  return name;
}

DeclaredName declared_in_compiled(const char *code, int line) {
  for (Token token = token_at_line(code, line); is_on(token, line); token = token_after(token)) {
    Token equals = token_after(token), maker = token_after(equals);
    if (token.kind != TOKEN_WORD || !token_is(equals, "=") || !token_is(token_after(maker), "(")) continue;
    if (!token_is(maker, "Component") && !token_is(maker, "System") && !token_is(maker, "Prefab")) continue;
    DeclaredName name = {""};
    append(&name, token);
    return name;
  }
  return declared_variable(code, line);
}

// Reads a name such as `a.b:c`, and moves the token past it.
static DeclaredName read_path(Token *token) {
  DeclaredName name = {""};
  while (token->kind == TOKEN_WORD) {
    append(&name, *token);
    *token = token_after(*token);
    if (!token_is(*token, ".") && !token_is(*token, ":")) break;
    append(&name, *token);
    *token = token_after(*token);
  }
  return name;
}

static int count_parameters(Token open) {
  int count = 0;
  for (Token token = open; token.kind != TOKEN_END && !token_is(token, ")"); token = token_after(token))
    count += token.kind == TOKEN_WORD;
  return count;
}

DeclaredName declared_function(const char *code, int line, int parameter_count) {
  DeclaredName found = {""}, assigned = {""};
  int matches = 0;
  for (Token token = token_at_line(code, line); is_on(token, line);) {
    if (token_is(token, "function")) {
      token = token_after(token);
      DeclaredName name = token.kind == TOKEN_WORD ? read_path(&token) : assigned;
      if (count_parameters(token) + (strchr(name.text, ':') != NULL) != parameter_count) continue;
      found = name;
      matches++;
    } else if (token.kind == TOKEN_WORD) {
      assigned = read_path(&token);
      if (token_is(token, "="))
        token = token_after(token);
      else
        assigned.text[0] = '\0';
    } else {
      assigned.text[0] = '\0';
      token = token_after(token);
    }
  }
  return matches == 1 ? found : (DeclaredName){""};
}

static uint64_t token_hash(Token token) { return hash_bytes(0, token.text, token.length); }

static uint64_t hash_from(Token token, int last_line, const char *own_name) {
  uint64_t hash = 1;
  for (; is_on(token, last_line); token = token_after(token))
    hash = hash_u64(hash, token_is(token, own_name) ? 0 : token_hash(token));
  return hash;
}

uint64_t code_hash_function(const char *code, LineRange lines, const char *own_name) {
  Token token = token_at_line(code, lines.first);
  while (is_on(token, lines.first) && !token_is(token, "function")) token = token_after(token);
  while (is_on(token, lines.first) && !token_is(token, "(")) token = token_after(token);
  return hash_from(token, lines.last, own_name);
}

int code_count_functions(const char *code, int line) {
  int count = 0;
  for (Token token = token_at_line(code, line); is_on(token, line); token = token_after(token))
    count += token_is(token, "function");
  return count;
}

uint64_t code_hash_arguments(const char *code, int line) {
  Token token = token_at_line(code, line);
  while (is_on(token, line) && token.kind != TOKEN_STRING && !token_is(token, "(") && !token_is(token, "{"))
    token = token_after(token);
  return hash_from(token, line, "");
}

// Adds `change` to the count of each trigram (three consecutive tokens), and returns the number of trigrams. When
// subtracting, `*shared` counts those whose count was above zero.
static int count_trigrams(const char *code, KeyMap *counts, int change, int *shared) {
  uint64_t last = 0, second_last = 0;
  int total = 0;
  for (Token token = token_first(code); token.kind != TOKEN_END; token = token_after(token), total++) {
    uint64_t hash = token_hash(token), key = hash_u64(hash_u64(second_last, last), hash) | 1;
    int count = MAX(key_map_get(counts, key), 0);
    *shared += change < 0 && count > 0;
    key_map_set(HEAP, counts, key, MAX(count + change, 0));
    second_last = last;
    last = hash;
  }
  return total;
}

double code_similarity(const char *first, const char *second) {
  KeyMap counts = {0};
  int shared = 0, total = count_trigrams(first, &counts, 1, &shared);
  total += count_trigrams(second, &counts, -1, &shared);
  key_map_free(HEAP, &counts);
  return total > 0 ? 2.0 * shared / total : 0;
}

static bool is_string_of(Token token, const char *text) {
  return token.kind == TOKEN_STRING && token.length == strlen(text) + 2 &&
         memcmp(token.text + 1, text, token.length - 2) == 0;
}

bool code_uses_method(const char *code, const char *name) {
  for (Token token = token_first(code); token.kind != TOKEN_END;) {
    Token next = token_after(token);
    if (token_is(token, "function")) read_path(&next);
    if (is_string_of(token, name) || (token_is(token, ":") && token_is(next, name))) return true;
    token = next;
  }
  return false;
}

// The first of the lines that has those tokens in a row, or 0. The pattern ends with NULL.
static int find_tokens(const char *code, LineRange lines, const char *const *pattern) {
  size_t matched = 0;
  for (Token token = token_at_line(code, lines.first); is_on(token, lines.last); token = token_after(token)) {
    matched = token_is(token, pattern[matched]) ? matched + 1 : token_is(token, pattern[0]);
    if (!pattern[matched]) return token.line;
  }
  return 0;
}

bool code_uses_on_self(const char *code, const char *mark, const char *name) {
  return find_tokens(code, (LineRange){1, INT_MAX}, (const char *const[]){"self", mark, name, NULL}) != 0;
}

int code_find_assignment_to_self(const char *code, LineRange lines, const char *field) {
  return find_tokens(code, lines, (const char *const[]){"self", ".", field, "=", NULL});
}
