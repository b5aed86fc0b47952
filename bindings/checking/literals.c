#include "literals.h"

#include <stdio.h>

#include "model/asset_files.h"
#include "model/descriptions.h"
#include "model/values.h"
#include "project/tokens.h"
#include "vm/arguments.h"
#include "vm/modules.h"
#include "vm/reports.h"
#include "vm/source_text.h"

typedef struct LiteralChecker {
  lua_State *L;
  const char *path;
  Diagnostics *diagnostics;
  const char *code;
} LiteralChecker;

// The stack indices of a validator's arguments. A validator raises a Lua error if the literal is a mistake.
enum { LITERAL = 1, WHAT, SUBJECT };

static int validate_asset(lua_State *L) {
  check_asset(L, LITERAL, lua_tostring(L, WHAT), (AssetKind)lua_tointeger(L, SUBJECT));
  return 0;
}

static int validate_module(lua_State *L) {
  modules_expect(L, check_string(L, LITERAL, "require"));
  return 0;
}

static int validate_script(lua_State *L) {
  modules_expect_file(L, check_string(L, LITERAL, lua_tostring(L, WHAT)));
  return 0;
}

static int validate_key(lua_State *L) {
  description_check_key(L, lua_touserdata(L, SUBJECT), LITERAL);
  return 0;
}

// Pops a validator and its three arguments, calls it, and records its error as a diagnostic at `line`.
static void run_validator(const LiteralChecker *checker, int line) {
  if (lua_pcall(checker->L, SUBJECT, 0, 0) == LUA_OK) return;
  ScriptPlace place = {.line = line};
  snprintf(place.file, sizeof place.file, "%s", checker->path);
  diagnostics_add(checker->diagnostics, &place, lua_tostring(checker->L, -1), true);
  lua_pop(checker->L, 1);
}

// A string that something is joined to, or that has a method called on it, is only part of a path.
static bool is_whole_value(Token token) {
  Token next = token_after(token);
  return token.kind == TOKEN_STRING && next.length > 0 && strchr(",;)}", next.text[0]);
}

static void check_path(const LiteralChecker *checker, Token string, lua_CFunction validator, const char *what,
                       AssetKind kind) {
  lua_State *L = checker->L;
  lua_pushcfunction(L, validator);
  lua_pushliteral(L, "return ");
  lua_pushlstring(L, string.text, string.length);
  lua_concat(L, 2);
  if (luaL_loadbufferx(L, lua_tostring(L, -1), lua_rawlen(L, -1), "=literal", "t") != LUA_OK) lua_error(L);
  lua_call(L, 0, 1);
  lua_remove(L, -2);
  vm_push_string(L, what);
  lua_pushinteger(L, kind);
  run_validator(checker, string.line);
}

// Whether the file has a variable of its own with that name, as far as `local NAME` and `NAME =` show.
static bool is_shadowed(const LiteralChecker *checker, Token name) {
  Token before = {.text = ""};
  for (Token token = token_first(checker->code); token.text < name.text; before = token, token = token_after(token)) {
    if (token.length != name.length || memcmp(token.text, name.text, name.length) != 0) continue;
    if (token_is(before, "local") || token_is(before, "function") || token_is(token_after(token), "=")) return true;
  }
  return false;
}

typedef struct PathCall {
  const char *name; // as it is written
  lua_CFunction validator;
  AssetKind kind;
} PathCall;

// The functions whose first argument is a path.
static const PathCall path_calls[] = {
    {"require", validate_module, ASSET_NONE},         {"dofile", validate_script, ASSET_NONE},
    {"Scene.load", validate_script, ASSET_NONE},      {"Audio.play", validate_asset, ASSET_SOUND},
    {"Audio.playMusic", validate_asset, ASSET_SOUND}, {"g:image", validate_asset, ASSET_SHEET},
};

// Moves `*token` past the tokens that together spell `text`, if they do.
static bool skip_spelling(Token *token, const char *text) {
  Token at = *token;
  for (; *text; text += at.length, at = token_after(at))
    if (at.kind == TOKEN_END || strncmp(text, at.text, at.length) != 0) return false;
  *token = at;
  return true;
}

// Calls `visit` with each `key =` of the table that `open` starts.
typedef void KeyVisitor(const LiteralChecker *checker, Token key, Token value, const void *context);

static void visit_keys(const LiteralChecker *checker, Token open, KeyVisitor *visit, const void *context) {
  Token before = open;
  for (int depth = 1; depth > 0 && before.kind != TOKEN_END;) {
    Token token = token_after(before);
    bool starts_entry = depth == 1 && before.kind == TOKEN_SYMBOL && strchr("{,;", before.text[0]);
    if (starts_entry && token.kind == TOKEN_WORD && token_is(token_after(token), "="))
      visit(checker, token, token_after(token_after(token)), context);
    depth += token_is(token, "{") + token_is(token, "function") + token_is(token, "if") + token_is(token, "do");
    depth -= token_is(token, "}") + token_is(token, "end");
    before = token;
  }
}

static void check_font(const LiteralChecker *checker, Token key, Token value, const void *context) {
  (void)context;
  if (token_is(key, "font") && is_whole_value(value)) check_path(checker, value, validate_asset, "font", ASSET_FONT);
}

static void check_text_style(const LiteralChecker *checker, Token token) {
  if (!skip_spelling(&token, "g:text(")) return;
  for (int depth = 1; depth > 0 && token.kind != TOKEN_END; token = token_after(token)) {
    if (depth == 1 && token_is(token, "{")) visit_keys(checker, token, check_font, NULL);
    depth += token_is(token, "(") - token_is(token, ")");
  }
}

static void check_call(const LiteralChecker *checker, Token name) {
  for (const PathCall *call = path_calls; call < path_calls + COUNT_OF(path_calls); call++) {
    Token argument = name;
    if (!skip_spelling(&argument, call->name)) continue;
    bool is_literal = skip_spelling(&argument, "(") ? is_whole_value(argument) : argument.kind == TOKEN_STRING;
    bool is_global = !strchr(call->name, ':');
    if (is_literal && !(is_global && is_shadowed(checker, name)))
      check_path(checker, argument, call->validator, call->name, call->kind);
  }
}

// The context is the ComponentType, or NULL for a GameObject.
static void check_entry(const LiteralChecker *checker, Token key, Token value, const void *context) {
  lua_State *L = checker->L;
  const ComponentType *type = context;
  lua_pushcfunction(L, validate_key);
  const char *name = lua_pushlstring(L, key.text, key.length);
  const Property *property = type ? property_find(type->properties, name) : NULL;
  lua_pushnil(L);
  lua_pushlightuserdata(L, (void *)type);
  run_validator(checker, key.line);
  if (!property || !property->asset || !is_whole_value(value)) return;
  MemberName what = member_name(type->name, property->name);
  check_path(checker, value, validate_asset, what.text, property->asset);
}

// Describing a Tilemap reads all of its files.
static int validate_map(lua_State *L) {
  lua_getglobal(L, "Tilemap");
  lua_newtable(L);
  lua_pushvalue(L, LITERAL);
  lua_setfield(L, -2, "map");
  Reports *reports = vm_of(L)->reports;
  reports->is_advice_muted = true; // It would be about keys that are left out here, such as `prefabs`.
  int status = lua_pcall(L, 1, 0, 0);
  reports->is_advice_muted = false;
  return status == LUA_OK ? 0 : lua_error(L);
}

static void check_map(const LiteralChecker *checker, Token key, Token value, const void *context) {
  (void)context;
  if (token_is(key, "map") && is_whole_value(value)) check_path(checker, value, validate_map, "map", ASSET_NONE);
}

static void check_description(const LiteralChecker *checker, Token name) {
  Token open = token_after(name);
  skip_spelling(&open, "(");
  if (!token_is(open, "{")) return;
  if (token_is(name, "Tilemap") && !is_shadowed(checker, name)) visit_keys(checker, open, check_map, NULL);
  const ComponentType *const *type = builtin_types();
  while (*type && !token_is(name, (*type)->name)) type++;
  if ((*type || token_is(name, "GameObject")) && !is_shadowed(checker, name))
    visit_keys(checker, open, check_entry, *type);
}

void literals_check(lua_State *L, const char *path, Diagnostics *diagnostics) {
  LiteralChecker checker = {L, path, diagnostics, source_text_of(L, path)};
  Token before = {.text = ""};
  for (Token token = token_first(checker.code); token.kind != TOKEN_END; before = token, token = token_after(token)) {
    if (token.kind != TOKEN_WORD || token_is(before, ".") || token_is(before, ":")) continue;
    check_call(&checker, token);
    check_text_style(&checker, token);
    check_description(&checker, token);
  }
}
