#include "debugger/hit_filter.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "game_variables.h"
#include "heap.h"

char *optional_text(yajl_val object, const char *key) {
  const char *text = json_string(object, key);
  return text && text[strspn(text, " \t\r\n")] ? heap_format("%s", text) : NULL;
}

static bool parse_hit_condition(HitFilter *filter, const char *text) {
  static const char *const comparisons[] = {"==", ">=", "<=", ">", "<", "%", "=", ""};
  text += strspn(text, " \t");
  const char *const *comparison = comparisons;
  while (strncmp(text, *comparison, strlen(*comparison)) != 0) comparison++;
  snprintf(filter->comparison, sizeof filter->comparison, "%s", *comparison);
  text += strlen(*comparison);
  text += strspn(text, " \t");
  char *rest;
  filter->operand = strtoll(text, &rest, 10);
  return isdigit((unsigned char)*text) && !rest[strspn(rest, " \t")] && (filter->operand > 0 || **comparison != '%');
}

const char *hit_filter_read(HitFilter *filter, yajl_val breakpoint) {
  *filter = (HitFilter){.condition = optional_text(breakpoint, "condition"),
                        .hit_condition = optional_text(breakpoint, "hitCondition")};
  if (!filter->hit_condition || parse_hit_condition(filter, filter->hit_condition)) return NULL;
  return "a hit count is a whole number, which may follow ==, >, >=, <, <= or %";
}

void hit_filter_free(HitFilter *filter) {
  free(filter->condition);
  free(filter->hit_condition);
  array_free(HEAP, filter->history);
}

static bool same_text(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

void hit_filter_inherit(HitFilter *filter, HitFilter *earlier) {
  if (!same_text(filter->condition, earlier->condition) || !same_text(filter->hit_condition, earlier->hit_condition))
    return;
  HitFilter fresh = *filter;
  *filter = *earlier;
  *earlier = fresh;
}

static bool condition_holds(const HitFilter *filter, const Visit *visit) {
  bool holds = true;
  char *error = game_evaluate_condition(visit->game, visit->frame, filter->condition, &holds);
  if (error && visit->connection)
    connection_log(visit->connection, "perigee: the condition %s failed: %s", filter->condition, error);
  free(error);
  return holds;
}

static void count_hit(HitFilter *filter, const Visit *visit) {
  int earlier = filter->history.count;
  while (earlier > 0 && filter->history.items[earlier - 1].step >= visit->step) earlier--;
  if (filter->pass != visit->pass) filter->hits = earlier > 0 ? filter->history.items[earlier - 1].hits : 0;
  filter->pass = visit->pass;
  filter->hits++;
  if (!visit->connection) return;
  filter->history.count = earlier;
  array_push(HEAP, filter->history, {visit->step, filter->hits});
}

bool hit_filter_passes(HitFilter *filter, const Visit *visit) {
  if (filter->condition && !condition_holds(filter, visit)) return false;
  if (!filter->hit_condition) return true;
  count_hit(filter, visit);
  const char *comparison = filter->comparison;
  if (comparison[0] == '%') return filter->hits % filter->operand == 0;
  if (filter->hits == filter->operand) return !comparison[0] || strchr(comparison, '=');
  return comparison[0] == (filter->hits > filter->operand ? '>' : '<');
}
