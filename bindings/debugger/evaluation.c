// Evaluates the user's text in dry runs.
#include <stdlib.h>

#include "dry_run.h"
#include "heap.h"
#include "indexing.h"
#include "previews.h"
#include "scope.h"
#include "vm/vectors.h"

enum { RESULT_STRING_BYTES = 1 << 16, RESULTS_SHOWN = 100 };

typedef struct Evaluation {
  int frame;
  const char *text;
  void *result;
} Evaluation;

static void describe_results(Game *game, lua_State *L, void *context) {
  const Evaluation *evaluation = context;
  Variable *result = evaluation->result;
  int count = scope_run(game, L, evaluation->frame, evaluation->text);
  if (count == 1) {
    preview_describe(L, RESULT_STRING_BYTES, result);
    result->expression = heap_format("%s", evaluation->text);
    return;
  }
  lua_pushliteral(L, "");
  for (int index = 1; index <= MIN(count, RESULTS_SHOWN); index++) {
    lua_pushstring(L, index > 1 ? ", " : "");
    preview_push(L, index, PREVIEW_STRING_BYTES);
    lua_concat(L, 3);
  }
  result->value = heap_format("%s%s", lua_tostring(L, -1), count > RESULTS_SHOWN ? ", ..." : "");
}

char *game_evaluate(Game *game, int frame, const char *text, Variable *result) {
  *result = (Variable){0};
  return dry_run(game, describe_results, &(Evaluation){frame, text, result});
}

char *game_evaluate_command(Game *game, int frame, const char *text, Variable *result, bool *changes_game) {
  *result = (Variable){0};
  DryRunResult tried = dry_run_detecting_change(game, describe_results, &(Evaluation){frame, text, result});
  *changes_game = tried.changed;
  return tried.error;
}

static void test_condition(Game *game, lua_State *L, void *context) {
  const Evaluation *evaluation = context;
  // The parentheses make `x = 1` an error, where it would otherwise be a statement that is never true.
  scope_push_value(game, L, evaluation->frame, lua_pushfstring(L, "return (%s\n)", evaluation->text));
  *(bool *)evaluation->result = lua_toboolean(L, -1);
}

char *game_evaluate_condition(Game *game, int frame, const char *text, bool *holds) {
  return dry_run(game, test_condition, &(Evaluation){frame, text, holds});
}

static void convert_to_text(Game *game, lua_State *L, void *context) {
  const Evaluation *evaluation = context;
  scope_push_value(game, L, evaluation->frame, evaluation->text);
  if (lua_type(L, -1) != LUA_TSTRING) preview_push(L, -1, PREVIEW_STRING_BYTES);
  *(char **)evaluation->result = heap_format("%.*s", RESULT_STRING_BYTES, lua_tostring(L, -1));
}

char *game_evaluate_as_text(Game *game, int frame, const char *text, char **result) {
  *result = NULL;
  return dry_run(game, convert_to_text, &(Evaluation){frame, text, result});
}

typedef struct Assignment {
  int frame;
  Indexing target;
  const char *value;
  char *statement;
} Assignment;

// Vectors cannot be changed, so setting a coordinate replaces the whole vector.
static void write_vector_assignment(Game *game, lua_State *L, void *context) {
  Assignment *assignment = context;
  const char *owner = assignment->target.owner;
  scope_push_value(game, L, assignment->frame, owner);
  scope_push_value(game, L, assignment->frame, assignment->target.key);
  Coordinates vector;
  if (!to_coordinates(L, 1, &vector) || lua_type(L, 2) != LUA_TSTRING) return;
  int changed = coordinate_named(lua_tostring(L, 2));
  if (changed >= vector.count) return;
  lua_pushfstring(L, "%s = %s(", owner, coordinates_type(vector.count));
  for (int axis = 0; axis < vector.count; axis++) {
    axis == changed ? lua_pushfstring(L, "(%s\n)", assignment->value)
                    : lua_pushfstring(L, "%s.%c", owner, COORDINATE_NAMES[axis]);
    lua_pushstring(L, axis + 1 < vector.count ? ", " : ")");
    lua_concat(L, 3);
  }
  assignment->statement = heap_format("%s", lua_tostring(L, -1));
}

char *game_write_assignment(Game *game, int frame, const char *target, const char *value) {
  Assignment assignment = {.frame = frame, .value = value};
  if (indexing_parse(target, &assignment.target)) free(dry_run(game, write_vector_assignment, &assignment));
  indexing_free(&assignment.target);
  return assignment.statement ? assignment.statement : heap_format("%s = (%s\n)", target, value);
}
