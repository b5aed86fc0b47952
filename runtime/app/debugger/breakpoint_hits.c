// Finds the breakpoints on a line that is about to run. This is called for every line, so it is mostly a cache.
#include <stdlib.h>

#include "debugger/breakpoints.h"
#include "debugger/line_diff.h"
#include "game_variables.h"
#include "hash.h"
#include "heap.h"

static RunningScript *bring_to_front(Breakpoints *all, const char *name) {
  int index = 0;
  while (index < all->scripts.count && strcmp(all->scripts.items[index].name, name) != 0) index++;
  if (index == all->scripts.count) array_push(HEAP, all->scripts, {.name = heap_format("%s", name)});
  if (index == 0) return all->scripts.items;
  RunningScript found = all->scripts.items[index];
  memmove(all->scripts.items + 1, all->scripts.items, (size_t)index * sizeof found);
  all->scripts.items[0] = found;
  return all->scripts.items;
}

static void place_file(RunningScript *script, const char *running, BreakpointFile *file) {
  IntArray numbers = {0};
  if (file->text && running) lines_map(file->text, running, &numbers);
  array_each (breakpoint, file->breakpoints) {
    int line = breakpoint->line;
    if (line >= 1 && line < numbers.count) line = numbers.items[line];
    if (!breakpoint->problem) array_push(HEAP, script->placed, {line, breakpoint->is_in_function, breakpoint});
  }
  array_free(HEAP, numbers);
}

// Where a file in another language has its functions is known only once it has been compiled.
static void find_compiled_functions(RunningScript *script, Game *game) {
  const char *lua = game_debug_compiled_source(game, script->name);
  IntArray flags = {0};
  if (lua && script->placed.count > 0) script_classify_lines(lua, &flags);
  array_each (placed, script->placed)
    if (placed->line < flags.count) placed->is_in_function = flags.items[placed->line] & LINE_HAS_FUNCTION_CODE;
  array_free(HEAP, flags);
}

static void place_breakpoints(Breakpoints *all, const Session *session, RunningScript *script) {
  const char *running = game_debug_source(session->game, script->name);
  uint64_t version = hash_text(0, running ? running : "") | 1;
  if (version == script->version) return;
  script->version = version;
  script->placed.count = 0;
  char *path = source_path_of(session, script->name), *resolved = source_resolve(path);
  array_each (file, all->files)
    if (strcmp(file->path, file->reference ? script->name : resolved) == 0) place_file(script, running, file);
  free(path);
  free(resolved);
  find_compiled_functions(script, session->game);
}

// Returns the brace that closes the one at `open`, or NULL.
static const char *closing_brace(const char *open) {
  int depth = 0;
  for (const char *next = open; *next; next++)
    if ((depth += (*next == '{') - (*next == '}')) == 0) return next;
  return NULL;
}

// Frees `line`, and returns it with the value of the expression between the braces added.
static char *append_value(char *line, const Visit *visit, const char *open, const char *close) {
  char *expression = heap_format("%.*s", (int)(close - open - 1), open + 1), *value;
  char *error = game_evaluate_as_text(visit->game, visit->frame, expression, &value);
  char *longer = error ? heap_format("%s<%s>", line, error) : heap_format("%s%s", line, value);
  free(line);
  free(expression);
  free(value);
  free(error);
  return longer;
}

static void print_log_message(const char *message, const Visit *visit) {
  char *line = heap_format("%s", "");
  for (const char *open, *close; (open = strchr(message, '{')) && (close = closing_brace(open)); message = close + 1) {
    char *start = heap_format("%s%.*s", line, (int)(open - message), message);
    free(line);
    line = append_value(start, visit, open, close);
  }
  connection_log(visit->connection, "%s%s", line, message);
  free(line);
}

void breakpoints_visit(Breakpoints *all, const Session *session, const DebugEvent *line, const Visit *visit,
                       IntArray *ids) {
  if (all->count == 0) return;
  RunningScript *script = bring_to_front(all, line->file);
  if (script->pass != visit->pass) place_breakpoints(all, session, script);
  script->pass = visit->pass;
  array_each (placed, script->placed) {
    Breakpoint *breakpoint = placed->breakpoint;
    if (placed->line != line->line || (placed->is_in_function && line->is_top_level)) continue;
    if (!hit_filter_passes(&breakpoint->filter, visit)) continue;
    if (!breakpoint->log_message) array_push(HEAP, *ids, breakpoint->id);
    if (breakpoint->log_message && visit->connection) print_log_message(breakpoint->log_message, visit);
  }
}
